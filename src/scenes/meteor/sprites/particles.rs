//! Sparks, smoke, debris and flashes: short-lived sprites that nothing collides with.

use std::f32::consts::TAU;
use std::ops::Range;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rand::RngExt;
use rules::meteor::design;

use super::colours::colour_of;
use super::placement::{Placement, SpriteSpawner, SpriteSpec};
use super::sheets::{Effect, Layer, Sheet};

/// Once there are this many, events make no more.
const MAX_PARTICLES: usize = 700;

/// Times are in seconds.
#[derive(Component, Debug, Clone, Copy)]
pub struct Particle {
    pub start: SpriteSpec,
    pub velocity: Vec2,
    /// Its size at the end, over its size at the start.
    pub growth: f32,
    pub spin: f32,
    pub lifetime: f32,
    /// Below zero it is not yet seen.
    pub age: f32,
}

impl Particle {
    pub fn new(start: SpriteSpec, lifetime: f32, growth: f32) -> Self {
        Self {
            start,
            velocity: Vec2::ZERO,
            growth,
            spin: 0.0,
            lifetime,
            age: 0.0,
        }
    }
}

/// From the thread's generator, so that effects cannot disturb the simulation's.
pub fn between(range: Range<f32>) -> f32 {
    range.start.lerp(range.end, rand::rng().random())
}

fn any_angle() -> f32 {
    between(0.0..TAU)
}

#[derive(SystemParam)]
pub struct Emitter<'w, 's> {
    spawner: SpriteSpawner<'w, 's>,
    particles: Query<'w, 's, (), With<Particle>>,
}

impl Emitter<'_, '_> {
    pub fn has_room(&self) -> bool {
        self.particles.count() < MAX_PARTICLES
    }

    pub fn emit(&mut self, particle: Particle) {
        self.spawner.spawn(particle.start, particle);
    }

    pub fn flash(&mut self, at: Vec2, size: f32, colour: Color) {
        let glow = SpriteSpec::effect(Effect::Glow, size, colour);
        self.emit(Particle::new(glow.at(at), 0.22, 1.3));
        let glint = SpriteSpec::effect(Effect::Flare, size * 0.6, Color::srgb(1.0, 0.97, 0.9));
        self.emit(Particle::new(
            glint.at(at).turned(any_angle()).at_depth(0.9),
            0.18,
            0.6,
        ));
    }

    /// A ring that runs from one diameter to another.
    pub fn ring(&mut self, at: Vec2, sizes: Range<f32>, colour: Color) {
        let ring = SpriteSpec::effect(Effect::Ring, sizes.start, colour);
        self.emit(Particle::new(ring.at(at), 0.45, sizes.end / sizes.start));
    }

    pub fn sparks(&mut self, at: Vec2, count: usize, speed: f32, colour: Color) {
        for _ in 0..count {
            let (angle, colour) = (any_angle(), colour.mix(&Color::WHITE, between(0.0..0.6)));
            let way = Vec2::from_angle(angle);
            let mut streak = SpriteSpec::effect(Effect::Streak, 8.0, colour).turned(angle);
            streak.placement.size.x = between(18.0..38.0);
            self.emit(Particle {
                velocity: way * speed * between(0.45..1.1),
                ..Particle::new(
                    streak.at(at + way * 6.0).at_depth(0.5),
                    between(0.35..0.8),
                    0.4,
                )
            });
        }
    }

    /// What is left of a body that was moving at `drift`.
    pub fn debris(&mut self, at: Vec2, drift: Vec2, radius: f32, colour: Color) {
        let mut scatter = |spec: SpriteSpec, speed: f32, growth: f32| {
            let way = Vec2::from_angle(any_angle()) * between(0.2..1.0);
            let spec = spec.at(at + way * radius * 0.6).turned(any_angle());
            self.emit(Particle {
                velocity: drift + way * speed,
                spin: between(-1.0..1.0) * 40.0 / spec.placement.size.x,
                ..Particle::new(spec, between(0.66..1.1), growth)
            });
        };
        for _ in 0..(4.0 + radius / 3.5).min(26.0) as usize {
            let size = between(6.0..11.0 + radius.min(60.0) / 5.0);
            scatter(
                SpriteSpec::effect(Effect::Shard, size, colour),
                190.0 + radius * 2.5,
                0.5,
            );
        }
        let size = radius.min(90.0) * 2.4;
        for _ in 0..3 {
            scatter(
                SpriteSpec::back_effect(Effect::Smoke, size, colour.with_alpha(0.25)),
                50.0,
                1.9,
            );
        }
    }

