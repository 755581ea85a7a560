//! A map of the whole field, for when the camera follows the craft.

use bevy::prelude::{Local, Query, Res, UVec2, Vec2, With};
use egui::{
    Align2, Color32, ColorImage, Rect, Stroke, StrokeKind, TextureHandle, TextureOptions, pos2,
    vec2,
};
use rules::text::thousands;

use super::{board, hud};

use super::lettering::{ink, overlay, write};
use crate::meteor::draw::{View, livery, power_look};
use crate::meteor::sim::{Body, Craft, Game, Meteor, PowerUp, Rules};
use crate::ui::UiContext;
use crate::ui::theme::{self, DARK};

/// The most room that the map takes, in points. Its picture has a pixel for each.
const ROOM: Vec2 = Vec2::new(208.0, 130.0);
/// Counting 100,000 meteors is worth doing only a few times a second.
const REDRAW_TICKS: u64 = 12;

pub(super) fn show(
    (ctx, view): (Res<UiContext>, Res<View>),
    (game, rules): (Res<Game>, Res<Rules>),
    meteors: Query<&Body, With<Meteor>>,
    crafts: Query<(&Craft, &Body)>,
    power_ups: Query<(&PowerUp, &Body)>,
    mut drawn: Local<Option<((u64, u32), TextureHandle)>>,
) {
    if !view.follows {
        *drawn = None;
        return;
    }
    let field = rules.field.size;
    let size = (field * (ROOM / field).min_element())
        .max(Vec2::splat(8.0))
        .round();
    let moment = (game.tick / REDRAW_TICKS, game.meteors_at_start);
    let (shown, texture) = drawn.get_or_insert_with(|| {
        (
            (u64::MAX, 0),
            ctx.load_texture(
                "minimap",
                ColorImage::filled([1, 1], DARK.sunken),
                TextureOptions::LINEAR,
            ),
        )
    });
    if std::mem::replace(shown, moment) != moment {
        texture.set(
            density(
                meteors.iter().map(|body| on_map(body.position, field)),
                size.as_uvec2(),
            ),
            TextureOptions::LINEAR,
        );
    }

    let board = board(&view, &ctx);
    let ui = &mut overlay(&ctx, "minimap", board);
    let map =
        Align2::RIGHT_BOTTOM.align_size_within_rect(vec2(size.x, size.y), hud::area(&view, &ctx));
    let point = |place: Vec2| map.lerp_inside(on_map(place, field).to_array());
    write(
        ui,
        map.right_top() - vec2(0.0, 5.0),
        Align2::RIGHT_BOTTOM,
        &format!("{} meteors", thousands(game.meteors.into())),
        theme::semibold(12.0),
        DARK.muted,
    );
    ui.painter()
        .rect_stroke(map, 2, Stroke::new(1.5, DARK.outline), StrokeKind::Outside);

    let painter = ui.painter_at(map);
    painter.image(
        texture.id(),
        map,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        Color32::WHITE,
    );
    let seen = (2.0 * view.reach() / field * size).max(Vec2::splat(9.0));
    painter.rect_stroke(
        Rect::from_center_size(point(view.centre), vec2(seen.x, seen.y)),
        1,
        Stroke::new(1.0, DARK.text),
        StrokeKind::Middle,
    );
    for (power_up, body) in &power_ups {
        painter.circle_filled(point(body.position), 1.5, ink(power_look(power_up.power).1));
    }
    for (craft, body) in &crafts {
        painter.circle_filled(point(body.position), 2.5, ink(livery(craft.player)));
    }
}

/// From 0 to 1, right and down.
fn on_map(place: Vec2, field: Vec2) -> Vec2 {
    place / field * Vec2::new(1.0, -1.0) + 0.5
}

/// Each pixel is as bright as it is crowded, compared with the rest.
fn density(places: impl ExactSizeIterator<Item = Vec2>, size: UVec2) -> ColorImage {
    let mut counts = vec![0_u32; size.element_product() as usize];
    let crowded = 1.2 + 3.0 * places.len() as f32 / counts.len() as f32;
    for place in places {
        let pixel = (place * size.as_vec2()).as_uvec2().min(size - 1);
        counts[(pixel.y * size.x + pixel.x) as usize] += 1;
    }
    let shade = |count: u32| {
        DARK.sunken
            .lerp_to_gamma(theme::rgb(0xC8A888), (count as f32 / crowded).min(1.0))
    };
    ColorImage::new(
        [size.x as usize, size.y as usize],
        counts.into_iter().map(shade).collect(),
    )
}
