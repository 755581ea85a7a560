//! A board that is wider than tall swaps its rows for columns, to use the tables of its transpose.

use crate::slider::board::{Board, Tile};
use crate::slider::moves::Move;
use crate::slider::size::Size;

pub fn size(size: Size) -> Size {
    let (width, height) = (size.width(), size.height());
    Size::new(width.min(height), width.max(height)).unwrap_or(size)
}

pub fn board(board: &Board) -> Board {
    let (given, upright) = (board.size(), size(board.size()));
    if given == upright {
        return board.clone();
    }
    let across = |cell| {
        let (row, column) = given.place(cell);
        column * upright.width() + row
    };
    let mut tiles = board.tiles().to_vec();
    for (cell, &tile) in board.tiles().iter().enumerate() {
        let home = usize::from(tile).checked_sub(1);
        tiles[across(cell)] = home.map_or(tile, |home| across(home) as Tile + 1);
    }
    Board::from_permutation(upright, tiles)
}

/// Moves on a board of the `given` size as they are on the upright one, or the reverse.
pub fn moves(given: Size, moves: &[Move]) -> Vec<Move> {
    let across = |&step| match step {
        _ if given == size(given) => step,
        Move::Up => Move::Left,
        Move::Left => Move::Up,
        Move::Down => Move::Right,
        Move::Right => Move::Down,
    };
    moves.iter().map(across).collect()
}
