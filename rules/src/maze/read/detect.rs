//! Tells a file's format from its content, and hands it to that format's reader.

use std::path::Path;

use super::error::{Problems, ReadError, parse_size};
use super::lines::{CharCounts, Line, SAMPLE_BYTES};
use super::opened::{Format, Opened};
use super::{clean, drawing, grid, header, micromouse, moving_ai, pacman, picture, thin, tiled};
use crate::files::MIB;
use crate::maze::board::Tile;
use crate::maze::place::Spot;
use crate::preamble;
use crate::problem::Problem;
use crate::text;

/// Room for the largest maze with a comma and a space after every tile, in UTF-16.
pub const MAX_FILE_BYTES: u64 = 128 * MIB;
/// The largest maze has a line for each row, and a few more. This is far above that.
const MAX_LINES: usize = 100_000;
/// Bytes other than separators. The largest maze takes nearly this many when drawn with `█`.
const MAX_SIGNS: usize = 51_000_000;

/// [`read`] for a whole file that is not needed again, which is quicker. Gives the first problem.
pub fn load(bytes: Vec<u8>) -> Result<Opened, Problem<ReadError>> {
    match clean::layout(&bytes) {
        Some(layout) => Ok(clean::read(bytes, layout)),
        None => read(&bytes).map_err(|mut problems| problems.swap_remove(0)),
    }
}

/// An error lists one to twenty problems.
pub fn read(bytes: &[u8]) -> Result<Opened, Problems> {
    let about_file = |cause| vec![Problem::new(cause)];
    if let Some(layout) = clean::layout(bytes) {
        return Ok(clean::read(bytes.to_vec(), layout));
    }
    if crate::picture::recognises(bytes) {
        return picture::read(bytes).map_err(about_file);
    }
    if tiled::recognises(bytes) {
        return tiled::read(bytes).map_err(|problem| vec![problem]);
    }
    if has_too_many_signs(bytes) {
        return Err(about_file(ReadError::TooManySigns));
    }
    let source = text::read(bytes).map_err(|cause| about_file(ReadError::Encoding(cause)))?;
    if thin::recognises(bytes) {
        return thin::read(&source);
    }
    let Body {
        lines,
        format,
        has_remarks,
    } = Body::of(&source);
    if lines.len() > MAX_LINES {
        let rows = format!("over {}", text::thousands(MAX_LINES as u64));
        parse_size(&rows, "2", None)?;
    }
    let opened = match format {
        None => Err(about_file(ReadError::Empty)),
        Some(Format::Micromouse) => micromouse::read(&lines),
        Some(Format::MovingAi) => moving_ai::read(&lines),
        Some(Format::Drawing) => drawing::read(&lines),
        Some(_) => grid::read(&lines),
    }?;
    Ok(Opened {
        has_unread_lines: opened.has_unread_lines || has_remarks,
        ..opened
    })
}

/// Every problem in a maze file, for `pentacade check`. An unfinished maze is no problem.
pub fn check(path: &Path, bytes: &[u8]) -> Vec<Problem> {
    let problems = read(bytes).err().into_iter().flatten();
    problems
        .map(|problem| problem.in_file(path).erase())
        .collect()
}

/// Whether this text is plainly a maze, even if a faulty one. A grid of only 0 and 1 is not.
pub fn recognises(bytes: &[u8]) -> bool {
    if tiled::recognises(bytes) || thin::recognises(bytes) {
        return true;
    }
    if has_too_many_signs(bytes) {
        return recognises(&bytes[..MIB as usize]);
    }
    let source = text::decode(bytes);
    let Body { lines, format, .. } = Body::of(&source);
    let counts = CharCounts::of(&lines);
    let has_marked_row = |marks, tiles| {
        lines
            .iter()
            .any(|line| is_marked_row(line.text, marks, tiles))
    };
    match format {
        None => false,
        Some(Format::Grid) => counts.is_mostly("01SE") && has_marked_row("SE", "0123456789"),
        Some(Format::Drawing) if pacman::recognises(header::skip(&lines)) => true,
        // Nonograms are drawn with `#` and `.` too, but have no marks.
        Some(Format::Drawing) => {
            counts.is_mostly("#*WX█%.SEABFG0123456789")
                && (has_marked_row("SEABF", "#*WX█%.G")
                    || counts.count(".") == 0 && read(bytes).is_ok_and(is_walled))
        }
        Some(_) => true,
    }
}

