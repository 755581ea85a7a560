//! Puts runs on record in their players' profiles, and keeps the replays of the best.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;
use rules::meteor::{Checkpoint, GameResult, PlayerResult, REPLAY_EXTENSION, Record, Score};
use rules::profile::PlayerKey;

use crate::app::{Players, Toasts};
use crate::platform::storage;
use crate::scenes::meteor::replay_files::{self, UnsavedReplay, UnsavedReplays};
use crate::scenes::meteor::saved_runs::SavedRuns;
use crate::scenes::meteor::sim::{self, Craft, Game, Rules};
use crate::scenes::meteor::state::Run;

/// Scores that have left a leaderboard. It is shared with the change to the profile, which is made
/// again to the file, where another copy of the program may have put more scores.
#[derive(Resource, Default, Clone)]
pub struct DroppedScores(Arc<Mutex<Vec<(PlayerKey, Score)>>>);

impl DroppedScores {
    fn with<T>(&self, use_them: impl FnOnce(&mut Vec<(PlayerKey, Score)>) -> T) -> T {
        use_them(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub fn has_unrecorded_play(world: &World) -> bool {
    world.get_resource::<Run>().is_some_and(|run| {
        let (game, recorded) = (world.resource::<Game>(), run.pilots[0].recorded.as_ref());
        run.sets_records(game) && game.tick > recorded.map_or(0, |result| result.ticks)
    })
}

/// The run as it would go on record now.
pub fn checkpoint(world: &mut World) -> Checkpoint {
    let mut replay = sim::replay(world).expect("a run is always recorded");
    let mut crafts: Vec<_> = world.query::<&Craft>().iter(world).cloned().collect();
    crafts.sort_by_key(|craft| craft.player);
    let (run, game, mode) = (
        world.resource::<Run>(),
        world.resource::<Game>(),
        world.resource::<Rules>().mode,
    );
    replay.names = run.names();
    let result_of = |craft: &Craft| {
        let (pilot, date, points) = (&run.pilots[craft.player], run.date.clone(), craft.score);
        let unique = rules::random::fresh_seed() as u16;
        let name = replay
            .setup
            .campaign
            .pack()
            .map_or(mode.name(), |pack| &pack.id);
        let file = format!("{name}-{date}-{points}-{unique:04x}.{REPLAY_EXTENSION}").to_lowercase();
        let result = GameResult {
            mode,
            score: Score {
                points,
                level: game.level,
                date,
                replay: Some(file),
            },
            torpedoes_fired: craft.torpedoes_fired,
            meteors_hit: craft.meteors_hit,
            ticks: game.tick,
            board: run.board.clone(),
            is_won: game.is_won,
            medals: game.medals.clone(),
        };
        PlayerResult {
            player: pilot.key.clone(),
            result,
            replaces: pilot.recorded.clone(),
        }
    };
    Checkpoint {
        results: crafts.iter().map(result_of).collect(),
        replay,
        is_over: game.is_over(),
        waypoint: game.waypoint.clone(),
    }
}

/// Records the run so far, if there is one. A run that goes on afterwards is recorded again, in
/// place of its earlier result.
pub fn record_run(world: &mut World) {
    if !has_unrecorded_play(world) {
        return;
    }
    let checkpoint = checkpoint(world);
    for (pilot, new) in world
        .resource_mut::<Run>()
        .pilots
        .iter_mut()
        .zip(&checkpoint.results)
    {
        pilot.recorded = Some(new.result.clone());
    }
    let _ = world.run_system_cached_with(record, checkpoint);
}

pub fn record(
    In(checkpoint): In<Checkpoint>,
    mut runs: ResMut<SavedRuns>,
    mut commands: Commands,
    mut players: ResMut<Players>,
    mut unsaved: ResMut<UnsavedReplays>,
    dropped: Res<DroppedScores>,
) {
    runs.keep(&players, &checkpoint);
    let (results, replay) = (checkpoint.results, Arc::new(checkpoint.replay));
    for PlayerResult {
        player,
        result,
        replaces,
    } in results
    {
        unsaved.0.push(UnsavedReplay {
            player: player.clone(),
            score: result.score.clone(),
            replay: replay.clone(),
            failure: String::new(),
        });
        let (dropped, key) = (dropped.clone(), player.clone());
        players.change(&player, move |record: &mut Record| {
            replaces.iter().for_each(|earlier| record.withdraw(earlier));
            let earlier = replaces.iter().map(|earlier| earlier.score.clone());
            let scores = record.add(&result).into_iter().chain(earlier);
            dropped.with(|dropped| dropped.extend(scores.map(|score| (key.clone(), score))));
        });
    }
    commands.run_system_cached(save_replays);
    commands.run_system_cached(save_runs);
}

pub fn save_runs(mut runs: ResMut<SavedRuns>, mut toasts: ResMut<Toasts>) {
    if let Err(problem) = runs.write() {
        toasts.error(format!("Your run is not saved yet. {problem}"));
    }
}

fn is_listed(players: &Players, key: &PlayerKey, score: &Score) -> bool {
    let record = players.get(key).map(|profile| profile.record::<Record>());
    record.is_some_and(|record| record.lists(score))
}

/// Writes the replays that a leaderboard lists. Those that the disk refuses are kept for later.
pub fn save_replays(mut unsaved: ResMut<UnsavedReplays>, players: Res<Players>) {
    unsaved.0.retain_mut(|entry| {
        let path = replay_files::path_of(&players, &entry.player, &entry.score);
        let Some(path) = path.filter(|_| is_listed(&players, &entry.player, &entry.score)) else {
            return false;
        };
        let Err(problem) = storage::save_with_folders(&path, entry.replay.encode()) else {
            return false;
        };
        entry.failure = problem.to_string();
        true
    });
}

/// Tries again at once to write the records that the disk has refused.
pub fn retry_profiles(players: &mut Players) {
    if players.everyone().any(|(key, _)| players.is_unsaved(key)) {
        // The first failure has been reported.
        let _ = players.save();
    }
}

/// At the exit, where no later frame could delete the checkpoint of a game that is now on record.
pub fn save_profiles(mut players: ResMut<Players>) {
    // The app tries once more after this, and reports any failure.
    let _ = players.save();
}

pub fn log_lost_replays(unsaved: Res<UnsavedReplays>) {
    for UnsavedReplay { failure, .. } in &unsaved.0 {
        error!("A replay is not saved. {failure}");
    }
}

/// Waits until the profile's file no longer lists them.
pub fn delete_dropped_replays(players: Res<Players>, dropped: Res<DroppedScores>) {
    if players.has_unwritten_changes() {
        return;
    }
    for (key, score) in dropped.with(std::mem::take) {
        if let Some(path) = replay_files::path_of(&players, &key, &score)
            && !is_listed(&players, &key, &score)
            && storage::is_file(&path)
        {
            // One that is left behind does no harm.
            let _ = storage::remove(&path);
        }
    }
}
