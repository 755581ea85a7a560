//! The list of results. A click on one replays it.

use egui::{
    Align2, Color32, CursorIcon, FontId, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2,
};
use rules::slider::{Outcome, stopwatch};

use super::listing::Listing;
use super::result::pace;
use crate::scenes::slider::state::recording::local_date;
use crate::ui::theme::{self, RADIUS, palette};
use crate::ui::{icon, paint, widgets};

pub const DATE_AND_TIME: &str = "%-d %b %Y, %H:%M";
pub const ROW_HEIGHT: f32 = 22.0;
/// Each column, and its share of the width.
const COLUMNS: [(&str, f32); 7] = [
    ("Game", 0.09),
    ("Date", 0.25),
    ("Time", 0.14),
    ("Moves", 0.11),
    ("Moves/s", 0.13),
    ("", 0.15),
    ("", 0.13),
];
/// The shares on a phone.
const NARROW: [f32; 7] = [0.17, 0.0, 0.26, 0.2, 0.0, 0.3, 0.07];

/// Newest first. Returns the one chosen.
pub fn show<'a>(ui: &mut Ui, listing: &'a Listing, height: f32) -> Option<&'a Outcome> {
    let (header, _) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    let titles = COLUMNS.map(|(title, _)| title.to_owned());
    paint_row(
        ui,
        header,
        titles,
        theme::regular(12.0),
        palette(ui.ctx()).muted,
    );
    let (count, mut chosen) = (listing.results().len(), None);
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        ui.set_height(height);
        if count == 0 {
            ui.centered_and_justified(|ui| ui.weak("No wins here yet."));
            return;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
            widgets::scroll_by_page_keys(ui);
            let newest_first = listing.results().enumerate().rev();
            for (index, result) in newest_first.take(rows.end).skip(rows.start) {
                if row(ui, index + 1, result) {
                    chosen = Some(result);
                }
            }
        });
    });
    chosen
}

/// Returns whether it was chosen.
fn row(ui: &mut Ui, number: usize, result: &Outcome) -> bool {
    let (palette, can_replay) = (palette(ui.ctx()), !result.board.is_empty());
    let sense = if can_replay {
        Sense::click()
    } else {
        Sense::hover()
    };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), sense);
    let time = stopwatch(result.millis);
    let note = match (result.dnf, result.assisted) {
        (true, _) => format!("{}  DNF", icon::FLAG),
        (false, true) => format!("{}  Assisted", icon::LIGHTBULB),
        (false, false) => String::new(),
    };
    let name = format!("Game {number}: {time} {}", icon::without(&note));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, can_replay, name.trim_end()));
    if can_replay && response.hovered() {
        ui.painter().rect_filled(rect, RADIUS, palette.hover);
    }
    let cells = [
        number.to_string(),
        local_date(result.finished)
            .format(DATE_AND_TIME)
            .to_string(),
        time,
        result.moves.to_string(),
        pace(result.moves_per_second()),
        note,
        match can_replay {
            true if is_narrow(rect) => icon::PLAY.to_owned(),
            true => format!("{}  Replay", icon::PLAY),
            false => String::new(),
        },
    ];
    let colour = if result.dnf {
        palette.muted
    } else {
        palette.text
    };
    paint_row(ui, rect, cells, theme::regular(14.0), colour);
    widgets::focus_ring(ui, &response, RADIUS);
    match can_replay {
        true => response.on_hover_cursor(CursorIcon::PointingHand).clicked(),
        false => response
            .on_hover_text("The moves of this game were not kept")
            .clicked(),
    }
}

fn is_narrow(row: Rect) -> bool {
    row.width() < 480.0
}

fn paint_row(ui: &Ui, row: Rect, cells: [String; 7], font: FontId, colour: Color32) {
    let shares = match is_narrow(row) {
        true => NARROW,
        false => COLUMNS.map(|(_, share)| share),
    };
    let mut rest = row.shrink2(vec2(6.0, 0.0));
    let width = rest.width();
    for (text, share) in cells.iter().zip(shares).filter(|&(_, share)| share > 0.0) {
        let text = paint::elided(ui.painter(), text, font.clone(), colour, width * share, 1);
        let place = Align2::LEFT_CENTER.align_size_within_rect(text.size(), rest);
        ui.painter().galley(place.min, text, colour);
        rest.min.x += width * share;
    }
}
