//! A pack's levels by sector, with their medals. Any that has been reached can be practised.

use std::ops::Range;

use egui::{
    Align2, Color32, Pos2, Rect, ScrollArea, Stroke, StrokeKind, Ui, UiBuilder, pos2, vec2,
};

use super::state::{Front, Sight};
use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::pictures;
use crate::scenes::meteor::view::overlay::{faded, paint, shortened, write};
use crate::scenes::meteor::view::sofa::{self, CORNER};
use crate::ui::icon;
use crate::ui::theme::{self, DARK};

/// Levels that no sector has are shown in groups of this many, up to this level.
const GROUP: u32 = 5;
const LAST_SHOWN: u32 = 200;
const GAP: f32 = 8.0;

struct Sector<'a> {
    name: String,
    levels: Range<u32>,
    picture: &'a str,
}

fn sectors<'a>(sight: &'a Sight) -> Vec<Sector<'a>> {
    let campaign = &sight.live.campaign;
    let mut named = campaign
        .pack()
        .into_iter()
        .flat_map(|pack| &pack.manifest.sectors);
    let (mut all, mut first, end) = (Vec::new(), 1, campaign.last_level().min(LAST_SHOWN) + 1);
    while first < end {
        let sector = named.next();
        let levels = first..end.min(first + sector.map_or(GROUP, |it| it.levels));
        let picture = sector
            .and_then(|it| it.picture.as_ref())
            .map_or(&campaign.level(first).background, |it| &it.0);
        let name = sector.map_or_else(
            || format!("Levels {first}–{}", levels.end - 1),
            |it| it.name.clone(),
        );
        first = levels.end;
        all.push(Sector {
            name,
            levels,
            picture,
        });
    }
    all
}

pub fn show(ui: &mut Ui, front: &mut Front, sight: &Sight) -> Vec<Action> {
    let (window, sectors) = (ui.max_rect(), sectors(sight));
    let area = Rect::from_min_max(
        window.min + vec2(24.0, 68.0),
        window.max - vec2(24.0, 116.0),
    );
    let width = ((area.width() + GAP) / sectors.len() as f32 - GAP).max(140.0);
    let reached = sight
        .board()
        .best_level
        .clamp(1, sight.live.campaign.last_level().min(LAST_SHOWN));
    let (mut shown, mut action) = (reached, None);
    ScrollArea::horizontal().show(&mut ui.new_child(UiBuilder::new().max_rect(area)), |ui| {
        let size = vec2(
            (width + GAP) * sectors.len() as f32 - GAP,
            area.height().max(1.0),
        );
        let (corner, mut route) = (ui.allocate_space(size).1.min, Vec::new());
        for (index, sector) in sectors.iter().enumerate() {
            let rect = Rect::from_min_size(
                corner + vec2((width + GAP) * index as f32, 0.0),
                vec2(width, size.y),
            );
            panel(ui, rect, sector, sight, sector.levels.start <= reached);
            route.extend(stops(rect, sector, index % 2 == 1));
        }
        for pair in route.windows(2) {
            let colour = if pair[1].0 <= reached {
                DARK.accent
            } else {
                faded(DARK.muted, 0.25)
            };
            ui.painter()
                .line_segment([pair[0].1, pair[1].1], (2.5, colour));
        }
        for (level, at) in route {
            let rect = Rect::from_center_size(at, vec2(44.0, 44.0));
            let response = (level <= reached)
                .then(|| sofa::choice(ui, rect, &format!("Level {level}"), level == reached));
            let is_lit = response.as_ref().is_some_and(egui::Response::has_focus);
            stop(ui, at, level, sight, (level <= reached, is_lit));
            if is_lit {
                shown = level;
                ui.scroll_to_rect(rect.expand2(vec2(40.0, 0.0)), None);
            }
            if response.is_some_and(|it| it.clicked()) {
                action = front.embark(sight, Some(level));
            }
        }
    });
    details(
        ui,
        Rect::from_min_size(
            area.left_bottom() + vec2(0.0, 10.0),
            vec2(area.width(), 86.0),
        ),
        shown,
        sight,
    );
    Vec::from_iter(action)
}

