//! Game IDs of Simon Tatham's Pattern: `WxH:columns/rows`, and perhaps `,given cells`.

use super::clue_text::{self, join, push_run, side, split_number};
use crate::nonogram::clues::{Clue, Clues};
use crate::nonogram::error::{PuzzleError, PuzzleProblem};
use crate::nonogram::grid::Cell;
use crate::nonogram::ink::{EMPTY, Ink};
use crate::nonogram::puzzle::{Credits, Reading};
use crate::preamble::{self, Preamble};
use crate::problem::Problem;
use crate::text::is_number;

/// A letter skips as many cells as it lies after `a`, then gives one. `z` only skips.
const LONGEST_SKIP: usize = 25;

pub fn recognises(source: &str) -> bool {
    split_id(split(source).body).is_some()
}

fn split(source: &str) -> Preamble<'_> {
    preamble::split(source, |line| split_id(line).is_some())
}

/// The width, the height and the rest, from an ID or from a link that ends in one.
fn split_id(source: &str) -> Option<(&str, &str, &str)> {
    let id = source.trim().trim_matches('"');
    let id = if id.starts_with("http") {
        id.split_once('#')?.1
    } else {
        id
    };
    let (width, rest) = split_number(id);
    let (height, rest) = split_number(rest.strip_prefix(['x', 'X'])?);
    // `5x5: a kite` is a title.
    let description = rest.strip_prefix([':', '#', '%'])?;
    let is_title =
        rest.starts_with(':') && description.trim_start().starts_with(char::is_alphabetic);
    (is_number(width) && is_number(height) && !is_title).then_some((width, height, rest))
}

pub fn read(source: &str) -> Result<Reading, PuzzleProblem> {
    let file = split(source);
    let at = |part: &str, cause| Problem::at_part(source, part, cause);
    let (width, height, rest) =
        split_id(file.body).ok_or(Problem::new(PuzzleError::Missing("Pattern game ID")))?;
    let width = side(width).map_err(|cause| at(width, cause))?;
    let height = side(height).map_err(|cause| at(height, cause))?;
    let description = rest
        .strip_prefix(':')
        .ok_or_else(|| at(rest, PuzzleError::SeedOnly))?;
    let (fields, letters) = description.split_once(',').unwrap_or((description, ""));

    let (expected, found) = (width + height, fields.split('/').count());
    if found != expected {
        return Err(at(fields, PuzzleError::ClueCount { expected, found }));
    }
    let read_clue = |field: &str| {
        let mut clue = Clue::new();
        for run in field
            .split('.')
            .map(str::trim)
            .filter(|run| !run.is_empty())
        {
            push_run(&mut clue, run, 1).map_err(|cause| at(run, cause))?;
        }
        Ok(clue)
    };
    let mut columns = fields
        .split('/')
        .map(read_clue)
        .collect::<Result<Vec<_>, PuzzleProblem>>()?;
    let rows = columns.split_off(width);
    let mut puzzle = clue_text::puzzle(rows, columns, Credits::from_remarks(file.remarks()))?;
    puzzle.clues.givens = read_givens(letters, height, width)
        .ok_or_else(|| at(letters, PuzzleError::InvalidGivens))?;
    let is_link = file.body.contains("http");
    Ok(Reading::new(puzzle, !file.has_remarks() && !is_link))
}

fn read_givens(letters: &str, height: usize, width: usize) -> Option<Vec<(Cell, Ink)>> {
    let mut givens = Vec::new();
    let mut position = 0;
    for letter in letters.trim().bytes() {
        let skip = letter
            .is_ascii_alphabetic()
            .then(|| usize::from(letter.to_ascii_lowercase() - b'a'))?;
        position += skip;
        if position > height * width {
            return None;
        }
        // The last letter may skip to the end of the grid, where there is no cell to give.
        if skip < LONGEST_SKIP && position < height * width {
            let cell = Cell {
                row: position / width,
                column: position % width,
            };
            givens.push((cell, letter.is_ascii_uppercase().into()));
            position += 1;
        }
    }
    Some(givens)
}

pub fn write(clues: &Clues) -> String {
    let fields: Vec<_> = clues
        .columns
        .iter()
        .chain(&clues.rows)
        .map(|clue| join(clue, "."))
        .collect();
    let id = format!("{}x{}:{}", clues.width(), clues.height(), fields.join("/"));
    if clues.givens.is_empty() {
        return id + "\n";
    }

    let mut letters = String::new();
    let mut skip = |cells: usize, first_letter: u8| {
        letters += &"z".repeat(cells / LONGEST_SKIP);
        letters.push(char::from(first_letter + (cells % LONGEST_SKIP) as u8));
    };
    let mut position = 0;
    let mut givens = clues.givens.clone();
    givens.sort();
    givens.dedup_by_key(|(cell, _)| *cell);
    for (cell, ink) in givens {
        let given = cell.row * clues.width() + cell.column;
        skip(given - position, if ink == EMPTY { b'a' } else { b'A' });
        position = given + 1;
    }
    // Pattern wants the letters to end exactly at the end of the grid.
    let remaining = clues.height() * clues.width() - position;
    skip(remaining, b'a');
    if remaining.is_multiple_of(LONGEST_SKIP) {
        letters.pop();
    }
    format!("{id},{letters}\n")
}
