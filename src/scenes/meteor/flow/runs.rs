//! Starts the games that people play.

use std::path::Path;

use bevy::prelude::*;
use rules::meteor::{Mode, Setup};
use rules::profile::PlayerKey;

use crate::app::{Launch, Players};
use crate::scenes::meteor::live_levels::{self, LiveLevels};
use crate::scenes::meteor::sim::{self, Game, Rules};
use crate::scenes::meteor::stage::{Flight, Pilot, Purpose, Run, Stage};
use crate::scenes::meteor::{levels, tick};
use crate::ui::Dialogs;

/// One player, from the first of the levels that are being followed.
fn fresh_setup(world: &World) -> Setup {
    let live = world.resource::<LiveLevels>();
    let seed = levels::seed(live.mode, world.resource::<Launch>().seed);
    Setup::new(live.mode, seed, live.campaign.clone())
}

pub(super) fn play(world: &mut World, partner: Option<PlayerKey>) {
    let players = 1 + usize::from(partner.is_some());
    sim::start(
        world,
        &Setup {
            players,
            ..fresh_setup(world)
        },
    );
    begin_run(world, Purpose::Records, partner);
}

pub(super) fn try_out(world: &mut World, setup: &Setup) {
    sim::start(world, setup);
    begin_run(world, Purpose::Trial, None);
}

/// Plays a level file: with the rest of its campaign if it is the home's, and else alone.
pub(super) fn try_out_file(world: &mut World, path: &Path) {
    let range = match live_levels::read_alone(path) {
        Ok(campaign) => campaign.level(1).clone(),
        Err(problems) => {
            let lines: Vec<_> = problems.iter().map(ToString::to_string).collect();
            return world
                .resource_mut::<Dialogs>()
                .alert("Cannot open the file", lines.join("\n"));
        }
    };
    let folder = path
        .canonicalize()
        .ok()
        .and_then(|path| Some(path.parent()?.to_owned()));
    let is_named_for = |mode: &Mode| {
        folder
            .as_ref()
            .is_some_and(|folder| folder.ends_with(mode.folder()))
    };
    let mode = Mode::ALL.into_iter().find(is_named_for).unwrap_or_default();
    let is_the_homes = levels::folder(world.resource(), mode).canonicalize().ok() == folder;
    live_levels::follow(world, mode, (!is_the_homes).then(|| path.to_owned()));
    try_out(
        world,
        &Setup {
            level: range.first,
            ..fresh_setup(world)
        },
    );
}

pub(super) fn take_over(world: &mut World) {
    let from_tick = world.resource::<Game>().tick;
    match world.remove_resource::<Stage>() {
        Some(Stage::Watching(viewer)) => {
            let playback = Box::new(viewer.playback);
            begin_run(
                world,
                Purpose::Practice {
                    playback,
                    from_tick,
                },
                None,
            );
        }
        Some(other) => world.insert_resource(other),
        None => {}
    }
}

pub(super) fn restart(world: &mut World) {
    let mut stage = world.resource_mut::<Stage>();
    let Some(run) = stage.run_mut() else { return };
    let partner = run.pilots.get(1).map(|pilot| pilot.key.clone());
    match std::mem::replace(&mut run.purpose, Purpose::Trial) {
        Purpose::Records => play(world, partner),
        Purpose::Trial => {
            let campaign = world.resource::<Rules>().campaign.clone();
            if let Some(replay) = sim::replay(world) {
                try_out(
                    world,
                    &Setup {
                        campaign,
                        ..replay.setup
                    },
                );
            }
        }
        Purpose::Practice {
            mut playback,
            from_tick,
        } => {
            playback.seek(world, from_tick, u64::MAX);
            begin_run(
                world,
                Purpose::Practice {
                    playback,
                    from_tick,
                },
                partner,
            );
        }
    }
}

/// Hands the game in the world to the current player and their partner.
fn begin_run(world: &mut World, purpose: Purpose, partner: Option<PlayerKey>) {
    world.resource_mut::<Players>().refresh();
    let (players, rules, date) = (
        world.resource::<Players>(),
        world.resource::<Rules>(),
        levels::today(),
    );
    let keys = [players.key().clone(), partner.unwrap_or_default()];
    let pilots = keys
        .into_iter()
        .take(rules.players)
        .map(|key| Pilot::new(key, players, rules.mode, &date))
        .collect();
    let flight = match purpose {
        Purpose::Practice { .. } => Flight::Waiting,
        _ => Flight::Flying,
    };
    world.insert_resource(Stage::Playing(Run {
        flight,
        purpose,
        pilots,
        date,
    }));
    tick::cut(world);
}
