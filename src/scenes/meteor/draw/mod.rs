//! Draws the game with sprites, and changes nothing in it.
//!
//! The simulation's entities have no sprites of their own: one on the seam needs several, and
//! most of a swarm needs none. Each frame lists what is in view as stamps, and a pool of
//! sprite entities shows them.

mod art;
mod bodies;
mod effects;
mod particles;
mod sky;
mod stamps;
mod view;

use bevy::prelude::*;

pub use art::Sheet;
pub(super) use bodies::{livery, power_look};
pub(super) use effects::{Effects, Words};
pub(super) use view::View;

use super::Step;
use super::stage::Stage;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<View>()
        .init_resource::<Effects>()
        .init_resource::<art::Art>()
        .init_resource::<stamps::Stamps>()
        .add_systems(
            Update,
            (view::follow, effects::age, effects::react, effects::trail)
                .chain()
                .in_set(Step::Observe),
        )
        .add_systems(
            Update,
            (
                art::load,
                sky::stamp,
                bodies::stamp_meteors,
                bodies::stamp_crafts,
                bodies::stamp_shots,
                bodies::stamp_saucers,
                bodies::stamp_power_ups_and_blasts,
                effects::stamp,
                stamps::show,
            )
                .chain()
                .in_set(Step::Draw),
        )
        .add_systems(
            Update,
            stamps::despawn_pool
                .run_if(resource_removed::<Stage>.and_then(not(resource_exists::<Stage>))),
        );
}
