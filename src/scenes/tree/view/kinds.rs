//! The icon and the colour of each kind of node.

use std::sync::LazyLock;

use egui::Color32;
use rules::tree::{Kind, Skin};

use crate::ui::icon;
use crate::ui::theme::Palette;

pub fn icon_of(kind: Kind) -> &'static str {
    static ICONS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let find = |kind: &Kind| {
            icon::ICONS
                .iter()
                .find(|(name, _)| *name == kind.row().icon)
        };
        Kind::ALL
            .iter()
            .map(|kind| find(kind).expect("a test draws every kind").1)
            .collect()
    });
    ICONS[kind as usize]
}

pub fn colour_of(kind: Kind, colours: &Palette) -> Color32 {
    colours.series[match kind.row().skin {
        Skin::Unseen | Skin::Placeholder => return colours.muted,
        _ if kind == Kind::HBox => 0,
        _ if kind == Kind::VBox => 2,
        _ if !kind.is_control() => 5,
        _ if kind == Kind::Label => 3,
        Skin::Text(_) => 1,
        _ => 4,
    }]
}
