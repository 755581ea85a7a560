//! FXML, the XML in which JavaFX and Scene Builder describe a layout.

mod export;
mod import;
mod vocabulary;
mod xml;

pub use export::{Unwritable, check, export, unwritable_character};
pub use import::import;
pub use xml::ImportError;
