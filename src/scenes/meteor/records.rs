//! Puts runs on record in their players' profiles, and keeps the replays of the best.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use rules::meteor::{GameResult, REPLAY_EXTENSION, Replay, Score};
use rules::profile::PlayerKey;

use super::sim::{self, Craft, Game, Rules};
use super::stage::{Pilot, Purpose, Run, Stage};
use crate::app::Players;
use crate::ui::Toasts;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Last,
        bank.run_if(on_message::<AppExit>.and_then(resource_exists::<Stage>)),
    );
}

impl Run {
    pub(super) fn sets_records(&self, game: &Game) -> bool {
        matches!(self.purpose, Purpose::Records) && !game.reloaded
    }
}

/// Where a score's replay is kept, if it has one.
pub(super) fn replay_file(players: &Players, key: &PlayerKey, score: &Score) -> Option<PathBuf> {
    // A profile can be edited by hand, and must not make us delete a file elsewhere.
    let name = Path::new(score.replay.as_ref()?).file_name()?;
    Some(players.folder(key).join("replays").join(name))
}

/// Records the run so far, if there is one. A run that is left for the menu and then resumed is
/// banked again, in place of its earlier result, and so is one that the disk refused.
pub(super) fn bank(world: &mut World) {
    world.resource_scope(|world, mut stage: Mut<Stage>| {
        let game = world.resource::<Game>().clone();
        let is_behind =
            |pilot: &Pilot| game.tick > pilot.saved.as_ref().map_or(0, |saved| saved.ticks);
        let Some(run) = stage
            .run_mut()
            .filter(|run| run.sets_records(&game) && run.pilots.iter().any(is_behind))
        else {
            return;
        };
        let Some(replay) = sim::replay(world) else {
            return;
        };
        let mode = world.resource::<Rules>().mode;
        let crafts: Vec<Craft> = world.query::<&Craft>().iter(world).cloned().collect();
        for craft in crafts {
            let (date, unique) = (run.date.clone(), rules::random::fresh_seed() as u16);
            let name = format!(
                "{mode}-{date}-{}-{unique:04x}.{REPLAY_EXTENSION}",
                craft.score
            )
            .to_lowercase();
            let result = GameResult {
                mode,
                score: Score {
                    points: craft.score,
                    level: game.level,
                    date,
                    replay: Some(name),
                },
                torpedoes_fired: craft.torpedoes_fired,
                meteors_hit: craft.meteors_hit,
                ticks: game.tick,
            };
            if let Err(error) = credit(
                &mut world.resource_mut(),
                &mut run.pilots[craft.player],
                result,
                &replay,
            ) {
                world.resource_mut::<Toasts>().error(error);
            }
        }
    });
}

fn credit(
    players: &mut Players,
    pilot: &mut Pilot,
    result: GameResult,
    replay: &Replay,
) -> Result<(), Box<dyn std::error::Error>> {
    let in_memory = players.get(&pilot.key).cloned();
    let dropped = RefCell::new(Vec::new());
    let outcome = players.update(&pilot.key, |profile| {
        let earlier = if in_memory.as_ref() == Some(profile) {
            &pilot.banked
        } else {
            &pilot.saved
        };
        if let Some(earlier) = earlier {
            profile.meteor.withdraw(earlier);
        }
        dropped.replace(profile.meteor.add(&result));
    });
    pilot.banked = Some(result.clone());
    outcome?;
    let (score, mut dropped) = (result.score.clone(), dropped.into_inner());
    dropped.extend(pilot.saved.replace(result).map(|earlier| earlier.score));

    if let Some(file) =
        replay_file(players, &pilot.key, &score).filter(|_| !dropped.contains(&score))
    {
        rules::files::save_with_folders(&file, replay.encode())?;
    }
    for file in dropped
        .iter()
        .filter_map(|score| replay_file(players, &pilot.key, score))
    {
        // It may never have been saved, and one left behind does no harm.
        let _ = fs::remove_file(file);
    }
    Ok(())
}
