//! Why a file is no maze.

use crate::maze::board::{MAX_SIDE, MIN_SIDE, Size, SizeError};
use crate::picture::PictureError;
use crate::problem::Problem;
use crate::text::{self, EncodingError};

/// Never empty when it is an error.
pub type Problems = Vec<Problem<ReadError>>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Encoding(EncodingError),
    #[error(transparent)]
    Picture(PictureError),
    #[error("the file holds no maze")]
    Empty,
    #[error(transparent)]
    Size(SizeError),
    #[error(
        "the file holds too much for a maze, whose sides are from {MIN_SIDE} to {} tiles",
        text::thousands(MAX_SIDE as u64)
    )]
    TooManySigns,
    #[error("unexpected character '{found}': {allowed}")]
    Character { found: char, allowed: &'static str },
    #[error("expected {expected} tiles in this row, found {found}")]
    RowLength { expected: usize, found: usize },
    #[error("the header disagrees with the body: expected {expected} {what}, found {found}")]
    Header {
        what: &'static str,
        expected: usize,
        found: usize,
    },
    #[error(
        "the header disagrees with the body: expected {rows} rows of {cols} tiles, found {cols} \
         rows of {rows}; the header is `rows cols`, so swap its numbers"
    )]
    SwappedHeader { rows: usize, cols: usize },
    #[error("these two lines look like a start and an end, but {0}; mark them S and E instead")]
    Coordinates(&'static str),
    #[error("expected a line such as `{0}`")]
    MapHeader(&'static str),
    #[error("a micromouse maze has a line of posts, then a line of cells, and ends with posts")]
    MicromouseLines,
    #[error("this picture is not black and white, so its walls cannot be told")]
    NotBlackAndWhite,
    #[error(
        "the tiles of this picture cannot be told: its walls must be dark on light, sharp, \
         and on an upright, even grid"
    )]
    NoGrid,
}

pub fn parse_size(rows: &str, cols: &str, line: Option<usize>) -> Result<Size, Problems> {
    Size::parse(rows, cols).map_err(|error| {
        let problem = Problem::new(ReadError::Size(error));
        vec![Problem { line, ..problem }]
    })
}
