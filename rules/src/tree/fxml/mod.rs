//! FXML, the XML in which JavaFX and Scene Builder describe a layout.

mod export;
mod import;
mod loss;
mod xml;

pub use export::{Unwritable, export, unwritable_character};
pub use import::import;
pub use loss::Loss;
pub use xml::ImportError;

use super::model::Kind;

/// JavaFX reads a value that starts with one of these as a variable, a translation key, a path,
/// an escape or a binding. A `\` before any other start is an error.
const SPECIAL_STARTS: [&str; 5] = ["$", "%", "@", "\\", "#{"];

/// Set to 0 on the root's child, these make it follow the window's size.
const ANCHORS: [&str; 4] = [
    "AnchorPane.bottomAnchor",
    "AnchorPane.leftAnchor",
    "AnchorPane.rightAnchor",
    "AnchorPane.topAnchor",
];

fn starts_specially(text: &str) -> bool {
    SPECIAL_STARTS.iter().any(|start| text.starts_with(start))
}

/// The property that holds a node's text.
fn text_property(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::Button | Kind::Label => Some("text"),
        Kind::TextArea => Some("promptText"),
        Kind::AnchorPane | Kind::HBox | Kind::VBox => None,
    }
}

/// The Java class's full name.
fn class_name(kind: Kind) -> String {
    let package = if kind.is_control() {
        "control"
    } else {
        "layout"
    };
    format!("javafx.scene.{package}.{kind}")
}
