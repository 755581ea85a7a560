//! Why a file is not a puzzle that we can play.

use super::grid::{Line, MAX_SIDE};
use super::ink::{Ink, MAX_INKS, ink_digit};
use crate::files::FileError;
use crate::problem::Problem;
use crate::text::EncodingError;
use crate::xml::XmlError;

/// For a text that holds one puzzle. XML and JSON may give each number a line.
pub(super) const MAX_LINES: usize = 50_000;
pub(super) const MAX_PUZZLES: usize = 10_000;

pub type PuzzleProblem = Problem<PuzzleError>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Encoding(#[from] EncodingError),
    #[error(
        "this is not a nonogram: we read rows of 0 and 1 or of . and #, our colour form, .non, webpbn \
         XML, .g, .cwd, .nin, .mk, .pbm, JSON, tournament files, puzz.link links and Pattern game IDs"
    )]
    NotAPuzzle,
    #[error("this is neither a size nor a row of 0 and 1: start a title or a comment with #")]
    NotARow,
    #[error(
        "the size says {} rows and {} columns, but the grid has {} rows and {} columns",
        .stated.0, .stated.1, .found.0, .found.1
    )]
    WrongSize {
        stated: (usize, usize),
        found: (usize, usize),
    },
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
    #[error("invalid character {:?}: a cell is 0 or an ink from 1 to {}", .0, ink_digit(*.1))]
    InvalidInk(char, Ink),
    #[error("invalid character {0:?}: a cell is . or else # or x")]
    InvalidSign(String),
    #[error("{0:?} is not a colour: expected 3 or 6 hex digits, or a name such as red")]
    InvalidColour(String),
    #[error("the ink {0:?} is given no colour")]
    UndeclaredInk(String),
    #[error("the puzzle is over the limit of {MAX_INKS} inks")]
    TooManyInks,
    #[error("the file is over the limit of {MAX_PUZZLES} puzzles")]
    TooManyPuzzles,
    #[error("the file has no puzzle number {0} any more")]
    NoSuchPuzzle(usize),
    #[error("this version of the colour form is unknown: a newer Pentacade may read it")]
    UnknownVersion,
    #[error("a file with inks starts with the line `colour nonogram 1`")]
    NoVersion,
    #[error("expected `background COLOUR`, `ink N COLOUR`, `clues plain`, or the rows and columns")]
    NotAHeaderLine,
    #[error("{0:?} is no ink's digit: they are 1 to 9, then a to g")]
    NotAnInkDigit(String),
    #[error("an earlier line has already given this its colour")]
    RepeatedColour,
    #[error("two inks, or an ink and the background, have the same colour")]
    AlikeColours,
    #[error("the size calls for {expected} lines of clues, but there are {found}")]
    LineCount { expected: usize, found: usize },
    #[error("the size calls for {expected} bytes of picture, but there are {found}")]
    ByteCount { expected: usize, found: usize },
    #[error("a square puzzle has an even number of clues, but this one has {0}")]
    NotASquare(usize),
    #[error("this is not valid JSON: {0}")]
    Json(String),
    #[error("this puzzle has a hidden clue, which is not supported")]
    HiddenClue,
    #[error("this puzzle has triangles that cap its runs, which are not supported")]
    Triangles,
    #[error("this puzzle is on a grid of triangles, and only squares are supported")]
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
    #[error("each row of the image must stand between two | signs")]
    RowWithoutBars,
    #[error("row {number} of the image has {found} cells, but the others have {expected}")]
    ImageRow {
        number: usize,
        expected: usize,
        found: usize,
    },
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
    #[error(
        "no solution: the row clues fill {rows} cells{}, but the column clues fill {columns}",
        .ink.map_or(String::new(), |ink| format!(" with ink {}", ink_digit(ink)))
    )]
    UnequalTotals {
        rows: usize,
        columns: usize,
        /// Where there are several.
        ink: Option<Ink>,
    },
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
