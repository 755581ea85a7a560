//! The one test binary that links Bevy.

mod harness;
mod meteor_scene;
mod meteor_sim;
mod maze;
mod players;
mod shell;
mod tree;
mod window;
