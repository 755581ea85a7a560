//! Why some text gives no board, or no moves.

use super::size::Size;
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
    #[error(
        "the count of tiles, {0}, is not a square: for an oblong board, put slashes between the rows"
    )]
    NotSquare(usize),
    #[error("the rows differ in length, and their {0} tiles make no square")]
    UnevenRows(usize),
    #[error("the count of tiles, {0}, is over the limit of 400 (20x20)")]
    TooManyTiles(usize),
    #[error("this board is {width} wide and {height} high, and a side must be from 2 to 20")]
    Sides { width: usize, height: usize },
    #[error("this board has {count} tiles, but the size above it is {}x{}", .stated[0], .stated[1])]
    WrongSize { count: usize, stated: [usize; 2] },
    #[error("these rows make the board {drawn}, but the size above it is {}x{}", .stated[0], .stated[1])]
    WrongRows { drawn: Size, stated: [usize; 2] },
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
    #[error(
        "this board is unsolvable with the gap last, though not with the gap first, as in \
         textbooks. Swap any two tiles to mend it"
    )]
    OtherGoal,
    #[error("this board is already solved")]
    Solved,
    #[error("\"{0}\" is not a move: write U, D, L and R, and a number to repeat one")]
    NotAMove(String),
    #[error("move {0}, {1}, cannot be made. A letter is the way that the tile slides, not the gap")]
    Blocked(usize, char),
    #[error("the count of moves is over the limit of {0}")]
    TooManyMoves(usize),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Encoding(#[from] EncodingError),
}
