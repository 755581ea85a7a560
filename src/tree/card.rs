//! The picture on the main menu's card: an outline beside the window that it makes.

use egui::{Align2, CornerRadius, Painter, Rect, Stroke, StrokeKind, pos2, vec2};
use rules::tree::Kind;

use super::{modena, palette};
use crate::ui::paint;
use crate::ui::theme::{self, DARK, rgb};

/// The picture is designed in this many units, and scaled to fit.
const DESIGN: egui::Vec2 = vec2(240.0, 140.0);
const SELECTED_ROW: usize = 5;
const ROWS: [(usize, Kind); 6] = [
    (0, Kind::VBox),
    (1, Kind::Label),
    (1, Kind::TextArea),
    (1, Kind::HBox),
    (2, Kind::Button),
    (2, Kind::Button),
];

pub fn picture(painter: &Painter, rect: Rect) {
    paint::vertical_gradient(painter, rect, rgb(0x1D2450), rgb(0x0F2F47));
    // In steps, because each new size makes egui draw its letters again.
    let scale = (((rect.size() / DESIGN).min_elem() * 10.0).floor() / 10.0).max(0.2);
    let origin = rect.center() - DESIGN * scale / 2.0;
    let at = |x: f32, y: f32| origin + vec2(x, y) * scale;
    let area = |x: f32, y: f32, width: f32, height: f32| {
        Rect::from_min_max(at(x, y), at(x + width, y + height))
    };

    for (row, (depth, kind)) in ROWS.into_iter().enumerate() {
        let (x, y) = (16.0 + 12.0 * depth as f32, 22.0 + 19.0 * row as f32);
        if row == SELECTED_ROW {
            painter.rect(
                area(x - 9.0, y - 9.0, 60.0, 18.0),
                4,
                DARK.selected,
                Stroke::new(1.0, DARK.accent),
                StrokeKind::Inside,
            );
        }
        if let Some(parent) = ROWS[..row].iter().rposition(|&(above, _)| above < depth) {
            let elbow = at(x - 12.0, y);
            let branch = vec![
                pos2(elbow.x, at(0.0, 30.0 + 19.0 * parent as f32).y),
                elbow,
                at(x - 8.0, y),
            ];
            painter.line(branch, Stroke::new(1.0, DARK.muted.gamma_multiply(0.6)));
        }
        painter.text(
            at(x, y),
            Align2::CENTER_CENTER,
            palette::icon_of(kind),
            theme::regular(13.0 * scale),
            palette::colour_of(kind, &DARK),
        );
        painter.text(
            at(x + 10.0, y),
            Align2::LEFT_CENTER,
            kind.name(),
            theme::semibold(10.0 * scale),
            DARK.text,
        );
    }

    painter.rect_filled(
        area(104.0, 14.0, 126.0, 16.0),
        CornerRadius {
            nw: 5,
            ne: 5,
            sw: 0,
            se: 0,
        },
        DARK.hover,
    );
    for (dot, colour) in [DARK.danger, DARK.warning, DARK.success]
        .into_iter()
        .enumerate()
    {
        painter.circle_filled(at(113.0 + 9.0 * dot as f32, 22.0), 2.6 * scale, colour);
    }
    painter.rect_filled(area(104.0, 30.0, 126.0, 96.0), 0, modena::BACKGROUND);
    let send = area(164.0, 103.0, 44.0, 18.0);
    for (kind, rect, text) in [
        (Kind::Label, area(104.0, 32.0, 116.0, 18.0), "Say hello"),
        (Kind::TextArea, area(109.0, 50.0, 116.0, 49.0), "Type here"),
        (Kind::Button, area(109.0, 103.0, 51.0, 18.0), "Cancel"),
        (Kind::Button, send, "Send"),
    ] {
        modena::paint_body(painter, kind, rect, scale);
        let colour = if kind == Kind::TextArea {
            modena::PROMPT
        } else {
            modena::TEXT
        };
        let (place, anchor) = if kind == Kind::Button {
            (rect.center(), Align2::CENTER_CENTER)
        } else {
            (rect.min + vec2(6.0, 9.0) * scale, Align2::LEFT_CENTER)
        };
        painter.text(place, anchor, text, theme::regular(10.0 * scale), colour);
    }
    painter.rect_stroke(send, 3, Stroke::new(2.0, modena::FOCUS), StrokeKind::Middle);
}
