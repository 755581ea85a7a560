//! The sliders of the scene's forms.

use egui::{Slider, Ui};

use crate::ui::widgets;

/// A slider with its name above it. Returns whether its value changed.
pub fn named(ui: &mut Ui, name: &str, slider: Slider) -> bool {
    ui.weak(name);
    ui.spacing_mut().slider_width = (ui.available_width() - 68.0).max(0.0);
    widgets::slider(ui, name, slider).changed()
}

/// Returns whether either side changed.
pub fn size(ui: &mut Ui, (height, width): &mut (usize, usize), longest: usize) -> bool {
    let mut side = |name, side| {
        named(
            ui,
            name,
            Slider::new(side, 1..=longest).logarithmic(longest > 100),
        )
    };
    side("Rows", height) | side("Columns", width)
}
