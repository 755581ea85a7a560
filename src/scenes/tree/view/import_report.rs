//! The list of what a plain tree leaves out.

use egui::{Key, Label, Modifiers, RichText, ScrollArea, Ui, vec2};
use rules::document::Opened;
use rules::problem::Problem;
use rules::text::printable;
use rules::tree::{Loss, Tree};

use crate::ui::{theme, widgets};

/// A longer report is drawn a line to a row, and only where it shows.
const LONGEST_WRAPPED: usize = 300;
const ROW_HEIGHT: f32 = 16.0;

pub fn show(ui: &mut Ui, message: String, opened: &Opened<Tree>) {
    let (nodes, losses) = (opened.content.nodes().len(), &opened.notes);
    ui.label(message);
    widgets::section(
        ui,
        &format!(
            "Nodes kept: {nodes}    Left out or changed: {}",
            losses.len()
        ),
    );
    let wraps = losses.len() <= LONGEST_WRAPPED;
    let height = (ui.ctx().content_rect().height() - 290.0).max(40.0);
    let rows = |ui: &mut Ui, losses: &[Problem<Loss>]| {
        let take = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let pages = i8::from(take(Key::PageUp)) - i8::from(take(Key::PageDown));
        ui.scroll_with_delta(vec2(0.0, f32::from(pages) * 0.8 * height));
        for loss in losses {
            ui.horizontal_top(|ui| row(ui, loss, wraps));
        }
    };
    widgets::card(ui, |ui| {
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        let list = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true]);
        if wraps {
            list.show(ui, |ui| rows(ui, losses));
        } else {
            list.show_rows(ui, ROW_HEIGHT, losses.len(), |ui, shown| {
                rows(ui, &losses[shown])
            });
        }
    });
}

fn row(ui: &mut Ui, loss: &Problem<Loss>, wraps: bool) {
    ui.allocate_ui(vec2(64.0, 0.0), |ui| {
        ui.set_min_width(64.0);
        let line = format!("Line {}", loss.line.unwrap_or(1));
        ui.label(RichText::new(line).font(theme::semibold(13.0)).weak());
    });
    let cause = Label::new(RichText::new(printable(&loss.cause.to_string())).size(13.0));
    ui.add(if wraps {
        cause.wrap()
    } else {
        cause.truncate()
    });
}
