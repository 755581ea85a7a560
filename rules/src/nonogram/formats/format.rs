//! The formats, their extensions and their writers.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{cwd, non, olsak, pattern, txt, webpbn};
use crate::files;
use crate::nonogram::puzzle::Puzzle;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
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
}
