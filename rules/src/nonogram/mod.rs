//! Nonograms.

mod clues;
mod error;
mod formats;
mod grid;
mod puzzle;
mod record;
pub mod search;

pub use clues::{Clue, Clues, Verdict, runs};
pub use error::PuzzleError;
pub use formats::{Format, PuzzleProblem, check, load, parse, read, recognises};
pub use grid::{Cell, Grid, Line, MAX_SIDE};
pub use puzzle::{Credits, Puzzle};
pub use record::Record;
