//! Netpbm's bitmaps: `P1` with a digit for each cell, and `P4` with a bit.

use super::clue_text::side;
use crate::nonogram::error::{PuzzleError, PuzzleProblem};
use crate::nonogram::grid::Grid;
use crate::nonogram::puzzle::{Credits, Puzzle, Reading};
use crate::preamble;
use crate::problem::Problem;

pub fn is_binary(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'4', next, ..] if next.is_ascii_whitespace() || *next == b'#')
}

pub fn recognises(source: &str) -> bool {
    is_magic(split(source).body)
}

fn split(source: &str) -> preamble::Preamble<'_> {
    preamble::split(source, is_magic)
}

fn is_magic(line: &str) -> bool {
    let mut words = line.split(|sign: char| sign.is_whitespace() || sign == '#');
    words
        .find(|word| !word.is_empty())
        .is_some_and(|word| word.eq_ignore_ascii_case("P1"))
        && preamble::comment(line).is_none()
}

/// Skips blanks and comments.
fn skip(mut rest: &[u8]) -> &[u8] {
    while let [b'#', comment @ ..] = rest.trim_ascii_start() {
        let end = comment.iter().position(|byte| b"\r\n".contains(byte));
        rest = &comment[end.unwrap_or(comment.len())..];
    }
    rest.trim_ascii_start()
}

/// The height, the width, and all after the height.
fn header(bytes: &[u8]) -> Result<(usize, usize, &[u8]), PuzzleProblem> {
    let mut rest = &bytes.trim_ascii_start()[2..];
    let mut number = || {
        let start = skip(rest);
        let end = start
            .iter()
            .position(|byte| byte.is_ascii_whitespace() || *byte == b'#');
        let word;
        (word, rest) = start.split_at(end.unwrap_or(start.len()));
        side(&String::from_utf8_lossy(word)).map_err(Problem::new)
    };
    let (width, height) = (number()?, number()?);
    Ok((height, width, rest))
}

pub fn read_binary(bytes: &[u8]) -> Result<Reading, PuzzleProblem> {
    let (height, width, rest) = header(bytes)?;
    let (data, row_bytes) = (rest.get(1..).unwrap_or_default(), width.div_ceil(8));
    // Some programs end the file with a line break.
    let surplus = data
        .get(height * row_bytes..)
        .filter(|surplus| surplus.trim_ascii().is_empty());
    if surplus.is_none() {
        let (expected, found) = (height * row_bytes, data.len());
        return Err(Problem::new(PuzzleError::ByteCount { expected, found }));
    }
    let picture = Grid::from_fn(height, width, |cell| {
        data[cell.row * row_bytes + cell.column / 8] >> (7 - cell.column % 8) & 1
    });
    Ok(Reading::new(
        Puzzle::from_picture(picture, Credits::default()),
        false,
    ))
}

pub fn read(source: &str) -> Result<Reading, PuzzleProblem> {
    let file = split(source);
    let (height, width, mut rest) = header(file.body.trim_start().as_bytes())?;
    let mut cells = Vec::new();
    while let [cell, after @ ..] = skip(rest) {
        if !b"01".contains(cell) {
            let offset = source.len() - after.len() - 1;
            let sign = source[source.floor_char_boundary(offset)..].chars().next();
            let cause = PuzzleError::InvalidCharacter(sign.unwrap_or_default());
            return Err(Problem::at_offset(source, offset, cause));
        }
        cells.push(cell - b'0');
        rest = after;
    }
    let (expected, found) = (height * width, cells.len());
    if found != expected {
        return Err(Problem::new(PuzzleError::SolutionSize { expected, found }));
    }
    let credits = Credits::from_remarks(file.remarks());
    let puzzle = Puzzle::from_picture(Grid::from_values(width, cells), credits);
    Ok(Reading::new(
        puzzle,
        !file.has_remarks() && !source.contains('#'),
    ))
}

pub fn write(picture: &Grid) -> String {
    let mask = picture.mask().to_string();
    // The format allows no line of over 70 characters.
    let lines = mask.lines().flat_map(|row| row.as_bytes().chunks(70));
    let rows = String::from_iter(lines.map(|line| String::from_utf8_lossy(line) + "\n"));
    format!("P1\n{} {}\n{rows}", picture.width(), picture.height())
}
