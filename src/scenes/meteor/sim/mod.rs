//! Meteor Blaster's simulation: ECS systems in one schedule that runs on any [`World`].
//!
//! It needs no window, renderer or audio. [`start`] a game, then call [`step`] sixty times a second
//! or as fast as you like. Whatever shows the game reads the components, [`Game`], [`Rules`] and
//! [`SimEvents`], and may add components of its own to the entities, but changes nothing.
//!
//! The same [`Setup`] and inputs always give the same game. So that they do:
//! - query order never matters: where order counts, things are sorted by [`Id`];
//! - all chance comes from seeded `Rng`, and all trigonometry from `bevy::math::ops`.

mod autopilot;
mod broad_phase;
mod cell_set;
mod collisions;
mod components;
mod craft;
mod events;
mod game;
mod impacts;
mod meteors;
mod playback;
mod progress;
mod rng;
mod saucers;
mod snapshot;
mod space;
mod sweep;

use bevy::ecs::prelude::*;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use rules::meteor::{Campaign, Inputs, Reload, Replay, Setup};

pub use collisions::{Contact, Contacts};
pub use components::{
    Blast, Body, Craft, Id, Meteor, MeteorKind, Power, PowerUp, Saucer, ShieldBand, Shot, Torpedo,
};
pub use events::{SimEvent, SimEventKind, SimEvents};
pub use game::{Game, Phase, Rules};
pub use playback::Playback;
pub use snapshot::{Snapshot, Summary, SuspendedGame};
pub use space::Field;

use game::{Controls, Recording};

#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
struct Tick;

/// One tick. The systems are small and each needs the one before, so threads would only cost time.
fn schedule() -> Schedule {
    let mut schedule = Schedule::new(Tick);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems(
        (
            autopilot::take_controls,
            craft::fly,
            craft::jump,
            craft::fire,
            meteors::home_in,
            saucers::arrive,
            saucers::attack,
            impacts::grow_blasts,
            // Velocities are now final, so this finds all that will touch during the move.
            collisions::find_contacts,
            space::drift,
            impacts::resolve,
            progress::expire,
            progress::advance,
        )
            .chain(),
    );
    schedule
}

/// Begins a game in place of any other. The level's meteors are there when this returns.
pub fn start(world: &mut World, setup: &Setup) {
    prepare(world, Rules::new(setup), Game::new(setup));
    world.insert_resource(Recording(Replay::new(setup.clone())));
    craft::launch(world);
    progress::begin_level(world);
}

/// Clears the world of any game, and gives it what the schedule needs.
fn prepare(world: &mut World, rules: Rules, game: Game) {
    stop(world);
    if !world.get_resource_or_init::<Schedules>().contains(Tick) {
        world.add_schedule(schedule());
    }
    world.insert_resource(rules);
    world.insert_resource(game);
    world.insert_resource(Controls::default());
    world.insert_resource(Contacts::default());
    world.insert_resource(SimEvents::default());
}

/// Despawns the game's entities and removes its resources.
pub fn stop(world: &mut World) {
    despawn_all::<With<Id>>(world);
    world.remove_resource::<Rules>();
    world.remove_resource::<Game>();
    world.remove_resource::<Controls>();
    world.remove_resource::<Contacts>();
    world.remove_resource::<SimEvents>();
    stop_recording(world);
}

/// Runs one tick. Once the game is over, this only empties [`SimEvents`].
pub fn step(world: &mut World, inputs: Inputs) {
    run_tick(
        world,
        Controls {
            inputs,
            autopilot: false,
        },
    );
}

/// Runs one tick with the autopilot flying every craft. Its inputs are recorded like a player's.
pub fn step_on_autopilot(world: &mut World) {
    run_tick(
        world,
        Controls {
            inputs: Inputs::default(),
            autopilot: true,
        },
    );
}

fn run_tick(world: &mut World, controls: Controls) {
    world.resource_mut::<SimEvents>().0.clear();
    if world.resource::<Game>().is_over() {
        return;
    }
    *world.resource_mut::<Controls>() = controls;
    world.run_schedule(Tick);
    let inputs = world.resource::<Controls>().inputs;
    if let Some(mut recording) = world.get_resource_mut::<Recording>() {
        recording.0.push(inputs);
    }
}

/// Restarts the current level from `campaign`, with the scores and shields that it began with.
/// A game that is over stays over.
pub fn reload(world: &mut World, campaign: Campaign) {
    let game = world.resource::<Game>();
    if game.is_over() {
        return;
    }
    let tick = game.tick;
    if let Some(mut recording) = world.get_resource_mut::<Recording>() {
        let campaign = campaign.clone();
        recording.0.reloads.push(Reload { tick, campaign });
    }
    world.resource_mut::<Rules>().campaign = campaign;
    world.resource_mut::<SimEvents>().0.clear();
    progress::restart_level(world);
}

/// For a game that nobody will replay, and that may run long enough to fill the memory.
pub fn stop_recording(world: &mut World) {
    world.remove_resource::<Recording>();
}

/// The game so far. `None` if it is not being recorded, as one restored from a [`Snapshot`] is not.
pub fn replay(world: &mut World) -> Option<Replay> {
    let mut replay = world.get_resource::<Recording>()?.0.clone();
    replay.scores = Default::default();
    for craft in world.query::<&Craft>().iter(world) {
        replay.scores[craft.player] = craft.score;
    }
    Some(replay)
}

fn despawn_all<Filter: bevy::ecs::query::QueryFilter>(world: &mut World) {
    let mut doomed = world.query_filtered::<Entity, Filter>();
    for entity in doomed.iter(world).collect::<Vec<_>>() {
        world.despawn(entity);
    }
}
