//! Each event has a sound, and each level its music.

mod effects;
mod music;

use bevy::prelude::*;

use super::sim::Rules;
use super::state::{GameSet, SCENE};
pub use music::Track;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<effects::LevelSounds>()
        .add_observer(effects::play)
        .add_systems(OnEnter(SCENE), music::spawn_engine.after(GameSet::Change))
        .add_systems(OnExit(SCENE), music::stop.after(GameSet::Change))
        .add_systems(
            Update,
            (
                effects::load.run_if(resource_exists_and_changed::<Rules>),
                music::choose_theme,
                music::follow_game,
            )
                .chain()
                .in_set(GameSet::Observe)
                .run_if(in_state(SCENE)),
        );
}
