//! Trying a cell both ways, and keeping what holds either way.

use super::board::{Board, Halt};
use crate::nonogram::grid::{Cell, Grid};

/// Probing gives way to the next stage after this much [`Board::work`] that decides nothing.
const MAX_WORK_WITHOUT_GAIN: u64 = 20_000_000;

/// Probes cell after cell until a whole round decides nothing.
pub fn settle<const WORDS: usize>(board: &mut Board<WORDS>) -> Result<(), Halt> {
    let cells = Grid::new(board.clues.height(), board.clues.width(), ());
    let mut last_gain = board.work();
    loop {
        let decided_before_round = board.trail().len();
        for cell in cells.cells() {
            if board.value(cell).is_none() && probe(board, cell)? {
                last_gain = board.work();
            }
            if board.work() - last_gain > MAX_WORK_WITHOUT_GAIN {
                return Ok(());
            }
        }
        if board.trail().len() == decided_before_round {
            return Ok(());
        }
    }
}

/// Whether anything was decided.
fn probe<const WORDS: usize>(board: &mut Board<WORDS>, cell: Cell) -> Result<bool, Halt> {
    let mark = board.trail().len();
    let can_be_filled = Halt::is_consistent(board.assign(cell, true))?;
    let mut certain = board.trail()[mark..].to_vec();
    board.undo_to(mark);
    if !can_be_filled {
        board.assign(cell, false)?;
        return Ok(true);
    }

    if Halt::is_consistent(board.assign(cell, false))? {
        certain.retain(|&(cell, filled)| board.value(cell) == Some(filled));
    }
    board.undo_to(mark);
    for &(cell, filled) in &certain {
        board.assign(cell, filled)?;
    }
    Ok(!certain.is_empty())
}
