//! The icons, as characters of the interface's font.

pub use egui_phosphor::regular::*;

/// A label without the icons around it, which are letters of a private range that no one can read.
pub fn without(label: &str) -> &str {
    label.trim_matches(|letter| letter == ' ' || ('\u{e000}'..'\u{f900}').contains(&letter))
}
