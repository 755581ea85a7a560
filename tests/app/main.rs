//! The one test binary that links Bevy.

mod child;
mod colour_vision;
mod commands;
mod disk_faults;
mod editors;
mod harness;
mod maze;
mod meteor_scene;
mod meteor_sim;
mod monkey;
mod nonogram;
mod players;
mod processes;
mod shell;
mod slider;
mod theme;
mod tree;
mod window;
