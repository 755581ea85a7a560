//! Meteor Blaster's simulation: ECS systems in one schedule that runs on any `World`.
//!
//! It knows no meteor, saucer or power-up. A level compiles to a `Stage` of blueprints, and a thing
//! gets one component for each ability that its blueprint uses. Plain systems move things. What
//! rules do must happen in a fixed order and at once, so that goes through the `Director`.
//!
//! It needs no window, renderer or audio. [`start`] a game, then call [`step`] sixty times a second
//! or as fast as you like. Whatever shows the game reads the components, [`Game`], [`Rules`] and
//! [`SimEvents`], and may add components of its own to the entities, but changes nothing.
//!
//! The same `Setup` and inputs always give the same game. So that they do:
//! - query order never matters: where order counts, bodies are sorted by [`Id`];
//! - all randomness comes from a seeded `Rng`, and all trigonometry from `bevy::math::ops`.

mod actions;
mod autopilot;
mod boosts;
mod broad_phase;
mod bvh;
mod cell_set;
mod census;
mod collisions;
mod components;
mod contacts;
mod director;
mod edges;
mod emitters;
mod entry;
mod events;
mod forces;
mod game;
mod harm;
mod impacts;
mod lanes;
mod lifecycle;
mod movement;
mod placing;
mod playback;
mod progress;
mod questions;
mod rng;
mod roles;
mod rulebook;
mod schedule;
mod shapes;
mod ships;
mod snapshot;
mod space;
mod spawning;
mod steering;
mod targets;
mod upgrades;

pub use boosts::{Boost, Boosts, Effect};
pub use census::Census;
pub use components::{
    Body, Craft, Emitters, Grace, Heading, Id, Lifetime, Memory, Segment, ShieldBand, Steering,
    Thing,
};
pub use contacts::{Contact, Contacts, Moment};
pub use emitters::{Warning, warnings};
pub use entry::Entry;
pub use events::{Casualty, SimEvent, SimEventKind, SimEvents};
pub use game::{Game, Offer, Phase, Rules};
pub use lifecycle::{
    launch, reload, replay, resume, shelter_ships, start, step, step_on_autopilot, stop,
    stop_recording,
};
pub use placing::outline;
pub use playback::Playback;
pub use questions::level_quantity;
pub use snapshot::{Snapshot, Summary, SuspendedGame};
pub use space::Field;
