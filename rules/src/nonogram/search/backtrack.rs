//! Plain guessing, which needs no more memory than the board does.

use super::board::{Board, Halt};
use crate::nonogram::clues::Verdict;
use crate::nonogram::grid::{Cell, Grid};
use crate::progress::Stopped;

/// Tries both values of each cell that line logic leaves open, until two solutions are found.
pub fn search<const WORDS: usize>(board: &mut Board<WORDS>) -> Result<Verdict, Stopped> {
    let mut first: Option<Grid> = None;
    // The cells guessed to be filled and yet to be tried empty, with the trail's length before.
    let mut guesses: Vec<(Cell, usize)> = Vec::new();
    let mut consistent = true;
    let mut row = 0;
    loop {
        if consistent {
            if let Some(cell) = board.first_undecided(row) {
                row = cell.row;
                guesses.push((cell, board.trail().len()));
                consistent = Halt::is_consistent(board.assign(cell, true))?;
                continue;
            }
            if let Some(first) = first {
                return Ok(Verdict::Multiple(first, board.picture()));
            }
            first = Some(board.picture());
        }
        let Some((cell, mark)) = guesses.pop() else {
            return Ok(first.map_or(Verdict::None, Verdict::Unique));
        };
        row = cell.row;
        board.undo_to(mark);
        consistent = Halt::is_consistent(board.assign(cell, false))?;
    }
}
