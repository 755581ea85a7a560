//! The one test binary that links Bevy.

mod editors;
mod harness;
mod maze;
mod meteor_scene;
mod meteor_sim;
mod monkey;
mod nonogram;
mod players;
mod shell;
mod slider;
mod tree;
mod window;
