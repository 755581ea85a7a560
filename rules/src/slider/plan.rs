//! A solution that hints follow. The quick solver may take another route from each board, so
//! asking it afresh after every move could go round in circles; keeping to one plan cannot.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::moves::Move;
use super::quick::{DEFAULT_EFFORT, is_quick_optimal, solve_quickly};
use super::size::Size;
use crate::progress::Progress;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    size: Size,
    moves: Vec<Move>,
    is_optimal: bool,
}

impl Plan {
    /// `None` if the board is unsolvable.
    pub fn quick(start: &Board) -> Option<Self> {
        Self::quick_unless_stopped(start, &Progress::default())
    }

    pub(super) fn quick_unless_stopped(start: &Board, progress: &Progress) -> Option<Self> {
        Some(Self {
            moves: solve_quickly(start, DEFAULT_EFFORT, progress).ok()??,
            is_optimal: is_quick_optimal(start.size()),
            size: start.size(),
        })
    }

    pub fn optimal(size: Size, moves: Vec<Move>) -> Self {
        Self {
            size,
            moves,
            is_optimal: true,
        }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn is_optimal(&self) -> bool {
        self.is_optimal
    }

    /// The rest of the plan, if `board` lies on it.
    pub fn remaining(&self, board: &Board) -> Option<&[Move]> {
        let mut along = Board::solved(self.size);
        let mut done = self.moves.len();
        while along != *board {
            done = done.checked_sub(1)?;
            along.slide(self.moves[done].opposite());
        }
        Some(&self.moves[done..])
    }
}
