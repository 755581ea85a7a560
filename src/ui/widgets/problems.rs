//! Mistakes in files, each with its line, carets under the place, and the line as it should be.

use egui::text::{LayoutJob, TextFormat};
use egui::{FontId, Frame, Label, Margin, Ui};
use rules::excerpt::{Excerpt, RowKind};
use rules::problem::Problem;

use super::feedback::{icon_and_text, notice_frame};
use super::tone::Tone;
use crate::ui::theme::{RADIUS, palette};

/// A notice of `problems` and then a `remark`, which may be empty.
pub fn problem_notice(ui: &mut Ui, tone: Tone, problems: &[Problem], remark: &str) {
    notice_frame(ui, tone, |ui| {
        for problem in problems {
            icon_and_text(ui, tone, problem);
            if let Some((excerpt, line)) = problem.excerpt.as_ref().zip(problem.line) {
                let frame = Frame::new().fill(palette(ui.ctx()).surface);
                (frame
                    .corner_radius(RADIUS)
                    .inner_margin(Margin::symmetric(8, 5)))
                .show(ui, |ui| show_excerpt(ui, excerpt, line));
            }
        }
        if !remark.is_empty() {
            ui.label(remark);
        }
    });
}

fn show_excerpt(ui: &mut Ui, excerpt: &Excerpt, line: usize) {
    let (palette, font) = (palette(ui.ctx()), FontId::monospace(12.5));
    let width = |ui: &Ui, text: &str| {
        let galley = (ui.painter()).layout_no_wrap(text.into(), font.clone(), palette.text);
        galley.size().x
    };
    ui.set_width(ui.available_width());
    ui.spacing_mut().item_spacing.y = 0.0;
    let columns = ui.available_width() / (width(ui, "0123456789") / 10.0);
    let rows = excerpt.rows(line, (columns - 1.0) as usize);
    for row in &rows {
        // Letters from other fonts are not whole columns wide, so the carets' place is measured.
        let (colour, shift) = match row.kind {
            RowKind::Source => (palette.danger, 0.0),
            RowKind::Carets => (
                palette.danger,
                width(ui, &rows[0].before) - width(ui, &row.before),
            ),
            RowKind::Suggestion => (palette.success, 0.0),
        };
        let mut text = LayoutJob::default();
        text.append(
            &row.before,
            0.0,
            TextFormat::simple(font.clone(), palette.text),
        );
        text.append(&row.marked, shift, TextFormat::simple(font.clone(), colour));
        text.append(
            &row.after,
            0.0,
            TextFormat::simple(font.clone(), palette.text),
        );
        ui.add(Label::new(text).truncate());
    }
}
