//! Buttons and cards that can be read from across a room, and worked with a gamepad.

use egui::text::LayoutJob;
use egui::{
    Align, Align2, Color32, Id, Key, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, WidgetType, vec2,
};

use super::overlay::{faded, shortened, write};
use crate::ui::theme::{self, DARK};
use crate::ui::{keys, paint};

pub const CORNER: u8 = 10;

/// The pointer moves the focus too, so that only one choice is ever lit.
pub fn choice(ui: &mut Ui, rect: Rect, name: &str, is_default: bool) -> Response {
    let response = ui.interact(rect, Id::new(("choice", name)), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), name));
    let (has_moved, is_tabbing) = ui.input(|it| (it.pointer.is_moving(), it.key_pressed(Key::Tab)));
    let is_free = is_default && !is_tabbing && ui.memory(|memory| memory.focused().is_none());
    if ui.is_enabled()
        && keys::shortcuts_allowed(ui.ctx())
        && (is_free || has_moved && response.hovered())
    {
        response.request_focus();
        ui.ctx().request_repaint();
    }
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

pub fn plate(painter: &Painter, rect: Rect, is_lit: bool) {
    let (fill, edge) = match is_lit {
        true => (DARK.selected, Stroke::new(2.5, DARK.accent)),
        false => (faded(DARK.surface, 0.94), Stroke::new(1.0, DARK.outline)),
    };
    painter.rect(rect, CORNER, fill, edge, StrokeKind::Inside);
}

/// A line of a menu, with a `detail` on its right.
pub fn button(
    ui: &mut Ui,
    rect: Rect,
    (symbol, label, detail): (&str, &str, &str),
    is_default: bool,
) -> Response {
    let response = choice(ui, rect, label, is_default);
    let is_lit = response.has_focus();
    let (fill, ink) = match is_lit {
        true => (DARK.accent, DARK.on_accent),
        false => (faded(DARK.surface, 0.9), DARK.text),
    };
    let (painter, left) = (ui.painter(), rect.left_center());
    painter.rect_filled(rect, CORNER, fill);
    painter.text(
        left + vec2(26.0, 0.0),
        Align2::CENTER_CENTER,
        symbol,
        theme::filled_icons(20.0),
        ink,
    );
    let end = rect.right_center() - vec2(14.0, 0.0);
    let detail = painter.text(
        end,
        Align2::RIGHT_CENTER,
        detail,
        theme::semibold(13.0),
        if is_lit { ink } else { DARK.muted },
    );
    let label = shortened(
        ui,
        label,
        theme::display(20.0),
        detail.left() - left.x - 56.0,
    );
    painter.text(
        left + vec2(50.0, 0.0),
        Align2::LEFT_CENTER,
        label,
        theme::display(20.0),
        ink,
    );
    response
}

/// `count` cards side by side, in the middle of the window.
pub fn card_places(window: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let step = ((window.width() - 48.0) / count as f32).clamp(20.0, 280.0);
    let middle = move |index: usize| {
        window.center() + vec2(step * (index as f32 - (count - 1) as f32 / 2.0), -10.0)
    };
    (0..count).map(move |index| Rect::from_center_size(middle(index), vec2(step - 16.0, 280.0)))
}

/// A ship or an upgrade. Returns where its picture goes too.
pub fn card(
    ui: &mut Ui,
    rect: Rect,
    [title, about, footer]: [&str; 3],
    is_default: bool,
) -> (Response, Rect) {
    let response = choice(ui, rect, title, is_default);
    let rect = rect.expand(6.0 * ui.ctx().animate_bool(response.id, response.has_focus()));
    let painter = ui.painter();
    plate(painter, rect, response.has_focus());
    let middle = |y| rect.center_top() + vec2(0.0, y);
    painter.circle_filled(middle(76.0), 56.0, DARK.sunken);
    let line = |text, font, colour: Color32, y, rows| {
        let line = paint::elided(painter, text, font, colour, rect.width() - 32.0, rows);
        let job = LayoutJob {
            halign: Align::Center,
            ..(*line.job).clone()
        };
        painter.galley(middle(y), painter.layout_job(job), colour);
    };
    line(title, theme::display(24.0), DARK.text, 142.0, 1);
    line(about, theme::regular(15.0), DARK.text, 177.0, 4);
    line(
        footer,
        theme::semibold(12.0),
        DARK.warning,
        rect.height() - 26.0,
        1,
    );
    (
        response,
        Rect::from_center_size(middle(76.0), vec2(96.0, 96.0)),
    )
}

pub fn heading(ui: &mut Ui, y: f32, words: &str) {
    let at = egui::pos2(ui.max_rect().center().x, y);
    let words = shortened(
        ui,
        &words.to_uppercase(),
        theme::display(34.0),
        ui.max_rect().width() - 48.0,
    );
    write(
        ui,
        at,
        Align2::CENTER_CENTER,
        &words,
        theme::display(34.0),
        DARK.text,
    );
}

/// Whether the window is a phone's, held upright.
pub fn is_upright(window: Rect) -> bool {
    window.height() > 1.6 * window.width()
}
