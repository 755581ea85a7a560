//! Choosing a colour.

use egui::{
    Color32, Popup, PopupCloseBehavior, Response, Sense, Slider, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};
use rules::nonogram::{MAX_INKS, Palette};

use super::buttons::focus_ring;
use super::inputs::{slider, text_field};
use crate::ui::theme::{self, RADIUS};

/// A swatch that opens a picker. Returns whether the colour has changed.
pub fn colour_button(ui: &mut Ui, colour: &mut [u8; 3], name: &str) -> bool {
    let before = *colour;
    let button = swatch(ui, *colour, vec2(28.0, 22.0), name);
    let popup = Popup::from_toggle_button_response(&button);
    popup
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .gap(4.0)
        .show(|ui| picker(ui, colour));
    *colour != before
}

fn picker(ui: &mut Ui, colour: &mut [u8; 3]) {
    ui.set_width(236.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        let usual = Palette::standard(MAX_INKS as u8);
        for choice in usual.inks.into_iter().chain([[0xd0; 3], usual.background]) {
            if swatch(ui, choice, Vec2::splat(22.0), &hex(choice)).clicked() {
                *colour = choice;
            }
        }
    });
    for (part, name) in colour.iter_mut().zip(["Red", "Green", "Blue"]) {
        slider(ui, name, Slider::new(part, 0..=255));
    }
    // What is half typed is no colour yet, and must last until the next frame.
    let id = ui.id().with("hex");
    let mut typed = ui
        .data_mut(|data| data.remove_temp(id))
        .unwrap_or_else(|| hex(*colour));
    let field = text_field(ui, &mut typed, "Hex digits");
    if let Ok(read) = Color32::from_hex(&format!("#{}", typed.trim().trim_start_matches('#')))
        && field.changed()
    {
        *colour = [read.r(), read.g(), read.b()];
    }
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
    }
}

fn swatch(ui: &mut Ui, [red, green, blue]: [u8; 3], size: Vec2, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::ColorButton, true, name));
    let edge = Stroke::new(1.0, theme::palette(ui.ctx()).muted);
    let fill = Color32::from_rgb(red, green, blue);
    ui.painter()
        .rect(rect, RADIUS - 2, fill, edge, StrokeKind::Inside);
    focus_ring(ui, &response, RADIUS - 2);
    response
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
