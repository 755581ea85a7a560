//! The `.cwd` format: the height, the width, the row clues, a blank line, the column clues.

use super::clue_text::{self, SourceLine, numbered_lines, side, size_with_times_sign, write_clues};
use super::inks::InkTable;
use crate::nonogram::clues::Clues;
use crate::nonogram::error::{PuzzleError, PuzzleProblem};
use crate::nonogram::puzzle::{Credits, Reading};
use crate::preamble;
use crate::problem::Problem;

/// Whether two sizes lead about as many lines of numbers as they promise, with a gap among them.
/// Less would also describe a narrow grid with a typing mistake.
pub fn recognises(source: &str) -> bool {
    let body = preamble::split(source, |_| false).body;
    let lines = || body.trim().lines().map(str::trim);
    let number = |word: &str| side(word).ok().filter(|_| !word.starts_with('0'));
    // Grids and boards start with `5x5` too, so there the clues must be complete.
    if let Some([Some(first), Some(second)]) = lines()
        .next()
        .and_then(size_with_times_sign)
        .map(|size| size.map(number))
    {
        let clues = || lines().skip(1).filter(|line| !line.is_empty());
        return clues().count() == first + second
            && clues().any(|clue| clue.contains(|digit| ('2'..='9').contains(&digit)));
    }
    let mut sizes = lines().map(number);
    let (Some(Some(height)), Some(Some(width))) = (sizes.next(), sizes.next()) else {
        return false;
    };
    lines().any(str::is_empty) && lines().count() > (height + width) / 2
}

pub fn read(source: &str) -> Result<Reading, PuzzleProblem> {
    let file = preamble::split(source, |_| false);
    let mut lines = numbered_lines(file.body, file.first_line);
    let mut next_line = |name| {
        let line = lines.find(|line| !line.is_blank());
        line.ok_or(Problem::new(PuzzleError::Missing(name)))
    };
    let size = |line: SourceLine, word| side(word).map_err(|cause| line.problem(cause));
    let first = next_line("height")?;
    let both = size_with_times_sign(first.text);
    let (mut height, mut width) = match both {
        Some([height, width]) => (size(first, height)?, size(first, width)?),
        None => {
            let height = size(first, first.text)?;
            let second = next_line("width")?;
            (height, size(second, second.text)?)
        }
    };
    let lines: Vec<_> = lines.collect();
    let written: Vec<_> = lines
        .iter()
        .copied()
        .filter(|line| !line.is_blank())
        .collect();
    let gap = lines
        .iter()
        .skip_while(|line| line.is_blank())
        .position(|line| line.is_blank());
    if both.is_some() && gap == Some(width) {
        (height, width) = (width, height);
    }
    let end = written
        .last()
        .map_or(0, |last| last.number - lines[0].number + 1);

    let (rows, columns) = if written.len() == height + width {
        written.split_at(height)
    } else if lines.get(height).is_some_and(SourceLine::is_blank)
        && (end..=lines.len()).contains(&(height + 1 + width))
    {
        // Some programs write an empty clue as a blank line.
        (&lines[..height], &lines[height + 1..][..width])
    } else {
        let rows = gap.unwrap_or(written.len());
        let cause = match rows == height {
            true => PuzzleError::column_count(width, written.len() - height),
            false => PuzzleError::row_count(height, rows),
        };
        return Err(Problem::new(cause));
    };
    let mut ink = InkTable::default();
    let credits = Credits::from_remarks(file.remarks());
    let puzzle = clue_text::puzzle(ink.read_clues(rows)?, ink.read_clues(columns)?, credits)?;
    Ok(Reading::new(
        ink.finish(puzzle),
        !file.has_remarks() && ink.is_bare(),
    ))
}

pub fn write(clues: &Clues) -> String {
    let (rows, columns) = (
        write_clues(&clues.rows, " "),
        write_clues(&clues.columns, " "),
    );
    format!("{}\n{}\n{rows}\n{columns}", clues.height(), clues.width())
}
