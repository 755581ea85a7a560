//! egui alone: the theme, widgets and commands. It knows no scene, player or file.

mod backend;
pub mod command;
mod context;
pub mod dialogs;
pub mod form;
pub mod grid_view;
pub mod help;
pub mod icon;
pub mod keys;
pub mod paint;
pub mod theme;
pub mod transport;
pub mod widgets;
pub mod zoom;

use bevy::prelude::*;

pub use backend::{GamepadInPlay, KeyboardEvent, LooksForGamepads, Minimised, wake_after};
pub use command::Command;
pub use context::{UiContext, UiSet};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        context::plugin,
        backend::plugin,
        theme::plugin,
        keys::plugin,
    ));
}
