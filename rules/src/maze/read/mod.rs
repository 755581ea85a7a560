//! Reading mazes: our own files, and the forms in which other programs and people keep them.

mod bitmap;
mod clean;
mod drawing;
mod grid;
mod header;
mod micromouse;
mod moving_ai;
mod rows;

use std::path::Path;

use super::{MAX_SIDE, MIN_SIDE, Maze, SizeError, Spot, Tile};
use crate::files::{self, FileError, MIB};
use crate::picture::{self, PictureError};
use crate::problem::Problem;
use crate::text;

/// Room for the largest maze with a comma and a space after every tile, in UTF-16.
pub const MAX_FILE_BYTES: u64 = 128 * MIB;
/// The largest maze has a line for each row, and a few more. This is far above that.
const MAX_LINES: usize = 100_000;
/// Bytes other than separators. The largest maze takes nearly this many when drawn with `█`.
const MAX_SIGNS: usize = 51_000_000;
/// How much of a file's start tells its format.
const SAMPLE_BYTES: usize = 1 << 14;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    File(FileError),
    #[error(transparent)]
    Picture(PictureError),
    #[error("the file holds no maze")]
    Empty,
    #[error(transparent)]
    Size(SizeError),
    #[error(
        "the file holds too much for a maze, whose sides are from {MIN_SIDE} to {} tiles",
        text::thousands(MAX_SIDE as u64)
    )]
    TooManySigns,
    #[error("unexpected character '{found}': {allowed}")]
    Character { found: char, allowed: &'static str },
    #[error("expected {expected} tiles in this row, found {found}")]
    RowLength { expected: usize, found: usize },
    #[error("the header disagrees with the body: expected {expected} {what}, found {found}")]
    Header {
        what: &'static str,
        expected: usize,
        found: usize,
    },
    #[error(
        "the header disagrees with the body: expected {rows} rows of {cols} tiles, found {cols} \
         rows of {rows}; the header is `rows cols`, so swap its numbers"
    )]
    SwappedHeader { rows: usize, cols: usize },
    #[error("these two lines look like a start and an end, but {0}; mark them S and E instead")]
    Coordinates(&'static str),
    #[error("expected a line such as `{0}`")]
    MapHeader(&'static str),
    #[error("a micromouse maze has a line of posts, then a line of cells, and ends with posts")]
    MicromouseLines,
    #[error("this picture is not black and white, so it is no maze of one pixel a tile")]
    NotBlackAndWhite,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Ours: `0`, `1`, `S` and `E`.
    Grid,
    /// Walls drawn with `#`, `*` or the like.
    Drawing,
    Micromouse,
    MovingAi,
    Picture,
}

/// Something that the reader decided or noticed, which the user should hear of.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Note {
    #[error("the edge is all 1s, so 1 may mean wall in this file")]
    LooksInverted,
    #[error("1 was read as wall, as the edge is all 1s and the start and the end are on 0s")]
    Inverted,
    #[error("the header was read as `width height`")]
    WidthFirst,
    #[error("line {0} is short, so it and any other such line were filled out with path")]
    Padded(usize),
    #[error("of {0} goal cells, the nearest became the exit")]
    NearestGoal(usize),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Opened {
    pub maze: Maze,
    pub format: Format,
    pub notes: Vec<Note>,
}

impl Opened {
    /// Whether saving over the file would lose nothing of what it says.
    pub fn is_ours(&self) -> bool {
        self.format == Format::Grid && self.notes.is_empty()
    }

    fn new(maze: Maze, format: Format) -> Self {
        Self {
            maze,
            format,
            notes: Vec::new(),
        }
    }
}

/// Never empty when it is an error.
type Problems = Vec<Problem<ReadError>>;

/// A line of a file and its number.
#[derive(Debug, Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn is_blank(&self) -> bool {
        self.text.chars().all(text::is_separator)
    }

    fn problem(&self, cause: ReadError) -> Problems {
        vec![Problem::on_line(self.number, cause)]
    }
}

/// Reads a file of any format; of its problems, returns the first.
pub fn load(path: &Path) -> Result<Opened, Problem<ReadError>> {
    let bytes =
        files::read_bytes(path, MAX_FILE_BYTES).map_err(|problem| problem.map(ReadError::File))?;
    clean::read(bytes)
        .or_else(|bytes| read(&bytes))
        .map_err(|mut problems| problems.swap_remove(0).in_file(path))
}

