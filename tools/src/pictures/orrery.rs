//! A brass orrery over its gears and a chart of the stars.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};

use super::SIDE;
use crate::paint::noise::fractal;
use crate::paint::shape::{Shape, disc, dot, leaf, oval, ring, stroke};
use crate::paint::{Canvas, LIGHT_DIRECTION, Material, gradient, rgb};
use crate::rng::Rng;

const HUB: Vec2 = vec2(-40.0, -30.0);
const BRASS: u32 = 0xe0b058;
const COPPER: u32 = 0xd07c4c;
const STEEL: u32 = 0x94a8bc;

/// Orbit, angle, radius, how much the surface is banded, and its colours.
const PLANETS: [(f32, f32, f32, f32, [u32; 3]); 7] = [
    (112.0, 3.7, 18.0, 1.0, [0x6c6058, 0xb0a498, 0xe0d8cc]),
    (112.0, 0.5, 25.0, 2.0, [0xd88838, 0xf8d088, 0xfff4d8]),
    (180.0, 2.1, 40.0, 1.0, [0x1040b8, 0x2890e0, 0x78d050]),
    (180.0, 5.0, 29.0, 1.0, [0x802418, 0xe05830, 0xf8b080]),
    (255.0, 5.85, 56.0, 6.0, [0xa04c28, 0xe8b888, 0xfff4e0]),
    (255.0, 3.05, 34.0, 3.0, [0x30a8b8, 0x80e8e0, 0xd8fff8]),
    (335.0, 0.9, 45.0, 7.0, [0xb88848, 0xf0d498, 0xfff0c8]),
];

pub fn orrery() -> Canvas {
    let mut canvas = Canvas::new(SIDE, SIDE);
    chart(&mut canvas);
    for (x, y, teeth, spokes, metal) in [
        (-290.0, 275.0, 30, 6, COPPER),
        (-128.0, 322.0, 14, 3, STEEL),
        (-18.0, 290.0, 16, 5, BRASS),
        (305.0, -305.0, 22, 5, STEEL),
        (180.0, -335.0, 12, 4, COPPER),
        (345.0, 60.0, 17, 4, COPPER),
        (-325.0, -320.0, 15, 6, BRASS),
        (335.0, 335.0, 13, 3, STEEL),
    ] {
        gear(&mut canvas, vec2(x, y), teeth, spokes, metal);
    }
    dial(&mut canvas);
    planets(&mut canvas);
    for (length, turn, hex) in [(86.0, 0.0, COPPER), (74.0, TAU / 24.0, BRASS)] {
        canvas.plate(
            leaf(length, 26.0).around(12).turned(turn).at(HUB),
            Material::metal(hex, 9.0),
        );
    }
    canvas.glow(disc(46.0).at(HUB), rgb(0xc07820), 34.0);
    canvas.fill_with(disc(48.0).at(HUB), |point, depth| {
        (
            gradient(
                &[0xf06010, 0xffc030, 0xfff8d0],
                (depth.max(0.0) / 48.0).sqrt() + 0.25 * fractal(point / 9.0, 3, 2),
            ),
            1.0,
        )
    });
    canvas
}

fn chart(canvas: &mut Canvas) {
    canvas.fill_all(|point| {
        let cloud = fractal(point / 170.0, 6, 12);
        let hue = gradient(
            &[0x0c5868, 0x143480, 0x3c2478, 0x781c58],
            0.5 + (point.x + point.y * 0.6) / 950.0 + 0.2 * cloud,
        );
        (hue * (0.75 + 0.8 * cloud).max(0.15), 1.0)
    });
    canvas.fill_with(
        stroke([(90.0, 0.0), (600.0, 0.0)], 1.0).around(24).at(HUB),
        |_, _| (rgb(BRASS), 0.2),
    );
    let mut rng = Rng::new(4);
    for _ in 0..500 {
        canvas.star(
            rng.point(Vec2::splat(360.0)),
            rng.between(0.5, 1.1),
            Vec3::splat(rng.unit()),
        );
    }
    for index in 0..25 {
        let mut star = vec2((index % 5 - 2) as f32, (index / 5 - 2) as f32) * 145.0;
        let mut way = rng.direction();
        for _ in 0..4 {
            way = Vec2::from_angle(rng.between(-1.4, 1.4)).rotate(way);
            let next = star + way * rng.between(22.0, 40.0);
            canvas.fill_with(stroke([star, next], 1.2), |_, _| (rgb(0xb0d8ff), 0.4));
            canvas.star(next, rng.between(1.4, 2.3), Vec3::ONE);
            star = next;
        }
    }
}

