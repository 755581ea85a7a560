//! The colour and the description of each kind of node.

use egui::Color32;
use rules::tree::Kind;

use crate::ui::theme::Palette;

pub fn colour_of(kind: Kind, colours: &Palette) -> Color32 {
    colours.series[match kind {
        Kind::HBox => 0,
        Kind::Button => 1,
        Kind::VBox => 2,
        Kind::Label => 3,
        Kind::TextArea => 4,
        Kind::AnchorPane => 5,
    }]
}

pub fn purpose_of(kind: Kind) -> &'static str {
    match kind {
        Kind::AnchorPane => "The window's root. It holds one child.",
        Kind::HBox => "Lines up its children from left to right.",
        Kind::VBox => "Stacks its children from top to bottom.",
        Kind::Button => "Something to press.",
        Kind::Label => "One line of text.",
        Kind::TextArea => "A place to type, with a prompt.",
    }
}
