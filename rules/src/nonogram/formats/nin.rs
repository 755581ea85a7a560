//! Two sizes and then bare clues. `.nin` has the width first. `.mk` has the height first, and a
//! `#` line between the rows and the columns.

use super::clue_text::{self, SourceLine, numbered_lines, side, write_clues};
use super::inks::InkTable;
use crate::nonogram::clues::Clues;
use crate::nonogram::error::{PuzzleError, PuzzleProblem};
use crate::nonogram::puzzle::{Credits, Reading};
use crate::preamble;
use crate::problem::Problem;

/// Whether the clues are all there and can be met. Less would also describe a grid with a slip.
pub fn recognises(source: &str) -> bool {
    read(source, false).is_ok_and(|Reading { puzzle, .. }| {
        let mut runs = puzzle
            .clues
            .rows
            .iter()
            .chain(&puzzle.clues.columns)
            .flatten();
        let has_long_run = runs.any(|run| (2..10).contains(&run.length));
        (has_long_run || has_divider(source)) && puzzle.clues.flaws().next().is_none()
    })
}

pub fn has_divider(source: &str) -> bool {
    preamble::split(source, |_| false)
        .body
        .lines()
        .any(is_divider)
}

fn is_divider(line: &str) -> bool {
    preamble::comment(line).is_some_and(preamble::is_filler) && line.contains('#')
}

/// `is_named` if the file's extension says which size comes first.
pub fn read(source: &str, is_named: bool) -> Result<Reading, PuzzleProblem> {
    let file = preamble::split(source, |_| false);
    let is_data = |line: &SourceLine| {
        is_divider(line.text)
            || !preamble::is_filler(line.text) && preamble::comment(line.text).is_none()
    };
    let all = Vec::from_iter(numbered_lines(file.body, file.first_line));
    let mut lines = Vec::from_iter(all.iter().copied().filter(is_data));
    let size_line = *lines.first().ok_or(Problem::new(PuzzleError::Empty))?;
    let size = preamble::size(size_line.text)
        .ok_or(size_line.problem(PuzzleError::Missing("size line")))?;
    let [first, second] = size.map(|word| side(word).map_err(|cause| size_line.problem(cause)));
    let (first, second) = (first?, second?);
    lines.remove(0);
    let divider = lines.iter().position(|line| is_divider(line.text));
    let divider = divider.map(|place| (place, lines.remove(place)));
    if lines.len() != first + second {
        let (expected, found) = (first + second, lines.len());
        return Err(size_line.problem(PuzzleError::LineCount { expected, found }));
    }

    let mut inks = InkTable::default();
    let mut with_height = |height: usize| {
        let (rows, columns) = lines.split_at(height);
        let credits = Credits::from_remarks(file.remarks());
        let puzzle = clue_text::puzzle(inks.read_clues(rows)?, inks.read_clues(columns)?, credits)?;
        Ok::<_, PuzzleProblem>(inks.finish(puzzle))
    };
    let (puzzle, guess) = match divider {
        Some((height, _)) if [first, second].contains(&height) => (with_height(height)?, None),
        Some((height, line)) => return Err(line.problem(PuzzleError::row_count(first, height))),
        None => match [with_height(second)?, with_height(first)?] {
            [usual, other]
                if usual.clues.flaws().count() > 0 && other.clues.flaws().count() == 0 =>
            {
                (other, Some("the clues add up only with the height first"))
            }
            [usual, _] => (
                usual,
                (!is_named).then_some("it is read as .nin, with the width first"),
            ),
        },
    };
    let notice = guess.map(|guess| {
        let text =
            format!("{guess}; if its columns come before its rows, the picture is transposed");
        Problem::on_line(size_line.number, text)
    });
    let has_comments = (all.iter()).any(|line| !is_data(line) && !preamble::is_filler(line.text));
    Ok(Reading {
        puzzle,
        is_whole: !file.has_remarks() && !has_comments && inks.is_bare() && notice.is_none(),
        notice,
    })
}

pub fn write_nin(clues: &Clues) -> String {
    let [rows, columns] = [&clues.rows, &clues.columns].map(|side| write_clues(side, " "));
    format!("{} {}\n{rows}{columns}", clues.width(), clues.height())
}

pub fn write_mk(clues: &Clues) -> String {
    let [rows, columns] = [&clues.rows, &clues.columns].map(|side| write_clues(side, " "));
    format!("{} {}\n{rows}#\n{columns}", clues.height(), clues.width())
}
