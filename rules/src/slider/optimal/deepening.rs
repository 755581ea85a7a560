//! IDA*'s outer loop, which raises the bound until the search finds a solution.

use super::search::{self, Node};
use super::solver::Solver;
use super::upright;
use crate::progress::{Progress, Stopped};
use crate::slider::board::Board;
use crate::slider::moves::Move;
use crate::slider::size::Size;

/// No board of up to 16 cells needs more moves than the hardest 8x2.
const LONGEST: u8 = 140;
/// Nothing tells how many bounds must be tried, so each takes this share of the progress left.
const SHARE_OF_A_BOUND: f32 = 0.125;

impl Solver {
    /// A shortest solution; `None` if the board is unsolvable or not of this solver's shape.
    pub fn solve(&self, board: &Board, progress: &Progress) -> Result<Option<Vec<Move>>, Stopped> {
        let (size, mut board) = (board.size(), upright::board(board));
        if board.size() != self.layout.size || !board.is_solvable() {
            return Ok(None);
        }
        let (mut moves, mut left) = (Vec::new(), 1.0);
        while !board.is_solved() {
            let Some(opening) = self.best_opening(&board, &mut left, progress)? else {
                return Ok(None);
            };
            for step in opening {
                board.slide(step);
                moves.push(step);
            }
        }
        Ok(Some(upright::moves(size, &moves)))
    }

    /// The first moves of a shortest solution. `left` is the share of the progress still to come.
    fn best_opening(
        &self,
        board: &Board,
        left: &mut f32,
        progress: &Progress,
    ) -> Result<Option<Vec<Move>>, Stopped> {
        let root = Node::root(self, board);
        // Every solution of a board has the same parity as its lower bound.
        for bound in (root.lower_bound()..=LONGEST).step_by(2) {
            let (done, span) = (1.0 - *left, *left * SHARE_OF_A_BOUND);
            *left -= span;
            progress.report(done);
            let report = |share: f32| progress.report(done + span * share);
            if let Some(opening) = search::opening_within(self, root, bound, progress, report)? {
                return Ok(Some(opening));
            }
        }
        Ok(None)
    }

    /// For the moves that won a game of this `size`, the fewest moves that remained before each
    /// and after the last. The first is the optimum, and each rise marks a move that cost two.
    pub fn review(
        &self,
        size: Size,
        moves: &[Move],
        progress: &Progress,
    ) -> Result<Vec<u8>, Stopped> {
        let mut board = Board::solved(self.layout.size);
        let mut remaining = vec![0];
        let mut later: u8 = 0;
        for step in upright::moves(size, moves).iter().rev() {
            board.slide(step.opposite());
            // Neighbours differ by exactly one move, so one bounded search tells which is nearer.
            let root = Node::root(self, &board);
            let is_nearer = later > 0
                && search::opening_within(self, root, later - 1, progress, |_| {})?.is_some();
            later = if is_nearer { later - 1 } else { later + 1 };
            remaining.push(later);
            progress.report(remaining.len() as f32 / (moves.len() + 1) as f32);
        }
        remaining.reverse();
        Ok(remaining)
    }
}
