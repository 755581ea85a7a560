//! Shots and particles. They are white, for the game to tint, and share a sheet so that they
//! are drawn in one batch.

use glam::{Vec2, Vec3};

use crate::paint::noise::{cell, fractal};
use crate::paint::shape::polygon;
use crate::paint::{Canvas, Material, bell, ease};

/// Glow, streak, ring, smoke; shard, flare, shield, torpedo.
pub fn effects() -> Canvas {
    Canvas::atlas(4, 2, 128, |canvas, index| match index {
        0 => mist(canvas, glow),
        1 => mist(canvas, streak),
        2 => mist(canvas, ring),
        3 => mist(canvas, smoke),
        4 => {
            let corners = [
                (-50.0, -14.0),
                (-12.0, -44.0),
                (40.0, -26.0),
                (52.0, 14.0),
                (-8.0, 42.0),
            ];
            canvas.plate(polygon(corners), Material::metal(0xffffff, 40.0));
        }
        5 => mist(canvas, flare),
        6 => mist(canvas, shield),
        _ => mist(canvas, torpedo),
    })
}

/// Paints white, as thick as `opacity` says for places from -1 to 1.
fn mist(canvas: &mut Canvas, opacity: fn(Vec2) -> f32) {
    canvas.fill_all(|point| {
        let place = point / 62.0;
        (Vec3::ONE, opacity(place) * ease(1.0, 0.96, place.length()))
    });
}

fn glow(place: Vec2) -> f32 {
    (1.0 - place.length()).max(0.0).powi(3) * 1.6
}

fn streak(place: Vec2) -> f32 {
    bell(place.y, 0.3) * ease(-1.0, 0.6, place.x) * ease(1.0, 0.6, place.length())
}

fn ring(place: Vec2) -> f32 {
    let out = place.length();
    0.9 * bell(out - 0.93, 0.022) + 0.2 * ease(0.55, 0.95, out).powi(3) * ease(0.96, 0.92, out)
}

fn smoke(place: Vec2) -> f32 {
    ease(1.0, 0.0, place.length()).powi(2) * (0.7 + 0.9 * fractal(place * 2.6, 4, 6))
}

fn flare(place: Vec2) -> f32 {
    let fade = (1.0 - place.length()).max(0.0);
    bell(place.abs().min_element(), 0.07 * fade + 0.005) * fade + 1.5 * fade.powi(6)
}

/// A bubble of cells, brightest on the right, where it was struck.
fn shield(place: Vec2) -> f32 {
    let out = place.length();
    let mesh = ease(0.08, 0.0, cell(place * (3.5 + 1.5 * out.powi(4)), 2).depth);
    let skin = bell(out - 0.92, 0.03)
        + ease(0.3, 0.95, out).powi(2) * (0.16 + 0.4 * mesh) * ease(0.95, 0.9, out);
    skin * (0.3 + 0.7 * ease(-0.5, 0.9, place.x))
}

/// A bright head on the right, and a tail.
fn torpedo(place: Vec2) -> f32 {
    let tail = ease(-1.0, 0.6, place.x);
    let head = place.distance(Vec2::X * 0.5);
    bell(place.y, 0.03 + 0.13 * tail) * tail * ease(0.75, 0.5, place.x)
        + 1.4 * bell(head, 0.17)
        + 0.3 * bell(head, 0.3)
}
