//! Mazes drawn in text: `#`, `*`, `%` or `W` for walls, and spaces or dots for the floor.

use super::error::{Problems, parse_size};
use super::lines::{CharCounts, Line, occurrences};
use super::opened::{Format, Note, Opened};
use super::rows::{self, Alphabet, Meaning, Row};
use super::{ends, header, pacman};
use crate::maze::board::Tile;
use crate::preamble;
use crate::text::is_separator;

/// The commonest of these in a file is its wall.
pub const WALLS: &str = "%X█W*#";
/// What most drawings hold but spaces.
const SIGNS: &str = "X█W*#.SAEBG";

/// Whether a line is meant as a row. A title in capitals has many of our signs, but other letters too.
pub fn resembles_row(line: &str) -> bool {
    let is_stray = |sign: &char| sign.is_alphabetic() && !SIGNS.contains(sign.to_ascii_uppercase());
    let signs = || line.chars().filter(|&sign| !is_separator(sign));
    let is_all = |allowed: &str| signs().all(|sign| allowed.contains(sign.to_ascii_uppercase()));
    preamble::resembles_row(line, SIGNS) && signs().filter(is_stray).count() * 4 <= signs().count()
        || is_all("X█W*#.SF")
        || line.contains(pacman::WALL) && is_all(pacman::SIGNS)
}

pub fn read(lines: &[Line]) -> Result<Opened, Problems> {
    let (header, body) = header::split(lines)?;
    let counts = CharCounts::of(body);
    let count = |character: &char| counts.count(character.encode_utf8(&mut [0; 4]));
    let wall = WALLS.chars().max_by_key(count).unwrap_or('#');
    let is_pacman = wall == pacman::WALL && pacman::is_layout(body);
    let has_finish = has_finish(body, wall);
    let alphabet = |spaces_are_floor| match is_pacman {
        true => pacman::alphabet(),
        false => alphabet(wall, has_finish, spaces_are_floor),
    };
    // Dots are the floor, and spaces only separate, unless the dots are just a trail of crumbs.
    let spaces_are_floor = is_pacman
        || count(&'.') == 0
        || rows::read(rows::whole_lines(body), &alphabet(false)).is_ok_and(|rows| {
            let ragged = rows::of_wrong_length(&rows, rows::usual_width(&rows)).count();
            ragged * 4 > rows.len() && body.iter().any(|line| line.text.trim().contains(' '))
        });

    let mut notes = Vec::new();
    let rows = if spaces_are_floor {
        let lines = body.iter().map(|line| {
            (
                Line {
                    text: line.text.trim_end_matches('\t'),
                    ..*line
                },
                1,
            )
        });
        let mut rows = rows::read(lines, &alphabet(true))?;
        let stated = header.as_ref().map(|header| header.size);
        // Whichever of the header's numbers is not the count of rows is the width.
        let width = stated.map(|size| {
            if size.rows() != rows.len() && size.cols() == rows.len() {
                size.rows()
            } else {
                size.cols()
            }
        });
        notes.extend(square_off(&mut rows, width)?);
        rows
    } else {
        rows::read(rows::whole_lines(body), &alphabet(false))?
    };

    let width = rows::usual_width(&rows);
    let maze = match &header {
        Some(header) => header.assemble(rows)?,
        None => rows::assemble(rows, width)?,
    };
    let mut opened = Opened {
        notes,
        ..Opened::new(maze, Format::Drawing)
    };
    if is_pacman {
        pacman::annotate(&mut opened, body);
    }
    if let Some(header) = header {
        header.annotate(&mut opened)?;
    }
    // A gap in a food puzzle's wall is a tunnel to the other side.
    if !(opened.notes.iter()).any(|note| matches!(note, Note::Food(_))) {
        opened.notes.extend(ends::guess(&mut opened.maze));
    }
    Ok(opened)
}

/// Many Fs, or one beside another exit, may be floor, food or fire.
fn has_finish(body: &[Line], wall: char) -> bool {
    let is_unused = |exit| exit == wall || occurrences(body, exit) == 0;
    occurrences(body, 'F') == 1 && "EBGX".chars().all(is_unused)
}

fn alphabet(wall: char, has_finish: bool, spaces_are_floor: bool) -> Alphabet {
    let allowed = "a drawing has one kind of wall, a space or a dot for path, \
                   S or A for the start, and E, B, G, X or else one F for the end";
    Alphabet::new(allowed, move |character| {
        match character.to_ascii_uppercase() {
            symbol if symbol == wall => Meaning::Tile(Tile::Wall),
            'S' | 'A' => Meaning::Tile(Tile::Entry),
            'E' | 'B' | 'G' | 'X' => Meaning::Tile(Tile::Exit),
            'F' if has_finish => Meaning::Tile(Tile::Exit),
            '.' => Meaning::Tile(Tile::Path),
            ' ' | '\u{a0}' if spaces_are_floor => Meaning::Tile(Tile::Path),
            symbol if is_separator(symbol) && !spaces_are_floor => Meaning::Nothing,
            _ => Meaning::Wrong,
        }
    })
}

/// Gives rows of spaces and walls one length. Editors strip trailing spaces and people add them,
/// so a short row is filled out with path, and blank columns outside a side wall are dropped.
fn square_off(rows: &mut Vec<Row>, stated_width: Option<usize>) -> Result<Option<Note>, Problems> {
    let is_drawn = |tile: &Tile| *tile != Tile::Path;
    let is_blank = |row: &Row| !row.tiles.iter().any(is_drawn);
    let drawn = || rows.iter().filter(|row| !is_blank(row));
    let start = drawn()
        .filter_map(|row| row.tiles.iter().position(is_drawn))
        .min()
        .unwrap_or(0);
    let end = drawn()
        .filter_map(|row| row.tiles.iter().rposition(is_drawn))
        .max()
        .map_or(0, |last| last + 1);
    let longest = drawn().map(|row| row.tiles.len()).max().unwrap_or(0);
    let is_side_wall = |col: usize| {
        2 * drawn()
            .filter(|row| row.tiles.get(col).is_some_and(is_drawn))
            .count()
            > drawn().count()
    };
    let columns = match stated_width {
        Some(width) if (end..=longest).contains(&width) => 0..width,
        _ => {
            let start = if is_side_wall(start) { start } else { 0 };
            start..if is_side_wall(end.saturating_sub(1)) {
                end
            } else {
                longest
            }
        }
    };
    // `# # #` along the top, and never a mark in an odd column: every tile has a space after it.
    let is_spaced = stated_width != Some(columns.len())
        && columns.len() > 3
        && rows.iter().all(|row| {
            !row.tiles
                .iter()
                .skip(columns.start + 1)
                .step_by(2)
                .any(is_drawn)
        });
    let step = 1 + usize::from(is_spaced);
    // A few stray spaces are a blank line; a full line of them is a corridor.
    rows.retain(|row| !is_blank(row) || row.tiles.len() >= columns.end);
    parse_size(
        &rows.len().to_string(),
        &columns.len().div_ceil(step).to_string(),
        None,
    )?;

    let short = rows.iter().find(|row| row.tiles.len() < columns.end);
    let note = short.map(|row| Note::Padded(row.line));
    for row in rows {
        row.tiles.resize(columns.end, Tile::Path);
        row.tiles = row.tiles[columns.start..]
            .iter()
            .copied()
            .step_by(step)
            .collect();
    }
    Ok(note)
}
