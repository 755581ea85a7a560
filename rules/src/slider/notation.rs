//! One board as people write it: a share code, or its tiles on one line or on several.

use std::str::FromStr;

use super::board::{Board, GAP, Tile};
use super::code;
use super::error::BoardError;
use super::shape::{self, Guess, SizeClues};
use super::tally::{self, Spelling, Tally};
use crate::problem::Problem;
use crate::text;

pub type Parsed = Result<Board, Problem<BoardError>>;

/// The part of a line that holds tiles.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub number: usize,
    pub line: &'a str,
    pub tiles: &'a str,
}

impl<'a> Row<'a> {
    pub fn whole((number, line): (usize, &'a str)) -> Self {
        Self {
            number,
            line,
            tiles: line,
        }
    }

    /// `part` is a slice of the line.
    fn problem(self, part: &str, cause: BoardError) -> Problem<BoardError> {
        Problem {
            line: Some(self.number),
            ..Problem::at_part(self.line, part, cause)
        }
    }
}

/// Reads all of the text as one board, solvable or not.
impl FromStr for Board {
    type Err = Problem<BoardError>;

    fn from_str(source: &str) -> Parsed {
        let rows = (1..).zip(source.lines()).map(Row::whole);
        Ok(parse(rows, SizeClues::default())?.0)
    }
}

impl TryFrom<String> for Board {
    type Error = BoardError;

    fn try_from(text: String) -> Result<Self, BoardError> {
        text.parse::<Self>().map_err(|problem| problem.cause)
    }
}

pub fn parse<'a>(
    rows: impl Iterator<Item = Row<'a>> + Clone,
    clues: SizeClues,
) -> Result<(Board, Option<Guess>), Problem<BoardError>> {
    for row in rows.clone() {
        if let Some((offset, board)) = code::find(row.tiles) {
            let board = board.map_err(|cause| row.problem(&row.tiles[offset..], cause))?;
            return Ok((board, None));
        }
    }
    let lines = rows.clone().map(|row| row.tiles);
    let spelling = Spelling::of(|spelling| lines.clone().fold(Tally::new(spelling), Tally::with));
    let written =
        (rows.clone()).flat_map(|row| spelling.tiles(row.tiles).map(move |word| (row, word)));
    let mut tiles = Vec::new();
    for (row, word) in written.clone() {
        let not_a_number = || row.problem(word, BoardError::NotANumber(text::clip(word)));
        tiles.push(tally::tile(word).ok_or_else(not_a_number)?);
    }
    let count = tiles.len();
    let (size, guess) = shape::size_of(lines, spelling, count, clues).map_err(|cause| Problem {
        line: rows.clone().next().map(|row| row.number),
        ..Problem::new(cause)
    })?;
    if !tiles.contains(&GAP)
        && let Some(highest) = tiles.iter_mut().find(|tile| **tile == count as Tile)
    {
        *highest = GAP;
    }
    for (cell, (row, word)) in written.enumerate() {
        let tile = tiles[cell];
        if usize::from(tile) >= count {
            let (tile, highest) = (text::clip(word), count - 1);
            return Err(row.problem(word, BoardError::TooHigh { tile, highest }));
        }
        if tiles[..cell].contains(&tile) {
            let missing = (0..).find(|tile| !tiles.contains(tile)).unwrap_or_default();
            return Err(row.problem(word, BoardError::Repeated { tile, missing }));
        }
    }
    Ok((Board::from_permutation(size, tiles), guess))
}
