//! Why some text gives no board.

use crate::files::FileError;
use crate::text::EncodingError;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("there is no board here: give a code, or the tiles row by row with 0 for the gap")]
    Empty,
    #[error("this row has nothing in the column that the table's header names for boards")]
    EmptyField,
    #[error("\"{0}\" is not a tile number")]
    NotANumber(String),
    #[error("\"{0}\" is not a size: give a side from 2 to 20, or a width and a height, as in 4x3")]
    NotASize(String),
    #[error("the count of tiles, {0}, is not a square from 4 (2x2) to 100 (10x10)")]
    NotSquare(usize),
    #[error("{rows} rows of {columns} tiles are not a square: oblong boards cannot be played")]
    Oblong { rows: usize, columns: usize },
    #[error("this board has {count} tiles, but the size above it is {rows}x{columns}")]
    WrongSize {
        count: usize,
        rows: usize,
        columns: usize,
    },
    #[error("tile {tile} is too high: this board has tiles 1 to {highest}, and 0 for the gap")]
    TooHigh { tile: String, highest: usize },
    #[error("tile {tile} is repeated, and {missing} is missing")]
    Repeated { tile: u16, missing: u16 },
    #[error("this code is mistyped or cut short")]
    DamagedCode,
    #[error("a newer Pentacade made this code")]
    NewerCode,
    #[error(
        "this board is unsolvable: it is an odd number of swaps from any board that sliding can \
         reach. Swap any two tiles to mend it"
    )]
    Unsolvable,
    #[error("this board is already solved")]
    Solved,
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Encoding(#[from] EncodingError),
}
