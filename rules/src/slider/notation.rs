//! Boards as people write them: a list of tiles, a grid, a share code, or a column of a table.

use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use super::{Board, SIZES, code};
use crate::files::{self, FileError, MIB};
use crate::problem::{MAX_PROBLEMS, Problem};
use crate::text;

/// The most text that is searched for boards, and the longest line.
pub const TEXT_LIMIT: u64 = 16 * MIB;
const MAX_TILES: usize = *SIZES.end() * *SIZES.end();
/// Titles of the column that holds a table's boards.
const BOARD_COLUMNS: [&str; 3] = ["tiles", "board", "starting board"];
/// Every line is searched for those titles, but only this far.
const LONGEST_HEADER: usize = 1 << 16;
/// Each as far as its first separator.
const SPREADSHEET_ERRORS: [&str; 7] = [
    "#N", "#DIV", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!",
];

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("there is no board here: give a code, or the tiles row by row with 0 for the gap")]
    Empty,
    #[error("\"{0}\" is not a tile number")]
    NotANumber(String),
    #[error("the count of tiles, {0}, is not a square from 4 (2x2) to 100 (10x10)")]
    NotSquare(usize),
    #[error("{rows} rows of {columns} tiles are not a square")]
    Oblong { rows: usize, columns: usize },
    #[error("tile {tile} is too high: this board has tiles 1 to {highest}, and 0 for the gap")]
    TooHigh { tile: String, highest: usize },
    #[error("tile {tile} is repeated, and {missing} is missing")]
    Repeated { tile: u8, missing: u8 },
    #[error("this code is mistyped or cut short")]
    DamagedCode,
    #[error("a newer Pentacade made this code")]
    NewerCode,
    #[error(
        "this board is unsolvable: it is an odd number of swaps from any board that sliding can \
         reach. Swap any two tiles to mend it"
    )]
    Unsolvable,
    #[error("this board is already solved")]
    Solved,
    #[error(transparent)]
    File(#[from] FileError),
}

type Parsed = Result<Board, Problem<BoardError>>;

/// Reads all of the text as one board, solvable or not.
impl FromStr for Board {
    type Err = Problem<BoardError>;

    fn from_str(source: &str) -> Parsed {
        parse(source, 0..source.len())
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || ",/;|[](){}\"'\u{feff}".contains(letter)
}

/// Each word, and its offset in `source`.
fn words(source: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = source.split(is_separator).filter(|word| !word.is_empty());
    words.map(|word| (text::offset_of(source, word), word))
}

/// Spreadsheets and data frames may write 7 as `7.0`. Numbers too high for any board become 255.
fn tile_number(word: &str) -> Option<u8> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let is_whole_number = text::is_number(whole) && fraction.bytes().all(|digit| digit == b'0');
    is_whole_number.then(|| whole.parse().unwrap_or(u8::MAX))
}

fn parse(source: &str, part: Range<usize>) -> Parsed {
    let at = |offset, cause| Problem::at_offset(source, part.start + offset, cause);
    let written = &source[part.clone()];
    if let Some((offset, board)) = code::find(written) {
        return board.map_err(|cause| at(offset, cause));
    }
    if let Some((offset, word)) = words(written).find(|(_, word)| tile_number(word).is_none()) {
        return Err(at(offset, BoardError::NotANumber(text::clip(word))));
    }
    let count = words(written).count();
    check_shape(written, count).map_err(Problem::new)?;

    let tiles: Vec<u8> = words(written)
        .filter_map(|(_, word)| tile_number(word))
        .collect();
    for (cell, (offset, word)) in words(written).enumerate() {
        let tile = tiles[cell];
        if usize::from(tile) >= count {
            let (tile, highest) = (text::clip(word), count - 1);
            return Err(at(offset, BoardError::TooHigh { tile, highest }));
        }
        if tiles[..cell].contains(&tile) {
            let missing = (0..).find(|tile| !tiles.contains(tile)).unwrap_or_default();
            return Err(at(offset, BoardError::Repeated { tile, missing }));
        }
    }
    Ok(Board::from_permutation(tiles))
}

fn check_shape(written: &str, count: usize) -> Result<(), BoardError> {
    let size = count.isqrt();
    if count == 0 {
        return Err(BoardError::Empty);
    }
    if size * size != count || !SIZES.contains(&size) {
        return Err(BoardError::NotSquare(count));
    }
    // Two rows of eight are another puzzle, though they hold as many tiles as a 4x4.
    let lengths = written.split(['/', '\n']).map(|row| words(row).count());
    let lengths: Vec<usize> = lengths.filter(|&length| length > 0).collect();
    let (rows, columns) = (lengths.len(), lengths[0]);
    if ![1, size, count].contains(&rows) && lengths.iter().all(|&length| length == columns) {
        return Err(BoardError::Oblong { rows, columns });
    }
    Ok(())
}

/// Reads one board a line, a line at a time. After a header with a `tiles` or `board` column, it
/// reads that column alone.
#[derive(Debug, Default)]
pub struct BoardLines {
    line: usize,
    /// The table's delimiter, and the column of its boards.
    table: Option<(char, usize)>,
}

impl BoardLines {
    /// The number of the line last read, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// `None` for a blank line, a `#` comment or a header.
    pub fn read(&mut self, line: &str) -> Option<Parsed> {
        self.line += 1;
        let (_, first_word) = words(line).next()?;
        if self.is_comment(line, first_word) {
            return None;
        }
        // A later row may hold the word too, as a player's name.
        if let Some(table) = header(line)
            && self.table.is_none_or(|known| known == table)
        {
            self.table = Some(table);
            return None;
        }
        let part = match self.table {
            Some((delimiter, column)) => fields(line, delimiter).nth(column).unwrap_or(0..0),
            None => 0..line.len(),
        };
        Some(parse(line, part).map_err(|problem| Problem {
            line: Some(self.line),
            ..problem
        }))
    }

