//! A key to what a campaign holds, worked out from its levels so that it fits a player's own.

use egui::{Align2, Color32, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};
use rules::meteor::{Campaign, Level};

use crate::scenes::meteor::sim::Power;
use crate::scenes::meteor::sprites::colours::power_name_and_colour;
use crate::ui::theme::{self, DARK, RADIUS, palette};
use crate::ui::{paint, widgets};

const ROW_HEIGHT: f32 = 30.0;
const POWERS: [(Power, &str); 5] = [
    (Power::Repair, "Mends it"),
    (Power::Spread, "Two more barrels"),
    (Power::RapidFire, "Twice the rate"),
    (Power::Piercing, "Goes through"),
    (Power::Bomb, "Goes off at once"),
];

/// Its sheet and that sheet's columns, its name, what it does, and whether a level has it.
type Hazard = (
    &'static str,
    f32,
    &'static str,
    &'static str,
    fn(&Level) -> bool,
);

const HAZARDS: [Hazard; 5] = [
    ("armoured", 4.0, "Armoured", "Takes several hits", |level| {
        level.armoured.share > 0.0
    }),
    ("explosive", 4.0, "Explosive", "Keep clear", |level| {
        level.explosive.share > 0.0
    }),
    ("homing", 4.0, "Homing", "Chases you", |level| {
        level.homing.share > 0.0
    }),
    ("saucers", 2.0, "Saucer", "Shoots back", |level| {
        level.saucers.count > 0
    }),
    ("bosses", 3.0, "Boss", "Fires volleys", |level| {
        level.boss.every > 0
    }),
];

pub(super) fn show(ui: &mut Ui, campaign: &Campaign) {
    ui.spacing_mut().item_spacing.y = 4.0;
    widgets::section(ui, "Field guide");
    let any_level = |has: fn(&Level) -> bool| campaign.ranges().iter().any(has);
    let hazards: Vec<_> = HAZARDS
        .into_iter()
        .filter(|&(.., has)| any_level(has))
        .collect();
    for &(sheet, columns, name, effect, _) in &hazards {
        row(ui, sheet, cell(0, vec2(columns, 1.0)), 26.0, name, effect);
    }
    if hazards.len() < 4 {
        let level = campaign.level(1);
        for (multiple, name) in
            (1..=level.meteors.max_multiple).zip(["Small meteor", "Double size", "Triple size"])
        {
            let (size, points) = (
                8.0 + 7.0 * multiple as f32,
                format!("{} points", level.points / multiple),
            );
            row(
                ui,
                "meteors",
                cell(multiple as usize, vec2(4.0, 4.0)),
                size,
                name,
                &points,
            );
        }
    }
    if any_level(|level| level.power_ups.chance > 0.0) {
        widgets::section(ui, "Power-ups");
        for (power, effect) in POWERS {
            let badge = cell(power as usize, vec2(POWERS.len() as f32, 1.0));
            row(
                ui,
                "power-ups",
                badge,
                ROW_HEIGHT,
                power_name_and_colour(power).0,
                effect,
            );
        }
    }
}

/// A cell in the top row of a sheet with these columns and rows.
fn cell(column: usize, grid: egui::Vec2) -> Rect {
    Rect::from_min_size(pos2(column as f32 / grid.x, 0.0), vec2(1.0, 1.0) / grid)
}

fn picture(ui: &Ui, tile: Rect, sheet: &str, cell: Rect, size: f32) {
    ui.painter().rect_filled(tile, RADIUS, DARK.sunken);
    if let Some(texture) = paint::asset_texture(ui.ctx(), &format!("sprites/{sheet}.png")) {
        ui.painter().image(
            texture.id(),
            Rect::from_center_size(tile.center(), vec2(size, size)),
            cell,
            Color32::WHITE,
        );
    }
}

fn row(ui: &mut Ui, sheet: &str, cell: Rect, size: f32, name: &str, effect: &str) {
    let palette = palette(ui.ctx());
    // Tab stops here, so that the keyboard can scroll the guide into view.
    let sense = Sense::focusable_noninteractive();
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), sense);
    widgets::focus_ring(ui, &response, RADIUS);
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("{name}: {effect}")));
    picture(
        ui,
        rect.with_max_x(rect.left() + ROW_HEIGHT),
        sheet,
        cell,
        size,
    );
    ui.painter().text(
        rect.left_center() + vec2(ROW_HEIGHT + 9.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        theme::semibold(13.0),
        palette.text,
    );
    ui.painter().text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        effect,
        theme::regular(12.0),
        palette.muted,
    );
}
