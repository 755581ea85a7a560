//! A picture as people type one: a line for each row, `.` for empty and `#` or `x` for filled.

use super::clue_text::{SourceLine, commonest, numbered_lines};
use crate::nonogram::error::{PuzzleError, PuzzleProblem};
use crate::nonogram::grid::{Grid, MAX_SIDE};
use crate::nonogram::puzzle::{Credits, Puzzle, Reading};
use crate::preamble::{self, Preamble};
use crate::text::is_separator;

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.matches(|sign| !is_separator(sign))
}

fn is_cell(sign: &str) -> bool {
    ".#xX".contains(sign)
}

/// A row may start with `#`, and is then no comment.
fn is_row(line: &str) -> bool {
    let all = cells(line).count();
    cells(line).filter(|sign| is_cell(sign)).count() * 3 > all * 2
}

fn split(source: &str) -> Preamble<'_> {
    preamble::split(source, is_row)
}

fn rows<'a>(file: &Preamble<'a>) -> impl Iterator<Item = SourceLine<'a>> + use<'a> {
    let is_remark = |line: &str| preamble::is_filler(line) || preamble::comment(line).is_some();
    numbered_lines(file.body, file.first_line)
        .filter(move |line| is_row(line.text) || !is_remark(line.text))
}

/// Whether it is such rows but for a slip or two, with no maze's start or end among them.
pub fn recognises(source: &str) -> bool {
    let file = split(source);
    let signs = || rows(&file).flat_map(|row| cells(row.text));
    let mut others = signs().filter(|sign| !is_cell(sign));
    signs().nth(3).is_some()
        && rows(&file).all(|row| is_row(row.text))
        && others
            .by_ref()
            .take(2)
            .all(|sign| !"SEFPGABsefpg".contains(sign))
        && others.next().is_none()
}

pub fn read(source: &str) -> Result<Reading, PuzzleProblem> {
    let file = split(source);
    let rows = Vec::from_iter(rows(&file).take(MAX_SIDE + 1));
    let width = commonest(rows.iter().map(|row| cells(row.text).count()));
    let mut values = Vec::new();
    for row in &rows {
        if rows.len().max(width) > MAX_SIDE {
            return Err(row.problem(PuzzleError::TooLarge));
        } else if let Some(sign) = cells(row.text).find(|sign| !is_cell(sign)) {
            return Err(row.problem_at(sign, PuzzleError::InvalidSign(sign.to_owned())));
        } else if cells(row.text).count() != width {
            return Err(row.problem(PuzzleError::column_count(width, cells(row.text).count())));
        }
        values.extend(cells(row.text).map(|sign| u8::from(sign != ".")));
    }
    let credits = Credits::from_remarks(file.remarks());
    Ok(Reading::new(
        Puzzle::from_picture(Grid::from_values(width, values), credits),
        false,
    ))
}
