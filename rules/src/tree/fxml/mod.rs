//! Between a plain tree and FXML, the XML in which JavaFX and Scene Builder describe a layout.

mod export;
mod import;

pub use export::{Unwritable, check, export};
pub use import::import;
