//! The search for a first solution and then a second, by clause learning.

use super::belief::Beliefs;
use super::encode::Encoding;
use super::sat::{Formula, Outcome, Solver};
use crate::nonogram::clues::Verdict;
use crate::nonogram::grid::Grid;
use crate::nonogram::ink::Ink;
use crate::progress::{Progress, Stopped};

/// The lengths of a burst of search, in conflicts.
const STEERED_BURST: u32 = 50;
const FREE_BURST: u32 = 300;
/// The lengths of the first turn of each kind, in bursts.
const STEERED_TURN: u64 = 60;
const FREE_TURN: u64 = 100;
/// Deciding a run's bound divides a line's arrangements more evenly than deciding a cell does, so
/// conflicts count for less with cells.
const CELL_WEIGHT: f32 = 0.2;

pub fn search(
    formula: Formula,
    encoding: &Encoding,
    progress: &Progress,
) -> Result<Verdict, Stopped> {
    let mut solver = Solver::new(formula);
    for &cell in encoding.planes.iter().flat_map(Grid::values) {
        solver.set_weight(cell, CELL_WEIGHT);
    }
    let Some(first) = find_first(&mut solver, encoding, progress)? else {
        return Ok(Verdict::None);
    };

    // A second solution is most often a small change to the first, where the solver now stands,
    // so it needs no steering.
    solver.exclude_solution();
    loop {
        match solver.search(FREE_BURST, progress)? {
            Outcome::Satisfied => return Ok(Verdict::Multiple(first, picture(&solver, encoding))),
            Outcome::Impossible => return Ok(Verdict::Unique(first)),
            Outcome::Undecided => {}
        }
    }
}

/// Where the beliefs are about right, steering finds a solution almost at once. But they can be
/// sure of the wrong things, so steered and free search take turns, and the turns grow longer.
fn find_first(
    solver: &mut Solver,
    encoding: &Encoding,
    progress: &Progress,
) -> Result<Option<Grid>, Stopped> {
    let mut beliefs = Beliefs::new(encoding);
    let mut turn = 0;
    loop {
        turn += 1;
        for burst in 0..turn * (STEERED_TURN + FREE_TURN) {
            let conflicts = if burst < turn * STEERED_TURN
                && let Some(beliefs) = &mut beliefs
            {
                beliefs.steer(solver, progress)?;
                STEERED_BURST
            } else {
                FREE_BURST
            };
            match solver.search(conflicts, progress)? {
                Outcome::Satisfied => return Ok(Some(picture(solver, encoding))),
                Outcome::Impossible => return Ok(None),
                Outcome::Undecided => {}
            }
        }
    }
}

fn picture(solver: &Solver, encoding: &Encoding) -> Grid {
    let planes = &encoding.planes;
    Grid::from_fn(planes[0].height(), planes[0].width(), |cell| {
        let holds = |plane: &Grid<_>| solver.value(plane[cell]) == Some(true);
        planes.iter().position(holds).unwrap_or_default() as Ink
    })
}
