//! The GUI tree editor: a JavaFX layout as a tree, its two file formats, and the text shell.
//!
//! A [`Tree`] always keeps the rules. An [`Editor`] adds a cursor and undo, and is the one set
//! of operations behind the scene, the commands and the [`shell`].

mod branch;
mod editor;
mod edits;
pub mod font;
mod format;
pub mod fxml;
pub mod jobs;
mod kind;
pub mod layout;
mod limits;
pub mod listing;
pub mod literals;
mod loss;
pub mod markup;
mod model;
pub mod property;
mod refusal;
mod settings;
pub mod shell;
mod skin;
pub mod spec;
mod style;
pub mod text_file;

pub use branch::Branch;
pub use editor::{Editor, Nudge};
pub use edits::Spot;
pub use format::{Format, check, read, read_plain, recognises};
pub use kind::{Group, Kind};
pub use limits::{MAX_CHILDREN, MAX_DEPTH, MAX_NODES, MAX_TEXT, SIZE_LIMIT};
pub use loss::Loss;
pub use markup::controller::controller;
pub use markup::syntax::NodeKey;
pub use model::{Node, ROOT, Slot, Tree};
pub use property::{Property, Section, Value};
pub use refusal::Refusal;
pub use settings::Assignment;
pub use skin::{ACROSS, Chrome, DOWN, Skin};
