//! Why a maze could not be exported.

use super::line_art::MOST_CELLS;
use crate::maze::flood::SolveError;
use crate::picture::MAX_SIDE;
use crate::text::thousands;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ExportError {
    #[error(
        "cannot write `.{0}` files: use .txt, .ron, .png, .svg, .pdf, .tmx, .tmj, .csv or .json"
    )]
    UnknownExtension(String),
    #[error("at that tile size the picture would be over the limit of {} pixels a side", thousands(MAX_SIDE.into()))]
    TooLarge,
    #[error(
        "these tiles cannot have thin walls: that needs cells at every second row and column from the second, at least two each way, with wall at their corners, and S and E on cells or in the edge"
    )]
    OffLattice,
    #[error(
        "only a square grid of up to 2,047 cells a side can become tiles; this maze can be written as .ron or .json"
    )]
    NoTiles,
    #[error("thin walls are drawn for up to {} cells", thousands(MOST_CELLS as u64))]
    TooManyLines,
    #[error(transparent)]
    Unsolvable(#[from] SolveError),
    #[error("the picture cannot be written: {0}")]
    Encoding(String),
}
