//! The pieces that a scene builds its help from.

use egui::{Align, Frame, Label, Layout, Margin, RichText, Stroke, Ui, vec2};

use super::theme::{self, palette};

const KEY_COLUMN_WIDTH: f32 = 190.0;

/// A table of keys and what they do. A comma and a space separate a row's keys.
pub fn keys<Keys: AsRef<str>, Effect: AsRef<str>>(ui: &mut Ui, rows: &[(Keys, Effect)]) {
    for (keys, effect) in rows {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 0.0),
            Layout::left_to_right(Align::Min),
            |ui| {
                let start = ui.cursor().left();
                ui.spacing_mut().item_spacing.x = 4.0;
                keys.as_ref().split(", ").for_each(|key| keycap(ui, key));
                ui.add_space((start + KEY_COLUMN_WIDTH - ui.cursor().left()).max(6.0));
                ui.add(Label::new(effect.as_ref()).wrap());
            },
        );
    }
}

/// A key's name, drawn as a key.
pub fn keycap(ui: &mut Ui, key: &str) {
    let palette = palette(ui.ctx());
    let cap = Frame::new()
        .fill(palette.raised)
        .stroke(Stroke::new(1.0, palette.outline))
        .corner_radius(5);
    cap.inner_margin(Margin::symmetric(6, 1)).show(ui, |ui| {
        ui.add(Label::new(RichText::new(key).font(theme::semibold(12.0))).extend());
    });
}
