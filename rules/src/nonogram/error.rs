//! Why a file is not a puzzle that we can play.

use super::formats::MAX_LINES;
use super::{Line, MAX_SIDE};
use crate::files::FileError;
use crate::xml::XmlError;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("empty file: it holds no puzzle")]
    Empty,
    #[error("invalid character {0:?}: a cell is 0 or 1")]
    InvalidCharacter(char),
    #[error("a cell is missing here: a cell is 0 or 1")]
    MissingCell,
    #[error("too many columns: expected {expected}, found {found}")]
    TooManyColumns { expected: usize, found: usize },
    #[error("too few columns: expected {expected}, found {found}")]
    TooFewColumns { expected: usize, found: usize },
    #[error("too many rows: expected {expected}, found {found}")]
    TooManyRows { expected: usize, found: usize },
    #[error("too few rows: expected {expected}, found {found}")]
    TooFewRows { expected: usize, found: usize },
    #[error("{0:?} is not a size: a side has from 1 to {MAX_SIDE} cells")]
    InvalidSize(String),
    #[error("the puzzle is over the limit of {MAX_SIDE} cells a side")]
    TooLarge,
    #[error("the file is over the limit of {MAX_LINES} lines")]
    TooManyLines,
    #[error("{0:?} is not a clue: expected the length of a run, at most {MAX_SIDE}")]
    InvalidClue(String),
    #[error("the file has no {0}")]
    Missing(&'static str),
    #[error("the file has its {0} twice")]
    Repeated(&'static str),
    #[error("this is a colour puzzle, and only black-and-white puzzles are supported")]
    Colour,
    #[error("this puzzle has a hidden clue (a count of 0), which is not supported")]
    HiddenClue,
    #[error("this puzzle is not on a grid of squares, which is the only kind supported")]
    NotSquares,
    #[error(transparent)]
    Xml(XmlError),
    #[error(
        "this Pattern ID is a random seed and holds no clues: copy the ID under Game > Specific"
    )]
    SeedOnly,
    #[error("expected {expected} clues (the columns, then the rows), found {found}")]
    ClueCount { expected: usize, found: usize },
    #[error("the given cells after the comma are not letters that fit the grid")]
    InvalidGivens,
    #[error("the stored solution has {found} cells, but the puzzle has {expected}")]
    SolutionSize { expected: usize, found: usize },
    #[error("the stored solution does not meet the clues")]
    WrongSolution,
    #[error("no solution: the clue of {line} needs {needed} cells, but the line has {length}")]
    ClueTooLong {
        line: Line,
        needed: usize,
        length: usize,
    },
    #[error("no solution: the row clues fill {rows} cells, but the column clues fill {columns}")]
    UnequalTotals { rows: usize, columns: usize },
    #[error("no solution: no picture meets these clues")]
    NoSolution,
}

impl PuzzleError {
    pub(super) fn row_count(expected: usize, found: usize) -> Self {
        if found > expected {
            Self::TooManyRows { expected, found }
        } else {
            Self::TooFewRows { expected, found }
        }
    }

    pub(super) fn column_count(expected: usize, found: usize) -> Self {
        if found > expected {
            Self::TooManyColumns { expected, found }
        } else {
            Self::TooFewColumns { expected, found }
        }
    }
}
