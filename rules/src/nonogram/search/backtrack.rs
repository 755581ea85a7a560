//! Plain guessing, which needs no more memory than the board does.

use super::Halt;
use super::board::Board;
use crate::nonogram::{Cell, Grid, Verdict};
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
                consistent = Halt::survived(board.play(cell, true))?;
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
        consistent = Halt::survived(board.play(cell, false))?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nonogram::{Clues, search::solve};
    use crate::progress::Progress;

    /// Only huge puzzles reach this stage, so it is checked here against the other stages.
    #[test]
    fn agrees_with_the_other_stages() {
        use rand::RngExt;
        let mut random = crate::random::seeded(1);
        let progress = Progress::default();
        let mut words = std::collections::BTreeSet::new();
        for round in 0..2000 {
            let mut clues = Clues::of(&Grid::from_fn(8, 9, |_| random.random_bool(0.3)));
            clues.rows.swap(0, round % 3);
            let Ok(mut board) = Board::<1>::new(&clues, &progress) else {
                continue;
            };
            let verdict = search(&mut board).unwrap();
            assert_eq!(verdict.word(), solve(&clues, &progress).unwrap().word());
            assert!(
                verdict
                    .solution()
                    .is_none_or(|picture| clues.are_met_by(picture))
            );
            words.insert(verdict.word());
        }
        assert_eq!(words.len(), 3);
    }
}
