//! Finds the boards in a file or in pasted text: a list, grids, a column of a table, or a message
//! with a code, under any titles, comments and size.

use std::path::Path;

use super::code;
use super::error::BoardError;
use super::notation::{Parsed, Row, parse, tile_number, words};
use crate::files::{self, MIB};
use crate::problem::{MAX_PROBLEMS, Problem};
use crate::{preamble, text};

/// The most text that is searched for boards, and the longest line.
pub const TEXT_LIMIT: u64 = 16 * MIB;
/// Titles of the column that holds a table's boards.
const BOARD_COLUMNS: [&str; 3] = ["tiles", "board", "starting board"];
/// How much of a line is searched for those titles, and how much of a file tells its kind.
const SAMPLE_BYTES: usize = 1 << 16;

/// Reads boards from text that may arrive in several pieces.
#[derive(Debug, Default)]
pub struct BoardReader {
    lines_read: usize,
    has_data: bool,
    /// A title and then a code were read, so the rest is prose.
    is_message: bool,
    /// The table's delimiter, and the column of its boards.
    table: Option<(char, usize)>,
    /// From the last size line, which the boards below it must match.
    size: Option<[usize; 2]>,
    /// From the last title or comment that names a size.
    mentioned_size: Option<[usize; 2]>,
}

/// A board or its problem, and the line where it starts.
pub struct Entry {
    pub line: usize,
    pub board: Parsed,
    resembles_a_board: bool,
}

impl BoardReader {
    /// The boards in the next whole lines. A grid, or a title and its data, must come in one piece.
    pub fn read<'a>(&'a mut self, piece: &'a str) -> impl Iterator<Item = Entry> {
        let mut lines = (self.lines_read + 1..).zip(piece.lines());
        self.lines_read += piece.lines().count();
        if !self.has_data {
            let above = preamble::split(piece, is_data);
            let first = above.body.lines().next();
            self.has_data = first.is_some();
            self.is_message = above.title().is_some() && first.and_then(code::find).is_some();
            self.mentioned_size = above.remarks().filter_map(size_in).last();
            lines.by_ref().take(above.first_line - 1).for_each(drop);
        }
        let mut rows = lines.map(Row::whole);
        std::iter::from_fn(move || {
            loop {
                let row = rows.next()?;
                if !self.skip(row, rows.clone()) {
                    return Some(self.entry(row, &mut rows));
                }
            }
        })
    }

    /// Whether a line holds no board. Notes what it says about the boards below it.
    fn skip<'a>(&mut self, row: Row<'a>, below: impl Iterator<Item = Row<'a>> + Clone) -> bool {
        let line = row.line;
        let Some(first_word) = words(line).next() else {
            return true;
        };
        if self.is_message && tile_number(first_word).is_none() {
            // In a result, a player's name may look like a code.
            return first_word == "Player:" || code::find(line).is_none();
        }
        // A table's row may start with `#1`.
        let is_table_row = self.table.is_some_and(|(delimiter, column)| {
            column > 0 && fields(line, delimiter).count() > column
        });
        if is_comment(line) && !is_table_row {
            self.mentioned_size = size_in(line).or(self.mentioned_size);
        } else if let Some(table) = header(line)
            // A later row may hold the word too, as a player's name.
            && self.table.is_none_or(|known| known == table)
        {
            self.table = Some(table);
        } else if let Some(size) = size_line(line, below).filter(|_| !is_table_row) {
            self.size = Some(size);
        } else {
            return false;
        }
        true
    }

    /// Reads the board that starts at `row`, and takes its other rows from `below`.
    fn entry<'a>(
        &self,
        mut row: Row<'a>,
        below: &mut (impl Iterator<Item = Row<'a>> + Clone),
    ) -> Entry {
        if let Some((delimiter, column)) = self.table {
            row.tiles = fields(row.line, delimiter).nth(column).unwrap_or_default();
        }
        let is_whole_line = row.tiles.len() == row.line.len();
        let candidates = below.clone().take_while(|_| is_whole_line);
        let (rows_below, tally) = extent(row, candidates);
        let rest = Vec::from_iter(below.filter(has_tiles).take(rows_below));
        let board = parse(std::iter::once(row).chain(rest.iter().copied()));

        let is_code = code::find(row.tiles).is_some();
        let problem = match board.as_ref().map_err(|problem| &problem.cause) {
            Err(BoardError::Empty) if self.table.is_some() => Some(BoardError::EmptyField),
            Ok(board) if !is_code => self.size_problem(row, board.tiles().len()),
            Err(&BoardError::NotSquare(count)) => self.size_problem(row, count),
            _ => None,
        };
        Entry {
            line: row.number,
            board: problem.map_or(board, |cause| Err(Problem::on_line(row.number, cause))),
            // Other scenes' grids and clues repeat a few numbers; a board hardly repeats any.
            resembles_a_board: is_code
                || tally.count >= 4 && tally.faults() <= usize::from(tally.count >= 8),
        }
    }

    /// What the sizes given above a board, or beside it in a table, say against its tiles.
    fn size_problem(&self, row: Row, count: usize) -> Option<BoardError> {
        let fits = |[rows, columns]: [usize; 2]| rows.saturating_mul(columns) == count;
        if let Some([rows, columns]) = self.size.filter(|&size| !fits(size)) {
            return Some(BoardError::WrongSize {
                count,
                rows,
                columns,
            });
        }
        let size = self.size.or_else(|| size_in(row.line));
        let [rows, columns] = size.or(self.mentioned_size).filter(|&size| fits(size))?;
        (rows != columns).then_some(BoardError::Oblong { rows, columns })
    }
}