fn panel(ui: &Ui, rect: Rect, sector: &Sector, sight: &Sight, is_reached: bool) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    let (painter, own) = (
        ui.painter(),
        sight.live.campaign.media().get(sector.picture),
    );
    if let Some(picture) = pictures::texture(ui.ctx(), own, sector.picture) {
        pictures::fill(painter, rect, &picture, CORNER);
    }
    let shade = Color32::from_black_alpha(if is_reached { 0 } else { 190 });
    painter.rect(
        rect,
        CORNER,
        shade,
        Stroke::new(1.0, DARK.outline),
        StrokeKind::Inside,
    );
    let name = shortened(
        ui,
        &sector.name.to_uppercase(),
        theme::display(18.0),
        rect.width() - 12.0,
    );
    let ink = if is_reached { DARK.text } else { DARK.muted };
    paint(
        ui,
        rect.center_top() + vec2(0.0, 12.0),
        Align2::CENTER_TOP,
        &name,
        theme::display(18.0),
        ink,
    );
}

/// The route winds up one sector and down the next, or across one that is wide.
fn stops(rect: Rect, sector: &Sector, descends: bool) -> impl Iterator<Item = (u32, Pos2)> + use<> {
    let (area, levels) = (
        rect.with_min_y(rect.top() + 34.0).shrink(38.0),
        sector.levels.clone(),
    );
    levels.clone().map(move |level| {
        let step = level - levels.start;
        let along = step as f32 / (levels.len() - 1).max(1) as f32;
        let sway = if step % 2 == 0 { -0.17 } else { 0.17 };
        let part = match area.width() > area.height() {
            true => vec2(0.08 + 0.84 * along, 0.5 + sway),
            false => vec2(
                0.2 + 0.6 * along + sway,
                if descends { along } else { 1.0 - along },
            ),
        };
        (level, area.lerp_inside(part))
    })
}

/// Each of a level's medals: its name, and whether it has been earned.
fn medals(sight: &Sight, level: u32) -> Vec<(String, bool)> {
    let earned = sight.board().medals.get(&level).copied().unwrap_or(0);
    let stage = sight.live.campaign.stage(level);
    (stage.design.medals.iter().enumerate())
        .map(|(bit, it)| (it.name.clone(), earned >> bit & 1 == 1))
        .collect()
}

fn stop(ui: &Ui, at: Pos2, level: u32, sight: &Sight, (is_reached, is_lit): (bool, bool)) {
    let (fill, ink, edge) = match (is_lit, is_reached) {
        (true, _) => (DARK.accent, DARK.on_accent, DARK.text),
        (_, true) => (DARK.surface, DARK.text, DARK.accent),
        _ => (DARK.sunken, DARK.muted, DARK.outline),
    };
    let painter = ui.painter();
    painter.circle(at, if is_lit { 23.0 } else { 19.0 }, fill, (2.0, edge));
    if !is_reached {
        painter.text(
            at,
            Align2::CENTER_CENTER,
            icon::LOCK_SIMPLE,
            theme::regular(16.0),
            ink,
        );
        return;
    }
    painter.text(at, Align2::CENTER_CENTER, level, theme::display(18.0), ink);
    let medals = medals(sight, level);
    for (index, (_, is_earned)) in medals.iter().enumerate() {
        let place = at
            + vec2(
                14.0 * (index as f32 - (medals.len() - 1) as f32 / 2.0),
                24.0,
            );
        painter.circle(
            place,
            5.5,
            if *is_earned {
                DARK.warning
            } else {
                DARK.sunken
            },
            (1.0, DARK.muted),
        );
    }
}

fn details(ui: &mut Ui, rect: Rect, level: u32, sight: &Sight) {
    sofa::plate(ui.painter(), rect, false);
    let (left, room) = (
        rect.left_center() + vec2(20.0, 0.0),
        rect.width() / 2.0 - 30.0,
    );
    let name = format!("{level}  {}", sight.live.campaign.level(level).name);
    write(
        ui,
        left + vec2(0.0, 6.0),
        Align2::LEFT_BOTTOM,
        &shortened(ui, &name, theme::display(26.0), room),
        theme::display(26.0),
        DARK.text,
    );
    let advice = "Choose a level to practise it. That sets no record.";
    paint(
        ui,
        left + vec2(0.0, 10.0),
        Align2::LEFT_TOP,
        advice,
        theme::regular(13.0),
        DARK.muted,
    );
    for (index, (name, is_earned)) in medals(sight, level).into_iter().enumerate() {
        let (symbol, ink) = if is_earned {
            (icon::MEDAL, DARK.warning)
        } else {
            (icon::CIRCLE_DASHED, DARK.muted)
        };
        let words = shortened(
            ui,
            &format!("{symbol}  {name}"),
            theme::semibold(15.0),
            room,
        );
        let at = pos2(
            rect.center().x + 10.0,
            rect.top() + 20.0 + 23.0 * index as f32,
        );
        write(
            ui,
            at,
            Align2::LEFT_CENTER,
            &words,
            theme::semibold(15.0),
            ink,
        );
    }
}
