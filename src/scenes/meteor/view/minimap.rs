//! A map of the craft's surroundings, for when the camera follows it.
//!
//! It shows several screens each way, and no more: on the largest fields a map of everything would
//! be an even grey.

use bevy::prelude::{Query, Res, Vec2};
use egui::{Align2, Mesh, Rect, Stroke, StrokeKind, vec2};
use rules::text::thousands;

use super::hud;
use super::layout::board;
use super::overlay::{overlay, to_egui, write};
use crate::scenes::meteor::sim::{Body, Craft, Game, Meteor, MeteorKind, PowerUp, Rules, Saucer};
use crate::scenes::meteor::sprites::colours::{player_colour, power_colour};
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::ui::UiContext;
use crate::ui::theme::{self, DARK};

/// The most room that the map takes, in points.
const ROOM: Vec2 = Vec2::new(208.0, 130.0);
/// The most of the field that it shows.
const RANGE: Vec2 = Vec2::new(6400.0, 3600.0);
const MAX_DOTS: usize = 4000;

pub(super) fn show(
    (ctx, viewport): (Res<UiContext>, Res<Viewport>),
    (game, rules): (Res<Game>, Res<Rules>),
    meteors: Query<(&Meteor, &Body)>,
    crafts: Query<(&Craft, &Body)>,
    power_ups: Query<(&PowerUp, &Body)>,
    saucers: Query<(&Saucer, &Body)>,
) {
    if !viewport.follows {
        return;
    }
    let range = rules.field.size.min(RANGE);
    let scale = (ROOM / range).min_element();
    let on_map = |way: Vec2| vec2(way.x, way.y) * scale;
    let ui = &mut overlay(&ctx, "minimap", board(&viewport, &ctx));
    let map =
        Align2::RIGHT_BOTTOM.align_size_within_rect(on_map(range), hud::area(&viewport, &ctx));
    let count = format!("{} meteors", thousands(game.meteors.into()));
    write(
        ui,
        map.right_top() - vec2(0.0, 5.0),
        Align2::RIGHT_BOTTOM,
        &count,
        theme::semibold(12.0),
        DARK.muted,
    );
    ui.painter().rect(
        map,
        3,
        DARK.sunken,
        Stroke::new(1.5, DARK.outline),
        StrokeKind::Outside,
    );

    let point = |body: &Body| {
        let way = rules.field.offset(viewport.centre, body.position);
        way.abs()
            .cmplt(range / 2.0)
            .all()
            .then(|| map.center() + on_map(way.with_y(-way.y)))
    };
    let mut dots = Mesh::default();
    let in_range = meteors
        .iter()
        .filter_map(|(meteor, body)| Some((meteor, body, point(body)?)));
    for (meteor, body, place) in in_range.take(MAX_DOTS) {
        let colour = match meteor.kind {
            MeteorKind::Explosive => DARK.series[1],
            MeteorKind::Homing => DARK.series[2],
            _ => DARK.outline.lerp_to_gamma(DARK.muted, 0.5),
        };
        let size = egui::Vec2::splat((1.6 * body.radius * scale).max(1.0));
        dots.add_colored_rect(Rect::from_center_size(place, size), colour);
    }
    let painter = ui.painter_at(map);
    painter.add(dots);
    let seen = Rect::from_center_size(map.center(), on_map(2.0 * viewport.reach()));
    painter.rect_stroke(seen, 1, Stroke::new(1.0, DARK.muted), StrokeKind::Middle);

    // Each kind has its own shape, as colours alone would not tell a prize from a foe.
    let edge = Stroke::new(1.0, DARK.sunken);
    for (power_up, body) in &power_ups {
        if let Some(place) = point(body) {
            let square = Rect::from_center_size(place, vec2(5.0, 5.0));
            let colour = to_egui(power_colour(power_up.power));
            painter.rect(square, 0, colour, edge, StrokeKind::Outside);
        }
    }
    for place in saucers.iter().filter_map(|(_, body)| point(body)) {
        for arm in [vec2(3.5, 3.5), vec2(3.5, -3.5)] {
            painter.line_segment([place - arm, place + arm], Stroke::new(2.0, DARK.danger));
        }
    }
    for (craft, body) in &crafts {
        if let Some(place) = point(body) {
            painter.circle(place, 2.5, to_egui(player_colour(craft.player)), edge);
        }
    }
}
