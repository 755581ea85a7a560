//! Why a maze could not be generated.

use crate::maze::board::Tile;
use crate::maze::flood::SolveError;
use crate::maze::place::Spot;
use crate::maze::tiling::Tiling;
use crate::maze::trace::TooLargeToWatch;
use crate::progress::Stopped;

pub const MAX_LETTERS: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error("the picture has no shape that stands out from its background")]
    NoShape,
    #[error("a word for a shape has from 1 to {MAX_LETTERS} letters")]
    WordLength,
    #[error("the typeface has no '{}' to make a shape of", .0.escape_debug())]
    NoSuchLetter(char),
    #[error("the word could not be read on so small a board: make it at least {0}")]
    TooSmallForWord(Tiling),
    #[error("draw a path from an entry to an exit first: {0}")]
    NoSolutionDrawn(SolveError),
    #[error("the drawing has a second {} at {}", .1.name(), .0)]
    SecondEndpoint(Spot, Tile),
    #[error("the drawing at {0} is not joined to the rest")]
    Stray(Spot),
    #[error("the drawing opens the edge at {0}, where only the entry and the exit may")]
    OpenEdge(Spot),
    #[error(transparent)]
    TooLargeToWatch(#[from] TooLargeToWatch),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}
