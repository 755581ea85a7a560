//! The layout that every scene has below its menu bar: side panels, status bar and board.

use egui::{
    CentralPanel, Frame, Id, LayerId, Margin, Panel, Rect, ScrollArea, Sense, Ui, UiBuilder,
    WidgetInfo, WidgetType, vec2,
};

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

/// Whether the window is a phone's, either way up.
pub fn is_phone(ctx: &egui::Context) -> bool {
    ctx.viewport_rect().size().min_elem() < 500.0
}

/// Whether there is no room for a panel beside the board.
pub fn is_narrow(ctx: &egui::Context) -> bool {
    ctx.viewport_rect().width() < 500.0
}

/// The scene's controls, on the left or in a sheet below. It scrolls when it must.
pub fn side_panel<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    match is_narrow(ui.ctx()) {
        true => sheet(ui, add),
        false => panel(ui, Panel::left("side panel"), add),
    }
}

/// Its top shows, and its handle pulls up the rest.
fn sheet<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    let id = Id::new("sheet");
    let is_open = ui.data(|data| data.get_temp(id).unwrap_or(false));
    let share = egui::lerp(0.3..=0.62, ui.ctx().animate_bool(id, is_open));
    let frame = Frame::new().fill(palette(ui.ctx()).surface);
    let panel = Panel::bottom(id)
        .resizable(false)
        .exact_size(ui.available_height() * share);
    let content = |ui: &mut Ui| {
        let (rect, handle) =
            ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::click_and_drag());
        handle.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "More controls"));
        let bar = Rect::from_center_size(rect.center(), vec2(44.0, 5.0));
        ui.painter().rect_filled(bar, 3, palette(ui.ctx()).muted);
        let is_open = is_open != (handle.clicked() || handle.drag_stopped());
        ui.data_mut(|data| data.insert_temp(id, is_open));
        scrolling(
            ui,
            Margin {
                top: 0,
                ..Margin::same(12)
            },
            add,
        )
    };
    panel.frame(frame).show(ui, content).inner
}

fn scrolling<R>(ui: &mut Ui, margin: Margin, add: impl FnOnce(&mut Ui) -> R) -> R {
    let content = |ui: &mut Ui| {
        let inner = Frame::new().inner_margin(margin).show(ui, add).inner;
        widgets::follow_focus(ui);
        inner
    };
    ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, content)
        .inner
}

/// A second panel, on the right, for editors.
pub fn right_panel<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    panel(ui, Panel::right("right panel"), add)
}

fn panel<R>(ui: &mut Ui, panel: Panel, add: impl FnOnce(&mut Ui) -> R) -> R {
    let width = if is_compact(ui.ctx()) { 244.0 } else { 284.0 };
    let frame = Frame::new().fill(palette(ui.ctx()).surface);
    let content = |ui: &mut Ui| scrolling(ui, Margin::same(12), add);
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
