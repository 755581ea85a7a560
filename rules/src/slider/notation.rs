//! One board as people write it: a share code, or its tiles on one line or on several.

use std::str::FromStr;

use super::board::{Board, Tile};
use super::code;
use super::error::BoardError;
use super::size::{SIDES, Size};
use crate::problem::Problem;
use crate::text;

/// What may end a row, besides the end of a line.
const ROW_ENDS: [char; 8] = ['/', ';', '|', ']', ')', '}', ',', '\t'];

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
        parse((1..).zip(source.lines()).map(Row::whole))
    }
}

impl TryFrom<String> for Board {
    type Error = BoardError;

    fn try_from(text: String) -> Result<Self, BoardError> {
        text.parse::<Self>().map_err(|problem| problem.cause)
    }
}

pub fn words(source: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator =
        |letter: char| letter.is_whitespace() || ",/;|[](){}\"'\u{feff}".contains(letter);
    source.split(is_separator).filter(|word| !word.is_empty())
}

/// Spreadsheets and data frames may write 7 as `7.0`. Numbers too high for any board become the highest.
pub fn tile_number(word: &str) -> Option<Tile> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let is_whole_number = text::is_number(whole) && fraction.bytes().all(|digit| digit == b'0');
    is_whole_number.then(|| whole.parse().unwrap_or(Tile::MAX))
}

pub fn parse<'a>(rows: impl Iterator<Item = Row<'a>> + Clone) -> Parsed {
    for row in rows.clone() {
        if let Some((offset, board)) = code::find(row.tiles) {
            return board.map_err(|cause| row.problem(&row.tiles[offset..], cause));
        }
    }
    let written = (rows.clone()).flat_map(|row| words(row.tiles).map(move |word| (row, word)));
    let mut tiles = Vec::new();
    for (row, word) in written.clone() {
        let not_a_number = || row.problem(word, BoardError::NotANumber(text::clip(word)));
        tiles.push(tile_number(word).ok_or_else(not_a_number)?);
    }
    let count = tiles.len();
    check_shape(rows.clone(), count).map_err(|cause| Problem {
        line: rows.clone().next().map(|row| row.number),
        ..Problem::new(cause)
    })?;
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
    Ok(Board::from_permutation(Size::square(count.isqrt()), tiles))
}

/// Two rows of eight are another puzzle, though they hold as many tiles as a 4x4.
fn check_shape<'a>(
    rows: impl Iterator<Item = Row<'a>> + Clone,
    count: usize,
) -> Result<(), BoardError> {
    let size = count.isqrt();
    let is_used = |&end: &char| rows.clone().any(|row| row.tiles.contains(end));
    let even_length = |end: char| {
        let pieces = rows.clone().flat_map(|row| row.tiles.split(end));
        let mut lengths = pieces.map(|row| words(row).count()).filter(|&n| n > 0);
        let first = lengths.next().filter(|first| (2..count).contains(first))?;
        lengths.all(|length| length == first).then_some(first)
    };
    let ends = ROW_ENDS.into_iter().filter(is_used).chain(['\n']);
    let lengths = ends.filter_map(even_length);
    match lengths.min_by_key(|&columns| columns != size) {
        Some(columns) if columns != count / columns => Err(BoardError::Oblong {
            rows: count / columns,
            columns,
        }),
        _ if count == 0 => Err(BoardError::Empty),
        _ if size * size != count || !SIDES.contains(&size) => Err(BoardError::NotSquare(count)),
        _ => Ok(()),
    }
}