/// Which tiles some words name.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: usize,
    /// A bit for each tile number. The largest board needs 100.
    seen: u128,
}

impl Tally {
    const MOST: usize = u128::BITS as usize;

    fn with(mut self, tiles: &str) -> Self {
        for word in words(tiles).take(Self::MOST) {
            self.count += 1;
            self.seen |= tile_number(word).map_or(0, |tile| 1_u128.unbounded_shl(tile.into()));
        }
        self
    }

    /// How many words would have to change for these to be the tiles of one board.
    fn faults(self) -> usize {
        let wanted = !u128::MAX.unbounded_shl(self.count as u32);
        self.count - (self.seen & wanted).count_ones() as usize
    }
}

/// How many rows below `first` belong to its board, and that board's tiles. The top row of a grid
/// may look like a whole 2x2 board, but the rows of a grid have different tiles, and the boards of
/// a list have the same ones.
fn extent<'a>(first: Row<'a>, below: impl Iterator<Item = Row<'a>>) -> (usize, Tally) {
    let mut tally = Tally::default().with(first.tiles);
    let (width, mut is_even) = (tally.count, true);
    let mut longest = (0, tally);
    for (rows_below, row) in (1..).zip(below.filter(has_tiles)) {
        let before = tally.count;
        tally = tally.with(row.tiles);
        if tally.count > Tally::MOST
            || tally.count > 4 && tally.seen.count_ones() as usize * 2 <= tally.count
        {
            break;
        }
        is_even &= (tally.count - before).abs_diff(width) <= 1;
        // A message may break a list of tiles anywhere.
        let is_square = tally.count.isqrt().pow(2) == tally.count;
        let is_sound = tally.faults() == 0 && (is_even || is_square);
        // A sound grid ends where the next board starts, unless it is the top of a square.
        let may_go_on = longest.0 == 0 || longest.1.faults() > 0 || rows_below + 1 == width;
        let has_slips = is_even && tally.faults() <= tally.count / 4 && may_go_on;
        if tally.count >= 4 && (is_sound || has_slips) {
            longest = (rows_below, tally);
        }
    }
    longest
}

fn has_tiles(row: &Row) -> bool {
    words(row.line).next().is_some() && !is_comment(row.line)
}

fn is_comment(line: &str) -> bool {
    preamble::comment(line).is_some()
}

/// Whether a line is meant as a board, a row or a header. `15 puzzle` is a title.
pub fn is_data(line: &str) -> bool {
    let numbers = words(line).filter_map(tile_number).count();
    let is_tiles = numbers >= 4 || numbers * 2 > words(line).count();
    !is_comment(line) && (is_tiles || code::find(line).is_some() || header(line).is_some())
}

