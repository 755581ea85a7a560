//! What reading a file cannot keep.

use serde::{Deserialize, Serialize};

use super::kind::Kind;
use super::limits::MAX_CHILDREN;

/// One thing in a file that the tree leaves out or changes.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum Loss {
    #[error("{0} is left out")]
    Element(String),
    #[error("{0} is left out; the {1} inside it is kept")]
    Unwrapped(String, Kind),
    #[error("{0} is left out; a new {1} holds what it contained")]
    Replaced(String, Kind),
    #[error("{owner} loses {}", .names.join(", "))]
    Properties { owner: String, names: Vec<String> },
    #[error("the controller {0} is left out")]
    Controller(String),
    #[error("the line breaks in {0} become spaces")]
    LineBreaks(String),
    #[error("{0} has a text that JavaFX would look up; it becomes plain text")]
    Reference(String),
    #[error("{0} loses its mnemonic; the underscore will show")]
    Mnemonic(String),
    #[error("the {0} moves out of the graphic, to stand beside its control")]
    Graphic(Kind),
    #[error("the fx:root is read as a plain {0}")]
    FxRoot(String),
    #[error("the root is not an AnchorPane, so it is wrapped in one")]
    RootWrapped,
    #[error("the root has {0} children, so they are wrapped in a VBox")]
    RootChildren(usize),
    #[error("{count} children are more than {MAX_CHILDREN}, so inner {kind}es share them")]
    Regrouped { kind: Kind, count: usize },
    #[error("the comment is left out")]
    Comment,
    #[error("the title \"{0}\" is left out")]
    Title(String),
    #[error("the import of {0} is left out")]
    Import(String),
    #[error("the instruction <?{0}?> is left out")]
    Instruction(String),
}