fn gear(canvas: &mut Canvas, centre: Vec2, teeth: u32, spokes: u32, metal: u32) {
    let radius = teeth as f32 * 3.7;
    let cogs = stroke([(radius - 6.0, 0.0), (radius + 4.0, 0.0)], 11.0).around(teeth);
    let arms = stroke([(0.0, 0.0), (radius - 9.0, 0.0)], radius / 6.0).around(spokes);
    let wheel = ring(radius * 0.86, radius * 0.22)
        .and(cogs)
        .and(arms)
        .and(disc(radius * 0.3));
    canvas.plate(
        wheel.turned(centre.x).at(centre),
        Material::metal(metal, 4.0),
    );
    canvas.plate(
        disc(radius * 0.15).at(centre),
        Material::glass(0xd02848, radius * 0.15),
    );
}

fn dial(canvas: &mut Canvas) {
    for orbit in [112.0, 180.0, 255.0] {
        canvas.plate(ring(orbit, 6.0).at(HUB), Material::metal(BRASS, 3.0));
    }
    canvas.plate(ring(335.0, 30.0).at(HUB), Material::metal(BRASS, 5.0));
    let minutes = stroke([(338.0, 0.0), (345.0, 0.0)], 1.3).around(180);
    let hours = stroke([(325.0, 0.0), (345.0, 0.0)], 2.2).around(36);
    canvas.fill(minutes.and(hours).at(HUB), rgb(0x48280c));
    for month in 0..12 {
        let jewel = gradient(
            &[0xe02840, 0xf0a020, 0x30c060, 0x2080f0, 0xb040e0],
            month as f32 / 11.0,
        );
        let place = HUB + 335.0 * Vec2::from_angle(TAU * month as f32 / 12.0);
        canvas.plate(disc(13.0).at(place), Material::metal(BRASS, 3.0));
        canvas.globe(place, 9.5, LIGHT_DIRECTION, |normal| {
            jewel + normal.dot(LIGHT_DIRECTION).max(0.0).powi(30)
        });
    }
}

fn planets(canvas: &mut Canvas) {
    for (seed, (orbit, angle, radius, banding, colours)) in (0..).zip(PLANETS) {
        let centre = HUB + orbit * Vec2::from_angle(angle);
        let ringed = orbit > 300.0;
        canvas.plate(stroke([HUB, centre], 8.0), Material::metal(COPPER, 4.0));
        if radius >= 40.0 && !ringed {
            let moon =
                dot(radius + 22.0, 0.0, 9.0).and(stroke([(0.0, 0.0), (radius + 20.0, 0.0)], 3.0));
            canvas.plate(
                moon.turned(angle + 1.6).at(centre),
                Material::metal(0xe0e4ec, 9.0),
            );
        }
        let rings = oval(92.0, 30.0)
            .without(oval(60.0, 17.0))
            .turned(-0.45)
            .at(centre);
        let ring_tint = |_, depth: f32| (rgb(0xe8d0a0) * (0.65 + 0.2 * (depth * 1.1).cos()), 1.0);
        canvas.shadow(disc(radius).at(centre), 14.0);
        if ringed {
            canvas.fill_with(&rings, ring_tint);
        }
        canvas.globe(centre, radius, LIGHT_DIRECTION, |normal| {
            let place = Vec2::from_angle(0.45).rotate(normal.truncate()) / (1.0 + 0.4 * normal.z);
            gradient(
                &colours,
                0.5 + 1.3 * fractal(place * vec2(2.6 / banding, 2.0 + banding), 5, seed),
            ) * 1.15
        });
        if ringed {
            canvas.fill_with(
                rings.within((|point: Vec2| -point.y).turned(-0.45).at(centre)),
                ring_tint,
            );
        }
    }
}
