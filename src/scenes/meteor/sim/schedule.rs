//! The systems of one tick, in order. Replays depend on it.

use bevy::ecs::prelude::*;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};

use super::{
    autopilot, boosts, census, collisions, edges, emitters, forces, impacts, lanes, progress,
    rulebook, ships, steering, targets,
};

#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Tick;

/// The systems are small and each needs the one before, so threads would only cost time.
pub(super) fn schedule() -> Schedule {
    let pass_time = (progress::count_down, boosts::wear_off, ships::revive);
    let obey_players = (
        steering::obey_players,
        rulebook::poll_ships,
        emitters::pull_triggers,
    );
    let act = (
        steering::steer,
        steering::march,
        lanes::walk,
        rulebook::poll_the_rest,
        emitters::attack,
    );
    let settle_velocities = (
        steering::ease,
        forces::apply,
        steering::face,
        forces::carry_parts,
        census::note_reach,
    );
    let mut schedule = Schedule::new(Tick);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems(
        (
            autopilot::take_controls,
            targets::survey,
            pass_time.chain(),
            obey_players.chain(),
            act.chain(),
            settle_velocities.chain(),
            // This moves the bodies, and finds all that may touch on the way.
            collisions::gather,
            impacts::resolve,
            edges::meet,
            progress::expire,
            progress::advance,
        )
            .chain(),
    );
    schedule
}
