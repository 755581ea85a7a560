//! The one test binary that links Bevy.

mod harness;
mod players;
mod shell;
mod tree;
