//! Observers that give each event of the simulation its look.

use bevy::prelude::*;
use rules::meteor::TICKS_PER_SECOND;
use rules::meteor::design::{Burst, Movement, Side};

use super::bodies::{SpriteOf, Sprites, shield_colour};
use super::captions::Caption;
use super::colours::{FIRE, colour_of, player_colour};
use super::particles::{Emitter, Particle, between};
use super::placement::{Placement, SpriteSpawner, SpriteSpec};
use super::sheets::Effect;
use super::viewport::Viewport;
use crate::app::Settings;
use crate::scenes::meteor::sim::{
    Body, Casualty, Craft, Heading, Rules, SimEvent, SimEventKind, Steering, Thing,
};
use crate::scenes::meteor::state::GameReplaced;

const EXHAUST_PUFFS_PER_SECOND: f32 = 90.0;
/// Anything larger bursts as if it were this size.
const MAX_RADIUS: f32 = 160.0;
const STEEL: Color = Color::srgb(0.7, 0.76, 0.85);

type IsEffect = Or<(With<Particle>, With<Caption>)>;

/// Leaves nothing of the last game on screen. A body that is still there gets new sprites.
pub fn clear(
    _: On<GameReplaced>,
    mut commands: Commands,
    effects: Query<Entity, IsEffect>,
    bodies: Query<Entity, With<Sprites>>,
) {
    for effect in &effects {
        commands.entity(effect).despawn();
    }
    for body in &bodies {
        commands.entity(body).despawn_related::<Sprites>();
    }
}

pub fn emit_particles(
    event: On<SimEvent>,
    mut emitter: Emitter,
    viewport: Res<Viewport>,
    rules: Res<Rules>,
) {
    let at = event.at;
    if !viewport.is_near(at) || !emitter.has_room() {
        return;
    }
    match event.kind {
        SimEventKind::Destroyed(ref casualty) => burst(&mut emitter, at, casualty),
        SimEventKind::Hit(ref hit) if hit.blueprint.side == Side::Weapon => {}
        SimEventKind::Hit(ref hit) if hit.blueprint.burst == Burst::Debris => {
            emitter.debris(at, Vec2::ZERO, 10.0, STEEL)
        }
        SimEventKind::Hit(_) => emitter.sparks(at, 7, 420.0, FIRE),
        SimEventKind::Appeared(ref thing) if thing.warps_in => {
            let ring = 90.0 + 2.5 * thing.size..0.9 * thing.size;
            emitter.ring(at, ring, colour_of(thing.colour, None));
        }
        SimEventKind::Appeared(ref thing) if thing.grows && thing.burst == Burst::Explosion => {
            emitter.fireball(at, (thing.size * 0.2).min(MAX_RADIUS), FIRE)
        }
        SimEventKind::CraftHit { player, from } => {
            emitter.sparks(
                at + from * rules.stage.thing(rules.stage.ships[0]).size,
                14,
                380.0,
                player_colour(player),
            );
        }
        SimEventKind::CraftDestroyed { player } => {
            explode(&mut emitter, at, 48.0, player_colour(player))
        }
        SimEventKind::Jumped { player, from } => {
            emitter.sparks(from, 14, 300.0, player_colour(player));
            emitter.ring(at, 260.0..30.0, player_colour(player));
        }
        SimEventKind::CraftReturned { player } => {
            emitter.ring(at, 260.0..30.0, player_colour(player))
        }
        _ => {}
    }
}

fn explode(emitter: &mut Emitter, at: Vec2, radius: f32, colour: Color) {
    emitter.fireball(at, radius, FIRE);
    emitter.debris(at, Vec2::ZERO, radius, STEEL);
    let count = 16 + (radius as usize / 2).min(50);
    emitter.sparks(at, count, 420.0 + radius * 5.0, colour);
    emitter.ring(at, radius..radius * 7.0, colour);
}

fn burst(
    emitter: &mut Emitter,
    at: Vec2,
    Casualty {
        blueprint,
        thing,
        body,
        ..
    }: &Casualty,
) {
    let colour = match blueprint.sprite.image.as_ref().map(|name| name.0.as_str()) {
        Some("meteors-rust.png") => Color::srgb(0.8, 0.52, 0.34),
        Some("meteors-ice.png") => Color::srgb(0.68, 0.87, 0.98),
        _ => colour_of(blueprint.colour, thing.player),
    };
    let radius = body.radius.min(MAX_RADIUS);
    match blueprint.burst {
        Burst::Debris => {
            emitter.debris(at, body.velocity * TICKS_PER_SECOND as f32, radius, colour);
            let count = 5 + (radius as usize / 5).min(12);
            emitter.sparks(at, count, 260.0 + radius * 3.0, FIRE);
        }
        Burst::Explosion => {
            let (look, is_boss) = (&blueprint.sprite, blueprint.meter.is_some());
            let size = 2.0 * body.radius * look.scale;
            emitter.shatter(
                at,
                (look, thing.cell.into()),
                size,
                if is_boss { 5 } else { 2 },
            );
            explode(emitter, at, radius, colour);
            if is_boss {
                emitter.aftershocks(at, radius, FIRE);
            }
        }
        Burst::Sparkle => emitter.ring(at, 2.0 * radius..9.5 * radius, colour),
        Burst::Nothing => {}
    }
}

