//! Keeps each thing's sprites in step with it. They go by the game's ticks, so a replay looks the
//! same after a scrub.

use std::f32::consts::TAU;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use rules::meteor::design::{self, Animation, Blueprint, Cell, Side, Stat};

use super::bodies::{Form, Glow, Picture, SpriteOf, shield_colour};
use super::placement::Placement;
use super::viewport::Viewport;
use crate::app::Settings;
use crate::scenes::meteor::sim::{
    Body, Boosts, Craft, Emitters, Game, Heading, Lifetime, Rules, Segment, ShieldBand, Steering,
    Thing, warnings,
};

/// A shot dims over its last ticks, and a prize blinks.
const FADE_TICKS: f32 = 6.0;
const BLINK_TICKS: u32 = 150;
/// A colour above 1 burns a picture out to white. A large thing would dazzle, and only brightens.
const FLASH: Color = Color::linear_rgb(9.0, 9.0, 9.0);
const FAINT_FLASH: Color = Color::linear_rgb(1.7, 1.6, 1.6);
const FLASH_TICKS: f32 = 4.0;

#[derive(QueryData)]
pub struct Shown {
    thing: &'static Thing,
    body: &'static Body,
    heading: Option<&'static Heading>,
    segment: Option<&'static Segment>,
    lifetime: Option<&'static Lifetime>,
    steering: Option<&'static Steering>,
    boosts: Option<&'static Boosts>,
}

/// From 0 to 1 and back in `period` ticks. Reduced motion holds it still.
fn wave(viewport: &Viewport, settings: &Settings, period: f32) -> f32 {
    if settings.reduced_motion {
        0.7
    } else {
        0.5 + 0.5 * ops::sin(viewport.ticks * TAU / period)
    }
}

impl ShownItem<'_, '_> {
    fn heading_at(&self, blueprint: &Blueprint, fraction: f32) -> f32 {
        match (self.heading, self.body.velocity) {
            (Some(heading), _) => heading.angle_at(fraction.min(1.0)),
            (None, Vec2::ZERO) => blueprint.usual_heading(),
            (None, velocity) => velocity.to_angle(),
        }
    }

    fn frame(&self, blueprint: &Blueprint, sprite: &design::Sprite, ticks: f32) -> u32 {
        let last = sprite.frames - 1;
        let share = |left: u32, full: u32| {
            let left = u64::from(last) * u64::from(left.saturating_sub(1));
            last.saturating_sub((left / u64::from(full.max(2) - 1)) as u32)
        };
        match sprite.animation {
            _ if last == 0 => 0,
            Animation::Loop => ticks as u32 / sprite.frame_ticks % sprite.frames,
            Animation::Thrust => {
                let ticks = self.steering.map_or(0, |steering| steering.thrust_ticks);
                ticks.div_ceil(sprite.frame_ticks) % sprite.frames
            }
            Animation::Damage => share(self.thing.hits_left, blueprint.hits),
            Animation::Lifetime => self.lifetime.map_or(0, |it| share(it.ticks_left, it.full)),
        }
    }

    fn opacity(&self, blueprint: &Blueprint, viewport: &Viewport, settings: &Settings) -> f32 {
        let blink = || 0.25 + 0.55 * wave(viewport, settings, 24.0);
        let mut boosts = self.boosts.iter().flat_map(|boosts| &boosts.0);
        // The simulation stops at game over, which would leave shots and rings hanging there.
        let after_game_over = (1.0 - (viewport.fraction - 1.0) / 12.0).clamp(0.0, 1.0);
        let is_scenery = blueprint.side == Side::Neutral && blueprint.sprite.behind;
        match self.lifetime {
            _ if is_scenery && settings.reduced_motion && self.body.velocity != Vec2::ZERO => 0.0,
            _ if boosts.any(|boost| boost.is_shelter() && boost.time.is_some()) => blink(),
            Some(life) if blueprint.grows => {
                (0.3 + life.ticks_left as f32 / life.full as f32).min(1.0) * after_game_over
            }
            Some(life) if blueprint.side == Side::Prize && life.ticks_left < BLINK_TICKS => blink(),
            Some(life) if matches!(blueprint.side, Side::Weapon | Side::Hazard) => {
                (life.ticks_left as f32 / FADE_TICKS.min(life.full as f32)).min(1.0)
                    * after_game_over
            }
            _ => 1.0,
        }
    }
}

