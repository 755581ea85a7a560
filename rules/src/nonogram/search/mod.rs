//! The exact solver. Each stage takes what the one before it leaves:
//!
//! 1. Line logic ([`line`], [`board`]) finishes most puzzles that are made for people.
//! 2. Probing ([`probe`]) tries each cell both ways.
//! 3. Clause learning ([`learn`]) searches the rest, steered by estimates of what each cell is
//!    likely to be ([`belief`]). Where the clauses would not fit in memory, [`backtrack`] does.
//!
//! Nothing depends on the clock or on chance, so the same clues always give the same answer.

mod backtrack;
mod belief;
mod bits;
mod board;
mod encode;
mod learn;
mod line;
mod probe;
mod sat;
#[cfg(test)]
mod tests;
mod weigh;

use super::clues::{Clue, Clues, Verdict};
use super::grid::MAX_SIDE;
use crate::progress::{Progress, Stopped};
use board::{Board, Halt};
use encode::Encoding;

/// Room for the longest line and the cell beyond each of its ends.
const MOST_WORDS: usize = (MAX_SIDE + 2).div_ceil(64);

/// Finds whether `clues` have no solution, one or more. It never guesses: if `progress` stops it
/// first, there is no verdict.
pub fn solve(clues: &Clues, progress: &Progress) -> Result<Verdict, Stopped> {
    if !add_up(clues) {
        return Ok(Verdict::None);
    }
    // Lines are held in the fewest words that serve, as every step costs that many.
    let outcome = match (clues.height().max(clues.width()) + 2).div_ceil(64) {
        1 => run_stages::<1>(clues, progress),
        2 => run_stages::<2>(clues, progress),
        3..=4 => run_stages::<4>(clues, progress),
        5..=9 => run_stages::<9>(clues, progress),
        _ => run_stages::<MOST_WORDS>(clues, progress),
    };
    match outcome {
        Ok(verdict) => Ok(verdict),
        Err(Halt::Contradiction) => Ok(Verdict::None),
        Err(Halt::Stopped) => Err(Stopped),
    }
}

fn run_stages<const WORDS: usize>(clues: &Clues, progress: &Progress) -> Result<Verdict, Halt> {
    let mut board = Board::<WORDS>::new(clues, progress)?;
    probe::settle(&mut board)?;
    if board.is_complete() {
        return Ok(Verdict::Unique(board.picture()));
    }
    Ok(match Encoding::of(&mut board)? {
        Some((formula, encoding)) => learn::search(formula, &encoding, progress)?,
        None => backtrack::search(&mut board)?,
    })
}

/// Whether every run fits its line, and the rows fill as many cells as the columns. Search is
/// very slow to notice that the totals differ.
fn add_up(clues: &Clues) -> bool {
    let total = |side: &[Clue], length: usize| {
        let fitting = |&run: &usize| (1..=length).contains(&run).then_some(run);
        side.iter().flatten().map(fitting).sum::<Option<usize>>()
    };
    let in_rows = total(&clues.rows, clues.width());
    in_rows.is_some() && in_rows == total(&clues.columns, clues.height())
}
