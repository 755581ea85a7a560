//! The GUI tree editor: a JavaFX layout as a tree, its two file formats, and the text shell.
//!
//! A [`Tree`] always keeps the rules. An [`Editor`] adds a cursor and undo, and is the one set
//! of operations behind both the scene and the [`shell`].

mod editor;
pub mod font;
mod format;
pub mod fxml;
pub mod jobs;
pub mod layout;
mod loss;
mod model;
pub mod shell;
pub mod text_file;

pub use editor::{Editor, Nudge};
pub use format::{Format, check, read, recognises};
pub use loss::Loss;
pub use model::{
    Branch, Kind, MAX_CHILDREN, MAX_DEPTH, MAX_NODES, MAX_TEXT, Node, NodeKey, ROOT, Refusal,
    SIZE_LIMIT, Slot, Tree,
};
