//! The names and escapes of JavaFX that import and export share.

use crate::tree::model::Kind;

/// JavaFX reads a value that starts with one of these as a variable, a translation key, a path,
/// an escape or a binding. A `\` before any other start is an error.
const SPECIAL_STARTS: [&str; 5] = ["$", "%", "@", "\\", "#{"];

/// Set to 0 on the root's child, these make it follow the window's size.
pub const ANCHORS: [&str; 4] = [
    "AnchorPane.bottomAnchor",
    "AnchorPane.leftAnchor",
    "AnchorPane.rightAnchor",
    "AnchorPane.topAnchor",
];

pub fn starts_specially(text: &str) -> bool {
    SPECIAL_STARTS.iter().any(|start| text.starts_with(start))
}

/// The property that holds a node's text.
pub fn text_property(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::Button | Kind::Label => Some("text"),
        Kind::TextArea => Some("promptText"),
        Kind::AnchorPane | Kind::HBox | Kind::VBox => None,
    }
}

/// The Java class's full name.
pub fn class_name(kind: Kind) -> String {
    let package = if kind.is_control() {
        "control"
    } else {
        "layout"
    };
    format!("javafx.scene.{package}.{kind}")
}
