//! What the editors have in common, so that each finds it under the same name and key.

use egui::{Align, Key, Label, Layout, Modifiers, RichText, Ui, vec2};
use rules::text::thousands;

use super::frame;
use crate::ui::theme::{self, CONTROL_HEIGHT};
use crate::ui::{Command, icon};

pub const EXPORT: Command = Command::new("Export…", icon::EXPORT)
    .ctrl(Key::E)
    .or(Modifiers::COMMAND, Key::P);
pub const RESIZE: Command = Command::new("Resize…", icon::RESIZE).ctrl(Key::R);
pub const BRUSH: Command = Command::new("Brush", icon::PAINT_BRUSH).key(Key::B);
pub const FILL: Command = Command::new("Fill", icon::PAINT_BUCKET).key(Key::F);
pub const FLIP_HORIZONTALLY: Command =
    Command::new("Flip horizontally", icon::FLIP_HORIZONTAL).key(Key::H);
pub const FLIP_VERTICALLY: Command =
    Command::new("Flip vertically", icon::FLIP_VERTICAL).key(Key::V);
pub const ROTATE_LEFT: Command =
    Command::new("Rotate left", icon::ARROW_COUNTER_CLOCKWISE).keys(Modifiers::SHIFT, Key::T);
pub const ROTATE_RIGHT: Command = Command::new("Rotate right", icon::ARROW_CLOCKWISE).key(Key::T);
pub const INVERT: Command = Command::new("Invert", icon::CIRCLE_HALF).key(Key::I);

/// `15 × 20`: rows first, as everywhere.
pub fn size_text(rows: usize, columns: usize) -> String {
    format!("{} × {}", thousands(rows as u64), thousands(columns as u64))
}

/// A row of `count` icon buttons, spread across the panel.
pub fn toolbar(ui: &mut Ui, count: usize, add: impl FnOnce(&mut Ui)) {
    let gap = (ui.available_width() - CONTROL_HEIGHT * count as f32) / (count - 1) as f32;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = gap.floor().max(0.0);
        add(ui);
    });
}

/// What the status bar says of the open document.
pub struct Status<'text> {
    pub name: &'text str,
    pub size: &'text str,
    pub is_saved: bool,
    /// What is at the cursor.
    pub place: &'text str,
}

impl Status<'_> {
    /// `buttons` go on the right, laid out from there.
    pub fn show(self, ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
        frame::status_bar(ui, |ui| {
            let size = vec2(ui.available_width(), CONTROL_HEIGHT);
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                buttons(ui);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.words(ui));
            });
        });
    }

    fn words(&self, ui: &mut Ui) {
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width() * 0.4);
            ui.add(Label::new(RichText::new(self.name).font(theme::semibold(12.5))).truncate());
        });
        ui.weak(self.size);
        if !self.is_saved {
            let warning = theme::palette(ui.ctx()).warning;
            ui.colored_label(warning, format!("{} Not saved", icon::PENCIL_SIMPLE));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(self.place).weak()).truncate());
        });
    }
}
