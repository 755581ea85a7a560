//! A key to what a campaign holds, worked out from its levels so that it fits a player's own.

use egui::{Align2, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};
use rules::meteor::design::Side;

use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::pictures;
use crate::ui::theme::{self, DARK, RADIUS, palette};
use crate::ui::{paint, widgets};

const ROW_HEIGHT: f32 = 36.0;

pub fn prizes(ui: &mut Ui, live: &LiveLevels) {
    entries(ui, "Power-ups", live, |side| side == Side::Prize);
}

pub fn others(ui: &mut Ui, live: &LiveLevels) {
    entries(ui, "Field guide", live, |side| {
        ![Side::Prize, Side::Player].contains(&side)
    });
    let stage = live.campaign.stage(1);
    let meteor = stage
        .kind_named("meteor")
        .filter(|_| stage.level.meteors.count > 0);
    if let Some(meteor) = meteor.map(|kind| stage.thing(kind)) {
        widgets::section(ui, "Meteors");
        let names = ["Small meteor", "Double size", "Triple size"];
        for (multiple, name) in (1..=stage.level.meteors.max_multiple).zip(names) {
            let tile = row(ui, name, &format!("{} points", meteor.score / multiple));
            pictures::icon(
                ui.painter(),
                tile.shrink(3.5 * (3 - multiple) as f32),
                meteor,
                live.campaign.media(),
            );
        }
    }
}

fn entries(ui: &mut Ui, title: &str, live: &LiveLevels, is_wanted: fn(Side) -> bool) {
    ui.spacing_mut().item_spacing.y = 4.0;
    for (index, thing) in live
        .guide()
        .iter()
        .filter(|it| is_wanted(it.side))
        .enumerate()
    {
        if index == 0 {
            widgets::section(ui, title);
        }
        let tile = row(ui, &thing.title, &thing.about);
        pictures::icon(ui.painter(), tile, thing, live.campaign.media());
    }
}

/// Returns where its picture goes.
fn row(ui: &mut Ui, name: &str, effect: &str) -> Rect {
    let palette = palette(ui.ctx());
    // Tab stops here, so that the keyboard can scroll the guide into view.
    let sense = Sense::focusable_noninteractive();
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), sense);
    widgets::focus_ring(ui, &response, RADIUS);
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("{name}: {effect}")));
    let (tile, painter) = (rect.with_max_x(rect.left() + ROW_HEIGHT), ui.painter());
    painter.rect_filled(tile, RADIUS, DARK.sunken);
    let room = rect.width() - ROW_HEIGHT - 9.0;
    let title = paint::elided(
        painter,
        name,
        theme::semibold(13.0),
        palette.text,
        room * 0.55,
        1,
    );
    let words = paint::elided(
        painter,
        effect,
        theme::regular(12.0),
        palette.muted,
        room - title.size().x - 8.0,
        2,
    );
    for (line, anchor, at) in [
        (
            title,
            Align2::LEFT_CENTER,
            tile.right_center() + vec2(9.0, 0.0),
        ),
        (words, Align2::RIGHT_CENTER, rect.right_center()),
    ] {
        painter.galley(anchor.anchor_size(at, line.size()).min, line, palette.text);
    }
    tile
}
