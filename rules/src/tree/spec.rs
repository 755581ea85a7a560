//! What a node's properties ask of the layout and of the painter.

use super::font::Lettering;
use super::literals::{Rgba, font, shares, sides};
use super::skin::{ACROSS, DOWN, Skin};

/// As a least or a most size: the preferred one.
pub const USE_PREFERRED: f64 = f64::NEG_INFINITY;
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grow {
    #[default]
    Never,
    Sometimes,
    Always,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Paint {
    pub text: Option<Rgba>,
    pub background: Option<Rgba>,
    pub border: Option<Rgba>,
    /// Left and right, then top and bottom.
    pub border_widths: Option<[[f32; 2]; 2]>,
    pub radius: Option<f32>,
}

/// A pair is indexed by direction. `None` leaves the matter to JavaFX.
#[derive(Debug, Clone, Default)]
pub struct Spec {
    pub skin: Skin,
    pub least: [Option<f64>; 2],
    pub preferred: [Option<f64>; 2],
    pub most: [Option<f64>; 2],
    pub padding: Option<[[f64; 2]; 2]>,
    pub spacing: [Option<f64>; 2],
    /// Of its content: how much of the spare room lies before that.
    pub alignment: Option<[f64; 2]>,
    pub is_on_baseline: bool,
    pub fills: [Option<bool>; 2],
    pub is_vertical: bool,

    pub position: [f64; 2],
    pub anchors: [[Option<f64>; 2]; 2],
    pub margin: [[f64; 2]; 2],
    /// Of itself, in the area that its parent gives it.
    pub stands: [Option<f64>; 2],
    pub grows: [Grow; 2],
    pub cell: [usize; 2],
    pub span: [usize; 2],

    pub lettering: Lettering,
    pub wraps: bool,
    pub parses_mnemonics: Option<bool>,
    /// The direction in which a graphic stands beside the text, and whether it comes after.
    pub graphic_side: Option<(usize, bool)>,
    pub hides_text: bool,
    /// A field's own text, which hides its prompt.
    pub typed: Option<Box<str>>,
    /// How many letters and lines a field asks room for.
    pub letters: [Option<f64>; 2],

    /// A slider's value, a bar's progress, or a column's per cent.
    pub amount: Option<f64>,
    pub range: [Option<f64>; 2],
    pub dividers: Vec<f64>,
    /// Whether a scroll bar always shows, or never.
    pub bars: [Option<bool>; 2],
    /// Whether tabs have a button to close them. By default the open one has.
    pub closes: Option<bool>,
    pub is_editable: bool,
    pub is_selected: bool,
    pub is_disabled: bool,
    pub is_hidden: bool,
    pub is_unmanaged: bool,
    pub paint: Paint,
}

impl Spec {
    pub fn set_padding(&mut self, written: &str) {
        self.padding = sides(written).map(by_direction);
    }

    pub fn set_margin(&mut self, written: &str) {
        self.margin = by_direction(sides(written).unwrap_or_default().map(f64::round));
    }

    pub fn set_alignment(&mut self, written: &str) {
        self.alignment = Some(shares(written));
        self.is_on_baseline = written.to_ascii_uppercase().contains("BASELINE");
    }

    pub fn set_font(&mut self, written: &str) {
        let (name, size) = font(written);
        self.lettering = Lettering {
            size: size
                .filter(|size| *size > 0.0)
                .unwrap_or(self.lettering.size),
            is_bold: name.contains("Bold") && name.starts_with("System"),
            is_italic: name.contains("Italic"),
        };
    }

    pub fn set_graphic_side(&mut self, written: &str) {
        let written = written.to_ascii_uppercase();
        self.hides_text = written == "GRAPHIC_ONLY";
        let axis = if ["TOP", "BOTTOM"].contains(&&*written) {
            DOWN
        } else {
            ACROSS
        };
        self.graphic_side = Some((axis, ["RIGHT", "BOTTOM"].contains(&&*written)));
    }
}

pub(super) fn by_direction<Side>([top, right, bottom, left]: [Side; 4]) -> [[Side; 2]; 2] {
    [[left, right], [top, bottom]]
}
