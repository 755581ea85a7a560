//! The picture on the main menu's card: an outline beside the window that it makes.

use egui::{Align2, CornerRadius, Painter, Rect, Stroke, StrokeKind, vec2};
use rules::tree::Kind;

use super::view::kinds::{colour_of, icon_of};
use super::view::{modena, skins};
use crate::ui::paint;
use crate::ui::theme::{self, DARK, rgb};

/// The picture is designed this many units wide, and grows as tall as the card lets it.
const WIDTH: f32 = 240.0;
const LEAST_HEIGHT: f32 = 120.0;
const ROW_HEIGHT: f32 = 18.0;
const SELECTED_ROW: usize = 2;
const ROWS: [(usize, Kind); 8] = [
    (0, Kind::VBox),
    (1, Kind::HBox),
    (2, Kind::Button),
    (2, Kind::Button),
    (1, Kind::TextArea),
    (1, Kind::HBox),
    (2, Kind::Button),
    (2, Kind::Button),
];

pub fn picture(painter: &Painter, rect: Rect) {
    paint::vertical_gradient(painter, rect, rgb(0x1D2450), rgb(0x0F2F47));
    // In steps, because each new size makes egui draw its letters again.
    let scale =
        (((rect.size() / vec2(WIDTH, LEAST_HEIGHT)).min_elem() * 20.0).floor() / 20.0).max(0.2);
    let height = (rect.height() / scale).clamp(LEAST_HEIGHT, 220.0);
    let origin = rect.center() - vec2(WIDTH, height) * scale / 2.0;
    let at = |x: f32, y: f32| origin + vec2(x, y) * scale;
    let area = |x: f32, y: f32, width: f32, height: f32| {
        Rect::from_min_max(at(x, y), at(x + width, y + height))
    };

    let row_middle = |row: usize| {
        22.0 + ((height - 44.0) / (ROWS.len() - 1) as f32).max(ROW_HEIGHT) * row as f32
    };
    for (row, (depth, kind)) in ROWS.into_iter().enumerate() {
        let (x, y) = (16.0 + 12.0 * depth as f32, row_middle(row));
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
                at(x - 12.0, row_middle(parent) + 8.0),
                elbow,
                at(x - 8.0, y),
            ];
            painter.line(
                branch,
                Stroke::new(1.0, DARK.muted.lerp_to_gamma(DARK.outline, 0.5)),
            );
        }
        painter.text(
            at(x, y),
            Align2::CENTER_CENTER,
            icon_of(kind),
            theme::regular(13.0 * scale),
            colour_of(kind, &DARK),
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
    painter.rect_filled(
        area(104.0, 30.0, 126.0, height - 42.0),
        0,
        modena::BACKGROUND,
    );
    let selected = area(109.0, 35.0, 40.0, 18.0);
    for (kind, rect, text) in [
        (Kind::Button, selected, "New"),
        (Kind::Button, area(153.0, 35.0, 44.0, 18.0), "Open"),
        (
            Kind::TextArea,
            area(109.0, 57.0, 116.0, height - 96.0),
            "Type here",
        ),
        (
            Kind::Button,
            area(109.0, height - 35.0, 51.0, 18.0),
            "Cancel",
        ),
        (Kind::Button, area(164.0, height - 35.0, 44.0, 18.0), "Send"),
    ] {
        skins::paint_frame(painter, kind.row().skin, rect, scale);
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
    painter.rect_stroke(
        selected,
        3,
        Stroke::new(2.0, modena::FOCUS),
        StrokeKind::Middle,
    );
}
