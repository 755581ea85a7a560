//! The simulation's random numbers.

use bevy::math::Vec2;
use rand::Rng as _;
use rules::meteor::design::Span;
use rules::random::{Random, seeded};

/// Makes its own ranges from the generator's raw output, which is all that `rand` promises to keep
/// between versions. Replays depend on it.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Rng(Random);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seeded(seed))
    }

    /// A generator that depends on nothing that happened in the levels before.
    pub fn for_level(seed: u64, level: u32) -> Self {
        Self::new(seeded(seed).next_u64().wrapping_add(level.into()))
    }

    /// A separate generator, whose use does not change this one's sequence.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    /// From 0 up to but not including 1.
    pub fn fraction(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, least: f32, greatest: f32) -> f32 {
        least + (greatest - least) * self.fraction()
    }

    /// Draws a number only if the span was written as a random one.
    pub fn within_span(&mut self, span: Span) -> f32 {
        match span.is_random {
            true => self.between(span.least, span.greatest),
            false => span.least,
        }
    }

    /// From `-limit` to `limit`.
    pub fn within(&mut self, limit: f32) -> f32 {
        self.between(-limit, limit)
    }

    /// From 0 to `count - 1`.
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(count)) >> 32) as u32
    }

    /// A point in a rectangle of this size around the origin.
    pub fn point_in(&mut self, size: Vec2) -> Vec2 {
        Vec2::new(self.within(size.x / 2.0), self.within(size.y / 2.0))
    }

    /// A whole number of degrees from 0 to 359, in radians.
    pub fn heading(&mut self) -> f32 {
        (self.below(360) as f32).to_radians()
    }
}
