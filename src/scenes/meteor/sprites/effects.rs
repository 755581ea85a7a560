//! Observers that give each event of the simulation its look.

use bevy::prelude::*;
use rules::meteor::{Level, TICKS_PER_SECOND};

use super::bodies::{SpriteOf, Sprites, shield_colour};
use super::captions::Caption;
use super::colours::{FIRE, HOSTILE, player_colour, power_colour};
use super::particles::{Emitter, Particle, between};
use super::placement::{Placement, SpriteSpawner, SpriteSpec};
use super::sheets::Effect;
use super::viewport::Viewport;
use crate::app::Settings;
use crate::scenes::meteor::sim::{Body, Craft, Meteor, MeteorKind, Rules, SimEvent, SimEventKind};
use crate::scenes::meteor::state::GameReplaced;

const EXHAUST_PUFFS_PER_SECOND: f32 = 90.0;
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
    let (at, level) = (event.at, &rules.level);
    if !viewport.is_near(at) || !emitter.has_room() {
        return;
    }
    match event.kind {
        SimEventKind::MeteorDestroyed {
            meteor,
            radius,
            velocity,
            ..
        }
        | SimEventKind::MeteorCrashed {
            meteor,
            radius,
            velocity,
        } => {
            let drift = velocity * TICKS_PER_SECOND as f32;
            emitter.debris(at, drift, radius, debris_colour(meteor, level));
            let count = 5 + (radius as usize / 5).min(12);
            emitter.sparks(at, count, 260.0 + radius * 3.0, FIRE);
        }
        SimEventKind::ArmourHit { .. } => emitter.debris(at, Vec2::ZERO, 10.0, STEEL),
        SimEventKind::SaucerHit { .. } => emitter.sparks(at, 7, 420.0, FIRE),
        SimEventKind::CraftHit { player, from } => {
            emitter.sparks(
                at + from * level.craft.size,
                14,
                380.0,
                player_colour(player),
            );
        }
        SimEventKind::CraftDestroyed { player } => {
            explode(&mut emitter, at, 48.0, player_colour(player))
        }
        SimEventKind::SaucerDestroyed { radius, .. } => explode(&mut emitter, at, radius, HOSTILE),
        SimEventKind::BlastBegan {
            is_bomb: false,
            radius,
        } => emitter.fireball(at, radius * 0.4, FIRE),
        SimEventKind::Jumped { player, from } => {
            emitter.sparks(from, 14, 300.0, player_colour(player));
            emitter.ring(at, 260.0..30.0, player_colour(player));
        }
        SimEventKind::CraftReturned { player } => {
            emitter.ring(at, 260.0..30.0, player_colour(player))
        }
        SimEventKind::SaucerArrived { is_boss: true } => emitter.ring(at, 520.0..160.0, HOSTILE),
        SimEventKind::SaucerArrived { is_boss: false } => emitter.ring(at, 220.0..50.0, HOSTILE),
        SimEventKind::PowerUpDropped { power } => {
            emitter.ring(at, 20.0..110.0, power_colour(power))
        }
        SimEventKind::PowerUpCollected { power, .. } => {
            emitter.ring(at, 40.0..190.0, power_colour(power))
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

fn debris_colour(meteor: Meteor, level: &Level) -> Color {
    match (meteor.kind, level.sprite_sheet.image.as_str()) {
        (MeteorKind::Explosive, _) => FIRE,
        (MeteorKind::Homing, _) => Color::srgb(0.75, 0.45, 0.9),
        (MeteorKind::Armoured, _) | (_, "meteors-rust.png") => Color::srgb(0.8, 0.52, 0.34),
        (_, "meteors-ice.png") => Color::srgb(0.68, 0.87, 0.98),
        _ => Color::srgb(0.72, 0.69, 0.64),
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
        SimEventKind::MeteorDestroyed { radius, .. } => (40.0 + radius * 2.6, FIRE, radius / 130.0),
        SimEventKind::ArmourHit { .. } | SimEventKind::SaucerHit { .. } => (64.0, STEEL, 0.0),
        // No flash: the shield ripples instead.
        SimEventKind::CraftHit { .. } => return viewport.start_shaking(0.75),
        SimEventKind::CraftDestroyed { .. }
        | SimEventKind::SaucerDestroyed { is_boss: true, .. } => (460.0, FIRE, 1.0),
        SimEventKind::SaucerDestroyed { .. } => (220.0, FIRE, 0.5),
        SimEventKind::BlastBegan { radius, .. } => (radius * 1.5, FIRE, 0.35 + radius / 700.0),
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
    time: Res<Time>,
    crafts: Query<(&Craft, &Body)>,
    mut ripples: Query<(Entity, &SpriteOf, &mut Ripple, &mut Placement, &mut Sprite)>,
) {
    for (entity, of, mut ripple, mut placement, mut sprite) in &mut ripples {
        let Ok((craft, body)) = crafts.get(of.0) else {
            continue;
        };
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
    crafts: Query<(&Craft, &Body)>,
    mut part_of_a_puff: Local<f32>,
) {
    let due = *part_of_a_puff + time.delta_secs() * EXHAUST_PUFFS_PER_SECOND;
    *part_of_a_puff = due.fract();
    for (craft, body) in &crafts {
        if !craft.alive || craft.thrust_ticks == 0 || !emitter.has_room() {
            continue;
        }
        let back = -Vec2::from_angle(craft.heading_at(viewport.fraction));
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
