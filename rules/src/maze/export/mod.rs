//! Writing a maze for other programs and for paper: black on white, whatever the editor shows.

mod bitmap;
mod page;
mod svg;

use std::path::Path;

use super::{Colour, Maze, Spot, Tile};
use crate::files;
use crate::picture::MAX_SIDE;
use crate::text::{clip, thousands};

// Green and vermilion that stay apart for colour-blind eyes, and a blue unlike both.
pub(super) const ENTRY_INK: Colour = [0, 138, 100];
pub(super) const EXIT_INK: Colour = [213, 74, 0];
pub(super) const ROUTE_INK: Colour = [31, 111, 235];
/// A text chunk of this name lets us read back a PNG whose tiles are larger than a pixel.
pub(super) const TILE_SIZE_KEYWORD: &str = "Maze tile size";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ExportError {
    #[error("cannot write `.{0}` files: use .txt, .png, .svg or .pdf")]
    UnknownExtension(String),
    #[error("at that tile size the picture would be over the limit of {} pixels a side", thousands(MAX_SIDE.into()))]
    TooLarge,
    #[error("the picture cannot be written: {0}")]
    Encoding(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Output {
    /// The maze file.
    Text,
    Png,
    Svg,
    Pdf,
}

impl Output {
    pub fn for_path(path: &Path) -> Result<Self, ExportError> {
        match files::extension(path).as_str() {
            "txt" | "maze" | "" => Ok(Self::Text),
            "png" => Ok(Self::Png),
            "svg" => Ok(Self::Svg),
            "pdf" => Ok(Self::Pdf),
            other => Err(ExportError::UnknownExtension(clip(other))),
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Pdf => "pdf",
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Export<'a> {
    pub maze: &'a Maze,
    pub title: &'a str,
    /// A picture shows it on the maze. A PDF shows it on a second page, as the answer sheet.
    pub solution: Option<&'a [Spot]>,
    /// A tile's side in pixels. By default a picture comes out about 1,200 pixels across.
    pub tile_size: Option<usize>,
}

impl Export<'_> {
    pub fn to_bytes(&self, output: Output) -> Result<Vec<u8>, ExportError> {
        match output {
            Output::Text => Ok(self.maze.to_text().into_bytes()),
            Output::Png => bitmap::write(self),
            Output::Svg => Ok(svg::write(self).into_bytes()),
            Output::Pdf => Ok(page::write(self)),
        }
    }

    fn longer_side(&self) -> usize {
        self.maze.rows().max(self.maze.cols())
    }

    fn pixels_a_tile(&self) -> usize {
        self.tile_size
            .unwrap_or((1200 / self.longer_side()).min(48))
            .max(1)
    }

    /// Each entry and exit, with its letter and its colour.
    fn gates(&self) -> impl Iterator<Item = (Spot, char, Colour)> {
        [(Tile::Entry, ENTRY_INK), (Tile::Exit, EXIT_INK)]
            .into_iter()
            .flat_map(|(gate, ink)| {
                (self.maze.spots_of(gate)).map(move |spot| (spot, gate.symbol(), ink))
            })
    }

    /// Each stretch of wall along a row: its first tile and its length.
    fn wall_runs(&self) -> impl Iterator<Item = (Spot, usize)> {
        (0..self.maze.rows()).flat_map(|row| {
            let mut col = 0;
            self.maze
                .row(row)
                .chunk_by(Tile::eq)
                .filter_map(move |run| {
                    col += run.len();
                    (run[0] == Tile::Wall).then(|| (Spot::new(row, col - run.len()), run.len()))
                })
        })
    }
}
