//! Meteor Blaster.

pub mod levels;
pub mod sim;
pub mod workshop;
