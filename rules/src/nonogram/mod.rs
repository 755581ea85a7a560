//! Nonograms.

mod clues;
mod grid;
mod record;

pub use clues::{Clue, Clues, Verdict, runs};
pub use grid::{Cell, Grid, Line, MAX_SIDE};
pub use record::Record;
