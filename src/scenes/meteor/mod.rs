//! Meteor Blaster.
//!
//! Data flows one way. `controls` turns keys into each player's intent, `tick` hands that to the
//! [`sim`]ulation sixty times a second, and `draw`, `audio` and `screens` observe the result.
//! Buttons send a `Request`, which `flow` carries out by changing the [`Stage`].

pub mod audio;
mod card;
mod controls;
pub mod draw;
mod flow;
mod help;
pub mod levels;
mod live_levels;
mod preferences;
mod records;
mod screens;
pub mod sim;
mod stage;
mod tick;
mod workshop;

use bevy::prelude::*;

pub use stage::Stage;
pub use workshop::Difficulty;

pub(crate) use self::preferences::Preferences;
use crate::app::RegisterScene;

pub fn plugin(app: &mut App) {
    app.register_scene(card::INFO)
        .configure_sets(
            Update,
            (Step::Steer, Step::Observe, Step::Draw)
                .chain()
                .run_if(resource_exists::<Stage>),
        )
        .add_plugins((
            preferences::plugin,
            controls::plugin,
            flow::plugin,
            live_levels::plugin,
            records::plugin,
            tick::plugin,
            draw::plugin,
            audio::plugin,
            screens::plugin,
        ));
}

/// The order of a frame, once its ticks have run.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    /// Whatever changes the game between ticks: reloads and seeks.
    Steer,
    /// The view, particles and sound follow the game.
    Observe,
    Draw,
}
