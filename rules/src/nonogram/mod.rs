//! Nonograms: files, play, hints, random puzzles and an author's tools.
//!
//! There are two solvers. [`search`] gives the exact verdict as fast as it can. `line` and `logic`
//! solve as a person does, so that their steps can be counted as difficulty and told as hints.

mod clues;
mod difficulty;
mod draft;
mod error;
mod export;
mod formats;
mod game;
mod generate;
mod grid;
mod hint;
mod library;
mod line;
mod logic;
pub mod print;
mod puzzle;
mod record;
pub mod review;
pub mod search;

pub use clues::{Clue, Clues, Verdict, runs};
pub use difficulty::{Difficulty, Rating, rate};
pub use draft::Draft;
pub use error::PuzzleError;
pub use export::{Export, ExportError};
pub use formats::MAX_FILE_BYTES;
pub use formats::{Format, PuzzleProblem, check, load, parse, read, recognises};
pub use game::{Game, LineState, Mark, Stroke};
pub use generate::{MAX_RANDOM_SIDE, generate};
pub use grid::{Cell, Grid, Line, MAX_SIDE};
pub use hint::{Hint, Technique, hint, mistakes};
pub use library::{Entry, Library, Shelf, Source, puzzle_files};
pub use puzzle::{Credits, Puzzle};
pub use record::{Attempt, PuzzleId, Record, Solved, Unfiled};
