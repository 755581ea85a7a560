//! Plain guessing, which needs no more memory than the board does.

use super::board::{Ban, Board, Halt};
use crate::nonogram::clues::Verdict;
use crate::nonogram::grid::{Cell, Grid};
use crate::nonogram::ink::Ink;
use crate::progress::Stopped;

/// Tries each cell that line logic leaves open every way, until two solutions are found.
pub fn search<const WORDS: usize>(board: &mut Board<WORDS>) -> Result<Verdict, Stopped> {
    let mut first: Option<Grid> = None;
    // The guesses whose opposites are yet to be tried, with the trail's length before each.
    let mut guesses: Vec<(Cell, Ink, usize)> = Vec::new();
    let mut consistent = true;
    let mut row = 0;
    loop {
        if consistent {
            let open = board.undecided_cells(row).next();
            let guess = open.and_then(|cell| Some((cell, board.options(cell).iter().next_back()?)));
            if let Some((cell, ink)) = guess {
                row = cell.row;
                guesses.push((cell, ink, board.trail().len()));
                consistent = Halt::is_consistent(board.assign(cell, ink))?;
                continue;
            }
            if let Some(first) = first {
                return Ok(Verdict::Multiple(first, board.picture()));
            }
            first = Some(board.picture());
        }
        let Some((cell, ink, mark)) = guesses.pop() else {
            return Ok(first.map_or(Verdict::None, Verdict::Unique));
        };
        row = cell.row;
        board.undo_to(mark);
        consistent = Halt::is_consistent(board.forbid(&[Ban::new(cell, ink)]))?;
    }
}
