//! Switches, choices, sliders and fields.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use egui::{
    Align2, Margin, Rect, Response, Sense, Stroke, StrokeKind, TextEdit, Ui, WidgetInfo,
    WidgetType, vec2,
};

use super::buttons::focus_ring;
use crate::ui::theme::{self, CONTROL_HEIGHT, RADIUS, palette};

/// A labelled on-off switch across the full width.
pub fn switch(ui: &mut Ui, on: &mut bool, label: &str) -> Response {
    let palette = palette(ui.ctx());
    let (rect, mut response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::click());
    if response.clicked() {
        *on = !*on;
        response.mark_changed();
    }
    response
        .widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, ui.is_enabled(), *on, label));

    let travel = ui.ctx().animate_bool_responsive(response.id, *on);
    let track = Align2::RIGHT_CENTER.align_size_within_rect(vec2(36.0, 20.0), rect);
    let painter = ui.painter();
    painter.text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        label,
        theme::regular(14.0),
        palette.text,
    );
    painter.rect_filled(
        track,
        10,
        palette.outline.lerp_to_gamma(palette.accent, travel),
    );
    let knob = track.left_center() + vec2(10.0 + 16.0 * travel, 0.0);
    painter.circle_filled(
        knob,
        7.0,
        palette.muted.lerp_to_gamma(palette.on_accent, travel),
    );
    focus_ring(ui, &response, RADIUS);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// A few choices side by side across the full width; also serves as tabs. Returns whether the
/// choice changed.
pub fn segmented<Value: Copy + PartialEq>(
    ui: &mut Ui,
    value: &mut Value,
    choices: &[(Value, &str)],
) -> bool {
    let palette = palette(ui.ctx());
    let (inset, whole) =
        ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), Sense::hover());
    ui.painter().rect(
        inset,
        RADIUS,
        palette.sunken,
        Stroke::new(1.0, palette.outline),
        StrokeKind::Inside,
    );
    let inside = inset.shrink(3.0);
    // Each choice gets its label's width and an equal share of the rest, so a long one still fits.
    let width_of = |label: &str| {
        ui.painter()
            .layout_no_wrap(label.to_owned(), theme::semibold(13.0), palette.text)
            .size()
            .x
    };
    let labels: f32 = choices.iter().map(|&(_, label)| width_of(label)).sum();
    let spare = (inside.width() - labels) / choices.len().max(1) as f32;
    let (before, mut left) = (*value, inside.left());
    for (index, &(choice, label)) in choices.iter().enumerate() {
        let rect = Rect::from_x_y_ranges(left..=left + width_of(label) + spare, inside.y_range());
        left = rect.right();
        let response = ui
            .interact(rect, whole.id.with(index), Sense::click())
            .on_hover_cursor(egui::CursorIcon::PointingHand);
        if response.clicked() {
            *value = choice;
        }
        let chosen = *value == choice;
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::RadioButton, ui.is_enabled(), chosen, label)
        });
        if chosen || response.hovered() {
            ui.painter().rect_filled(
                rect,
                RADIUS - 2,
                if chosen {
                    palette.selected
                } else {
                    palette.raised
                },
            );
        }
        let (font, colour) = if chosen {
            (theme::semibold(13.0), palette.accent)
        } else {
            (theme::regular(13.0), palette.muted)
        };
        ui.painter()
            .text(rect.center(), Align2::CENTER_CENTER, label, font, colour);
        focus_ring(ui, &response, RADIUS - 2);
    }
    *value != before
}

/// Adds an egui slider with the accent as its fill. Screen readers know it by `name`.
pub fn slider(ui: &mut Ui, name: &str, slider: egui::Slider) -> Response {
    let usual = ui.visuals().selection.bg_fill;
    ui.visuals_mut().selection.bg_fill = palette(ui.ctx()).accent;
    let thickness = std::mem::replace(&mut ui.spacing_mut().interact_size.y, 20.0);
    let response = all_named(ui, name, |ui| ui.add(slider));
    ui.spacing_mut().interact_size.y = thickness;
    ui.visuals_mut().selection.bg_fill = usual;
    focus_ring(ui, &response, RADIUS);
    response
}

/// Names each part of a widget, such as a slider's figure or a plot's axes, of which egui returns
/// only one.
pub fn all_named<R>(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let (ctx, layer) = (ui.ctx().clone(), ui.layer_id());
    let before = ctx.viewport(|it| it.this_pass.widgets.get_layer(layer).count());
    let added = add(ui);
    let parts = ctx.viewport(|it| {
        let parts = it.this_pass.widgets.get_layer(layer).skip(before);
        Vec::from_iter(
            parts
                .filter(|part| part.sense.is_focusable())
                .map(|part| part.id),
        )
    });
    for id in parts {
        ctx.accesskit_node_builder(id, |node| node.set_label(name));
    }
    added
}

/// Screen readers and tests know the widget by this name.
pub fn named(response: Response, name: &str) -> Response {
    (response.ctx).accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// A one-line field across the full width. Tests and screen readers know it by `name`.
pub fn text_field(ui: &mut Ui, text: &mut String, name: &str) -> Response {
    let field = TextEdit::singleline(text)
        .hint_text(name)
        .margin(Margin::symmetric(9, 6))
        .desired_width(f32::INFINITY);
    named(ui.add(field), name)
}

/// Whether the user pressed Enter in a field.
pub fn submitted(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// The whole number in a field, or the message to show beside it.
pub fn parse_number<Number>(text: &str, range: RangeInclusive<Number>) -> Result<Number, String>
where
    Number: FromStr + PartialOrd + Display,
{
    let number = text
        .trim()
        .parse()
        .ok()
        .filter(|number| range.contains(number));
    number.ok_or_else(|| {
        format!(
            "Enter a whole number from {} to {}.",
            range.start(),
            range.end()
        )
    })
}
