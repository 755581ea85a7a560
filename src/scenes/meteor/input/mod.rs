//! Turns keys, the mouse and gamepads into each player's input, and into pauses and restarts.

pub mod devices;
pub mod flight;
mod pause;
pub mod results_lock;
pub mod thumbs;

use bevy::input::InputSystems;
use bevy::prelude::*;
use bevy_egui::EguiPreUpdateSet;

use super::state::{InputSet, Play, SCENE};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<flight::PendingInputs>()
        .init_resource::<devices::DeviceUse>()
        .init_resource::<devices::ListensToPads>()
        .init_resource::<results_lock::ResultsLock>()
        .add_observer(flight::forget_inputs)
        .configure_sets(
            PreUpdate,
            InputSet
                .after(InputSystems)
                .after(EguiPreUpdateSet::ProcessInput)
                .run_if(in_state(SCENE)),
        )
        .add_systems(
            PreUpdate,
            (
                devices::note_focus,
                devices::note_use,
                pause::when_away,
                pause::on_keys.run_if(state_exists::<Play>),
                results_lock::note_taps,
                flight::collect,
                flight::aim_at_pointer,
            )
                .chain()
                .in_set(InputSet),
        );
}
