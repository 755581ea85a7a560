//! The colour and icon of a message.

use egui::Color32;

use crate::ui::icon;
use crate::ui::theme::Palette;

/// What a message means. Each has an icon as well as a colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Info,
    Success,
    Warning,
    Danger,
}

impl Tone {
    pub fn colour(self, palette: &Palette) -> Color32 {
        match self {
            Self::Info => palette.accent,
            Self::Success => palette.success,
            Self::Warning => palette.warning,
            Self::Danger => palette.danger,
        }
    }

    pub fn icon(self) -> &'static str {
        match self {
            Self::Info => icon::INFO,
            Self::Success => icon::CHECK_CIRCLE,
            Self::Warning => icon::WARNING,
            Self::Danger => icon::WARNING_OCTAGON,
        }
    }
}
