//! Randomness that no upgrade can change, so that the assets stay as they were drawn.

use std::f32::consts::TAU;

use glam::Vec2;

/// Mixes the bits of `value`, so that neighbouring inputs give unrelated outputs.
pub fn scramble(mut value: u32) -> u32 {
    value = (value ^ (value >> 16)).wrapping_mul(0x7feb_352d);
    value = (value ^ (value >> 15)).wrapping_mul(0x846c_a68b);
    value ^ (value >> 16)
}

pub struct Rng(u32);

impl Rng {
    pub fn new(seed: u32) -> Self {
        Self(scramble(seed))
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        (scramble(self.0) >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, TAU))
    }

    /// A point at most `reach` from the origin along each axis.
    pub fn point(&mut self, reach: Vec2) -> Vec2 {
        reach * Vec2::new(self.between(-1.0, 1.0), self.between(-1.0, 1.0))
    }

    pub fn pick<Item: Copy>(&mut self, items: &[Item]) -> Item {
        items[(self.unit() * items.len() as f32) as usize]
    }
}
