//! What each event looks like: particles, shaking, shield ripples and floating words.

use bevy::prelude::*;
use rules::meteor::{Level, MAX_PLAYERS, TICKS_PER_SECOND};

use super::art::Effect;
use super::bodies::{FIRE, HOSTILE, livery, power_look};
use super::particles::{Particle, Particles, between};
use super::stamps::{Easel, Stamp};
use super::view::View;
use crate::app::Settings;
use crate::scenes::meteor::sim::{Body, Craft, Meteor, MeteorKind, Rules, SimEvent, SimEventKind};

/// The furthest that the field is ever thrown, in its own pixels.
const MAX_SHAKE: f32 = 9.0;
const MAX_CAPTIONS: usize = 24;
const CAPTION_SECONDS: f32 = 0.95;
const TRAIL_PUFFS_PER_SECOND: f32 = 90.0;
const STEEL: Color = Color::srgb(0.7, 0.76, 0.85);

#[derive(Resource)]
pub struct Effects {
    pub captions: Vec<Caption>,
    /// The camera has not yet been put where this game needs it.
    pub(super) is_fresh: bool,
    pub(super) ripples: [Ripple; MAX_PLAYERS],
    particles: Particles,
    /// From 0 to 1. The shake goes by its square, so that small knocks stay small.
    trauma: f32,
    /// The fraction of a puff of exhaust that the last frame left over.
    puffs_due: f32,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            captions: Vec::new(),
            is_fresh: true,
            ripples: default(),
            particles: default(),
            trauma: 0.0,
            puffs_due: 0.0,
        }
    }
}

/// Words that float up from the field.
pub struct Caption {
    pub words: Words,
    pub place: Vec2,
    pub colour: Color,

    /// From 1 down to 0.
    pub life: f32,
}

pub enum Words {
    Points(u64),
    Large(String),
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Ripple {
    pub angle: f32,
    pub strength: f32,
}

impl Effects {
    pub(super) fn shake(&self, seconds: f32) -> Vec2 {
        Vec2::new(ops::sin(seconds * 53.0), ops::cos(seconds * 41.0))
            * MAX_SHAKE
            * self.trauma.powi(2)
    }

    fn proclaim(&mut self, place: Vec2, text: String, colour: Color) {
        self.captions.push(Caption {
            words: Words::Large(text),
            place,
            colour,
            life: 1.0,
        });
    }

    /// Points scored close together add up, where they would overlap.
    fn tally(&mut self, place: Vec2, points: u64, colour: Color) {
        for caption in &mut self.captions {
            if let Words::Points(sum) = &mut caption.words
                && caption.colour == colour
                && caption.place.distance(place) < 48.0
            {
                (*sum, caption.life) = (*sum + points, 1.0);
                return;
            }
        }
        if self.captions.len() < MAX_CAPTIONS {
            self.captions.push(Caption {
                words: Words::Points(points),
                place,
                colour,
                life: 1.0,
            });
        }
    }

    /// The parts of an event that are easy on the eyes.
    fn show(&mut self, SimEvent { at, kind }: SimEvent, level: &Level) {
        let particles = &mut self.particles;
        match kind {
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
                particles.debris(
                    at,
                    velocity * TICKS_PER_SECOND as f32,
                    radius,
                    mineral(meteor, level),
                );
                particles.sparks(
                    at,
                    5 + (radius as usize / 5).min(12),
                    260.0 + radius * 3.0,
                    FIRE,
                );
            }
            SimEventKind::ArmourHit { .. } => particles.debris(at, Vec2::ZERO, 10.0, STEEL),
            SimEventKind::SaucerHit { .. } => particles.sparks(at, 7, 420.0, FIRE),
            SimEventKind::CraftHit { player, from } => {
                self.ripples[player] = Ripple {
                    angle: from.to_angle(),
                    strength: 1.0,
                };
                particles.sparks(at + from * level.craft.size, 14, 380.0, livery(player));
            }
            SimEventKind::CraftDestroyed { player } => self.explosion(at, 48.0, livery(player)),
            SimEventKind::SaucerDestroyed { radius, .. } => self.explosion(at, radius, HOSTILE),
            SimEventKind::BlastBegan {
                is_bomb: false,
                radius,
            } => particles.fireball(at, radius * 0.4, FIRE),
            SimEventKind::Jumped { player, from } => {
                particles.sparks(from, 14, 300.0, livery(player));
                particles.ring(at, 260.0..30.0, livery(player));
            }
            SimEventKind::CraftReturned { player } => {
                particles.ring(at, 260.0..30.0, livery(player))
            }
            SimEventKind::SaucerArrived { is_boss } => particles.ring(
                at,
                if is_boss { 520.0..160.0 } else { 220.0..50.0 },
                HOSTILE,
            ),
            SimEventKind::PowerUpDropped { power } => {
                particles.ring(at, 20.0..110.0, power_look(power).1)
            }
            SimEventKind::PowerUpCollected { power, .. } => {
                let (name, colour) = power_look(power);
                particles.ring(at, 40.0..190.0, colour);
                self.proclaim(at + Vec2::Y * 24.0, name.to_uppercase(), colour);
            }
            SimEventKind::MultiplierRose { player, multiplier } => self.proclaim(
                at + Vec2::Y * 24.0,
                format!("×{multiplier}"),
                livery(player),
            ),
            _ => {}
        }
        match kind {
            SimEventKind::MeteorDestroyed { player, points, .. }
            | SimEventKind::ArmourHit { player, points }
                if points > 0 =>
            {
                self.tally(at, points, livery(player).mix(&Color::WHITE, 0.6));
            }
            SimEventKind::SaucerDestroyed { player, points, .. } => {
                self.proclaim(at, format!("+{points}"), livery(player))
            }
            _ => {}
        }
    }

