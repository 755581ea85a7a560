//! The exact solver. Each stage takes what the one before it leaves:
//!
//! 1. Line logic ([`board`]) finishes most puzzles that are made for people.
//! 2. Probing ([`probe`]) tries each cell every way.
//! 3. Clause learning ([`learn`]) searches the rest, steered in black and white by estimates of
//!    what each cell is likely to be ([`belief`]). Where the clauses would not fit in memory,
//!    [`backtrack`] does.
//!
//! Nothing depends on the clock or on chance, so the same clues always give the same answer.

mod backtrack;
mod belief;
mod board;
mod encode;
mod learn;
mod probe;
mod sat;
#[cfg(test)]
mod tests;
mod weigh;

use super::clues::{Clues, Verdict};
use super::grid::Cell;
use super::line::in_fewest_words;
use crate::progress::{Progress, Stopped};
use board::{Board, Halt};
use encode::Encoding;

/// Finds whether `clues` have no solution, one or more. It never guesses: if `progress` stops it
/// first, there is no verdict.
pub fn solve(clues: &Clues, progress: &Progress) -> Result<Verdict, Stopped> {
    // Search is very slow to notice that the totals differ.
    if clues.flaws().next().is_some() {
        return Ok(Verdict::None);
    }
    let longest = clues.height().max(clues.width());
    match in_fewest_words!(longest, run_stages(clues, progress)) {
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

/// The cells that line logic alone leaves open, for clues that have a solution.
pub(super) fn undecided(clues: &Clues, progress: &Progress) -> Result<Vec<Cell>, Stopped> {
    fn list<const WORDS: usize>(clues: &Clues, progress: &Progress) -> Result<Vec<Cell>, Halt> {
        let board = Board::<WORDS>::new(clues, progress)?;
        Ok(board.undecided_cells(0).collect())
    }
    let longest = clues.height().max(clues.width());
    in_fewest_words!(longest, list(clues, progress)).map_err(|_| Stopped)
}
