//! Pentacade: five scenes in one Bevy app. `docs/architecture.md` is the tour.
//!
//! This library exists so that the tests can build the app. It is internal and offers no stable
//! API: what Pentacade offers its users is the window, the command line and the files.

pub mod app;
pub mod cli;
pub mod maze;
mod menu;
pub mod meteor;
mod nonogram;
pub mod slider;
pub mod tree;
pub mod ui;

use bevy::prelude::*;

/// Everything of ours, to add after Bevy's own plugins. Each scene registers itself.
pub fn plugin(app: &mut App) {
    app.add_plugins((app::plugin, ui::plugin, menu::plugin));
    app.add_plugins((
        meteor::plugin,
        slider::plugin,
        maze::plugin,
        nonogram::plugin,
        tree::plugin,
    ));
}
