//! The search for a first solution and then a second, by clause learning.

use super::belief::Beliefs;
use super::encode::Encoding;
use super::sat::{Formula, Outcome, Solver};
use crate::nonogram::Verdict;
use crate::progress::{Progress, Stopped};

const CONFLICTS_PER_BURST: u32 = 100;
const FIRST_ROUNDS: u32 = 20;
const LATER_ROUNDS: u32 = 3;

pub fn search(
    formula: Formula,
    encoding: &Encoding,
    progress: &Progress,
) -> Result<Verdict, Stopped> {
    let mut solver = Solver::new(formula);
    let picture = |solver: &Solver| encoding.cells.map(|cell| solver.value(cell) == Some(true));

    let mut beliefs = Beliefs::new(encoding);
    beliefs.steer(&mut solver, FIRST_ROUNDS, progress)?;
    let first = loop {
        match solver.search(CONFLICTS_PER_BURST, progress)? {
            Outcome::Satisfied => break picture(&solver),
            Outcome::Impossible => return Ok(Verdict::None),
            Outcome::Undecided => beliefs.steer(&mut solver, LATER_ROUNDS, progress)?,
        }
    };

    // A second solution is most often a small change to the first, where the solver now stands.
    solver.exclude_solution();
    loop {
        match solver.search(CONFLICTS_PER_BURST, progress)? {
            Outcome::Satisfied => return Ok(Verdict::Multiple(first, picture(&solver))),
            Outcome::Impossible => return Ok(Verdict::Unique(first)),
            Outcome::Undecided => {}
        }
    }
}
