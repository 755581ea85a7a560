//! IDA*'s outer loop, which raises the bound until the search finds a solution.

use super::search::{self, Node};
use super::solver::Solver;
use crate::progress::{Progress, Stopped};
use crate::slider::board::Board;
use crate::slider::moves::Move;
use crate::slider::size::Size;

/// No board up to 4x4 needs more moves than this.
const LONGEST: u8 = 80;

impl Solver {
    /// A shortest solution; `None` if the board is unsolvable or not of this solver's size.
    pub fn solve(&self, board: &Board, progress: &Progress) -> Result<Option<Vec<Move>>, Stopped> {
        if board.size() != Size::square(self.layout.size) || !board.is_solvable() {
            return Ok(None);
        }
        let root = Node::root(self, board);
        // Every solution of a board has the same parity as its lower bound.
        for bound in (root.lower_bound()..=LONGEST).step_by(2) {
            if let Some(opening) = search::opening_within(self, root, bound, progress)? {
                return self.complete(board, opening, progress);
            }
        }
        Ok(None)
    }

    fn complete(
        &self,
        board: &Board,
        opening: Vec<Move>,
        progress: &Progress,
    ) -> Result<Option<Vec<Move>>, Stopped> {
        let mut board = board.clone();
        for &step in &opening {
            board.slide(step);
        }
        if board.is_solved() {
            return Ok(Some(opening));
        }
        let rest = self.solve(&board, progress)?;
        Ok(rest.map(|rest| [opening, rest].concat()))
    }

    /// For the moves of a won game, the fewest moves that remained before each and after the
    /// last. The first is the optimum, and each rise marks a move that cost two.
    pub fn review(&self, moves: &[Move], progress: &Progress) -> Result<Vec<u8>, Stopped> {
        let mut board = Board::solved(Size::square(self.layout.size));
        let mut remaining = vec![0];
        let mut later: u8 = 0;
        for step in moves.iter().rev() {
            board.slide(step.opposite());
            // Neighbours differ by exactly one move, so one bounded search tells which is nearer.
            let is_nearer = later > 0
                && search::opening_within(self, Node::root(self, &board), later - 1, progress)?
                    .is_some();
            later = if is_nearer { later - 1 } else { later + 1 };
            remaining.push(later);
            progress.report(remaining.len() as f32 / (moves.len() + 1) as f32);
        }
        remaining.reverse();
        Ok(remaining)
    }
}
