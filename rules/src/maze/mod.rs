//! Mazes: the board, its files, and what draws, generates, checks, solves and plays it.
//!
//! A maze is a graph of cells on one of five grids: `tiling` says which cells meet, `geometry` where
//! they lie, and `walls` which ways are open. Where speed counts, tiles have a fast path.
//!
//! Nothing here recurses, and nothing keeps more than a few bytes for each tile, so a board of
//! 4,096 by 4,096 is as safe as a small one.

mod board;
mod checklist;
mod content;
mod convert;
mod editor;
mod export;
mod flood;
mod frame;
mod generate;
mod geometry;
mod ghost;
pub mod jobs;
mod library;
mod overview;
mod place;
mod preferences;
mod read;
mod record;
mod shading;
mod size;
mod solvers;
mod survey;
mod tiling;
mod trace;
mod walk;
mod walls;
mod write;

pub use board::{Maze, SharedMaze, Tile, Transform};
pub use checklist::{Checklist, Fix, Item};
pub use editor::Editor;
pub use export::tiled;
pub use export::{Book, Export, ExportError, Output, Walls};
pub use flood::{SolveError, shortest_path};
pub use generate::{
    Algorithm, Difficulty, GenerateError, Recipe, SILHOUETTES, Shape, Silhouette, wrong_turns,
};
pub use ghost::Ghost;
pub use glam::Vec2 as Point;
pub use library::{EXTENSIONS, Source, list, title_of};
pub use overview::SAMPLES_A_CELL;
pub use place::{Area, Direction, Spot};
pub use preferences::{Preferences, SCHEMES};
pub use read::{
    Format, MAX_FILE_BYTES, Note, Opened, ReadError, check, is_bare_grid, load, read, recognises,
};
pub use record::{Record, Score};
pub use shading::{Colour, Palette, Shade, Shading};
pub use size::{MAX_SIDE, MIN_SIDE, Size, SizeError};
pub use solvers::{Attempt, Solver, WatchError};
pub use survey::{Figures, Overlays, Survey};
pub use tiling::{Grid, MAX_RINGS, Side, Tiling};
pub use trace::{TooLargeToWatch, Trace};
pub use walk::Walk;
