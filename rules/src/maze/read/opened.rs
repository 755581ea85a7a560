//! A maze as it was read, and what the reader made of its file.

use serde::{Deserialize, Serialize};

use crate::document::Fidelity;
use crate::maze::board::Maze;
use crate::maze::place::Spot;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Ours: `0`, `1`, `S` and `E`.
    Grid,
    /// Ours, for thin walls.
    Ron,
    /// Walls drawn with `#`, `*` or the like.
    Drawing,
    /// Posts with thin walls between them, as in `+--+`.
    Micromouse,
    MovingAi,
    Picture,
    Tiled,
}

/// Something that the reader decided or noticed, which the user should hear of.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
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
    #[error(
        "the scale is a guess: inside any margin, {}x{} pixels were read as {} rows of {} tiles",
        pixels.0, pixels.1, tiles.0, tiles.1
    )]
    Scale {
        pixels: (usize, usize),
        tiles: (usize, usize),
    },
    #[error("the ends are a guess: the entry is the gap at {0}, and the exit the gap at {1}")]
    Ends(Spot, Spot),
    #[error("the entry and the exit cannot be told, as {0}; mark them in the editor")]
    NoEnds(String),
    #[error("with {0} dots this is a food puzzle, which has no one exit; mark one in the editor")]
    Food(usize),
    #[error("the walls are a guess: {0}")]
    Walls(String),
    #[error("the maze leaves out {0}")]
    LeftOut(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Opened {
    pub maze: Maze,
    pub format: Format,
    pub notes: Vec<Note>,
    /// Whether the file has lines that a maze does not keep, such as a title or comments.
    pub has_unread_lines: bool,
}

impl Opened {
    /// Only our own files are read whole: of a drawing, a map or a picture we keep just where the walls are.
    pub fn fidelity(&self) -> Fidelity {
        if !matches!(self.format, Format::Grid | Format::Ron) || self.has_unread_lines {
            Fidelity::Partial
        } else if self.notes.is_empty() {
            Fidelity::Own
        } else {
            Fidelity::Imported
        }
    }

    pub(super) fn new(maze: Maze, format: Format) -> Self {
        Self {
            maze,
            format,
            notes: Vec::new(),
            has_unread_lines: false,
        }
    }
}
