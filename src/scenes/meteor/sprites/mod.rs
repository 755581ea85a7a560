//! Draws the game with sprites, and changes nothing in it.
//!
//! Each thing on screen has sprite entities for as long as it is seen, so most of a swarm has none.
//! Systems animate a sprite's `Placement` on the field, and `placement` turns that into a
//! `Transform`.

mod animation;
mod bodies;
pub mod captions;
pub mod colours;
mod effects;
mod particles;
mod placement;
pub mod sheets;
mod sky;
mod textures;
pub mod viewport;

use bevy::prelude::*;

use super::sim::Rules;
use super::state::{GameSet, Play};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<viewport::Viewport>()
        .init_resource::<textures::Textures>()
        .init_resource::<sheets::SpriteSheets>()
        .init_resource::<sheets::MissingImages>()
        .add_observer(sheets::load_for_new_game)
        .add_observer(viewport::jump_to_new_game)
        .add_observer(effects::clear)
        .add_observer(effects::emit_particles)
        .add_observer(effects::flash_and_shake)
        .add_observer(effects::ripple_shield)
        .add_observer(captions::announce)
        .add_systems(OnEnter(Play::Paused), sky::spawn_shade)
        .add_systems(OnEnter(Play::Choosing), sky::spawn_shade)
        .add_systems(OnEnter(Play::Results), sky::spawn_shade)
        .add_systems(
            Update,
            (
                viewport::follow_game,
                sheets::follow_level.run_if(resource_exists_and_changed::<Rules>),
                sky::spawn_background.run_if(not(any_with_component::<sky::Background>)),
                sky::spawn_stars.run_if(not(any_with_component::<sky::Star>)),
                bodies::despawn_unseen,
                bodies::spawn_seen,
                effects::emit_exhaust,
            )
                .chain_ignore_deferred()
                .in_set(GameSet::Observe),
        )
        .add_systems(
            Update,
            (
                (sky::fill_frame, sky::slide_stars).chain(),
                (animation::show_pictures, animation::show_glows).chain(),
                (effects::fade_ripples, particles::age, captions::float).chain_ignore_deferred(),
                placement::place_in_frame,
                placement::place_on_field,
                placement::place_seam_copies,
            )
                .chain()
                .in_set(GameSet::Draw),
        );
}
