//! Writing a maze for other programs and for paper: black on white, whatever the editor shows.

mod bitmap;
mod book;
mod error;
mod figure;
mod graph;
mod line_art;
mod line_picture;
mod output;
mod page;
mod svg;
mod tile_set;
pub mod tiled;

pub(super) use bitmap::tile_size_of_export;
pub use book::Book;
pub use error::ExportError;
pub(super) use figure::{ENTRY_INK, EXIT_INK};
pub(super) use line_picture::maze_file_of_export;
pub use output::{Export, Output, Walls};
