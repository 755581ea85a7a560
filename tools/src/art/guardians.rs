//! Voyage's five bosses.

use std::f32::consts::PI;

use glam::{Vec2, vec2};

use super::foes::{eye, hull, spikes};
use crate::paint::noise::{cell, fractal};
use crate::paint::shape::{Shape, disc, dot, leaf, polygon, regular, ring, stroke};
use crate::paint::{Canvas, Material, ease, gradient, rgb};

pub fn guardians() -> Canvas {
    Canvas::atlas(5, 1, 320, |canvas, index| {
        [breakwater, hydra, furnace, eclipse, architect][index](canvas)
    })
}

fn breakwater(canvas: &mut Canvas) {
    hull(
        canvas,
        spikes(6, 60.0, 146.0, 34.0).and(regular(6, 100.0).turned(PI / 6.0)),
        0x90d8ff,
        22.0,
    );
    canvas.plate(
        spikes(6, 50.0, 118.0, 13.0),
        Material::glass(0xe0f4ff, 12.0),
    );
    canvas.plate(
        spikes(6, 40.0, 96.0, 18.0).turned(PI / 6.0),
        Material::glass(0x78b0e8, 14.0),
    );
    canvas.plate(regular(6, 56.0), Material::metal(0x303c58, 8.0));
    canvas.neon(regular(6, 44.0).outline(3.0), rgb(0x90d8ff), 4.0);
    eye(canvas, disc(22.0), 0xff5a78);
}

fn hydra(canvas: &mut Canvas) {
    hull(canvas, leaf(144.0, 40.0).around(9), 0x38d8c8, 14.0);
    hull(
        canvas,
        dot(72.0, 0.0, 36.0)
            .around(9)
            .turned(PI / 9.0)
            .and(disc(80.0)),
        0x62f08c,
        26.0,
    );
    canvas.fill_with(disc(74.0), |at, _| {
        let scale = cell(at / 20.0, 3);
        (
            rgb(0x58c878)
                * (0.3 + 0.6 * scale.tone)
                * ease(0.9, 0.1, scale.centre.distance(at / 20.0)),
            0.85,
        )
    });
    eye(
        canvas,
        dot(84.0, 0.0, 7.0).around(9).turned(PI / 9.0),
        0xc8f050,
    );
    canvas.plate(disc(40.0), Material::glass(0xffd84a, 40.0));
    canvas.fill(
        leaf(64.0, 18.0).at(vec2(-32.0, 0.0)).turned(PI / 2.0),
        rgb(0x0a0c14),
    );
}

fn furnace(canvas: &mut Canvas) {
    let tooth = polygon([(100.0, -22.0), (140.0, -14.0), (140.0, 14.0), (100.0, 22.0)]);
    hull(canvas, tooth.around(12).and(disc(116.0)), 0xff8a3c, 9.0);
    canvas.plate(ring(98.0, 22.0), Material::metal(0x484450, 6.0));
    canvas.plate(
        dot(98.0, 0.0, 5.0).around(24),
        Material::metal(0xb0a098, 4.0),
    );
    canvas.fill_with(disc(82.0), |at, depth| {
        let heat = 0.1 + 0.7 * ease(0.0, 80.0, depth) + 0.45 * fractal(at / 22.0, 4, 6);
        (
            gradient(&[0x901808, 0xf05010, 0xffb030, 0xfff8d0], heat),
            1.0,
        )
    });
    let grille = stroke([(30.0, 0.0), (88.0, 0.0)], 11.0)
        .around(8)
        .and(ring(32.0, 10.0));
    canvas.plate(grille, Material::metal(0x383440, 5.0));
}

fn eclipse(canvas: &mut Canvas) {
    canvas.fill_with(disc(156.0), |at, depth| {
        let rays = 0.55 + 0.8 * fractal(Vec2::from_angle(at.to_angle()) * 4.0, 3, 2);
        (
            gradient(&[0x7030e0, 0xe080ff, 0xffffff], depth / 56.0),
            ease(0.0, 54.0, depth).powi(2) * (0.4 + rays),
        )
    });
    canvas.globe(Vec2::ZERO, 104.0, glam::vec3(-0.7, -0.6, 0.1), |normal| {
        rgb(0x483078) * (0.8 + fractal(normal.truncate() * 5.0, 4, 4))
    });
    canvas.neon(ring(104.0, 3.0), rgb(0xf0d8ff), 5.0);
    canvas.neon(
        stroke([(66.0, -9.0), (66.0, 9.0)], 3.0).around(12),
        rgb(0xc8a0ff),
        3.0,
    );
    eye(canvas, ring(24.0, 7.0), 0xff70e0);
}

fn architect(canvas: &mut Canvas) {
    hull(canvas, regular(4, 146.0), 0xe8f0ff, 10.0);
    hull(canvas, regular(4, 128.0).turned(PI / 4.0), 0xffd84a, 10.0);
    canvas.plate(
        regular(8, 88.0).turned(PI / 8.0),
        Material::metal(0x282c3c, 8.0),
    );
    let trace = stroke([(46.0, 0.0), (60.0, 0.0), (68.0, 12.0), (80.0, 12.0)], 2.5);
    canvas.neon(trace.around(8), rgb(0x70b8ff), 3.0);
    eye(
        canvas,
        regular(4, 8.0).at(vec2(112.0, 0.0)).around(4),
        0xff4848,
    );
    canvas.plate(regular(3, 52.0).grown(3.0), Material::glass(0xf0f4ff, 14.0));
    eye(canvas, disc(15.0), 0xff4848);
}
