//! The `.cwd` format: the height, the width, the row clues, a blank line, the column clues.

use super::PuzzleProblem;
use super::clue_text::{self, Ink, SourceLine, numbered_lines, side, write_clues};
use crate::nonogram::{Clues, Credits, MAX_SIDE, Puzzle, PuzzleError};
use crate::problem::Problem;

/// Whether two sizes lead about as many lines of numbers as they promise, with a gap among them.
/// Less would also describe a narrow grid with a typing mistake.
pub fn recognises(source: &str) -> bool {
    let lines = || source.trim().lines().map(str::trim);
    let mut sizes = lines().map(|line| side(line).ok().filter(|_| !line.starts_with('0')));
    let (Some(Some(height)), Some(Some(width))) = (sizes.next(), sizes.next()) else {
        return false;
    };
    lines().any(str::is_empty) && lines().count() > (height + width) / 2
}

pub fn read(source: &str) -> Result<Puzzle, PuzzleProblem> {
    let mut lines = numbered_lines(source).skip_while(SourceLine::is_blank);
    let mut size = |name| {
        let line = lines
            .find(|line| !line.is_blank())
            .ok_or(Problem::new(PuzzleError::Missing(name)))?;
        side(line.text).map_err(|cause| line.problem(cause))
    };
    let (height, width) = (size("height")?, size("width")?);
    let lines: Vec<_> = lines.take(8 * MAX_SIDE).collect();
    let written: Vec<_> = lines
        .iter()
        .copied()
        .filter(|line| !line.is_blank())
        .collect();
    let gap = lines
        .iter()
        .skip_while(|line| line.is_blank())
        .position(|line| line.is_blank());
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
    let mut ink = Ink::default();
    clue_text::puzzle(
        ink.read_clues(rows)?,
        ink.read_clues(columns)?,
        Credits::default(),
    )
}

pub fn write(clues: &Clues) -> String {
    let (rows, columns) = (
        write_clues(&clues.rows, " "),
        write_clues(&clues.columns, " "),
    );
    format!("{}\n{}\n{rows}\n{columns}", clues.height(), clues.width())
}
