//! The ladder: twenty mazes, and the stars won on each.

use egui::{Align2, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use rules::maze::{Record, title_of};
use rules::text::count;

use crate::scenes::maze::action::Action;
use crate::scenes::maze::state::Library;
use crate::ui::theme::{self, RADIUS, palette};
use crate::ui::{icon, widgets};

const MOST_STARS: u8 = 3;
const RUNGS_A_ROW: usize = 5;

pub fn show(
    ui: &mut Ui,
    library: &Library,
    current: Option<usize>,
    record: &Record,
    actions: &mut Vec<Action>,
) {
    let won = |fingerprint| {
        record
            .stars
            .get(fingerprint)
            .copied()
            .unwrap_or(0)
            .min(MOST_STARS)
    };
    let total: usize = library
        .ladder
        .iter()
        .map(|(_, fingerprint)| usize::from(won(fingerprint)))
        .sum();
    let most = library.ladder.len() * usize::from(MOST_STARS);
    widgets::section(ui, &format!("Ladder: {total} of {most} stars"));
    for (row, rungs) in library.ladder.chunks(RUNGS_A_ROW).enumerate() {
        widgets::row(ui, RUNGS_A_ROW, |cells| {
            for (index, (ui, (source, fingerprint))) in
                (row * RUNGS_A_ROW..).zip(cells.iter_mut().zip(rungs))
            {
                if rung(
                    ui,
                    index,
                    &title_of(source.path()),
                    won(fingerprint),
                    current == Some(index),
                ) {
                    actions.push(source.into());
                }
            }
        });
    }
}

/// Three stars side by side, of which the first `won` are lit.
pub fn stars(ui: &Ui, rect: Rect, won: u8) {
    let palette = palette(ui.ctx());
    for star in 0..MOST_STARS {
        let centre = rect.center() + vec2((f32::from(star) - 1.0) * rect.height() * 1.05, 0.0);
        let ink = if star < won {
            palette.warning
        } else {
            palette.muted.gamma_multiply(0.3)
        };
        ui.painter().text(
            centre,
            Align2::CENTER_CENTER,
            icon::STAR,
            theme::filled_icons(rect.height()),
            ink,
        );
    }
}

/// Returns whether it was clicked.
fn rung(ui: &mut Ui, index: usize, title: &str, won: u8, is_current: bool) -> bool {
    let palette = palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 40.0), Sense::click());
    let name = format!("{title}, {}", count(won.into(), "star"));
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_current, &name));
    let (fill, edge) = match (is_current, response.hovered()) {
        (true, _) => (palette.selected, palette.accent),
        (_, true) => (palette.raised, palette.muted),
        _ => (palette.sunken, palette.outline),
    };
    ui.painter().rect(
        rect,
        RADIUS,
        fill,
        Stroke::new(1.0, edge),
        StrokeKind::Inside,
    );
    ui.painter().text(
        rect.center() - vec2(0.0, 6.0),
        Align2::CENTER_CENTER,
        index + 1,
        theme::semibold(14.0),
        palette.text,
    );
    stars(
        ui,
        Rect::from_center_size(rect.center() + vec2(0.0, 10.0), vec2(0.0, 10.0)),
        won,
    );
    widgets::focus_ring(ui, &response, RADIUS);
    response.on_hover_text(title).clicked()
}
