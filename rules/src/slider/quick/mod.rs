//! Short solutions of any size, by beam search.
//!
//! The [`beam`] follows the boards with the least [`disorder`]. That mostly leads to the
//! goal. Where it does not, the next tiles of the [`order`] are fetched home by a search that
//! cannot fail, and a new beam starts from there.

mod beam;
mod disorder;
mod fetch;
mod order;
mod trail;

use std::ops::RangeInclusive;

use self::beam::Beam;
use self::disorder::Disorder;
use self::order::Order;
use super::board::Board;
use super::moves::Move;
use super::optimal::Solver;
use super::size::Size;
use crate::progress::{Progress, Stopped};

pub const DEFAULT_EFFORT: u32 = 1;
pub const EFFORTS: RangeInclusive<u32> = 1..=100;

/// How many boards the beam keeps over a whole solution, for each unit of effort.
const BOARDS_PER_EFFORT: usize = 70_000;
/// A narrower beam loses its way too often, so the largest boards take longer.
const LEAST_WIDTH: usize = 80;

/// Whether [`solve_quickly`] finds shortest solutions at this size, whatever the effort.
pub fn is_quick_optimal(size: Size) -> bool {
    size.cells() <= 9
}

/// A solution, or `None` if the board has none. Time and memory grow in step with `effort`, which
/// is brought within [`EFFORTS`]. The same board and effort always give the same answer.
pub fn solve_quickly(
    board: &Board,
    effort: u32,
    progress: &Progress,
) -> Result<Option<Vec<Move>>, Stopped> {
    let size = board.size();
    if !board.is_solvable() {
        return Ok(None);
    }
    if is_quick_optimal(size)
        && let Ok((solver, _)) = Solver::shared(size, Vec::new(), progress)
    {
        return solver.solve(board, progress);
    }
    let effort = effort.clamp(*EFFORTS.start(), *EFFORTS.end()) as usize;
    let usual_length = size.cells() * (size.width() + size.height()) / 2;
    let width = effort * (BOARDS_PER_EFFORT / usual_length).max(LEAST_WIDTH);
    let (order, disorder) = (Order::new(size), Disorder::new(size));

    let (mut board, mut solution) = (board.clone(), Vec::new());
    while !board.is_solved() {
        let done = solution.len();
        let moves = Beam::new(&board, width, &order, &disorder).search(|depth| {
            progress.report(((done + depth) as f32 / usual_length as f32).min(1.0));
            progress.check()
        })?;
        play(moves, &mut board, &mut solution);
        play(fetch::next_group(&board, &order), &mut board, &mut solution);
    }
    Ok(Some(solution))
}

/// A move that takes back the one before is dropped with it.
fn play(moves: Vec<Move>, board: &mut Board, solution: &mut Vec<Move>) {
    for step in moves {
        board.slide(step);
        if solution.pop_if(|last| *last == step.opposite()).is_none() {
            solution.push(step);
        }
    }
}
