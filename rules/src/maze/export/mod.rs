//! Writing a maze for other programs and for paper: black on white, whatever the editor shows.

mod bitmap;
mod error;
mod figure;
mod output;
mod page;
mod svg;
mod tile_set;
pub mod tiled;

pub(super) use bitmap::tile_size_of_export;
pub use error::ExportError;
pub use figure::Export;
pub(super) use figure::{ENTRY_INK, EXIT_INK};
pub use output::Output;
