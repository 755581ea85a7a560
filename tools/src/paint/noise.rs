//! Smooth noise for clouds and stone, and cells for cracks and glass.

use glam::{IVec2, Vec2, ivec2, vec2};

use crate::rng::scramble;

fn hash(corner: IVec2, seed: u32) -> u32 {
    let mixed =
        (corner.x as u32).wrapping_mul(0x27d4_eb2d) ^ (corner.y as u32).wrapping_mul(0x1656_67b1);
    scramble(mixed.wrapping_add(seed.wrapping_mul(0x9e37_79b9)))
}

/// Two numbers from 0 to 1 out of one hash.
fn pair(hash: u32) -> Vec2 {
    vec2((hash & 0xffff) as f32, (hash >> 16) as f32) / 65536.0
}

/// Gradient noise, roughly from -1 to 1, with features one unit apart.
pub fn smooth(point: Vec2, seed: u32) -> f32 {
    let floor = point.floor();
    let (corner, inside) = (floor.as_ivec2(), point - floor);
    let slope = |x, y| {
        let step = ivec2(x, y);
        (pair(hash(corner + step, seed)) - 0.5).dot(inside - step.as_vec2())
    };
    let blend = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
    let top = slope(0, 0) * (1.0 - blend.x) + slope(1, 0) * blend.x;
    let bottom = slope(0, 1) * (1.0 - blend.x) + slope(1, 1) * blend.x;
    3.2 * (top * (1.0 - blend.y) + bottom * blend.y)
}

/// Layers of ever finer noise, each turned so that the grid does not show.
pub fn fractal(mut point: Vec2, layers: u32, seed: u32) -> f32 {
    let (mut sum, mut weight) = (0.0, 0.6);
    for layer in 0..layers {
        sum += weight * smooth(point, seed * 16 + layer);
        point = vec2(1.62, 1.21).rotate(point) + 7.3;
        weight *= 0.55;
    }
    sum
}

/// The Voronoi cell that a point lies in.
pub struct Cell {
    pub centre: Vec2,
    /// How far the point is from the cell's border.
    pub depth: f32,
    /// From 0 to 1, and the same all over the cell.
    pub tone: f32,
}

pub fn cell(point: Vec2, seed: u32) -> Cell {
    let home = point.floor().as_ivec2();
    let sites: [(Vec2, u32); 9] = std::array::from_fn(|index| {
        let corner = home + ivec2(index as i32 % 3 - 1, index as i32 / 3 - 1);
        let hash = hash(corner, seed);
        (corner.as_vec2() + 0.12 + 0.76 * pair(hash), hash)
    });
    let closer = |one: (Vec2, u32), other: (Vec2, u32)| {
        if one.0.distance_squared(point) <= other.0.distance_squared(point) {
            one
        } else {
            other
        }
    };
    let (centre, hash) = sites.into_iter().fold(sites[0], closer);
    let depth = sites
        .iter()
        .filter(|(site, _)| *site != centre)
        .map(|&(site, _)| (site.midpoint(centre) - point).dot((site - centre).normalize()))
        .fold(f32::MAX, f32::min);
    Cell {
        centre,
        depth,
        tone: pair(scramble(hash)).x,
    }
}
