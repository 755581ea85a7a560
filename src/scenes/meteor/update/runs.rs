//! Starts and ends the games that people play.

use std::iter::zip;

use bevy::prelude::*;
use rules::meteor::{Input, PlayerResult, Record, Setup};
use rules::profile::PlayerKey;

use super::{records, screens};
use crate::app::{Dialogs, Launch, Players};
use crate::scenes::meteor::action::{Action, Crew};
use crate::scenes::meteor::levels;
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::saved_runs::SavedRuns;
use crate::scenes::meteor::sim::{self, Game, Phase, Rules};
use crate::scenes::meteor::state::{Pilot, Play, Purpose, Run, Screen, TicksSinceGameOver, Viewer};
use crate::ui::UiContext;

/// One player, from the first of the levels that are being followed.
pub fn fresh_setup(world: &World) -> Setup {
    let live = world.resource::<LiveLevels>();
    let seed = levels::seed(live.origin.mode(), world.resource::<Launch>().seed);
    Setup::new(live.origin.mode(), seed, live.campaign.clone())
}

pub fn ask_to_play(In(crew): In<Crew>, world: &mut World) {
    let saved = world
        .resource::<SavedRuns>()
        .chosen
        .as_ref()
        .filter(|_| crew.practice.is_none());
    match saved.map(|run| run.results[0].result.score.level) {
        Some(level) => ask_to_start_over(world, level, Action::PlayAnyway(crew)),
        None => play(In(crew), world),
    }
}

pub fn ask_to_restart(world: &mut World) {
    let (Some(run), Some(game)) = (world.get_resource::<Run>(), world.get_resource::<Game>())
    else {
        return;
    };
    let is_saved = world.resource::<Rules>().campaign.is_journey() && run.sets_records(game);
    match is_saved && !game.is_over() && game.level > 1 {
        true => ask_to_start_over(world, game.level, Action::RestartAnyway),
        false => restart(world),
    }
}

fn ask_to_start_over(world: &mut World, level: u32, action: Action) {
    let message = format!(
        "Your run has reached level {level}, and cannot be continued after this. Its score and medals stay."
    );
    world
        .resource_mut::<Dialogs>()
        .confirm("Start a new run?", message, "Start over", action);
}

pub fn play(In(crew): In<Crew>, world: &mut World) {
    screens::end_game(world);
    let setup = Setup {
        players: 1 + usize::from(crew.partner.is_some()),
        level: crew.practice.unwrap_or(1),
        ships: crew.ships,
        difficulty: crew.difficulty,
        ..fresh_setup(world)
    };
    sim::start(world, &setup);
    let purpose = if crew.practice.is_some() {
        Purpose::Trial
    } else {
        Purpose::Records
    };
    begin(world, purpose, crew.partner);
}

/// Takes up the saved run where it was left. It is on record already, and goes on counting once.
pub fn go_on(world: &mut World) {
    let Some(mut saved) = world.resource_mut::<SavedRuns>().chosen.take() else {
        return;
    };
    screens::end_game(world);
    saved
        .replay
        .set_media(world.resource::<LiveLevels>().campaign.media());
    sim::resume(world, &saved.replay, saved.waypoint.as_ref());
    let is_known = |key: &PlayerKey| world.resource::<Players>().get(key).is_some();
    let partner = saved
        .results
        .get(1)
        .map(|it| it.player.clone())
        .filter(is_known);
    let known = 1 + usize::from(partner.is_some());
    begin(world, Purpose::Records, partner);
    let run = world.resource_mut::<Run>().into_inner();
    for (pilot, PlayerResult { result, .. }) in zip(&mut run.pilots, saved.results).take(known) {
        (run.date, run.board) = (result.score.date.clone(), result.board.clone());
        if levels::is_ranked(run.board.as_deref()) {
            pilot.total_before = pilot.total_before.saturating_sub(result.score.points);
        }
        pilot.recorded = Some(result);
    }
    world.resource_mut::<NextState<Play>>().set(Play::Paused);
}