    /// A table's row may start with `#1`, and a spreadsheet's with an error. Neither may vanish.
    fn is_comment(&self, line: &str, first_word: &str) -> bool {
        let is_row = self.table.is_some_and(|(delimiter, column)| {
            column > 0 && fields(line, delimiter).count() > column
        });
        first_word.starts_with('#') && !is_row && !SPREADSHEET_ERRORS.contains(&first_word)
    }
}

fn header(line: &str) -> Option<(char, usize)> {
    let line = &line[..line.floor_char_boundary(LONGEST_HEADER)];
    ['\t', ',', ';', '|'].into_iter().find_map(|delimiter| {
        let column = fields(line, delimiter).position(|field| {
            let title = line[field].trim_matches([' ', '\u{a0}', '"']);
            BOARD_COLUMNS
                .iter()
                .any(|known| title.eq_ignore_ascii_case(known))
        })?;
        Some((delimiter, column))
    })
}

/// Where each field of a table's row lies, so that a problem can name its column.
fn fields(line: &str, delimiter: char) -> impl Iterator<Item = Range<usize>> {
    let mut quoted = false;
    let mut start = 0;
    let ends_field = move |letter| {
        quoted ^= letter == '"';
        letter == delimiter && !quoted
    };
    line.split(ends_field).map(move |field| {
        let range = start..start + field.len();
        start = range.end + delimiter.len_utf8();
        range
    })
}

fn board_a_line(source: &str) -> impl Iterator<Item = Parsed> {
    let mut reader = BoardLines::default();
    source.lines().filter_map(move |line| reader.read(line))
}

/// Whether the text is one board over several lines: a grid, or prose with a code in it.
fn is_one_board(source: &str) -> bool {
    let lengths = || {
        let lengths = source.lines().map(|line| words(line).count());
        lengths.filter(|&length| length > 0)
    };
    let rows = lengths().count();
    let is_grid = lengths().all(|length| length == rows || length == 1)
        && source.lines().all(|line| header(line).is_none());
    let is_list = board_a_line(source)
        .next()
        .is_some_and(|first| first.is_ok());
    // The top row of a 4x4 grid may look like a whole 2x2 board.
    (is_grid && source.parse::<Board>().is_ok() && code::find(source).is_none())
        || (!is_list && (is_grid || code::find(source).is_some()))
}

fn boards(source: &str) -> Box<dyn Iterator<Item = Parsed> + '_> {
    if is_one_board(source) {
        Box::new(std::iter::once(source.parse()))
    } else {
        Box::new(board_a_line(source))
    }
}

/// The first board in pasted text or in a file, if it can be played.
pub fn find_board(source: &str) -> Parsed {
    check_size(source.as_bytes())?;
    let nothing = Err(Problem::new(BoardError::Empty));
    // A message may break a list of tiles anywhere.
    let first = boards(source).next().unwrap_or(nothing);
    let board = first.or_else(|problem| source.parse().map_err(|_| problem))?;
    if !board.is_solvable() {
        Err(Problem::new(BoardError::Unsolvable))
    } else if board.is_solved() {
        Err(Problem::new(BoardError::Solved))
    } else {
        Ok(board)
    }
}

fn check_size(bytes: &[u8]) -> Result<(), Problem<BoardError>> {
    files::check_size(bytes, TEXT_LIMIT).map_err(|problem| problem.map(BoardError::File))
}

/// Every problem in a file of boards. An unsolvable board is well formed, so it is none.
pub fn check(path: &Path, bytes: &[u8]) -> Vec<Problem> {
    let problems = if let Err(problem) = check_size(bytes) {
        vec![problem]
    } else {
        let source = text::decode(bytes);
        let mut boards = boards(&source).peekable();
        match boards.peek() {
            Some(_) => boards.filter_map(Result::err).take(MAX_PROBLEMS).collect(),
            None => vec![Problem::new(BoardError::Empty)],
        }
    };
    let in_file = |problem: Problem<BoardError>| problem.in_file(path).erase();
    problems.into_iter().map(in_file).collect()
}

/// Whether a file starts with a board, or with something that is plainly meant as one.
pub fn recognises(bytes: &[u8]) -> bool {
    let source = text::decode_start(bytes, 4096);
    let is_board = |first: Parsed| match first.map_err(|problem| problem.cause) {
        Ok(_) | Err(BoardError::DamagedCode | BoardError::NewerCode) => true,
        Err(_) => false,
    };
    let is_nearly_a_board = |written: &str| {
        let tiles: Option<Vec<u8>> = words(written).map(|(_, word)| tile_number(word)).collect();
        let mut tiles = tiles.unwrap_or_default();
        let count = tiles.len();
        tiles.retain(|&tile| usize::from(tile) <= count);
        tiles.sort_unstable();
        tiles.dedup();
        // Other scenes' grids and clues repeat a few numbers; a board hardly repeats any.
        (8..=MAX_TILES).contains(&count) && tiles.len() + 1 >= count && tiles.contains(&0)
    };
    let first_line = source.lines().find(|line| words(line).next().is_some());
    boards(&source).next().is_some_and(is_board)
        || first_line.is_some_and(is_nearly_a_board)
        || is_nearly_a_board(&source)
}
