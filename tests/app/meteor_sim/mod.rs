//! Meteor Blaster's simulation, commands and workshop.

mod arcade;
mod arena;
mod classic;
mod collisions;
mod commands;
mod replays;
mod workshop;
