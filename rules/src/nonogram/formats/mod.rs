//! Puzzle files: telling the formats apart, reading them and writing them.

pub(super) mod clue_text;
mod cwd;
mod entities;
mod non;
mod olsak;
mod pattern;
mod txt;
mod webpbn;

use std::path::Path;

use super::{Puzzle, PuzzleError};
use crate::files::{self, MIB};
use crate::problem::{MAX_PROBLEMS, Problem};
use crate::text;

/// The largest puzzle takes about 20 MB as XML.
pub const MAX_FILE_BYTES: u64 = 32 * MIB;
/// For every format but XML, which may give each number a line.
pub(super) const MAX_LINES: usize = 50_000;
/// Enough of a file to tell its format, even where the largest puzzle's rows come first.
const GLANCE: usize = 4 << 20;

pub type PuzzleProblem = Problem<PuzzleError>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Our own: the picture as rows of 0 and 1.
    Txt,
    Non,
    Webpbn,
    Olsak,
    Cwd,
    /// A game ID of Simon Tatham's Pattern.
    Pattern,
}

impl Format {
    pub const ALL: [Self; 6] = [
        Self::Txt,
        Self::Non,
        Self::Webpbn,
        Self::Olsak,
        Self::Cwd,
        Self::Pattern,
    ];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Txt => "txt",
            Self::Non => "non",
            Self::Webpbn => "xml",
            Self::Olsak => "g",
            Self::Cwd => "cwd",
            Self::Pattern => "id",
        }
    }

    /// The format that a path's extension names, in either letter case.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = files::extension(path);
        Self::ALL
            .into_iter()
            .find(|format| format.extension() == extension)
    }

    /// The format of a file's content, whatever its name; `None` if it cannot be read.
    pub fn of_content(path: &Path) -> Option<Self> {
        let source = files::read_text(path, MAX_FILE_BYTES).ok()?;
        Some(Self::detect(first_lines(&source), Self::of_path(path)))
    }

    /// The puzzle's text; `None` for [`Format::Txt`] when the puzzle has no picture.
    pub fn write(self, puzzle: &Puzzle) -> Option<String> {
        Some(match self {
            Self::Txt => txt::write(puzzle.picture.as_ref()?, &puzzle.credits),
            Self::Non => non::write(puzzle),
            Self::Webpbn => webpbn::write(puzzle),
            Self::Olsak => olsak::write(puzzle),
            Self::Cwd => cwd::write(&puzzle.clues),
            Self::Pattern => pattern::write(&puzzle.clues),
        })
    }

    /// The content decides. The extension only settles text that is both a grid and a `.cwd`
    /// file, and says whose errors to report for text that is nothing.
    fn detect(source: &str, named: Option<Self>) -> Self {
        let start = &source[..source.floor_char_boundary(GLANCE)];
        if webpbn::recognises(start) {
            Self::Webpbn
        } else if olsak::recognises(start) {
            Self::Olsak
        } else if pattern::recognises(start) {
            Self::Pattern
        } else if non::recognises(start) {
            Self::Non
        } else if named == Some(Self::Cwd) && cwd::read(source).is_ok() {
            Self::Cwd
        } else if txt::read(source).is_ok() {
            Self::Txt
        } else if cwd::recognises(start) {
            Self::Cwd
        } else if named != Some(Self::Cwd) && txt::recognises(start) {
            Self::Txt
        } else {
            named.unwrap_or(Self::Txt)
        }
    }
}

pub fn load(path: &Path) -> Result<Puzzle, PuzzleProblem> {
    let bytes = files::read_bytes(path, MAX_FILE_BYTES)
        .map_err(|problem| problem.map(PuzzleError::File))?;
    read(path, &bytes)
}

/// Reads the content of the file at `path`.
pub fn read(path: &Path, bytes: &[u8]) -> Result<Puzzle, PuzzleProblem> {
    parse_as(bytes, Format::of_path(path)).map_err(|problem| problem.in_file(path))
}

/// Reads text that has no file, such as a pasted game ID.
pub fn parse(source: &str) -> Result<Puzzle, PuzzleProblem> {
    parse_as(source.as_bytes(), None)
}

/// Every problem in a file, for `pentacade check`.
pub fn check(path: &Path, bytes: &[u8]) -> Vec<Problem> {
    let problems = match read_unverified(bytes, Format::of_path(path)) {
        Ok(puzzle) => {
            let wrong_solution = has_wrong_picture(&puzzle).then_some(PuzzleError::WrongSolution);
            puzzle
                .clues
                .flaws()
                .chain(wrong_solution)
                .map(Problem::new)
                .collect()
        }
        Err(problems) => problems,
    };
    let problems = problems.into_iter().take(MAX_PROBLEMS);
    problems
        .map(|problem| problem.in_file(path).erase())
        .collect()
}

/// Whether this is plainly a nonogram file, even a faulty one.
pub fn recognises(bytes: &[u8]) -> bool {
    let source = text::decode_start(bytes, GLANCE);
    let tests = [
        webpbn::recognises,
        olsak::recognises,
        pattern::recognises,
        non::recognises,
        cwd::recognises,
        txt::recognises,
    ];
    tests
        .iter()
        .any(|recognises| recognises(first_lines(&source)))
}

fn parse_as(bytes: &[u8], named: Option<Format>) -> Result<Puzzle, PuzzleProblem> {
    let mut puzzle =
        read_unverified(bytes, named).map_err(|mut problems| problems.swap_remove(0))?;
    // The clues are the puzzle, so a stale picture does not stop play.
    if has_wrong_picture(&puzzle) {
        puzzle.picture = None;
    }
    Ok(puzzle)
}

fn first_lines(source: &str) -> &str {
    source
        .match_indices('\n')
        .nth(MAX_LINES)
        .map_or(source, |(end, _)| &source[..end])
}

fn has_wrong_picture(puzzle: &Puzzle) -> bool {
    puzzle
        .picture
        .as_ref()
        .is_some_and(|picture| !puzzle.clues.are_met_by(picture))
}

/// Fails with at least one problem.
fn read_unverified(bytes: &[u8], named: Option<Format>) -> Result<Puzzle, Vec<PuzzleProblem>> {
    files::check_size(bytes, MAX_FILE_BYTES)
        .map_err(|problem| vec![problem.map(PuzzleError::File)])?;
    let source = &text::decode(bytes);
    if source.trim().is_empty() {
        return Err(vec![Problem::new(PuzzleError::Empty)]);
    }
    if first_lines(source).len() < source.len() && !webpbn::recognises(source) {
        return Err(vec![Problem::new(PuzzleError::TooManyLines)]);
    }
    let puzzle = match Format::detect(source, named) {
        Format::Txt => return txt::read(source),
        Format::Non => non::read(source),
        Format::Webpbn => webpbn::read(source),
        Format::Olsak => olsak::read(source),
        Format::Cwd => cwd::read(source),
        Format::Pattern => pattern::read(source),
    };
    puzzle.map_err(|problem| vec![problem])
}