/// The effects that reduced motion leaves out.
pub fn flash_and_shake(
    event: On<SimEvent>,
    mut emitter: Emitter,
    mut viewport: ResMut<Viewport>,
    settings: Res<Settings>,
) {
    if settings.reduced_motion || !viewport.is_near(event.at) {
        return;
    }
    let (size, colour, shake) = match event.kind {
        SimEventKind::Fired { player } => (30.0, player_colour(player), 0.0),
        SimEventKind::Destroyed(Casualty {
            ref blueprint,
            body,
            player,
            ..
        }) => match blueprint.burst {
            Burst::Debris if player.is_some() => {
                (40.0 + body.radius * 2.6, FIRE, body.radius / 130.0)
            }
            Burst::Explosion => (100.0 + body.radius * 4.3, FIRE, 0.25 + body.radius / 113.0),
            _ => return,
        },
        SimEventKind::Hit(ref hit) if hit.blueprint.side > Side::Weapon => (64.0, STEEL, 0.0),
        // No flash: the shield ripples instead.
        SimEventKind::CraftHit { .. } => return viewport.start_shaking(0.75),
        SimEventKind::CraftDestroyed { .. } => (460.0, FIRE, 1.0),
        SimEventKind::Appeared(ref blast) if blast.grows && blast.damage > 0 => {
            (blast.size * 0.75, FIRE, 0.35 + blast.size / 1400.0)
        }
        SimEventKind::Jumped { player, .. } => (150.0, player_colour(player), 0.0),
        _ => return,
    };
    if emitter.has_room() {
        emitter.flash(event.at, size.min(480.0), colour);
    }
    viewport.start_shaking(shake);
}

/// The shield, lit on the side that was hit.
#[derive(Component)]
pub struct Ripple {
    /// From 1 down to 0.
    strength: f32,
}

pub fn ripple_shield(
    event: On<SimEvent>,
    mut spawner: SpriteSpawner,
    crafts: Query<(Entity, &Craft), With<Sprites>>,
    mut ripples: Query<(&SpriteOf, &mut Ripple, &mut Placement)>,
) {
    let SimEventKind::CraftHit { player, from } = event.kind else {
        return;
    };
    let Some((craft, _)) = crafts.iter().find(|(_, craft)| craft.player == player) else {
        return;
    };
    if let Some((_, mut ripple, mut placement)) = ripples.iter_mut().find(|(of, ..)| of.0 == craft)
    {
        (ripple.strength, placement.angle) = (1.0, from.to_angle());
    } else {
        let shield = SpriteSpec::effect(Effect::Shield, 0.0, Color::WHITE).turned(from.to_angle());
        spawner.spawn(shield, (SpriteOf(craft), Ripple { strength: 1.0 }));
    }
}

pub fn fade_ripples(
    mut commands: Commands,
    (time, viewport): (Res<Time>, Res<Viewport>),
    crafts: Query<(&Craft, &Body)>,
    mut ripples: Query<(Entity, &SpriteOf, &mut Ripple, &mut Placement, &mut Sprite)>,
) {
    for (entity, of, mut ripple, mut placement, mut sprite) in &mut ripples {
        let Ok((craft, body)) = crafts.get(of.0) else {
            continue;
        };
        placement.position = body.position_at(viewport.fraction);
        placement.size = Vec2::splat(body.radius * (5.2 - 0.9 * ripple.strength));
        sprite.color = shield_colour(craft).with_alpha(ripple.strength);
        ripple.strength -= 1.6 * time.delta_secs();
        if ripple.strength <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}

/// Leaves exhaust behind each thrusting craft, evenly at any frame rate.
pub fn emit_exhaust(
    mut emitter: Emitter,
    (time, viewport): (Res<Time>, Res<Viewport>),
    rules: Res<Rules>,
    crafts: Query<(&Craft, &Thing, &Body, &Heading, &Steering)>,
    mut part_of_a_puff: Local<f32>,
) {
    let due = *part_of_a_puff + time.delta_secs() * EXHAUST_PUFFS_PER_SECOND;
    *part_of_a_puff = due.fract();
    for (craft, thing, body, heading, steering) in &crafts {
        let thrusts = matches!(rules.blueprint(thing).movement, Movement::Thrust { .. });
        if !thrusts || steering.thrust_ticks == 0 || !emitter.has_room() {
            continue;
        }
        let back = -Vec2::from_angle(heading.angle_at(viewport.fraction));
        let flight = body.velocity * TICKS_PER_SECOND as f32;
        let nozzle = body.position_at(viewport.fraction) + back * body.radius * 1.5;
        let colour = player_colour(craft.player).with_alpha(0.7);
        for age in (0..due as usize).map(|puff| puff as f32 / EXHAUST_PUFFS_PER_SECOND) {
            let velocity =
                flight * 0.5 + back * between(150.0..210.0) + back.perp() * between(-22.0..22.0);
            let puff = SpriteSpec::back_effect(Effect::Glow, body.radius * 1.9, colour)
                .at(nozzle + (velocity - flight) * age);
            emitter.emit(Particle {
                velocity,
                age,
                ..Particle::new(puff, between(0.4..0.7), 0.4)
            });
        }
    }
}
