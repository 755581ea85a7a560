//! Why a file is no maze.

use crate::maze::size::{MAX_SIDE, MIN_SIDE, Size, SizeError};
use crate::picture::PictureError;
use crate::problem::Problem;
use crate::text::{self, EncodingError};
use crate::xml::XmlError;

/// Never empty when it is an error.
pub type Problems = Vec<Problem<ReadError>>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Encoding(EncodingError),
    #[error(transparent)]
    Picture(PictureError),
    #[error(transparent)]
    Tiled(TiledError),
    #[error("{0}")]
    Ron(String),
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
    #[error("such a drawing has a line of posts, then a line of cells, and ends with posts")]
    MicromouseLines,
    #[error(
        "the header disagrees with the drawing, which has {} by {} cells in {} lines of {} characters",
        cells.0, cells.1, characters.0, characters.1
    )]
    DrawingHeader {
        cells: (usize, usize),
        characters: (usize, usize),
    },
    #[error("this picture is not black and white, so its walls cannot be told")]
    NotBlackAndWhite,
    #[error(
        "the tiles of this picture cannot be told: its walls must be dark on light, sharp, \
         and on an upright, even grid"
    )]
    NoGrid,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TiledError {
    #[error(transparent)]
    Xml(XmlError),
    #[error("{0}")]
    Json(String),
    #[error(transparent)]
    Size(SizeError),
    #[error("a map is limited to {} {what}", text::thousands(*limit as u64))]
    TooLarge { limit: usize, what: &'static str },
    #[error("this map is infinite; turn Infinite off in Tiled's map properties")]
    Infinite,
    #[error("this map is {0}, and only an orthogonal one is a maze of square tiles")]
    Orientation(String),
    #[error(
        "tiles stored as `{0}` cannot be read; choose CSV, zlib or gzip in Tiled's map properties"
    )]
    Storage(String),
    #[error("expected a number for `{what}`, found `{found}`")]
    Number { what: &'static str, found: String },
    #[error("the tiles of layer `{layer}` are damaged: {cause}")]
    Damaged { layer: String, cause: String },
    #[error(
        "the walls cannot be told, as {0}; put them in a layer named `walls`, or embed the tile \
         set and give them the class `wall`"
    )]
    NoWalls(String),
}

pub fn parse_size(rows: &str, cols: &str, line: Option<usize>) -> Result<Size, Problems> {
    Size::parse(rows, cols).map_err(|error| {
        let problem = Problem::new(ReadError::Size(error));
        vec![Problem { line, ..problem }]
    })
}
