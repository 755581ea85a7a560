//! The layout that every scene has below its menu bar: side panels, status bar and board.

use egui::{CentralPanel, Frame, LayerId, Margin, Panel, ScrollArea, Ui, UiBuilder};

use crate::ui::theme::{self, palette};
use crate::ui::widgets;

/// The `Ui` that covers the window. Add the panels to it from the outside in, the board last.
pub fn root(ctx: &egui::Context) -> Ui {
    let whole_window = UiBuilder::new()
        .layer_id(LayerId::background())
        .max_rect(ctx.viewport_rect());
    Ui::new(ctx.clone(), "root".into(), whole_window)
}

/// Whether the window is narrow enough that a scene should tighten its layout.
pub fn is_compact(ctx: &egui::Context) -> bool {
    ctx.viewport_rect().width() < 1000.0
}

/// The scene's controls, on the left. It scrolls when it must.
pub fn side_panel<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    panel(ui, Panel::left("side panel"), add)
}

/// A second panel, on the right, for editors.
pub fn right_panel<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    panel(ui, Panel::right("right panel"), add)
}

fn panel<R>(ui: &mut Ui, panel: Panel, add: impl FnOnce(&mut Ui) -> R) -> R {
    let width = if is_compact(ui.ctx()) { 244.0 } else { 284.0 };
    let frame = Frame::new().fill(palette(ui.ctx()).surface);
    let content = |ui: &mut Ui| {
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                let inner = Frame::new().inner_margin(12).show(ui, add).inner;
                widgets::follow_focus(ui);
                inner
            })
            .inner
    };
    panel
        .resizable(false)
        .exact_size(width)
        .frame(frame)
        .show(ui, content)
        .inner
}

/// A slim row along the bottom of what is left.
pub fn status_bar<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new()
        .fill(palette(ui.ctx()).surface)
        .inner_margin(Margin::symmetric(12, 2));
    let content = |ui: &mut Ui| {
        ui.style_mut().override_font_id = Some(theme::regular(12.5));
        ui.horizontal(add).inner
    };
    Panel::bottom("status bar")
        .frame(frame)
        .show(ui, content)
        .inner
}

/// All the space that is left. It has no fill of its own, so sprites show through, and a software
/// renderer has one layer fewer to fill.
pub fn board<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    CentralPanel::no_frame().show(ui, add).inner
}
