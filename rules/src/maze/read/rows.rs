//! Turning lines of characters into rows of tiles, for every text format.

use super::error::{Problems, ReadError, parse_size};
use super::lines::Line;
use crate::maze::board::{Maze, Tile};
use crate::maze::size::MAX_SIDE;
use crate::problem::{MAX_PROBLEMS, Problem};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Tile(Tile),
    Nothing,
    Wrong,
}

/// What each character of a format means.
pub struct Alphabet {
    /// Looked up for nearly every character, and so worked out once.
    ascii: [Meaning; 128],
    meaning: Box<dyn Fn(char) -> Meaning>,
    /// Tells the user what would have been right.
    allowed: &'static str,
}

impl Alphabet {
    pub fn new(allowed: &'static str, meaning: impl Fn(char) -> Meaning + 'static) -> Self {
        Self {
            ascii: std::array::from_fn(|code| meaning(char::from(code as u8))),
            meaning: Box::new(meaning),
            allowed,
        }
    }

    fn meaning(&self, character: char) -> Meaning {
        (self.ascii.get(character as usize).copied()).unwrap_or_else(|| (self.meaning)(character))
    }
}

pub struct Row {
    pub line: usize,
    pub tiles: Vec<Tile>,
}

/// Reads each piece of text as a row. A piece comes with the column of its first character.
pub fn read<'a>(
    pieces: impl IntoIterator<Item = (Line<'a>, usize)>,
    alphabet: &Alphabet,
) -> Result<Vec<Row>, Problems> {
    let (mut rows, mut problems) = (Vec::new(), Vec::new());
    for (line, first_column) in pieces {
        let mut tiles = Vec::with_capacity(line.text.len().min(MAX_SIDE));
        for (column, found) in (first_column..).zip(line.text.chars()) {
            match alphabet.meaning(found) {
                Meaning::Tile(tile) => tiles.push(tile),
                Meaning::Nothing => {}
                Meaning::Wrong => {
                    let allowed = alphabet.allowed;
                    let cause = ReadError::Character { found, allowed };
                    problems.push(Problem::at(line.number, column, cause));
                    if problems.len() == MAX_PROBLEMS {
                        return Err(problems);
                    }
                }
            }
        }
        let line = line.number;
        rows.push(Row { line, tiles });
    }
    if problems.is_empty() {
        Ok(rows)
    } else {
        Err(problems)
    }
}

/// Each line that is not blank as one piece.
pub fn whole_lines<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = (Line<'a>, usize)> {
    (lines.iter().filter(|line| !line.is_blank())).map(|&line| (line, 1))
}

/// The commonest length of row. Of equally common ones it is the longest, as a tile is more often
/// left out than added.
pub fn usual_width(rows: &[Row]) -> usize {
    let mut counts = std::collections::BTreeMap::<usize, usize>::new();
    for row in rows {
        *counts.entry(row.tiles.len()).or_default() += 1;
    }
    let commonest = counts.into_iter().max_by_key(|&(_, count)| count);
    commonest.unwrap_or_default().0
}

pub fn of_wrong_length(rows: &[Row], expected: usize) -> impl Iterator<Item = Problem<ReadError>> {
    rows.iter()
        .filter(move |row| row.tiles.len() != expected)
        .map(move |row| {
            let found = row.tiles.len();
            Problem::on_line(row.line, ReadError::RowLength { expected, found })
        })
}

/// The rows as a maze, if all are `width` long and the size is within the limits.
pub fn assemble(rows: Vec<Row>, width: usize) -> Result<Maze, Problems> {
    let problems: Problems = of_wrong_length(&rows, width).take(MAX_PROBLEMS).collect();
    if !problems.is_empty() {
        return Err(problems);
    }
    let size = parse_size(&rows.len().to_string(), &width.to_string(), None)?;
    let mut tiles = Vec::with_capacity(size.tiles());
    rows.into_iter().for_each(|row| tiles.extend(row.tiles));
    Ok(Maze::from_tiles(width, tiles))
}
