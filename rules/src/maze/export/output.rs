//! The formats that we write, and which mazes each can hold.

use std::borrow::Cow;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::error::ExportError;
use super::figure::Figure;
use super::line_art::{self, LineArt};
use super::line_picture::LinePicture;
use super::{bitmap, graph, page, svg, tiled};
use crate::files;
use crate::maze::board::{Maze, SharedMaze};
use crate::maze::flood::{SolveError, shortest_path};
use crate::progress::Progress;
use crate::text::clip;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Output {
    /// The file of `0 1 S E`.
    Text,
    /// The file of a maze with thin walls.
    Ron,
    Png,
    Svg,
    Pdf,
    Tmx,
    Tmj,
    Csv,
    Json,
}

impl Output {
    const ALL: [Self; 9] = [
        Self::Text,
        Self::Ron,
        Self::Png,
        Self::Svg,
        Self::Pdf,
        Self::Tmx,
        Self::Tmj,
        Self::Csv,
        Self::Json,
    ];
    /// In the order of the variants.
    pub const EXTENSIONS: [&str; 9] = [
        "txt", "ron", "png", "svg", "pdf", "tmx", "tmj", "csv", "json",
    ];

    pub fn for_path(path: &Path) -> Result<Self, ExportError> {
        match files::extension(path).as_str() {
            "maze" | "" => Ok(Self::Text),
            typed => (Self::ALL
                .into_iter()
                .find(|output| output.extension() == typed))
            .ok_or_else(|| ExportError::UnknownExtension(clip(typed))),
        }
    }

    pub fn extension(self) -> &'static str {
        Self::EXTENSIONS[self as usize]
    }

    /// Whether it is drawn for the eye, and so can show a solution and a style of wall.
    pub fn is_drawn(self) -> bool {
        matches!(self, Self::Png | Self::Svg | Self::Pdf)
    }

    /// Whether it is a map that names [`tiled::TILE_SET`], which must then lie beside it.
    pub fn needs_tile_set(self) -> bool {
        matches!(self, Self::Tmx | Self::Tmj)
    }
}

/// How walls are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Walls {
    Thin,
    Blocks,
}

impl Walls {
    pub const ALL: [Self; 2] = [Self::Thin, Self::Blocks];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["thin", "blocks"][self as usize]
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Export {
    pub maze: SharedMaze,
    pub output: Output,
    pub title: String,
    /// A picture shows it on the maze. A PDF shows it on a second page, as the answer sheet.
    pub solution: bool,
    /// By default as the maze has them, but thin on paper wherever they can be.
    pub walls: Option<Walls>,
    /// A tile's or a cell's side in pixels. By default a picture is about 1,200 pixels across.
    pub tile_size: Option<usize>,
}

impl Export {
    pub fn new(maze: impl Into<SharedMaze>, output: Output) -> Self {
        Self {
            maze: maze.into(),
            output,
            title: String::new(),
            solution: false,
            walls: None,
            tile_size: None,
        }
    }

    pub fn to_bytes(&self, progress: &Progress) -> Result<Vec<u8>, ExportError> {
        let text = match self.output {
            Output::Png | Output::Svg | Output::Pdf => return self.draw(progress),
            Output::Text => self.with(Walls::Blocks)?.to_text(),
            Output::Ron => self.with(Walls::Thin)?.to_text(),
            Output::Tmx => tiled::tmx(&*self.with(Walls::Blocks)?, &self.title),
            Output::Tmj => tiled::tmj(&*self.with(Walls::Blocks)?, &self.title),
            Output::Csv => tiled::csv(&*self.with(Walls::Blocks)?),
            Output::Json => match shortest_path(&self.maze, progress) {
                Err(stopped @ SolveError::Stopped(_)) => return Err(stopped.into()),
                route => graph::json(&self.maze, route.ok().as_deref()),
            },
        };
        Ok(text.into_bytes())
    }

    fn with(&self, walls: Walls) -> Result<Cow<'_, Maze>, ExportError> {
        let converted = match (walls, self.maze.has_thin_walls()) {
            (Walls::Thin, false) => self.maze.with_thin_walls().ok_or(ExportError::OffLattice),
            (Walls::Blocks, true) => self.maze.as_tiles().ok_or(ExportError::NoTiles),
            _ => return Ok(Cow::Borrowed(&self.maze)),
        };
        converted.map(Cow::Owned)
    }

    fn draw(&self, progress: &Progress) -> Result<Vec<u8>, ExportError> {
        let fits = |maze: &Cow<Maze>| maze.tiling().cell_count() <= line_art::MOST_CELLS;
        let maze = &*match self.walls {
            Some(walls) => self.with(walls)?,
            None => ((self.output == Output::Pdf).then(|| self.with(Walls::Thin).ok()))
                .flatten()
                .filter(fits)
                .unwrap_or(Cow::Borrowed(&self.maze)),
        };
        if maze.has_thin_walls() && !fits(&Cow::Borrowed(maze)) {
            return Err(ExportError::TooManyLines);
        }
        let route = self
            .solution
            .then(|| shortest_path(maze, progress))
            .transpose()?;
        let figure = Figure {
            maze,
            title: &self.title,
            solution: route.as_deref(),
            tile_size: self.tile_size,
        };
        if self.output == Output::Pdf {
            return Ok(page::write(&figure));
        }
        let art = maze
            .has_thin_walls()
            .then(|| LineArt::of(maze, figure.solution));
        match (
            art.as_ref()
                .map(|art| LinePicture::new(art, &self.title, self.tile_size)),
            self.output,
        ) {
            (Some(picture), Output::Png) => picture.png(&maze.to_text()),
            (Some(picture), _) => Ok(picture.svg(&self.title).into_bytes()),
            (None, Output::Png) => bitmap::write(&figure),
            (None, _) => Ok(svg::write(&figure).into_bytes()),
        }
    }
}
