//! Where and how things are drawn.

use super::font::{self, Weight};

/// Red, green and blue.
pub type Colour = [u8; 3];

pub const BLACK: Colour = [0, 0, 0];
pub const GREY: Colour = [110, 114, 124];
pub const WHITE: Colour = [255, 255, 255];

/// `x` and `y` are its top left corner.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    /// Smaller by `margin` on every side.
    #[must_use]
    pub fn inset(self, margin: f32) -> Self {
        let (width, height) = (self.width - 2.0 * margin, self.height - 2.0 * margin);
        Self::new(self.x + margin, self.y + margin, width, height)
    }

    /// The largest rectangle of these proportions inside this one, centred against its top.
    #[must_use]
    pub fn fit(self, width: f32, height: f32) -> Self {
        let scale = (self.width / width).min(self.height / height);
        let x = self.x + (self.width - width * scale) / 2.0;
        Self::new(x, self.y, width * scale, height * scale)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    pub(super) width: f32,
    pub(super) colour: Colour,
    pub(super) round: bool,
}

impl Stroke {
    /// Square ends, which reach half the width past each point so that grid lines meet cleanly.
    pub fn square(width: f32, colour: Colour) -> Self {
        Self {
            width,
            colour,
            round: false,
        }
    }

    /// Round ends and corners.
    pub fn round(width: f32, colour: Colour) -> Self {
        Self {
            round: true,
            ..Self::square(width, colour)
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TextStyle {
    pub size: f32,
    pub weight: Weight,
    pub align: Align,
    pub colour: Colour,
}

impl TextStyle {
    /// Regular, black and aligned left.
    pub fn new(size: f32) -> Self {
        Self {
            size,
            weight: Weight::Regular,
            align: Align::Left,
            colour: BLACK,
        }
    }

    #[must_use]
    pub fn bold(mut self) -> Self {
        self.weight = Weight::Bold;
        self
    }

    #[must_use]
    pub fn centred(mut self) -> Self {
        self.align = Align::Centre;
        self
    }

    #[must_use]
    pub fn right(mut self) -> Self {
        self.align = Align::Right;
        self
    }

    #[must_use]
    pub fn colour(mut self, colour: Colour) -> Self {
        self.colour = colour;
        self
    }

    /// How wide `text` is when drawn in this style.
    pub fn width(self, text: &str) -> f32 {
        let advance = |character| font::advance(self.weight, character);
        font::one_line(text).chars().map(advance).sum::<f32>() * self.size
    }

    /// `text`, cut short with an ellipsis if it is wider than `room`.
    pub fn clip(self, text: &str, room: f32) -> String {
        let text = font::one_line(text);
        if self.width(&text) <= room {
            return text;
        }
        let mut used = self.width("…");
        let still_fits = |&character: &char| {
            used += font::advance(self.weight, character) * self.size;
            used <= room
        };
        text.chars().take_while(still_fits).chain(['…']).collect()
    }
}
