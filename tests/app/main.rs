//! The one test binary that links Bevy.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod architecture;
mod child;
mod colour_vision;
mod commands;
mod disk_faults;
mod editors;
mod harness;
mod kinds;
mod maze;
mod menu;
mod meteor_scene;
mod meteor_sim;
mod monkey;
mod moving;
mod nonogram;
mod players;
mod processes;
mod release;
mod services;
mod shell;
mod slider;
mod sound;
mod theme;
mod tree;
mod window;
