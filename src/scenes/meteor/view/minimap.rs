//! A map of the craft's surroundings, for when the camera follows it.
//!
//! It shows several screens each way, and no more: on the largest fields a map of everything would
//! be an even grey.

use bevy::prelude::{Query, Res, Vec2};
use egui::{Align2, Mesh, Rect, Stroke, StrokeKind, vec2};
use rules::meteor::design::{Filter, Side};
use rules::text::thousands;

use super::hud;
use super::layout::board;
use super::overlay::{overlay, write};
use crate::scenes::meteor::sim::{Body, Census, Rules, Thing};
use crate::scenes::meteor::sprites::colours::{colour_of, to_egui};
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
    (census, rules): (Res<Census>, Res<Rules>),
    things: Query<(&Thing, &Body)>,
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
    let (counted, name) = match rules.stage.level.design {
        None => (rules.stage.meteors, "meteors"),
        Some(_) => (Filter::side(Side::Enemy), "enemies"),
    };
    let count = format!(
        "{} {name}",
        thousands(census.alive(&rules.stage, counted).into())
    );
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
        let way = rules
            .field
            .way(viewport.centre, body.position, viewport.wraps);
        way.abs()
            .cmplt(range / 2.0)
            .all()
            .then(|| map.center() + on_map(way.with_y(-way.y)))
    };
    let (mut dots, mut marks) = (Mesh::default(), Vec::new());
    for (thing, body, place) in things
        .iter()
        .filter_map(|(it, body)| Some((it, body, point(body)?)))
    {
        let blueprint = rules.blueprint(thing);
        let colour = to_egui(colour_of(blueprint.colour, thing.player));
        match blueprint.side {
            Side::Weapon | Side::Hazard if blueprint.hits > 0 || blueprint.grows => {}
            Side::Player | Side::Ally | Side::Prize => marks.push((blueprint.side, place, colour)),
            Side::Enemy if !blueprint.emitters.is_empty() => {
                marks.push((Side::Enemy, place, colour))
            }
            _ if dots.vertices.len() < 4 * MAX_DOTS => {
                let size = egui::Vec2::splat((1.6 * body.radius * scale).max(1.0));
                let colour = colour.lerp_to_gamma(DARK.outline, 0.35);
                dots.add_colored_rect(Rect::from_center_size(place, size), colour);
            }
            _ => {}
        }
    }
    let painter = ui.painter_at(map);
    painter.add(dots);
    let seen = Rect::from_center_size(map.center(), on_map(2.0 * viewport.reach()));
    painter.rect_stroke(seen, 1, Stroke::new(1.0, DARK.muted), StrokeKind::Middle);

    // Each kind has its own shape, as colours alone would not tell a prize from a foe.
    let edge = Stroke::new(1.0, DARK.sunken);
    marks.sort_by_key(|&(side, ..)| side);
    for &(side, place, colour) in marks.iter().take(MAX_DOTS / 10).rev() {
        match side {
            Side::Prize => {
                let square = Rect::from_center_size(place, vec2(5.0, 5.0));
                painter.rect(square, 0, colour, edge, StrokeKind::Outside);
            }
            Side::Enemy => {
                for arm in [vec2(3.5, 3.5), vec2(3.5, -3.5)] {
                    painter.line_segment([place - arm, place + arm], Stroke::new(2.0, DARK.danger));
                }
            }
            _ => _ = painter.circle(place, 2.5, colour, edge),
        }
    }
}
