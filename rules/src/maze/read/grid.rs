//! Our own format: `rows cols`, then rows of `0`, `1`, `S` and `E`.

use super::error::{Problems, ReadError, parse_size};
use super::header::{self, Header, has_endpoints, looks_inverted, words};
use super::lines::Line;
use super::opened::{Format, Note, Opened};
use super::rows::{self, Alphabet, Meaning, Row};
use crate::maze::board::Tile;
use crate::maze::size::MAX_SIDE;
use crate::preamble;
use crate::problem::Problem;
use crate::text::{self, is_separator};

fn alphabet() -> Alphabet {
    Alphabet::new("a tile is 0, 1, S or E", |character| {
        let symbol = character.to_ascii_uppercase();
        match Tile::ALL.into_iter().find(|tile| tile.symbol() == symbol) {
            Some(tile) => Meaning::Tile(tile),
            None if is_separator(character) => Meaning::Nothing,
            None => Meaning::Wrong,
        }
    })
}

pub fn read(lines: &[Line]) -> Result<Opened, Problems> {
    let (header, rows) = match lines {
        &[line] if let Some((size, end)) = leading_size(line.text) => {
            let (header, rows) = one_line(line, size, end)?;
            (Some(header), rows)
        }
        _ => {
            let (header, body) = header::split(lines)?;
            (header, rows::read(rows::whole_lines(body), &alphabet())?)
        }
    };
    let width = rows::usual_width(&rows);
    let maze = match &header {
        Some(header) => header.assemble(rows)?,
        None => rows::assemble(rows, width)?,
    };
    let mut opened = Opened::new(maze, Format::Grid);
    if let Some(header) = header {
        // With an S or an E it is our own format, in which the rows come first.
        if header.is_width_first(opened.maze.rows(), width) && has_endpoints(&opened.maze) {
            return Err(header.swapped());
        }
        header.annotate(&mut opened)?;
    }
    Ok(noted(opened))
}

/// Adds the warning that any grid of 0s and 1s may need.
pub fn noted(mut opened: Opened) -> Opened {
    if looks_inverted(&opened.maze) {
        opened.notes.push(Note::LooksInverted);
    }
    opened
}

/// The size with which a line starts, in one to three words, and where it ends.
fn leading_size(line: &str) -> Option<([&str; 2], usize)> {
    let ends = words(line).map(|word| text::offset_of(line, word) + word.len());
    (ends.take(3)).find_map(|end| Some((preamble::size(&line[..end])?, end)))
}

/// The whole file on one line: a size up to `end`, then a word for each row or for each tile.
fn one_line(
    line: Line,
    [rows, cols]: [&str; 2],
    end: usize,
) -> Result<(Header, Vec<Row>), Problems> {
    let mut column = 1 + line.text[..end].chars().count();
    let pieces = (line.text[end..].split(is_separator))
        .map(|text| {
            let start = column;
            column += text.chars().count() + 1;
            (Line { text, ..line }, start)
        })
        .filter(|(piece, _)| !piece.text.is_empty());
    let size = parse_size(rows, cols, Some(line.number))?;
    let header = Header::new(line.number, size);

    let pieces: Vec<_> = pieces.take(2 * MAX_SIDE).collect();
    let is_word_for_each_row =
        pieces.len() != 1 && pieces.iter().any(|(piece, _)| piece.text.len() > 1);
    let Some(&(_, first_column)) = pieces.first().filter(|_| !is_word_for_each_row) else {
        let rows = rows::read(pieces.iter().copied(), &alphabet())?;
        let is_ragged = rows::of_wrong_length(&rows, rows::usual_width(&rows))
            .next()
            .is_some();
        // With every row on one line, only a column can show which of them is at fault.
        let mut placed = rows.iter().zip(&pieces);
        return match placed.find(|(row, _)| is_ragged && row.tiles.len() != size.cols()) {
            Some((row, &(_, column))) => {
                let (expected, found) = (size.cols(), row.tiles.len());
                let cause = ReadError::RowLength { expected, found };
                Err(vec![Problem::at(line.number, column, cause)])
            }
            None => Ok((header, rows)),
        };
    };

    let start = line
        .text
        .char_indices()
        .nth(first_column - 1)
        .unwrap_or_default()
        .0;
    let body = Line {
        text: &line.text[start..],
        ..line
    };
    let tiles = rows::read([(body, first_column)], &alphabet())?
        .swap_remove(0)
        .tiles;
    if tiles.len() != size.tiles() {
        let (what, expected, found) = ("tiles", size.tiles(), tiles.len());
        return Err(line.problem(ReadError::Header {
            what,
            expected,
            found,
        }));
    }
    let rows = tiles.chunks(size.cols()).map(|tiles| Row {
        line: line.number,
        tiles: tiles.to_vec(),
    });
    Ok((header, rows.collect()))
}
