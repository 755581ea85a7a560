//! Mazes: the board, its files, and what draws, generates, checks, solves and plays it.
//!
//! Nothing here recurses, and nothing keeps more than a few bytes for each tile, so a board of
//! 4,096 by 4,096 is as safe as a small one.

mod board;
mod checklist;
mod content;
mod editor;
mod export;
mod flood;
mod generate;
pub mod jobs;
mod library;
mod place;
mod preferences;
mod read;
mod record;
mod shading;
mod solvers;
mod survey;
mod trace;
mod walk;

pub use board::{MAX_SIDE, MIN_SIDE, Maze, SharedMaze, Size, SizeError, Tile, Transform};
pub use checklist::{Checklist, Fix, Item};
pub use editor::Editor;
pub use export::tiled;
pub use export::{Export, ExportError, Output};
pub use flood::{SolveError, shortest_path};
pub use generate::{Algorithm, GenerateError, Layout, Recipe, Shape, UnknownAlgorithm};
pub use library::{EXTENSIONS, Source, list, title_of};
pub use place::{Area, Direction, Spot};
pub use preferences::{Preferences, SCHEMES};
pub use read::{
    Format, MAX_FILE_BYTES, Note, Opened, ReadError, check, is_bare_grid, load, read, recognises,
};
pub use record::{Record, Score};
pub use shading::{Colour, Palette, Shade, Shading};
pub use solvers::{Attempt, Solver, WatchError};
pub use survey::{Figures, Overlays, Survey};
pub use trace::{TooLargeToWatch, Trace};
pub use walk::Walk;
