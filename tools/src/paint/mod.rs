//! A small painter: shapes are distance functions, and colours are linear light.

mod canvas;
pub mod noise;
pub mod shape;

pub use canvas::{Canvas, Material, Stamp};
use glam::{Vec3, vec3};

/// Towards the light: above the picture, to its upper left.
pub const LIGHT_DIRECTION: Vec3 = vec3(-0.48, -0.6, 0.64);

/// Linear light from an sRGB colour written as `0xRRGGBB`.
pub fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
    vec3(red, green, blue).powf(2.2)
}

/// Eases from 0 at `from` to 1 at `to`, whichever is larger.
pub fn ease(from: f32, to: f32, value: f32) -> f32 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// A bell curve: 1 at 0, and about a third at `width`.
pub fn bell(value: f32, width: f32) -> f32 {
    (-(value / width).powi(2)).exp()
}

/// The colour `part` of the way along evenly spaced stops.
pub fn gradient(stops: &[u32], part: f32) -> Vec3 {
    let place = part.clamp(0.0, 0.9999) * (stops.len() - 1) as f32;
    let index = place as usize;
    rgb(stops[index]).lerp(rgb(stops[index + 1]), place.fract())
}
