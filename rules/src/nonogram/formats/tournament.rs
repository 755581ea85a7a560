//! The tournaments' files: under each `$1`, `$2` and so on, a square puzzle's columns and then its
//! rows, or else its solution.

use super::clue_text::{self, SourceLine, numbered_lines};
use super::inks::InkTable;
use super::txt;
use crate::nonogram::error::{MAX_PUZZLES, PuzzleError, PuzzleProblem};
use crate::nonogram::puzzle::{Collection, Credits, Puzzle};
use crate::preamble::{self, Preamble};
use crate::problem::Problem;
use crate::text::{is_number, is_separator};

pub fn recognises(source: &str) -> bool {
    split(source).body.lines().next().is_some_and(is_heading)
}

fn is_heading(line: &str) -> bool {
    (line.trim_matches(is_separator).strip_prefix('$')).is_some_and(is_number)
}

fn split(source: &str) -> Preamble<'_> {
    preamble::split(source, is_heading)
}

pub fn read(source: &str) -> Result<Collection, PuzzleProblem> {
    let file = split(source);
    let lines = numbered_lines(file.body, file.first_line);
    let lines = Vec::from_iter(lines.filter(|line| preamble::comment(line.text).is_none()));
    let sections = || lines.chunk_by(|_, next| !is_heading(next.text));
    if sections().count() > MAX_PUZZLES {
        return Err(Problem::new(PuzzleError::TooManyPuzzles));
    }
    Ok(Collection {
        puzzles: sections()
            .map(|lines| read_puzzle(lines[0], &lines[1..]))
            .collect(),
        is_whole: false,
        notice: None,
    })
}

fn read_puzzle(heading: SourceLine, lines: &[SourceLine]) -> Result<Puzzle, PuzzleProblem> {
    let is_written = |line: &SourceLine| !preamble::is_filler(line.text);
    let written = Vec::from_iter(lines.iter().copied().filter(is_written));
    let side = written.len();
    if let (Ok(picture), 2..) = (
        txt::read_rows(heading, &written, (side, side.max(1)), 1),
        side,
    ) {
        return Ok(Puzzle::from_picture(picture, Credits::default()));
    }
    let of_lines = |lines: &[SourceLine]| {
        if lines.len() % 2 == 1 {
            return Err(heading.problem(PuzzleError::NotASquare(lines.len())));
        }
        let (mut inks, (columns, rows)) = (InkTable::default(), lines.split_at(lines.len() / 2));
        let (rows, columns) = (inks.read_clues(rows)?, inks.read_clues(columns)?);
        let puzzle = clue_text::puzzle(rows, columns, Credits::default());
        Ok(inks.finish(puzzle.map_err(|problem| heading.problem(problem.cause))?))
    };
    // A blank line is an empty clue where the clues add up so.
    let end = lines
        .iter()
        .rposition(is_written)
        .map_or(0, |last| last + 1);
    let with_blanks = (end..=lines.len().min(2 * end + 2).min(end + 32)).map(|end| &lines[..end]);
    let mut readings = with_blanks
        .chain([&written[..]])
        .filter_map(|lines| of_lines(lines).ok());
    let sound = readings.find(|puzzle| puzzle.clues.flaws().next().is_none());
    sound.map_or_else(|| of_lines(&written), Ok)
}
