//! Trying a cell every way, and keeping what holds whichever it is.

use super::board::{Ban, Board, Halt};
use crate::nonogram::grid::Cell;

/// Probing gives way to the next stage after this much [`Board::work`] that decides nothing.
const MAX_WORK_WITHOUT_GAIN: u64 = 20_000_000;

/// Probes cell after cell until a whole round decides nothing.
pub fn settle<const WORDS: usize>(board: &mut Board<WORDS>) -> Result<(), Halt> {
    let mut last_gain = board.work();
    loop {
        let known_before_round = board.trail().len();
        for cell in Vec::from_iter(board.undecided_cells(0)) {
            if board.options(cell).decided().is_none() && probe(board, cell)? {
                last_gain = board.work();
            }
            if board.work() - last_gain > MAX_WORK_WITHOUT_GAIN {
                return Ok(());
            }
        }
        if board.trail().len() == known_before_round {
            return Ok(());
        }
    }
}

/// Whether anything was learnt.
fn probe<const WORDS: usize>(board: &mut Board<WORDS>, cell: Cell) -> Result<bool, Halt> {
    let mark = board.trail().len();
    let mut certain = Vec::new();
    for (trial, ink) in board.options(cell).iter().rev().enumerate() {
        if !Halt::is_consistent(board.assign(cell, ink))? {
            board.undo_to(mark);
            board.forbid(&[Ban::new(cell, ink)])?;
            return Ok(true);
        }
        match trial {
            0 => certain.extend(&board.trail()[mark..]),
            _ => certain.retain(|&ban| board.is_known(ban)),
        }
        board.undo_to(mark);
    }
    board.forbid(&certain)?;
    Ok(!certain.is_empty())
}
