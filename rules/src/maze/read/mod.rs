//! Reading mazes: our own files, and the forms in which other programs and people keep them.

mod clean;
mod detect;
mod drawing;
mod ends;
mod error;
mod grid;
mod header;
mod lines;
mod micromouse;
mod moving_ai;
mod opened;
mod pacman;
mod picture;
mod rows;
mod thin;
mod tiled;

pub use detect::{MAX_FILE_BYTES, check, is_bare_grid, load, read, recognises};
pub use error::ReadError;
pub use opened::{Format, Note, Opened};
