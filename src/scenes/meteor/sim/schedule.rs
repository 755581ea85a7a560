//! The systems of one tick, in order.

use bevy::ecs::prelude::*;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};

use super::{autopilot, collisions, craft, impacts, meteors, movement, progress, saucers};

#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Tick;

/// The systems are small and each needs the one before, so threads would only cost time.
pub(super) fn schedule() -> Schedule {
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
            // Velocities are now final, so this finds all that may touch during the move.
            collisions::gather,
            movement::move_others,
            impacts::resolve,
            progress::expire,
            progress::advance,
        )
            .chain(),
    );
    schedule
}
