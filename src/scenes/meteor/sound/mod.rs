//! Each event has a sound, and the music tightens as the field empties.

mod effects;
mod music;

use bevy::prelude::*;

use super::sim::Rules;
use super::state::{GameSet, SCENE};
pub use music::Track;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<effects::LevelSounds>()
        .add_observer(effects::play)
        .add_systems(
            OnEnter(SCENE),
            music::spawn
                .after(GameSet::Change)
                .run_if(not(any_with_component::<Track>)),
        )
        .add_systems(OnExit(SCENE), music::fade_out.after(GameSet::Change))
        .add_systems(
            Update,
            (
                (effects::load, music::follow_level)
                    .chain()
                    .run_if(resource_exists_and_changed::<Rules>),
                music::follow_game,
            )
                .chain()
                .in_set(GameSet::Observe)
                .run_if(in_state(SCENE)),
        );
}
