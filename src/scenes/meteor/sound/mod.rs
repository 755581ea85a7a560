//! Each event has a sound, and the music tightens as the field empties.

mod effects;
mod music;

use bevy::prelude::*;

use super::state::{GameSet, SCENE};
use effects::EffectSounds;
pub use music::Track;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(effects::play)
        .add_systems(
            OnEnter(SCENE),
            (effects::load, music::spawn)
                .after(GameSet::Change)
                .run_if(not(resource_exists::<EffectSounds>)),
        )
        .add_systems(OnExit(SCENE), music::fade_out.after(GameSet::Change))
        .add_systems(
            Update,
            music::follow_game
                .in_set(GameSet::Observe)
                .run_if(in_state(SCENE)),
        );
}
