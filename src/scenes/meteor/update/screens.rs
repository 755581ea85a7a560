//! What every change of game or screen has in common.

use bevy::prelude::*;

use super::records;
use crate::scenes::meteor::state::{GameReplaced, Run, Screen, TicksSinceGameOver, Viewer};
use crate::scenes::meteor::workshop::state::Workshop;

/// Call this before another game takes the world. Returns the run, which is now on record.
pub fn end_game(world: &mut World) -> Option<Run> {
    records::retry_profiles(&mut world.resource_mut());
    records::record_run(world);
    let _ = world.run_system_cached(records::save_replays);
    let _ = world.run_system_cached(records::save_runs);
    world.remove_resource::<Viewer>();
    world.remove_resource()
}

/// Call this once another game, or another moment of this one, is in the world.
pub fn announce_new_game(world: &mut World) {
    world.insert_resource(TicksSinceGameOver(0));
    world.trigger(GameReplaced);
    world.flush();
}

/// The screen behind any run or replay.
pub fn lobby_or_workshop(is_workshop_open: bool) -> Screen {
    if is_workshop_open {
        Screen::Workshop
    } else {
        Screen::Lobby
    }
}

pub fn go_back(world: &mut World) {
    end_game(world);
    let screen = lobby_or_workshop(world.contains_resource::<Workshop>());
    // `set` enters the screen even if it is already up, which starts a new game behind it.
    world.resource_mut::<NextState<Screen>>().set(screen);
}
