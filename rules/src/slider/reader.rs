//! Finds the boards in a file or in pasted text: a list, grids, a column of a table, or a message
//! with a code, under any titles, comments and size.

use std::path::Path;

use super::error::BoardError;
use super::goal::Goal;
use super::notation::{Parsed, Row, parse};
use super::shape::{Guess, SizeClues};
use super::size::Size;
use super::tally::{Spelling, Tally, number, tile, words};
use super::{code, move_text};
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
    sizes: SizeClues,
    /// Prose below a board is a note, and not a bad line.
    allows_notes: bool,
    has_board: bool,
}

/// A board or its problem, and the line where it starts.
pub struct Entry {
    pub line: usize,
    pub board: Parsed,
    pub guess: Option<Guess>,
    resembles_a_board: bool,
}

impl BoardReader {
    /// A file may have notes between its boards. In a stream, each line is owed an answer.
    pub fn for_file() -> Self {
        Self {
            allows_notes: true,
            ..Self::default()
        }
    }

    /// The boards in the next whole lines. A grid, or a title and its data, must come in one piece.
    pub fn read<'a>(&'a mut self, piece: &'a str) -> impl Iterator<Item = Entry> {
        let mut lines = (self.lines_read + 1..).zip(piece.lines());
        self.lines_read += piece.lines().count();
        if !self.has_data {
            let above = preamble::split(piece, is_data);
            let first = above.body.lines().next();
            self.has_data = first.is_some();
            self.is_message = above.title().is_some() && first.and_then(code::find).is_some();
            self.sizes.mentioned = above.remarks().filter_map(size_in).last();
            lines.by_ref().take(above.first_line - 1).for_each(drop);
        }
        let mut rows = lines.map(Row::whole).map(|row| Row {
            tiles: without_remark(row.line),
            ..row
        });
        std::iter::from_fn(move || {
            loop {
                let row = rows.next()?;
                if !self.skip(row, rows.clone()) {
                    self.has_board = true;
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
        if self.is_message && number(first_word).is_none() {
            // In a result, a player's name may look like a code.
            return first_word == "Player:" || code::find(line).is_none();
        }
        // A table's row may start with `#1`.
        let is_table_row = self.table.is_some_and(|(delimiter, column)| {
            column > 0 && fields(line, delimiter).count() > column
        });
        if is_comment(line) && !is_table_row {
            self.sizes.mentioned = size_in(line).or(self.sizes.mentioned);
        } else if let Some(table) = header(line)
            // A later row may hold the word too, as a player's name.
            && self.table.is_none_or(|known| known == table)
        {
            self.table = Some(table);
        } else if let Some(size) = size_line(row, below).filter(|_| !is_table_row) {
            self.sizes.stated = Some(size);
        } else if self.allows_notes && self.has_board && self.table.is_none() && is_note(line) {
            self.sizes.mentioned = size_in(line).or(self.sizes.mentioned);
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
        let is_code = code::find(row.line).is_some();
        row.tiles = match self.table {
            Some((delimiter, column)) => {
                let field = fields(row.line, delimiter).nth(column);
                field.unwrap_or(&row.line[..0])
            }
            None if is_code => row.line,
            None => without_remark(without_label_and_moves(row.line)),
        };
        let may_go_on = self.table.is_none() || row.tiles.len() == row.line.len();
        let (rows_below, tally) = extent(row, below.clone().take_while(|_| may_go_on));
        let rest = Vec::from_iter(below.filter(has_tiles).take(rows_below));

        // Among the tiles, `2 x 8` is two of them and the gap.
        let (before, from_tiles) = row.line.split_at(text::offset_of(row.line, row.tiles));
        let beside = size_in(before).or_else(|| size_in(&from_tiles[row.tiles.len()..]));
        let clues = SizeClues {
            mentioned: beside.or(self.sizes.mentioned),
            ..self.sizes
        };
        let parsed = parse(std::iter::once(row).chain(rest.iter().copied()), clues);
        let in_table = |cause| match cause {
            BoardError::Empty if self.table.is_some() => BoardError::EmptyField,
            other => other,
        };
        Entry {
            line: row.number,
            guess: parsed.as_ref().ok().and_then(|&(_, guess)| guess),
            board: (parsed.map(|(board, _)| board)).map_err(|problem| problem.map(in_table)),
            // Other scenes' grids and clues repeat a few numbers; a board hardly repeats any.
            resembles_a_board: is_code
                || tally.count >= 4 && tally.faults() <= usize::from(tally.count >= 8),
        }
    }
}

/// The tiles of a line such as `Scramble: 1 2/0 3  Solution: L`.
fn without_label_and_moves(line: &str) -> &str {
    let mut tiles = line;
    if let Some(moves) = move_text::in_line(line) {
        tiles = line[..text::offset_of(line, moves)].trim_end();
        if tiles.ends_with(':') {
            tiles = tiles.trim_end_matches(|sign: char| !sign.is_whitespace());
        }
    }
    let labelled = tiles.split_once(':');
    let labelled = labelled.filter(|(label, _)| label.contains(char::is_alphabetic));
    let tiles = labelled.map_or(tiles, |(_, tiles)| tiles);
    match words(tiles).next() {
        Some(_) => tiles,
        None => line,
    }
}

/// The tiles of a line such as `7 8 6  <- last row` or `easy 123405786`. Taken for prose, it would
/// leave the rows above as a smaller board.
fn without_remark(line: &str) -> &str {
    let Some(first_other) = words(line).find(|word| tile(word).is_none()) else {
        return line;
    };
    let (before, rest) = line.split_at(text::offset_of(line, first_other));
    let is_prose = !rest.contains(|sign: char| sign.is_ascii_digit()) && has_two_letters(rest);
    let has_tiles =
        words(before).filter_map(number).nth(1).is_some() || words(before).any(is_run_together);
    let mut numbers = words(line).filter(|word| number(word).is_some());
    match (numbers.next(), numbers.next()) {
        _ if has_tiles && (is_prose || is_comment(rest)) => before,
        (Some(only), None) if is_run_together(only) => only,
        _ => line,
    }
}

/// Whether a word is a whole board. Four digits may be a year.
fn is_run_together(word: &str) -> bool {
    (6..=10).contains(&word.len()) && Tally::new(Spelling::Digits).with(word).is_sound()
}

fn has_two_letters(text: &str) -> bool {
    text.chars()
        .filter(|letter| letter.is_alphabetic())
        .nth(1)
        .is_some()
}

/// How many rows below `first` belong to its board, and that board's tiles.
fn extent<'a>(first: Row<'a>, below: impl Iterator<Item = Row<'a>> + Clone) -> (usize, Tally) {
    let as_numbers = extent_in(Spelling::Numbers, first, below.clone());
    let read = |spelling| match spelling {
        Spelling::Numbers => as_numbers,
        Spelling::Digits => extent_in(spelling, first, below.clone()),
    };
    read(Spelling::of(|spelling| read(spelling).1))
}

/// The top row of a grid may look like a whole 2x2 board, but the rows of a grid have different
/// tiles, and the boards of a list have the same ones.
fn extent_in<'a>(
    spelling: Spelling,
    first: Row<'a>,
    below: impl Iterator<Item = Row<'a>>,
) -> (usize, Tally) {
    let mut tally = Tally::new(spelling).with(first.tiles);
    let (width, mut is_even, mut is_nearly_even) = (tally.count, true, true);
    let (mut longest, mut last_line) = ((0, tally), first.number);
    for (rows_below, row) in (1..).zip(below.filter(has_tiles)) {
        let before = tally;
        tally = tally.with(row.tiles);
        if tally.count > Tally::MOST || tally.count > 4 && tally.distinct() * 2 <= tally.count {
            break;
        }
        let length = tally.count - before.count;
        is_even &= length == width;
        is_nearly_even &= length.abs_diff(width) <= 1;
        // A message may break a list of tiles anywhere.
        let is_square = tally.count.isqrt().pow(2) == tally.count;
        let is_sound = tally.is_sound() && (is_even || is_square);
        // Only a slip in this board is worth naming, and not the start of the next as one.
        let is_new = (tally.distinct() - before.distinct()) * 2 >= length;
        let follows_a_board = row.number > last_line + 1 && before.is_sound() && before.has_gap();
        let has_slips = is_nearly_even && is_new && !follows_a_board && tally.has_few_faults();
        if is_sound || has_slips {
            longest = (rows_below, tally);
        }
        last_line = row.number;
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
    let tiles = without_remark(line);
    let numbers = words(tiles).filter_map(number).count();
    let others = words(tiles).filter(|word| tile(word).is_none()).count();
    let is_tiles = numbers >= 4 || numbers > others || words(line).any(is_run_together);
    !is_comment(line) && (is_tiles || code::find(line).is_some() || header(line).is_some())
}

/// Prose. A line that starts with `#` and is no comment is a spreadsheet's error.
fn is_note(line: &str) -> bool {
    has_two_letters(line) && !line.starts_with('#') && !is_data(line)
}

/// The width and height on a line such as `4x3`, or `3 4` for the same board: its rows, then its
/// columns. The latter, and a lone `4`, could be tiles, so the board below must have that size.
fn size_line<'a>(row: Row<'a>, below: impl Iterator<Item = Row<'a>> + Clone) -> Option<[usize; 2]> {
    let line = row.tiles;
    let one_side = || words(line).nth(1).is_none().then(|| words(line).next())?;
    let [first, second] = preamble::size(line).or_else(|| Some([one_side()?; 2]))?;
    let [first, second] = [number(first)?, number(second)?].map(usize::from);
    let has_times_sign = |line: &str| line.contains(['x', 'X', '×', '*']);
    let mut rest = below.clone().filter(has_tiles);
    // Looking further ahead from each of a million size lines would be slow.
    let is_plausible = has_times_sign(line) && Size::new(first, second).is_some();
    if is_plausible && (rest.clone().next()).is_some_and(|next| has_times_sign(next.line)) {
        return Some([first, second]);
    }
    let tiles_below = rest.next().map_or(0, |next| match code::find(next.tiles) {
        Some((_, Ok(board))) => board.tiles().len(),
        _ => extent(next, rest).1.count,
    });
    let (_, with_line) = extent(row, below);
    // `4 x 5` and `1234x5786` may be tiles around the gap.
    if with_line.is_sound() && with_line.count > tiles_below {
        None
    } else if has_times_sign(line) {
        Some([first, second])
    } else {
        (first > 1 && second > 1 && first * second == tiles_below).then_some([second, first])
    }
}

/// A size such as `2x8` amid other text.
fn size_in(text: &str) -> Option<[usize; 2]> {
    let ends_number = |letter: char| !letter.is_ascii_digit();
    text.match_indices(['x', 'X', '×']).find_map(|(at, sign)| {
        let width = text[..at].trim_end().rsplit(ends_number).next()?;
        let height = text[at + sign.len()..]
            .trim_start()
            .split(ends_number)
            .next()?;
        Some([width.parse().ok()?, height.parse().ok()?])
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

/// The text of a file of boards.
pub fn decode(bytes: &[u8]) -> Result<String, Problem<BoardError>> {
    files::check_size(bytes, TEXT_LIMIT).map_err(|problem| problem.map(BoardError::File))?;
    text::read(bytes).map_err(|cause| Problem::new(cause.into()))
}

/// The first board in pasted text or in a file, if it can be played.
pub fn find_board(bytes: impl AsRef<[u8]>) -> Parsed {
    let source = decode(bytes.as_ref())?;
    let first = BoardReader::for_file().read(&source).next();
    let first = first.map_or(Err(Problem::new(BoardError::Empty)), |entry| entry.board);
    // Prose of any kind may stand above a code.
    let any_code = || code::find(&source)?.1.ok();
    let board = first.or_else(|problem| any_code().ok_or(problem))?;
    if !board.is_solvable() && Goal::GapFirst.is_reachable_from(&board) {
        Err(Problem::new(BoardError::OtherGoal))
    } else if !board.is_solvable() {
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
        let mut reader = BoardReader::for_file();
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
    let first = BoardReader::for_file().read(&source).next();
    first.is_some_and(|entry| entry.resembles_a_board)
}