    /// The flashes and shakes, which reduced motion leaves out.
    fn dazzle(&mut self, SimEvent { at, kind }: SimEvent) {
        let (size, colour, trauma) = match kind {
            SimEventKind::Fired { player } => (30.0, livery(player), 0.0),
            SimEventKind::MeteorDestroyed { radius, .. } => {
                (40.0 + radius * 2.6, FIRE, radius / 130.0)
            }
            SimEventKind::ArmourHit { .. } | SimEventKind::SaucerHit { .. } => (64.0, STEEL, 0.0),
            // The shield's ripple is this one's flash.
            SimEventKind::CraftHit { .. } => return self.jolt(0.75),
            SimEventKind::CraftDestroyed { .. }
            | SimEventKind::SaucerDestroyed { is_boss: true, .. } => (460.0, FIRE, 1.0),
            SimEventKind::SaucerDestroyed { .. } => (220.0, FIRE, 0.5),
            SimEventKind::BlastBegan { radius, .. } => (radius * 1.5, FIRE, 0.35 + radius / 700.0),
            SimEventKind::Jumped { player, .. } => (150.0, livery(player), 0.0),
            _ => return,
        };
        self.particles.flash(at, size.min(480.0), colour);
        self.jolt(trauma);
    }

    fn jolt(&mut self, trauma: f32) {
        self.trauma = self.trauma.max(trauma).min(1.0);
    }

    fn explosion(&mut self, at: Vec2, radius: f32, colour: Color) {
        self.particles.fireball(at, radius, FIRE);
        self.particles.debris(at, Vec2::ZERO, radius, STEEL);
        self.particles.sparks(
            at,
            16 + (radius as usize / 2).min(50),
            420.0 + radius * 5.0,
            colour,
        );
        self.particles.ring(at, radius..radius * 7.0, colour);
    }
}

/// The colour of a meteor's debris.
fn mineral(meteor: Meteor, level: &Level) -> Color {
    match (meteor.kind, level.sprite_sheet.image.as_str()) {
        (MeteorKind::Explosive, _) => FIRE,
        (MeteorKind::Homing, _) => Color::srgb(0.75, 0.45, 0.9),
        (MeteorKind::Armoured, _) | (_, "meteors-rust.png") => Color::srgb(0.8, 0.52, 0.34),
        (_, "meteors-ice.png") => Color::srgb(0.68, 0.87, 0.98),
        _ => Color::srgb(0.72, 0.69, 0.64),
    }
}

pub(super) fn age(mut effects: ResMut<Effects>, time: Res<Time>) {
    let seconds = time.delta_secs();
    effects.particles.age(seconds);
    effects.trauma = (effects.trauma - 2.0 * seconds).max(0.0);
    for ripple in &mut effects.ripples {
        ripple.strength -= 1.6 * seconds;
    }
    effects.captions.retain_mut(|caption| {
        caption.life -= seconds / CAPTION_SECONDS;
        caption.place.y += 60.0 * caption.life * seconds;
        caption.life > 0.0
    });
}

pub(super) fn react(
    mut events: MessageReader<SimEvent>,
    mut effects: ResMut<Effects>,
    view: Res<View>,
    rules: Res<Rules>,
    settings: Res<Settings>,
) {
    for event in events
        .read()
        .filter(|event| view.across(event.at).abs().max_element() < 1.2)
    {
        effects.show(*event, &rules.level);
        if !settings.reduced_motion {
            effects.dazzle(*event);
        }
    }
}

/// Leaves exhaust behind each thrusting craft, evenly at any frame rate.
pub(super) fn trail(
    mut effects: ResMut<Effects>,
    time: Res<Time>,
    view: Res<View>,
    crafts: Query<(&Craft, &Body)>,
) {
    let due = effects.puffs_due + time.delta_secs() * TRAIL_PUFFS_PER_SECOND;
    effects.puffs_due = due.fract();
    for (craft, body) in crafts
        .iter()
        .filter(|(craft, _)| craft.alive && craft.thrust_ticks > 0)
    {
        let (back, flight) = (
            -Vec2::from_angle(craft.heading_at(view.fraction)),
            body.velocity * TICKS_PER_SECOND as f32,
        );
        for puff in 0..due as usize {
            let age = puff as f32 / TRAIL_PUFFS_PER_SECOND;
            let velocity =
                flight * 0.5 + back * between(150.0..210.0) + back.perp() * between(-22.0..22.0);
            let place = body.position_at(view.fraction)
                + back * body.radius * 1.5
                + (velocity - flight) * age;
            let stamp = Stamp::haze(
                Effect::Glow,
                body.radius * 1.9,
                livery(craft.player).with_alpha(0.7),
            );
            effects.particles.add(Particle {
                velocity,
                age,
                growth: 0.4,
                ..Particle::new(stamp, place, between(0.4..0.7))
            });
        }
    }
}

pub(super) fn stamp(mut easel: Easel, effects: Res<Effects>) {
    effects.particles.stamp(&mut easel);
}
