//! Sparks, smoke, debris and flashes: short-lived sprites that nothing collides with.

use std::f32::consts::TAU;
use std::ops::Range;

use bevy::prelude::*;
use rand::RngExt;

use super::art::Effect;
use super::stamps::{Easel, Stamp};

const MAX_PARTICLES: usize = 700;

#[derive(Debug, Clone, Copy)]
pub(super) struct Particle {
    pub stamp: Stamp,
    pub place: Vec2,
    /// In pixels a second.
    pub velocity: Vec2,
    /// Its size at the end, over its size at the start.
    pub growth: f32,
    pub spin: f32,
    pub lifetime: f32,
    pub age: f32,
}

impl Particle {
    pub fn new(stamp: Stamp, place: Vec2, lifetime: f32) -> Self {
        Self {
            stamp,
            place,
            velocity: Vec2::ZERO,
            growth: 1.0,
            spin: 0.0,
            lifetime,
            age: 0.0,
        }
    }
}

/// Chance here is the thread's own, so it cannot disturb the simulation's.
pub(super) fn between(range: Range<f32>) -> f32 {
    range.start.lerp(range.end, rand::rng().random())
}

fn any_direction() -> Vec2 {
    Vec2::from_angle(between(0.0..TAU))
}

#[derive(Default)]
pub(super) struct Particles(Vec<Particle>);

impl Particles {
    pub fn add(&mut self, particle: Particle) {
        if self.0.len() < MAX_PARTICLES {
            self.0.push(particle);
        }
    }

    pub fn flash(&mut self, place: Vec2, size: f32, colour: Color) {
        self.add(Particle {
            growth: 1.3,
            ..Particle::new(Stamp::effect(Effect::Glow, size, colour), place, 0.22)
        });
        let glint = Stamp::effect(Effect::Flare, size * 0.6, Color::srgb(1.0, 0.97, 0.9))
            .turned(between(0.0..TAU));
        self.add(Particle {
            growth: 0.6,
            ..Particle::new(
                Stamp {
                    depth: 0.9,
                    ..glint
                },
                place,
                0.18,
            )
        });
    }

    /// A ring that runs from one diameter to another.
    pub fn ring(&mut self, place: Vec2, sizes: Range<f32>, colour: Color) {
        let ring = Particle::new(
            Stamp::effect(Effect::Ring, sizes.start, colour),
            place,
            0.45,
        );
        self.add(Particle {
            growth: sizes.end / sizes.start,
            ..ring
        });
    }

    pub fn sparks(&mut self, place: Vec2, count: usize, speed: f32, colour: Color) {
        for _ in 0..count {
            let way = any_direction();
            let streak = Stamp::effect(
                Effect::Streak,
                0.0,
                colour.mix(&Color::WHITE, between(0.0..0.6)),
            )
            .turned(way.to_angle());
            let stamp = Stamp {
                size: Vec2::new(between(18.0..38.0), 8.0),
                depth: 0.5,
                ..streak
            };
            let spark = Particle::new(stamp, place + way * 6.0, between(0.35..0.8));
            self.add(Particle {
                velocity: way * speed * between(0.45..1.1),
                growth: 0.4,
                ..spark
            });
        }
    }

    /// What is left of something `radius` across that was moving at `drift`.
    pub fn debris(&mut self, place: Vec2, drift: Vec2, radius: f32, colour: Color) {
        let scatter = |stamp: Stamp, speed: f32, lifetime: f32| {
            let way = any_direction() * between(0.2..1.0);
            Particle {
                velocity: drift + way * speed,
                spin: between(-1.0..1.0) * 40.0 / stamp.size.x,
                ..Particle::new(
                    stamp.turned(between(0.0..TAU)),
                    place + way * radius * 0.6,
                    lifetime * between(0.6..1.0),
                )
            }
        };
        for _ in 0..(4.0 + radius / 3.5).min(26.0) as usize {
            let shard = Stamp::effect(
                Effect::Shard,
                between(6.0..11.0 + radius.min(60.0) / 5.0),
                colour,
            );
            self.add(Particle {
                growth: 0.5,
                ..scatter(shard, 190.0 + radius * 2.5, 1.1)
            });
        }
        for _ in 0..3 {
            let dust = Stamp::haze(
                Effect::Smoke,
                radius.min(90.0) * 2.4,
                colour.with_alpha(0.25),
            );
            self.add(Particle {
                growth: 1.9,
                ..scatter(dust, 50.0, 1.1)
            });
        }
    }

    pub fn fireball(&mut self, place: Vec2, radius: f32, colour: Color) {
        for _ in 0..7 {
            let (way, hot) = (
                any_direction() * between(0.2..1.0),
                colour.mix(&Color::srgb(1.0, 0.92, 0.6), between(0.0..0.8)),
            );
            let flame = Stamp::effect(Effect::Smoke, radius.min(110.0) * 2.0, hot)
                .turned(between(0.0..TAU));
            let flame = Particle::new(flame, place + way * radius * 0.4, between(0.5..0.95));
            self.add(Particle {
                velocity: way * radius * 3.0,
                growth: 1.8,
                spin: between(-1.0..1.0),
                ..flame
            });
        }
    }

    pub fn age(&mut self, seconds: f32) {
        let drag = ops::exp(-2.2 * seconds);
        self.0.retain_mut(|particle| {
            particle.place += particle.velocity * seconds;
            particle.velocity *= drag;
            particle.stamp.angle += particle.spin * seconds;
            particle.age += seconds;
            particle.age < particle.lifetime
        });
    }

    pub fn stamp(&self, easel: &mut Easel) {
        for particle in &self.0 {
            let (stamp, left) = (particle.stamp, 1.0 - particle.age / particle.lifetime);
            let size = stamp.size * particle.growth.lerp(1.0, left * left);
            let opacity = if stamp.cell == Effect::Shard as usize {
                (3.0 * left).min(1.0)
            } else {
                left * left
            };
            easel.put(
                particle.place,
                Stamp {
                    size,
                    tint: stamp.tint.with_alpha(stamp.tint.alpha() * opacity),
                    ..stamp
                },
            );
        }
    }
}
