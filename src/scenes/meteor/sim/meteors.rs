//! Makes meteors, and steers those that home.

use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use rules::meteor::Level;

use super::components::{Body, Craft, Homing, Id, Meteor, MeteorKind};
use super::craft::living_bodies;
use super::game::{Game, Rules};
use super::rng::Rng;
use super::space::{direction, turn_between};

/// A new meteor is at least this far from a craft, and this many ticks of its flight further.
const CLEAR_PIXELS: f32 = 130.0;
const CLEAR_TICKS: f32 = 25.0;

/// The meteors that a level starts with, clear of the `crafts`.
///
/// Each draws the same count of numbers from `layout`, so that a seed gives everyone the same
/// field wherever their craft is, and editing one field of a level leaves the rest as it was.
pub(super) fn scatter(
    rules: &Rules,
    game: &mut Game,
    layout: &mut Rng,
    crafts: &[Body],
) -> Vec<(Id, Body, Meteor)> {
    let (level, field) = (&rules.level, rules.field);
    let count = level.meteor_count(game.level);
    let scatter_one = |_| {
        let kind = kind(level, layout.fraction());
        let multiple = 1 + layout.below(level.meteors.max_multiple) as u8;
        let (position, heading) = (layout.point_in(field.size), direction(layout.heading()));
        let (mut body, meteor) = make(level, layout, kind, multiple, position, heading);
        let margin = CLEAR_PIXELS + CLEAR_TICKS * body.velocity.length();
        field.keep_clear(&mut body, crafts, margin, || game.rng.point_in(field.size));
        (game.next_id(), body, meteor)
    };
    (0..count).map(scatter_one).collect()
}

fn kind(level: &Level, sample: f32) -> MeteorKind {
    let (armoured, explosive) = (level.armoured.share, level.explosive.share);
    if sample < armoured {
        MeteorKind::Armoured
    } else if sample < armoured + explosive {
        MeteorKind::Explosive
    } else if sample < armoured + explosive + level.homing.share {
        MeteorKind::Homing
    } else {
        MeteorKind::Plain
    }
}

/// A meteor with a random speed and picture, going along the unit vector `heading`.
pub(super) fn make(
    level: &Level,
    rng: &mut Rng,
    kind: MeteorKind,
    multiple: u8,
    position: Vec2,
    heading: Vec2,
) -> (Body, Meteor) {
    let body = Body {
        position,
        velocity: heading * rng.between(1.0, level.meteors.max_speed),
        radius: level.meteors.min_size * f32::from(multiple) / 2.0,
    };
    let hits_left = if kind == MeteorKind::Armoured {
        level.armoured.hits as u8
    } else {
        1
    };
    let cell = rng.below(level.sprite_sheet.rows * level.sprite_sheet.columns) as u16;
    (
        body,
        Meteor {
            kind,
            multiple,
            hits_left,
            cell,
        },
    )
}

/// What a meteor breaks into: one of the smallest size for each multiple above the first.
pub(super) fn pieces(
    level: &Level,
    game: &mut Game,
    body: &Body,
    meteor: Meteor,
) -> impl Iterator<Item = (Id, Body, Meteor)> {
    let count = if level.splitting.enabled {
        meteor.multiple - 1
    } else {
        0
    };
    let kind = if meteor.kind == MeteorKind::Homing {
        meteor.kind
    } else {
        MeteorKind::Plain
    };
    let piece = move |_| {
        let swerve = direction(game.rng.within(level.splitting.spread).to_radians());
        let heading = swerve.rotate(body.velocity.normalize_or(Vec2::X));
        let (body, meteor) = make(level, &mut game.rng, kind, 1, body.position, heading);
        (game.next_id(), body, meteor)
    };
    (0..count).map(piece)
}

/// The command that spawns meteors.
pub(super) fn spawn(mut meteors: Vec<(Id, Body, Meteor)>) -> impl FnOnce(&mut World) {
    move |world| {
        let homing = meteors.extract_if(.., |(.., meteor)| meteor.kind == MeteorKind::Homing);
        world.spawn_batch(homing.map(|meteor| (meteor, Homing)).collect::<Vec<_>>());
        world.spawn_batch(meteors);
    }
}

pub(super) fn home_in(
    rules: Res<Rules>,
    crafts: Query<(&Craft, &Body), Without<Homing>>,
    mut homing: Query<&mut Body, With<Homing>>,
) {
    if homing.is_empty() {
        return;
    }
    let crafts = living_bodies(crafts);
    let rate = rules.level.homing.turn_rate.to_radians();
    let top_speed = rules.level.meteors.max_speed;
    for mut body in &mut homing {
        if let Some((way, _)) = rules.field.nearest(body.position, &crafts) {
            let turn = turn_between(body.velocity, way).clamp(-rate, rate);
            // Rounding must not add up to a speed above the level's, which collisions rely on.
            body.velocity = direction(turn)
                .rotate(body.velocity)
                .clamp_length(1.0, top_speed);
        }
    }
}