/// Whether this is text of nearly all 0 and 1, which is a maze where one is expected.
pub fn is_bare_grid(bytes: &[u8]) -> bool {
    let source = text::decode_start(bytes, MIB as usize);
    let weight = |sign: char| match sign {
        '0' | '1' => 1_i64,
        // A tree's paths are digits too, with dashes between them.
        _ if sign.is_alphanumeric() || sign == '-' => -4,
        _ => 0,
    };
    let signs = source.lines().skip(1).flat_map(str::chars);
    !crate::picture::recognises(bytes) && signs.map(weight).sum::<i64>() > 0
}

/// Whether a line holds one of `marks` among `tiles`, with one slip at most. The E of a title
/// or a keyword is no exit.
fn is_marked_row(line: &str, marks: &str, tiles: &str) -> bool {
    let is_marked =
        (marks.chars()).any(|mark| line.contains(mark) || line.contains(mark.to_ascii_lowercase()));
    let mut slips = (line.chars().take(SAMPLE_BYTES))
        .map(|sign| sign.to_ascii_uppercase())
        .filter(|&sign| {
            !text::is_separator(sign) && !marks.contains(sign) && !tiles.contains(sign)
        });
    is_marked && slips.nth(1).is_none()
}

fn is_walled(Opened { maze, .. }: Opened) -> bool {
    let edge = maze.area().outline();
    let (open, closed): (Vec<Spot>, Vec<Spot>) = edge.partition(|&spot| maze.is_open(spot));
    open.len() * 8 <= closed.len() && maze.tiles().contains(&Tile::Path)
}

/// Counting is many times quicker than decoding and reading.
fn has_too_many_signs(bytes: &[u8]) -> bool {
    let is_sign = |&byte: &u8| u32::from((byte > b'"') & (byte != b',') & (byte != b';'));
    bytes.len() > MAX_SIGNS
        && bytes.iter().map(is_sign).fold(0, u32::wrapping_add) as usize > MAX_SIGNS
}

/// A text file without its titles, comments and empty lines.
struct Body<'a> {
    lines: Vec<Line<'a>>,
    format: Option<Format>,
    has_remarks: bool,
}

impl<'a> Body<'a> {
    fn of(source: &'a str) -> Self {
        // In a grid every line that starts with `#` is a comment, but in a drawing it may be wall.
        let is_data = |line: &str| preamble::resembles_row(line, "01SE") || moving_ai::starts(line);
        let mut grid = Self::below_preamble(source, is_data);
        let is_comment = |line: &Line| preamble::comment(line.text).is_some();
        let mut first_lines = grid.lines.iter().filter(|line| !is_comment(line)).take(2);
        let has_digits = first_lines.any(|line| line.text.contains(['0', '1']));
        if has_digits && grid.format == Some(Format::Grid) {
            // Past the limit lines were left unread, and fewer would hide that.
            if grid.lines.len() <= MAX_LINES {
                let comments = (grid.lines).extract_if(.., |line| is_comment(line));
                grid.has_remarks |= comments.count() > 0;
            }
            return grid;
        }
        Self::below_preamble(source, |line| is_data(line) || drawing::resembles_row(line))
    }

    fn below_preamble(source: &'a str, is_data: impl Fn(&str) -> bool) -> Self {
        let start = &source[..source.floor_char_boundary(MIB as usize)];
        let preamble = preamble::split(start, is_data);
        let mut lines: Vec<_> = (preamble.first_line..)
            .zip(source[start.len() - preamble.body.len()..].split('\n'))
            .map(|(number, text)| Line { number, text })
            .filter(|line| !line.text.is_empty())
            .skip_while(Line::is_blank)
            .take(MAX_LINES + 1)
            .collect();
        while lines.len() <= MAX_LINES && lines.pop_if(|line| line.is_blank()).is_some() {}
        Self {
            format: format_of(&lines),
            lines,
            has_remarks: preamble.has_remarks(),
        }
    }
}

fn format_of<'a>(lines: &[Line<'a>]) -> Option<Format> {
    // One line may be the whole of a huge file.
    let start_of = |&Line { number, text }: &Line<'a>| Line {
        number,
        text: &text[..text.floor_char_boundary(4 * SAMPLE_BYTES)],
    };
    let lines = &Vec::from_iter(lines.iter().map(start_of));
    let first = lines.first()?.text.trim();
    let body = header::skip(lines);
    let counts = CharCounts::of(body);
    Some(if moving_ai::starts(first) {
        Format::MovingAi
    } else if body
        .first()
        .is_some_and(|top| micromouse::pitch(top.text.trim()).is_some())
    {
        Format::Micromouse
    } else if counts.count(drawing::WALLS) > counts.count("01") {
        Format::Drawing
    } else {
        Format::Grid
    })
}
