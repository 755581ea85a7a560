//! The two goals that people play to.

use super::board::{Board, GAP, Tile};
use super::moves::Move;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// `1 2 3 0`: ours.
    GapLast,
    /// `0 1 2 3`: the textbooks'.
    GapFirst,
}

impl Goal {
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::GapLast => Self::GapFirst,
            Self::GapFirst => Self::GapLast,
        }
    }

    /// The board that is to our goal what `board` is to this one. Turned half round and numbered
    /// backwards, one goal is the other.
    pub fn to_ours(self, board: &Board) -> Board {
        if self == Self::GapLast {
            return board.clone();
        }
        let cells = board.size().cells() as Tile;
        let renumber = |&tile: &Tile| if tile == GAP { GAP } else { cells - tile };
        let tiles = board.tiles().iter().rev().map(renumber);
        Board::from_permutation(board.size(), tiles.collect())
    }

    /// A move on [`Goal::to_ours`], as a move on the board that it was made from.
    pub fn translate(self, step: Move) -> Move {
        match self {
            Self::GapLast => step,
            Self::GapFirst => step.opposite(),
        }
    }

    pub fn is_reachable_from(self, board: &Board) -> bool {
        self.to_ours(board).is_solvable()
    }
}
