//! Nonograms: files, play, hints, random puzzles and an author's tools.
//!
//! One line solver, `line`, serves two ways of solving. [`search`] gives the exact verdict as fast
//! as it can. `logic` goes as a person does, so that its steps can be counted as difficulty and
//! told as hints.

mod advice;
mod bits;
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
mod ink;
mod library;
mod line;
mod logic;
mod photo;
pub mod print;
mod puzzle;
mod record;
pub mod review;
pub mod search;
mod start;

pub use advice::{Advice, Advise};
pub use clues::{Clue, Clues, Run, Verdict, runs};
pub use difficulty::{Difficulty, Rate, Rating, rate};
pub use drawing::{DecodeImage, Drawing, MakeDrawing};
pub use editing::EditedDrawing;
pub use error::{PuzzleError, PuzzleProblem};
pub use export::{Export, ExportError, Render};
pub use formats::{Format, MAX_FILE_BYTES, check, is_sketch, parse, read, read_all, recognises};
pub use game::{Game, LineState, Mark, Stroke};
pub use generate::{MAX_RANDOM_SIDE, generate};
pub use grid::{Cell, Grid, Line, MAX_SIDE};
pub use hint::{Hint, Technique, hint, mistakes};
pub use ink::{EMPTY, Ink, MAX_INKS, Options, Palette, contrasting, ink_digit, ink_symbol};
pub use library::{Entry, Library, Scan, Source, Summary, playable};
pub use photo::Tracing;
pub use puzzle::{Collection, Credits, Painting, Puzzle, Reading};
pub use record::{Attempt, Checkpoint, PuzzleId, Record, Solved, Unfiled};
pub use start::{Origin, RandomSettings, StartGame, Started};