pub fn show_pictures(
    (viewport, settings): (Res<Viewport>, Res<Settings>),
    (rules, game): (Res<Rules>, Res<Game>),
    things: Query<Shown>,
    mut sprites: Query<(&SpriteOf, &mut Picture, &mut Placement, &mut Sprite)>,
) {
    // After an intermission the enemies fade in, where they would pop up.
    let arrival = match game.tick == game.round.ticks || game.reloaded {
        true => 1.0,
        false => (0.3 + game.round.ticks as f32 / 20.0).min(1.0),
    };
    for (of, mut picture, mut placement, mut sprite) in &mut sprites {
        let Ok(shown) = things.get(of.0) else {
            continue;
        };
        let (blueprint, body) = (rules.blueprint(shown.thing), shown.body);
        let look = picture
            .layer
            .map_or(&blueprint.sprite, |index| &blueprint.layers[index]);
        let heading = || shown.heading_at(blueprint, viewport.fraction);
        placement.position = body.position_at(viewport.fraction);
        placement.size = picture.scale * 2.0 * body.radius;
        if let Some(segment) = shown.segment {
            let thickness = picture.scale.x * 2.0 * body.radius;
            let width = match picture.form {
                Form::Whole => segment.length + thickness,
                Form::Bar(0.0) => segment.length,
                Form::Bar(_) => thickness / 2.0,
            };
            (placement.size, placement.angle) =
                (Vec2::new(width, thickness), heading() + segment.tilt);
            if let Form::Bar(end) = picture.form {
                let way = Vec2::from_angle(placement.angle);
                placement.position += way * end * (segment.length + width) / 2.0;
            }
        } else {
            placement.angle = look
                .faces
                .map_or(0.0, |faces| heading() - faces.to_radians())
                + look.spin.to_radians() * viewport.ticks;
            if look.tumbles {
                let rate = (picture.variation - 0.5) * 1.1 / body.radius.max(15.0);
                placement.angle += TAU * picture.variation + rate * viewport.ticks;
            }
        }

        let pulse = |period| 0.45 + 0.55 * wave(&viewport, &settings, period as f32);
        let opacity = look.opacity
            * look.pulse.map_or(1.0, pulse)
            * shown.opacity(blueprint, &viewport, &settings)
            * if blueprint.side == Side::Enemy {
                arrival
            } else {
                1.0
            };
        if shown.thing.hits_left != picture.hits_seen {
            let is_hit = shown.thing.hits_left < picture.hits_seen && !settings.reduced_motion;
            // Under a stream of hits it must still be seen between the flashes.
            if is_hit && viewport.ticks > picture.flashes_until + FLASH_TICKS {
                picture.flashes_until = viewport.ticks + FLASH_TICKS;
            }
            picture.hits_seen = shown.thing.hits_left;
        }
        let colour = match viewport.ticks < picture.flashes_until {
            true if blueprint.size > 100.0 => FAINT_FLASH,
            true => FLASH,
            false => picture.colour,
        };
        // Writing a `Sprite` marks it changed, which makes work for Bevy.
        if sprite.color != colour.with_alpha(opacity) {
            sprite.color = colour.with_alpha(opacity);
        }
        let first = match look.cell {
            Cell::Number { number } => number,
            _ => shown.thing.cell.into(),
        };
        let cell = (first + shown.frame(blueprint, look, viewport.ticks)) as usize;
        if let Some(cell) = cell.checked_rem(picture.cells)
            && sprite
                .texture_atlas
                .as_ref()
                .is_some_and(|atlas| atlas.index != cell)
            && let Some(atlas) = &mut sprite.texture_atlas
        {
            atlas.index = cell;
        }
    }
}

pub fn show_glows(
    (viewport, settings, rules): (Res<Viewport>, Res<Settings>, Res<Rules>),
    things: Query<(Shown, Option<&Craft>, Option<&Emitters>)>,
    mut glows: Query<(&SpriteOf, &Glow, &mut Placement, &mut Sprite)>,
) {
    for (of, glow, mut placement, mut sprite) in &mut glows {
        let Ok((shown, craft, emitters)) = things.get(of.0) else {
            continue;
        };
        let (body, is_red) = (shown.body, |it: &Craft| {
            ShieldBand::of(it.shield) == ShieldBand::Red
        });
        let (radii, opacity) = match (glow, craft, emitters) {
            (Glow::Halo, Some(craft), _) => {
                sprite.color = shield_colour(craft);
                (
                    7.0,
                    if is_red(craft) {
                        0.25 + 0.45 * wave(&viewport, &settings, 45.0)
                    } else {
                        0.22
                    },
                )
            }
            (Glow::Enraged, ..)
                if shown
                    .boosts
                    .is_some_and(|it| it.change(Stat::Pace).times > 1.0) =>
            {
                (5.0, 1.0)
            }
            (Glow::Charging, _, Some(emitters)) => {
                let all = warnings(&rules.stage, (shown.thing, body, emitters), 0.0);
                let strength = all.fold(0.0, |most, warning| warning.progress.max(most));
                (3.0 * strength, strength)
            }
            _ => (0.0, 0.0),
        };
        placement.position = body.position_at(viewport.fraction);
        (placement.size, placement.angle) = (Vec2::splat(body.radius * radii), opacity);
        sprite.color.set_alpha(opacity);
    }
}
