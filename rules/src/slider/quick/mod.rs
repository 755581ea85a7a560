//! Short solutions of any size in a few milliseconds, by beam search.
//!
//! First it makes whichever moves bring all the tiles nearer to home, for as long as that pays.
//! Then the tiles are placed in [`stages`], by whichever routes do the other tiles most good.
//! The last 3x3 corner is solved optimally.

mod beam;
mod stages;

use self::beam::{Beam, Objective};
pub use self::stages::CORNER;
use super::board::Board;
use super::moves::Move;
use super::optimal::Solver;
use crate::progress::Progress;

/// The first phase ends when this many moves lower the cost by less than one each.
const PLATEAU_MOVES: usize = 20;
/// A stage may take this many moves for each row of the board before nothing else counts.
const STAGE_MOVES_PER_ROW: usize = 8;
/// How many last corners are solved in all, and at one depth, to find the best ending.
const ENDINGS: usize = 200;
const ENDINGS_AT_ONCE: usize = 40;

/// A solution, or `None` if the board has none. Up to 3x3 it is a shortest one.
pub fn solve_quickly(board: &Board) -> Option<Vec<Move>> {
    if !board.size().is_square() || board.size().width() > 10 {
        return None;
    }
    if board.size().width() <= CORNER {
        return solve_small(board);
    }
    if !board.is_solvable() {
        return None;
    }
    let mut beam = Beam::new(board);
    lower_cost(&mut beam).or_else(|| place(&mut beam, STAGE_MOVES_PER_ROW * board.size().width()))
}

fn solve_small(board: &Board) -> Option<Vec<Move>> {
    let solver = Solver::small(board.size().width())?;
    solver.solve(board, &Progress::default()).ok()?
}

/// The first phase. Returns a solution if it finds one, as it does for a lightly shuffled board.
fn lower_cost(beam: &mut Beam) -> Option<Vec<Move>> {
    let mut lowest = Vec::new();
    loop {
        let best = beam.cheapest()?;
        if best.cost == 0 {
            return Some(beam.moves_to(best));
        }
        lowest.push(best.cost);
        if let Some(earlier) = lowest.iter().nth_back(PLATEAU_MOVES)
            && earlier - best.cost < PLATEAU_MOVES as i32
        {
            return None;
        }
        beam.advance(Objective::AllTiles);
    }
}

fn place(beam: &mut Beam, stage_moves: usize) -> Option<Vec<Move>> {
    beam.start_stages();
    let (mut furthest, mut deadline) = (0, beam.depth() + stage_moves);
    let mut best: Option<Vec<Move>> = None;
    let mut endings_left = ENDINGS;
    loop {
        let is_shorter =
            |length, best: &Option<Vec<_>>| best.as_ref().is_none_or(|best| length < best.len());
        for node in beam.take_past_last_stage(endings_left.min(ENDINGS_AT_ONCE)) {
            endings_left -= 1;
            let ending = solve_small(&beam.corner_of(&node))?;
            if is_shorter(beam.depth() + ending.len(), &best) {
                best = Some([beam.moves_to(&node), ending].concat());
            }
        }
        let may_improve = endings_left > 0 && is_shorter(beam.depth(), &best);
        let Some(reached) = beam.furthest_stage().filter(|_| may_improve) else {
            return best;
        };
        if reached > furthest {
            (furthest, deadline) = (reached, beam.depth() + stage_moves);
        }
        let is_late = beam.depth() >= deadline;
        beam.advance(if is_late {
            Objective::StageOnly
        } else {
            Objective::StageAndTiles
        });
    }
}
