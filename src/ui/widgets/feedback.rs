//! Notices, progress and empty states.

use std::fmt::Display;
use std::time::Duration;

use egui::{Align, Frame, Label, Layout, Margin, Rect, RichText, Sense, Ui, vec2};
use rules::progress::Progress;

use super::buttons::button;
use super::tone::Tone;
use crate::ui::theme::{self, CONTROL_HEIGHT, RADIUS, palette};

/// A message in a tinted box.
pub fn notice(ui: &mut Ui, tone: Tone, message: impl Display) {
    notice_frame(ui, tone, |ui| icon_and_text(ui, tone, message));
}

pub(super) fn notice_frame(ui: &mut Ui, tone: Tone, add: impl FnOnce(&mut Ui)) {
    let palette = palette(ui.ctx());
    let colour = tone.colour(palette);
    let frame = Frame::new()
        .fill(palette.surface.lerp_to_gamma(colour, 0.13))
        .corner_radius(RADIUS);
    frame.inner_margin(Margin::symmetric(10, 8)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        add(ui);
    });
}

pub fn icon_and_text(ui: &mut Ui, tone: Tone, message: impl Display) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 0.0),
        Layout::left_to_right(Align::Min),
        |ui| {
            ui.label(
                RichText::new(tone.icon())
                    .font(theme::filled_icons(15.0))
                    .color(tone.colour(palette(ui.ctx()))),
            );
            ui.add(Label::new(message.to_string()).wrap());
        },
    );
}

/// The state of a background task. Returns whether Cancel was chosen.
pub fn task_progress(ui: &mut Ui, label: &str, progress: &Progress) -> bool {
    let palette = palette(ui.ctx());
    // Redraws seldom, because frames take processor time from the task.
    ui.ctx().request_repaint_after(Duration::from_millis(120));
    ui.label(label);
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), CONTROL_HEIGHT),
        Layout::right_to_left(Align::Center),
        |ui| {
            let cancelled = ui.add(button("Cancel")).clicked();
            let (track, _) =
                ui.allocate_exact_size(vec2(ui.available_width().max(0.0), 6.0), Sense::hover());
            // Work that cannot tell how far it is gets a bar that slides to and fro.
            let roam = (ui.input(|input| input.time) * 2.0).sin() as f32 * 0.35 + 0.35;
            let (from, to) = if progress.fraction() > 0.0 {
                (0.0, progress.fraction().min(1.0))
            } else {
                (roam, roam + 0.3)
            };
            ui.painter().rect_filled(track, 3, palette.outline);
            let bar = Rect::from_min_max(
                track.lerp_inside(vec2(from, 0.0)),
                track.lerp_inside(vec2(to, 1.0)),
            );
            ui.painter().rect_filled(bar, 3, palette.accent);
            cancelled
        },
    )
    .inner
}

/// An icon, a title and a sentence in the middle of an empty area; `add` goes below them.
pub fn empty_state(ui: &mut Ui, icon: &str, title: &str, message: &str, add: impl FnOnce(&mut Ui)) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 2.0 - 100.0).clamp(8.0, 400.0));
        ui.label(RichText::new(icon).size(52.0).weak());
        ui.heading(title);
        ui.weak(message);
        ui.add_space(8.0);
        add(ui);
    });
}
