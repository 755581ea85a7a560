//! Nonograms: files, play, hints, random puzzles and an author's tools.
//!
//! There are two solvers. [`search`] gives the exact verdict as fast as it can. `line` and `logic`
//! solve as a person does, so that their steps can be counted as difficulty and told as hints.

mod advice;
mod clues;
mod difficulty;
mod drawing;
mod editing;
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
mod start;

pub use advice::{Advice, Advise};
pub use clues::{Clue, Clues, Verdict, runs};
pub use difficulty::{Difficulty, Rate, Rating, rate};
pub use drawing::{DecodeImage, Drawing, MakeDrawing};
pub use editing::EditedDrawing;
pub use error::{PuzzleError, PuzzleProblem};
pub use export::{Export, ExportError, Render};
pub use formats::{Format, MAX_FILE_BYTES, check, parse, read, recognises};
pub use game::{Game, LineState, Mark, Stroke};
pub use generate::{MAX_RANDOM_SIDE, generate};
pub use grid::{Cell, Grid, Line, MAX_SIDE};
pub use hint::{Hint, Technique, hint, mistakes};
pub use library::{Entry, Library, Scan, Source, Summary, playable};
pub use puzzle::{Credits, Puzzle, Reading};
pub use record::{Attempt, Checkpoint, PuzzleId, Record, Solved, Unfiled};
pub use start::{Origin, RandomSettings, StartGame, Started};