pub fn upgrade(In(pick): In<u8>, world: &mut World) {
    if matches!(world.resource::<Game>().phase, Phase::Choosing(_)) {
        let pick = Some(pick);
        sim::step(world, [Input { pick, ..default() }, default()]);
        screens::announce_new_game(world);
        world.resource_mut::<NextState<Play>>().set(Play::Flying);
    }
}

pub fn try_out(world: &mut World, setup: &Setup) {
    screens::end_game(world);
    sim::start(world, setup);
    begin(world, Purpose::Trial, None);
}

pub fn take_over(world: &mut World) {
    if let Some(viewer) = world.remove_resource::<Viewer>() {
        let (playback, from_tick) = (Box::new(viewer.playback), world.resource::<Game>().tick);
        begin(
            world,
            Purpose::Practice {
                playback,
                from_tick,
            },
            None,
        );
    }
}

pub fn restart(world: &mut World) {
    if !world.contains_resource::<Run>() {
        return;
    }
    let Some(mut run) = screens::end_game(world) else {
        return;
    };
    let partner = run.pilots.get(1).map(|pilot| pilot.key.clone());
    match &mut run.purpose {
        Purpose::Records => sim::start(
            world,
            &Setup {
                players: run.pilots.len(),
                ships: world.resource::<Game>().ships,
                difficulty: world.resource::<Game>().difficulty,
                ..fresh_setup(world)
            },
        ),
        Purpose::Trial => {
            let campaign = world.resource::<Rules>().campaign.clone();
            if let Some(replay) = sim::replay(world) {
                sim::start(
                    world,
                    &Setup {
                        campaign,
                        ..replay.setup
                    },
                );
            }
        }
        Purpose::Practice {
            playback,
            from_tick,
        } => _ = playback.seek(world, *from_tick, u64::MAX),
    }
    begin(world, run.purpose, partner);
}

/// Hands the game in the world to the current player and their partner.
fn begin(world: &mut World, purpose: Purpose, partner: Option<PlayerKey>) {
    world.resource_mut::<Players>().refresh();
    let (players, rules, date) = (
        world.resource::<Players>(),
        world.resource::<Rules>(),
        levels::today(),
    );
    let board = levels::board(rules.mode, &rules.campaign);
    let pilot = |key: PlayerKey| {
        let profile = players.get(&key).unwrap_or(players.profile());
        let record = profile.record::<Record>();
        Pilot {
            gamer_id: profile.identity.gamer_id.clone(),
            total_before: levels::rank_score(&record),
            best_before: record
                .board(board.as_deref())
                .high_score_in(rules.mode, &date),
            recorded: None,
            key,
        }
    };
    let keys = [players.key().clone(), partner.unwrap_or_default()];
    let pilots = keys.into_iter().take(rules.players).map(pilot).collect();
    let play = match purpose {
        Purpose::Practice { .. } => Play::Waiting,
        _ => Play::Flying,
    };
    world.insert_resource(Run {
        purpose,
        pilots,
        date,
        board,
    });
    world.resource_mut::<NextState<Screen>>().set(Screen::Play);
    world.resource_mut::<NextState<Play>>().set(play);
    screens::announce_new_game(world);
}

pub fn follow_phase(
    mut commands: Commands,
    (game, since_game_over): (Res<Game>, Res<TicksSinceGameOver>),
    (play, mut next): (Res<State<Play>>, ResMut<NextState<Play>>),
    ctx: Res<UiContext>,
) {
    let is_choosing = matches!(game.phase, Phase::Choosing(_));
    match **play {
        Play::Waiting | Play::Flying | Play::Paused if game.is_over() => {
            commands.run_system_cached(records::record_run);
            next.set(Play::GameOver);
        }
        Play::Waiting | Play::Flying if is_choosing => next.set(Play::Choosing),
        // A reload has restarted the level.
        Play::Choosing if !is_choosing => next.set(Play::Flying),
        Play::GameOver if since_game_over.explosion_has_ended() => next.set(Play::Results),
        _ => return,
    }
    ctx.request_repaint();
}
