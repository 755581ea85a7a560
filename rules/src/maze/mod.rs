//! Mazes: the board, its files, and what draws, generates, checks, solves and plays it.

mod record;

pub use record::{Record, Score};
