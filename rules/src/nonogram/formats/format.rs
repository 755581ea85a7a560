//! The formats, their extensions and their writers.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{colour, cwd, json, nin, non, olsak, pattern, pbm, txt, webpbn};
use crate::files;
use crate::nonogram::puzzle::Puzzle;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// Our own: the picture as rows of digits.
    Txt,
    Non,
    Webpbn,
    Olsak,
    Cwd,
    /// A game ID of Simon Tatham's Pattern.
    Pattern,
    Nin,
    Mk,
    Pbm,
    Json,
}

impl Format {
    pub const ALL: [Self; 10] = [
        Self::Txt,
        Self::Non,
        Self::Webpbn,
        Self::Olsak,
        Self::Cwd,
        Self::Pattern,
        Self::Nin,
        Self::Mk,
        Self::Pbm,
        Self::Json,
    ];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Txt => "txt",
            Self::Non => "non",
            Self::Webpbn => "xml",
            Self::Olsak => "g",
            Self::Cwd => "cwd",
            Self::Pattern => "id",
            Self::Nin => "nin",
            Self::Mk => "mk",
            Self::Pbm => "pbm",
            Self::Json => "json",
        }
    }

    pub fn holds_colour(self) -> bool {
        matches!(self, Self::Txt | Self::Non | Self::Webpbn | Self::Olsak)
    }

    /// Whether it holds the picture, and no clues.
    pub fn needs_picture(self) -> bool {
        matches!(self, Self::Txt | Self::Pbm)
    }

    /// The format that a path's extension names, in either letter case.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = files::extension(path);
        Self::ALL
            .into_iter()
            .find(|format| format.extension() == extension)
            .or((extension == "pbn").then_some(Self::Webpbn))
    }

    /// The puzzle's text; `None` if it needs a picture that the puzzle lacks, or cannot hold its inks.
    pub fn write(self, puzzle: &Puzzle) -> Option<String> {
        Some(match self {
            _ if puzzle.is_colour() && !self.holds_colour() => return None,
            Self::Txt => {
                let (picture, palette) = puzzle.as_revealed()?;
                let header = colour::header(palette, puzzle.reveal.is_some());
                txt::write(
                    picture,
                    &puzzle.credits,
                    if palette.is_plain() { "" } else { &header },
                )
            }
            Self::Non => non::write(puzzle),
            Self::Webpbn => webpbn::write(puzzle),
            Self::Olsak => olsak::write(puzzle),
            Self::Cwd => cwd::write(&puzzle.clues),
            Self::Pattern => pattern::write(&puzzle.clues),
            Self::Nin => nin::write_nin(&puzzle.clues),
            Self::Mk => nin::write_mk(&puzzle.clues),
            Self::Pbm => pbm::write(puzzle.picture.as_ref()?),
            Self::Json => json::write(&puzzle.clues),
        })
    }

    /// The one that loses least of this puzzle.
    pub fn fullest_for(puzzle: &Puzzle) -> Self {
        match puzzle.as_revealed() {
            _ if !puzzle.clues.givens.is_empty() => Self::Pattern,
            Some((_, palette)) if !palette.is_plain() => Self::Txt,
            _ => Self::Non,
        }
    }
}
