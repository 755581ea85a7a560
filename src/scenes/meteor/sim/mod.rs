//! Meteor Blaster's simulation: ECS systems in one schedule that runs on any `World`.
//!
//! It needs no window, renderer or audio. [`start`] a game, then call [`step`] sixty times a second
//! or as fast as you like. Whatever shows the game reads the components, [`Game`], [`Rules`] and
//! [`SimEvents`], and may add components of its own to the entities, but changes nothing.
//!
//! The same `Setup` and inputs always give the same game. So that they do:
//! - query order never matters: where order counts, bodies are sorted by [`Id`];
//! - all randomness comes from a seeded `Rng`, and all trigonometry from `bevy::math::ops`.

mod autopilot;
mod broad_phase;
mod bvh;
mod cell_set;
mod collisions;
mod components;
mod contacts;
mod craft;
mod events;
mod game;
mod impacts;
mod lifecycle;
mod meteors;
mod movement;
mod playback;
mod progress;
mod rng;
mod saucers;
mod schedule;
mod snapshot;
mod space;

pub use components::{
    Blast, Body, Craft, Id, Meteor, MeteorKind, Power, PowerUp, Saucer, ShieldBand, Shot, Torpedo,
};
pub use contacts::{Contact, Contacts, Moment};
pub use events::{SimEvent, SimEventKind, SimEvents};
pub use game::{Game, Phase, Rules};
pub use lifecycle::{reload, replay, start, step, step_on_autopilot, stop, stop_recording};
pub use playback::Playback;
pub use snapshot::{Snapshot, Summary, SuspendedGame};
pub use space::Field;
