//! The paper, and the part of it that prints.

use super::style::Rect;

const A4: (f32, f32) = (595.28, 841.89);
const LETTER_LENGTH: f32 = 792.0;
const MARGIN: f32 = 40.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Orientation {
    Portrait,
    Landscape,
}

impl Orientation {
    /// The way round that shows something of this shape largest.
    pub fn for_shape(width: f32, height: f32) -> Self {
        // Under a heading, portrait is the larger for anything close to a square.
        if width > height * 1.15 {
            Self::Landscape
        } else {
            Self::Portrait
        }
    }

    /// The page's width and height.
    pub(super) fn size(self) -> (f32, f32) {
        match self {
            Self::Portrait => A4,
            Self::Landscape => (A4.1, A4.0),
        }
    }

    /// Letter is shorter than A4, and a printer may take the difference from either end.
    pub(super) fn printable_area(self) -> Rect {
        let long_margin = A4.1 - LETTER_LENGTH + MARGIN / 2.0;
        let (x, y) = match self {
            Self::Portrait => (MARGIN, long_margin),
            Self::Landscape => (long_margin, MARGIN),
        };
        let (width, height) = self.size();
        Rect::new(x, y, width - 2.0 * x, height - 2.0 * y)
    }
}