    /// A thing's own picture, cut into so many pieces each way, which fly apart.
    pub fn shatter(
        &mut self,
        at: Vec2,
        (look, cell): (&design::Sprite, usize),
        size: f32,
        cuts: u32,
    ) {
        let Some((sheet, shape)) = self.spawner.sheets.of(look) else {
            return;
        };
        let (pixels, size) = (
            self.spawner.sheets.cell_size(sheet),
            Vec2::new(size, size * shape),
        );
        for index in 0..cuts * cuts {
            let corner = UVec2::new(index % cuts, index / cuts).as_vec2() / cuts as f32;
            let part = Rect::from_corners(corner, corner + 1.0 / cuts as f32);
            let way = (part.center() - 0.5) * Vec2::new(1.0, -1.0);
            let mut piece = SpriteSpec::new(Layer::Enemies, sheet, cell, 0.0).at(at + way * size);
            piece.placement.size = size / cuts as f32;
            piece.colour = look.tint.map_or(Color::WHITE, |tint| colour_of(tint, None));
            let particle = Particle {
                velocity: way * (260.0 + 2.5 * size.x) * between(0.6..1.4),
                spin: between(-3.0..3.0),
                ..Particle::new(piece, between(0.3..0.45) * cuts as f32, 0.8)
            };
            let rect = Some(Rect::from_corners(part.min * pixels, part.max * pixels));
            let mut spawned = self.spawner.spawn(piece, particle);
            spawned
                .entry::<Sprite>()
                .and_modify(move |mut sprite| sprite.rect = rect);
        }
    }

    /// Blasts that go off one after another around a wreck.
    pub fn aftershocks(&mut self, at: Vec2, radius: f32, colour: Color) {
        for blast in 1..=7 {
            let place = at + Vec2::from_angle(any_angle()) * radius * (0.5 + 0.2 * blast as f32);
            for (effect, size) in [(Effect::Smoke, 0.9), (Effect::Ring, 0.5)] {
                let spec = SpriteSpec::effect(effect, radius * size, colour).at(place);
                self.emit(Particle {
                    age: -0.12 * blast as f32,
                    ..Particle::new(spec, 0.5, 2.4)
                });
            }
        }
    }

    pub fn fireball(&mut self, at: Vec2, radius: f32, colour: Color) {
        for _ in 0..7 {
            let way = Vec2::from_angle(any_angle()) * between(0.2..1.0);
            let hot = colour.mix(&Color::srgb(1.0, 0.92, 0.6), between(0.0..0.8));
            let flame = SpriteSpec::effect(Effect::Smoke, radius.min(110.0) * 2.0, hot)
                .at(at + way * radius * 0.4)
                .turned(any_angle());
            self.emit(Particle {
                velocity: way * radius * 3.0,
                spin: between(-1.0..1.0),
                ..Particle::new(flame, between(0.5..0.95), 1.8)
            });
        }
    }
}

pub fn age(
    mut commands: Commands,
    time: Res<Time>,
    mut particles: Query<(Entity, &mut Particle, &mut Placement, &mut Sprite)>,
) {
    let (seconds, drag) = (time.delta_secs(), ops::exp(-2.2 * time.delta_secs()));
    for (entity, mut particle, mut placement, mut sprite) in &mut particles {
        // Each is seen at least once, however slow the frame.
        if !particle.is_added() {
            placement.position += particle.velocity * seconds;
            placement.angle += particle.spin * seconds;
            particle.velocity *= drag;
            particle.age += seconds;
        }
        let (start, left) = (particle.start, 1.0 - particle.age / particle.lifetime);
        if left <= 0.0 {
            commands.entity(entity).despawn();
            continue;
        }
        placement.size = start.placement.size * particle.growth.lerp(1.0, left * left);
        let is_solid = start.sheet != Sheet::EFFECTS || start.cell == Effect::Shard as usize;
        let opacity = if particle.age < 0.0 {
            0.0
        } else if is_solid {
            (3.0 * left).min(1.0)
        } else {
            left * left
        };
        sprite.color.set_alpha(start.colour.alpha() * opacity);
    }
}
