//! Meteor Blaster's simulation, commands and workshop.

mod arcade;
mod arena;
mod budgets;
mod classic;
mod collisions;
mod commands;
mod crowds;
mod designing;
mod designs;
mod packs;
mod replays;
mod voyage;
mod workshop;