/// `4x4`; or `4 4` or `4`, which could be tiles, if the board below has that size.
fn size_line<'a>(line: &str, below: impl Iterator<Item = Row<'a>>) -> Option<[usize; 2]> {
    let one_side = || words(line).nth(1).is_none().then(|| words(line).next())?;
    let [rows, columns] = preamble::size(line).or_else(|| Some([one_side()?; 2]))?;
    let [rows, columns] = [tile_number(rows)?, tile_number(columns)?].map(usize::from);
    let fits_below = || {
        let mut below = below.filter(has_tiles);
        let next = below.next().map(|first| match code::find(first.tiles) {
            Some((_, Ok(board))) => board.tiles().len(),
            _ => extent(first, below).1.count,
        });
        rows > 1 && columns > 1 && next == Some(rows * columns)
    };
    let has_times_sign = words(line).any(|word| tile_number(word).is_none());
    (has_times_sign || fits_below()).then_some([rows, columns])
}

/// A size such as `2x8` amid other text.
fn size_in(text: &str) -> Option<[usize; 2]> {
    let ends_number = |letter: char| !letter.is_ascii_digit();
    text.match_indices(['x', 'X', '×']).find_map(|(at, sign)| {
        let rows = text[..at].trim_end().rsplit(ends_number).next()?;
        let columns = text[at + sign.len()..]
            .trim_start()
            .split(ends_number)
            .next()?;
        Some([rows.parse().ok()?, columns.parse().ok()?])
    })
}

fn header(line: &str) -> Option<(char, usize)> {
    let line = &line[..line.floor_char_boundary(SAMPLE_BYTES)];
    ['\t', ',', ';', '|'].into_iter().find_map(|delimiter| {
        let column = fields(line, delimiter).position(|field| {
            let title = field.trim_matches([' ', '\u{a0}', '"']);
            (BOARD_COLUMNS.iter()).any(|known| title.eq_ignore_ascii_case(known))
        })?;
        Some((delimiter, column))
    })
}

/// A row's fields as slices of it, so that a problem can name its column.
fn fields(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    line.split(move |letter| {
        quoted ^= letter == '"';
        letter == delimiter && !quoted
    })
}

fn decode(bytes: &[u8]) -> Result<String, Problem<BoardError>> {
    files::check_size(bytes, TEXT_LIMIT).map_err(|problem| problem.map(BoardError::File))?;
    text::read(bytes).map_err(|cause| Problem::new(cause.into()))
}

/// The first board in pasted text or in a file, if it can be played.
pub fn find_board(bytes: impl AsRef<[u8]>) -> Parsed {
    let source = decode(bytes.as_ref())?;
    let first = BoardReader::default().read(&source).next();
    let first = first.map_or(Err(Problem::new(BoardError::Empty)), |entry| entry.board);
    // Prose of any kind may stand above a code.
    let any_code = || code::find(&source)?.1.ok();
    let board = first.or_else(|problem| any_code().ok_or(problem))?;
    if !board.is_solvable() {
        Err(Problem::new(BoardError::Unsolvable))
    } else if board.is_solved() {
        Err(Problem::new(BoardError::Solved))
    } else {
        Ok(board)
    }
}

/// Every problem in a file of boards. An unsolvable board is well formed, so it is none.
pub fn check(path: &Path, bytes: &[u8]) -> Vec<Problem> {
    let problems = decode(bytes).map(|source| {
        let mut reader = BoardReader::default();
        let mut boards = reader.read(&source).map(|entry| entry.board).peekable();
        match boards.peek() {
            Some(_) => boards.filter_map(Result::err).take(MAX_PROBLEMS).collect(),
            None => vec![Problem::new(BoardError::Empty)],
        }
    });
    let problems = problems.unwrap_or_else(|problem| vec![problem]);
    let in_file = |problem: Problem<BoardError>| problem.in_file(path).erase();
    problems.into_iter().map(in_file).collect()
}

/// Whether a file starts with a board, or with something that is plainly meant as one.
pub fn recognises(bytes: &[u8]) -> bool {
    let source = text::decode_start(bytes, SAMPLE_BYTES);
    let first = BoardReader::default().read(&source).next();
    first.is_some_and(|entry| entry.resembles_a_board)
}
