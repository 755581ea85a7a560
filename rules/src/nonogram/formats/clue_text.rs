//! What the formats have in common: lines, sizes and clues.

use crate::nonogram::clues::{Clue, Clues, Run};
use crate::nonogram::error::{PuzzleError, PuzzleProblem};
use crate::nonogram::grid::MAX_SIDE;
use crate::nonogram::ink::Ink;
use crate::nonogram::puzzle::{Credits, Puzzle};
use crate::preamble;
use crate::problem::Problem;
use crate::text;

/// A line of a file and its number, from 1.
#[derive(Clone, Copy)]
pub struct SourceLine<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl SourceLine<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn problem(&self, cause: PuzzleError) -> PuzzleProblem {
        Problem::on_line(self.number, cause)
    }

    /// A problem with `part`, which is a slice of this line.
    pub fn problem_at(&self, part: &str, cause: PuzzleError) -> PuzzleProblem {
        Problem {
            line: Some(self.number),
            ..Problem::at_part(self.text, part, cause)
        }
    }
}

pub fn numbered_lines(source: &str, first: usize) -> impl Iterator<Item = SourceLine<'_>> {
    (source.lines().zip(first..)).map(|(text, number)| SourceLine { number, text })
}

/// A size such as `5x3`. Programs disagree on which side that puts first.
pub fn size_with_times_sign(line: &str) -> Option<[&str; 2]> {
    preamble::size(line).filter(|_| line.contains(['x', 'X', '×', '*']))
}

/// The width that most rows have, so that the odd one is blamed. The earlier row wins a tie.
pub fn commonest(widths: impl Iterator<Item = usize>) -> usize {
    let widths = Vec::from_iter(widths);
    let dissent = |width: &&usize| widths.iter().filter(|other| other != width).count();
    widths.iter().min_by_key(dissent).copied().unwrap_or(0)
}

/// Splits `12ab` into `12` and `ab`.
pub fn split_number(word: &str) -> (&str, &str) {
    word.split_at(word.bytes().take_while(u8::is_ascii_digit).count())
}

/// A height or a width.
pub fn side(word: &str) -> Result<usize, PuzzleError> {
    let side = word
        .trim()
        .parse()
        .ok()
        .filter(|side| (1..=MAX_SIDE).contains(side));
    side.ok_or_else(|| PuzzleError::InvalidSize(text::clip(word.trim())))
}

/// Adds a run to a clue. A run of 0 stands for an empty line, and adds nothing.
pub fn push_run(clue: &mut Clue, word: &str, ink: Ink) -> Result<(), PuzzleError> {
    match word.parse() {
        _ if clue.len() == MAX_SIDE => return Err(PuzzleError::TooLarge),
        Ok(0) => {}
        Ok(length @ 1..=MAX_SIDE) => clue.push(Run { length, ink }),
        _ => return Err(PuzzleError::InvalidClue(text::clip(word))),
    }
    Ok(())
}

/// A clue-only puzzle, once both sides are known to have lines.
pub fn puzzle(
    rows: Vec<Clue>,
    columns: Vec<Clue>,
    credits: Credits,
) -> Result<Puzzle, PuzzleProblem> {
    let cause = if rows.is_empty() {
        PuzzleError::Missing("row clues")
    } else if columns.is_empty() {
        PuzzleError::Missing("column clues")
    } else if rows.len().max(columns.len()) > MAX_SIDE {
        PuzzleError::TooLarge
    } else {
        let clues = Clues {
            rows,
            columns,
            givens: Vec::new(),
        };
        return Ok(Puzzle::from_clues(clues, credits));
    };
    Err(Problem::new(cause))
}

pub fn join(clue: &[Run], separator: &str) -> String {
    clue.iter()
        .map(|run| run.length.to_string())
        .collect::<Vec<_>>()
        .join(separator)
}

/// One clue a line, with `0` for an empty one.
pub fn write_clues(clues: &[Clue], separator: &str) -> String {
    let line = |clue: &Clue| match clue.is_empty() {
        true => "0\n".to_owned(),
        false => join(clue, separator) + "\n",
    };
    clues.iter().map(line).collect()
}
