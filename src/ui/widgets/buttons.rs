//! Buttons, and rows that are clicked.

use egui::{
    Align2, Button, Response, RichText, Sense, Stroke, StrokeKind, Ui, Widget, WidgetInfo,
    WidgetType, vec2,
};

use super::tone::Tone;
use crate::ui::theme::{self, CONTROL_HEIGHT, RADIUS, palette};
use crate::ui::{keys, paint};

pub fn button(text: impl Into<String>) -> impl Widget {
    Button::new(text.into()).min_size(vec2(0.0, CONTROL_HEIGHT))
}

/// The main button of a panel or dialog, in the accent colour.
pub fn primary_button(text: impl Into<String>) -> impl Widget {
    filled_button(text.into(), Tone::Info)
}

/// A button that destroys something.
pub fn danger_button(text: impl Into<String>) -> impl Widget {
    filled_button(text.into(), Tone::Danger)
}

fn filled_button(text: String, tone: Tone) -> impl Widget {
    move |ui: &mut Ui| {
        let palette = palette(ui.ctx());
        let usual = ui.visuals().widgets.clone();
        let widgets = &mut ui.visuals_mut().widgets;
        for (state, glow) in [
            (&mut widgets.inactive, 0.0),
            (&mut widgets.hovered, 0.25),
            (&mut widgets.active, 0.15),
        ] {
            state.weak_bg_fill = tone.colour(palette).lerp_to_gamma(palette.text, glow);
            state.bg_stroke.color = state.weak_bg_fill;
        }
        let text = RichText::new(text)
            .font(theme::semibold(14.0))
            .color(palette.on_accent);
        let response = ui.add(Button::new(text).min_size(vec2(0.0, CONTROL_HEIGHT)));
        ui.visuals_mut().widgets = usual;
        focus_ring(ui, &response, RADIUS);
        response
    }
}

/// A square button with an icon alone. `Command::icon_button` adds its name and tooltip.
pub fn icon_button(icon: &'static str, on: bool) -> impl Widget {
    move |ui: &mut Ui| {
        let palette = palette(ui.ctx());
        let (rect, response) =
            ui.allocate_exact_size(vec2(CONTROL_HEIGHT, CONTROL_HEIGHT), Sense::click());
        if on {
            ui.painter().rect(
                rect,
                RADIUS,
                palette.selected,
                Stroke::new(1.0, palette.accent),
                StrokeKind::Inside,
            );
        } else if response.hovered() {
            ui.painter().rect_filled(rect, RADIUS, palette.hover);
        }
        let (font, colour) = if on {
            (theme::filled_icons(18.0), palette.accent)
        } else {
            (theme::regular(18.0), palette.text)
        };
        ui.painter()
            .text(rect.center(), Align2::CENTER_CENTER, icon, font, colour);
        focus_ring(ui, &response, RADIUS);
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }
}

/// Outlines a custom widget while it has the keyboard, and scrolls to it.
pub fn focus_ring(ui: &Ui, response: &Response, radius: u8) {
    if keys::newly_focused(ui.ctx()) == Some(response.id) {
        response.scroll_to_me(None);
    }
    if response.has_focus() {
        let ring = Stroke::new(2.0, palette(ui.ctx()).text);
        ui.painter().rect_stroke(
            response.rect.expand(1.0),
            radius + 1,
            ring,
            StrokeKind::Outside,
        );
    }
}

/// One line of a list, across the full width, with a muted `detail` on its right.
pub fn list_row(ui: &mut Ui, selected: bool, name: &str, detail: &str) -> Response {
    let palette = palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), CONTROL_HEIGHT + 2.0),
        Sense::click(),
    );
    response.widget_info(|| {
        WidgetInfo::selected(WidgetType::SelectableLabel, ui.is_enabled(), selected, name)
    });
    let painter = ui.painter();
    if selected || response.hovered() {
        painter.rect_filled(
            rect,
            RADIUS,
            if selected {
                palette.selected
            } else {
                palette.raised
            },
        );
    }
    if selected {
        painter.rect_filled(
            Align2::LEFT_CENTER.align_size_within_rect(vec2(3.0, 16.0), rect),
            2,
            palette.accent,
        );
    }
    let inside = rect.shrink2(vec2(11.0, 0.0));
    let name = paint::elided(
        painter,
        name,
        theme::semibold(14.0),
        palette.text,
        inside.width(),
        1,
    );
    let room = inside.width() - name.size().x - 12.0;
    painter.galley(
        Align2::LEFT_CENTER
            .align_size_within_rect(name.size(), inside)
            .min,
        name,
        palette.text,
    );
    if room > 30.0 {
        let detail = paint::elided(
            painter,
            detail,
            theme::regular(12.5),
            palette.muted,
            room,
            1,
        );
        painter.galley(
            Align2::RIGHT_CENTER
                .align_size_within_rect(detail.size(), inside)
                .min,
            detail,
            palette.muted,
        );
    }
    focus_ring(ui, &response, RADIUS);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
