//! Rows, headings, cards and figures.

use std::fmt::Display;

use egui::{Align, Frame, Key, Label, Layout, RichText, Ui, vec2};

use crate::ui::keys;
use crate::ui::theme::{self, RADIUS, palette};

/// Lays out `count` equal columns across the full width, each filled by its widgets.
pub fn row<R>(ui: &mut Ui, count: usize, add: impl FnOnce(&mut [Ui]) -> R) -> R {
    ui.columns(count, |columns| {
        let centred = Layout::top_down_justified(Align::Center);
        let mut cells: Vec<Ui> = columns
            .iter_mut()
            .map(|column| column.new_child(egui::UiBuilder::new().layout(centred)))
            .collect();
        let result = add(&mut cells);
        for (column, cell) in columns.iter_mut().zip(&cells) {
            column.advance_cursor_after_rect(cell.min_rect());
        }
        result
    })
}

/// Scrolls to whichever widget of `ui` has just got the keyboard. Call it last in a scroll area.
pub fn follow_focus(ui: &Ui) {
    if let Some(focused) = keys::newly_focused(ui.ctx()).and_then(|id| ui.ctx().read_response(id))
        && focused.layer_id == ui.layer_id()
        && ui.min_rect().contains(focused.rect.center())
    {
        ui.scroll_to_rect(focused.rect.expand(4.0), None);
    }
}

/// Lets Page Up and Page Down scroll the area that `ui` is the inside of.
pub fn scroll_by_page_keys(ui: &Ui) {
    for (key, pages) in [(Key::PageDown, -0.8), (Key::PageUp, 0.8)] {
        if ui.input(|input| input.key_pressed(key)) {
            ui.scroll_with_delta(vec2(0.0, pages * ui.clip_rect().height()));
        }
    }
}

/// A small heading over a group of controls.
pub fn section(ui: &mut Ui, title: &str) {
    if ui.min_rect().height() > 0.0 {
        ui.add_space(8.0);
    }
    caption(ui, title);
}

/// The text of a [`section`], for use in a row.
pub fn caption(ui: &mut Ui, title: &str) {
    let text = RichText::new(title.to_uppercase())
        .font(theme::semibold(11.0))
        .extra_letter_spacing(1.0);
    ui.label(text.color(palette(ui.ctx()).muted));
}

/// A box across the full width that groups related things.
pub fn card<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    let fill = ui.visuals().faint_bg_color;
    let frame = Frame::new()
        .fill(fill)
        .corner_radius(RADIUS + 2)
        .inner_margin(10);
    frame
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            add(ui)
        })
        .inner
}

/// A large figure under its name.
pub fn stat(ui: &mut Ui, name: &str, value: impl Display) {
    card(ui, |ui| {
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(RichText::new(name).small().weak()).truncate());
            ui.add(
                Label::new(RichText::new(value.to_string()).font(theme::display(22.0))).truncate(),
            );
        });
    });
}

/// A name on the left and its value on the right. If both do not fit, the longer is cut short.
pub fn fact(ui: &mut Ui, name: &str, value: impl Display) {
    let (value, font, width) = (
        value.to_string(),
        theme::semibold(14.0),
        ui.available_width(),
    );
    let colour = palette(ui.ctx()).text;
    let value_width = ui
        .painter()
        .layout_no_wrap(value.clone(), font.clone(), colour)
        .size()
        .x;
    let room_for_name = (width - value_width - ui.spacing().item_spacing.x - 1.0).max(width / 2.0);
    ui.allocate_ui_with_layout(
        vec2(width, 18.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.scope(|ui| {
                ui.set_max_width(room_for_name.max(0.0));
                ui.add(Label::new(RichText::new(name).weak()).truncate());
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(value).font(font)).truncate());
            });
        },
    );
}
