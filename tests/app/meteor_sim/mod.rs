//! Meteor Blaster's simulation, commands and workshop.

mod arcade;
mod arena;
mod classic;
mod collisions;
mod commands;
mod crowds;
mod replays;
mod workshop;