/// Tells the format from the content. An error lists one to twenty problems.
pub fn read(bytes: &[u8]) -> Result<Opened, Problems> {
    if picture::recognises(bytes) {
        return bitmap::read(bytes).map_err(|cause| vec![Problem::new(cause)]);
    }
    if has_too_many_signs(bytes) {
        return Err(vec![Problem::new(ReadError::TooManySigns)]);
    }
    let source = text::decode(bytes);
    let lines = lines_of(&source);
    if lines.len() > MAX_LINES {
        let rows = format!("over {}", text::thousands(MAX_LINES as u64));
        header::size(&rows, "2", None)?;
    }
    match format_of(&lines) {
        None => Err(vec![Problem::new(ReadError::Empty)]),
        Some(Format::Micromouse) => micromouse::read(&lines),
        Some(Format::MovingAi) => moving_ai::read(&lines),
        Some(Format::Drawing) => drawing::read(&lines),
        Some(_) => grid::read(&lines),
    }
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
    if has_too_many_signs(bytes) {
        return recognises(&bytes[..MIB as usize]);
    }
    let source = text::decode(bytes);
    let lines = lines_of(&source);
    let census = Census::of(&lines);
    let has_marked_row = |marks, tiles| {
        lines
            .iter()
            .any(|line| is_marked_row(line.text, marks, tiles))
    };
    match format_of(&lines) {
        None => false,
        Some(Format::Grid) => census.is_mostly("01SE") && has_marked_row("SE", "0123456789"),
        // Nonograms are drawn with `#` and `.` too, but have no marks.
        Some(Format::Drawing) => {
            census.is_mostly("#*WX█.SEABG0123456789")
                && (has_marked_row("SEAB", "#*WX█.G")
                    || census.count(".") == 0 && read(bytes).is_ok_and(is_walled))
        }
        Some(_) => true,
    }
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

/// The lines from the first that holds anything to the last, less the empty ones between.
fn lines_of(source: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<_> = (1..)
        .zip(source.split('\n'))
        .map(|(number, text)| Line { number, text })
        .filter(|line| !line.text.is_empty())
        .skip_while(Line::is_blank)
        .take(MAX_LINES + 1)
        .collect();
    while lines.len() <= MAX_LINES && lines.pop_if(|line| line.is_blank()).is_some() {}
    lines
}

fn format_of<'a>(lines: &[Line<'a>]) -> Option<Format> {
    // One line may be the whole of a huge file.
    let start_of = |&Line { number, text }: &Line<'a>| Line {
        number,
        text: &text[..text.floor_char_boundary(4 * SAMPLE_BYTES)],
    };
    let lines = &Vec::from_iter(lines.iter().map(start_of));
    let first = lines.first()?.text.trim();
    let census = Census::of(lines);
    Some(if moving_ai::starts(first) {
        Format::MovingAi
    } else if micromouse::pitch(first).is_some() {
        Format::Micromouse
    } else if census.count(drawing::WALLS) > Census::of(header::skip(lines)).count("01") {
        Format::Drawing
    } else {
        Format::Grid
    })
}

/// How often each character comes in the start of a file, letters as capitals.
struct Census(std::collections::HashMap<char, usize>);

impl Census {
    fn of(lines: &[Line]) -> Self {
        let mut counts = std::collections::HashMap::new();
        for character in lines
            .iter()
            .flat_map(|line| line.text.chars())
            .take(SAMPLE_BYTES)
        {
            if !text::is_separator(character) {
                *counts.entry(character.to_ascii_uppercase()).or_default() += 1;
            }
        }
        Self(counts)
    }

    fn count(&self, characters: &str) -> usize {
        (characters
            .chars()
            .filter_map(|character| self.0.get(&character)))
        .sum()
    }

    /// Two characters are let off, since in the smallest mazes the header is a third of the file.
    fn is_mostly(&self, characters: &str) -> bool {
        (self.count(characters) + 2) * 10 >= self.0.values().sum::<usize>() * 7
    }
}
