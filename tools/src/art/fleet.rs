//! Ships, planets and flowers for designers.

use std::f32::consts::PI;

use glam::{Vec2, vec2, vec3};

use crate::paint::noise::{cell, fractal};
use crate::paint::shape::{
    Shape, disc, dot, leaf, oval, polygon, regular, ring, stroke, symmetric,
};
use crate::paint::{Canvas, Material, ease, gradient, rgb};

fn plank(from: f32, to: f32, near: f32, far: f32) -> impl Shape {
    polygon([(from, near), (to, near), (to, far), (from, far)]).grown(2.0)
}

/// Freighter, fighter, raider, turret, mine, cannon, crate, station.
pub fn ships() -> Canvas {
    Canvas::atlas(8, 1, 160, |canvas, index| {
        let metal = Material::metal;
        let (dark, steel) = (metal(0x3c4454, 5.0), metal(0x98a4b8, 4.0));
        let engines = |canvas: &mut Canvas, x: f32, y: f32, light: u32| {
            canvas.plate(stroke([(x + 4.0, y), (x + 26.0, y)], 15.0).mirrored(), dark);
            canvas.neon(
                oval(4.0, 6.0).at(vec2(x - 3.0, y)).mirrored(),
                rgb(light),
                4.0,
            );
        };
        match index {
            0 => {
                engines(canvas, -64.0, 16.0, 0x60f0d0);
                canvas.plate(plank(-52.0, 44.0, -9.0, 9.0), steel);
                for (x, paint) in [(-40.0, 0x2fae90), (-14.0, 0xe0a840), (12.0, 0x2fae90)] {
                    canvas.plate(plank(x, x + 20.0, 10.0, 36.0).mirrored(), metal(paint, 4.0));
                    canvas.fill(
                        stroke([(x + 10.0, 14.0), (x + 10.0, 32.0)], 2.0).mirrored(),
                        rgb(paint) * 0.35,
                    );
                }
                canvas.plate(
                    symmetric(&[(72.0, 7.0), (58.0, 22.0), (38.0, 22.0)]).grown(2.0),
                    metal(0xe0e8f0, 9.0),
                );
                canvas.plate(
                    oval(6.0, 13.0).at(vec2(57.0, 0.0)),
                    Material::glass(0x125c68, 6.0),
                );
            }
            1 => {
                let wing = polygon([
                    (8.0, 6.0),
                    (-4.0, 30.0),
                    (30.0, 52.0),
                    (-22.0, 50.0),
                    (-40.0, 8.0),
                ]);
                canvas.plate(wing.mirrored(), metal(0xd84858, 4.0));
                engines(canvas, -48.0, 11.0, 0xff8050);
                canvas.plate(
                    symmetric(&[(62.0, 0.0), (14.0, 14.0), (-32.0, 9.0)]).grown(1.0),
                    metal(0xc8ccd8, 10.0),
                );
                canvas.plate(leaf(34.0, 14.0), Material::glass(0x681020, 7.0));
            }
            2 => {
                canvas.plate(stroke([(0.0, 43.0), (56.0, 43.0)], 7.0).mirrored(), steel);
                engines(canvas, -54.0, 20.0, 0xe070ff);
                let wing = disc(56.0)
                    .without(dot(34.0, 0.0, 46.0))
                    .within(|at: Vec2| -at.x - 42.0);
                canvas.plate(wing, metal(0x8860c8, 7.0));
                canvas.plate(
                    symmetric(&[(44.0, 0.0), (20.0, 19.0), (-30.0, 22.0), (-44.0, 0.0)]),
                    metal(0xb0a8c8, 11.0),
                );
                canvas.neon(oval(11.0, 6.0).at(vec2(12.0, 0.0)), rgb(0xff60e0), 4.0);
            }
            3 => {
                canvas.plate(regular(8, 52.0).grown(2.0).turned(PI / 8.0), dark);
                canvas.neon(
                    stroke([(43.0, -6.0), (43.0, 6.0)], 3.0).around(8),
                    rgb(0xff5060),
                    2.5,
                );
                canvas.plate(stroke([(0.0, 11.0), (70.0, 11.0)], 11.0).mirrored(), steel);
                canvas.plate(disc(33.0), metal(0xc05058, 16.0));
                canvas.plate(disc(13.0), Material::glass(0xff8040, 13.0));
            }
            4 => {
                canvas.plate(
                    stroke([(20.0, 0.0), (56.0, 0.0)], 10.0)
                        .and(dot(58.0, 0.0, 8.0))
                        .around(8),
                    steel,
                );
                canvas.plate(disc(42.0), metal(0x586074, 30.0));
                canvas.neon(ring(25.0, 3.0), rgb(0xff4050), 3.0);
                canvas.neon(disc(9.0), rgb(0xff4050), 6.0);
            }
            5 => {
                canvas.plate(stroke([(0.0, 0.0), (66.0, 0.0)], 15.0), steel);
                canvas.plate(stroke([(-30.0, 50.0), (8.0, 50.0)], 18.0).mirrored(), dark);
                canvas.plate(
                    symmetric(&[(26.0, 16.0), (-2.0, 46.0), (-34.0, 46.0), (-26.0, 0.0)])
                        .grown(3.0),
                    metal(0xe8eef8, 8.0),
                );
                canvas.fill(
                    stroke([(-24.0, 34.0), (-2.0, 34.0)], 7.0).mirrored(),
                    rgb(0x1aa8f0),
                );
                canvas.plate(disc(21.0), dark);
                canvas.neon(dot(66.0, 0.0, 4.0), rgb(0x50e4ff), 3.0);
            }
            6 => {
                canvas.glow(plank(-44.0, 44.0, -44.0, 44.0), rgb(0xffc850) * 0.3, 6.0);
                canvas.plate(plank(-44.0, 44.0, -44.0, 44.0), metal(0xe8b040, 6.0));
                canvas.fill(plank(-31.0, 31.0, -31.0, 31.0), rgb(0x8a5c1c));
                canvas.plate(
                    stroke([(0.0, 0.0), (42.0, 0.0)], 11.0)
                        .around(4)
                        .turned(PI / 4.0),
                    metal(0xe8b040, 4.0),
                );
                canvas.neon(disc(8.0), rgb(0x90ffe0), 4.0);
            }
            _ => {
                canvas.plate(
                    plank(56.0, 72.0, -22.0, 22.0).around(4),
                    Material::glass(0x2858b0, 3.0),
                );
                canvas.plate(stroke([(0.0, 0.0), (58.0, 0.0)], 9.0).around(4), dark);
                canvas.plate(ring(45.0, 16.0), metal(0xd0d8e4, 7.0));
                canvas.neon(dot(45.0, 0.0, 2.4).around(16), rgb(0x70ffd8), 2.0);
                canvas.plate(regular(6, 22.0).grown(2.0), steel);
                canvas.plate(disc(12.0), Material::glass(0x20b090, 12.0));
            }
        }
    })
}

/// An ocean world, a gas giant, a moon and a sun.
pub fn planets() -> Canvas {
    const RADIUS: f32 = 106.5;
    Canvas::atlas(4, 1, 256, |canvas, index| {
        let (sun, air) = (
            vec3(-0.5, -0.45, 0.74),
            [0x3878d8, 0x906040, 0x303440, 0xff7818][index],
        );
        canvas.glow(disc(RADIUS - 1.0), rgb(air) * 0.8, 7.0);
        if index == 3 {
            return canvas.fill_with(disc(RADIUS), |at, depth| {
                let heat = 0.25 + 0.6 * ease(0.0, 70.0, depth) + 0.35 * fractal(at / 16.0, 4, 3);
                (
                    gradient(&[0xe03808, 0xff9820, 0xffe070, 0xfffce8], heat),
                    1.0,
                )
            });
        }
        canvas.globe(Vec2::ZERO, RADIUS, sun, |normal| {
            let at = normal.truncate() / (1.0 + normal.z * 0.6);
            let ground = match index {
                0 => {
                    let height = 0.45 + 0.9 * fractal(at * 2.6, 5, 11);
                    let land = gradient(
                        &[0x123c88, 0x1858b0, 0x2888c8, 0x58a058, 0x487838, 0xb0a078],
                        height,
                    );
                    land.lerp(
                        rgb(0xffffff),
                        ease(0.12, 0.5, fractal(at * vec2(2.5, 6.0), 5, 4)),
                    )
                }
                1 => {
                    let band = fractal(
                        vec2(0.5, at.y * 7.0 + 0.25 * fractal(at * vec2(3.0, 9.0), 4, 2)),
                        4,
                        9,
                    );
                    gradient(&[0x884830, 0xc88850, 0xecd0a0, 0xf8ecd8], 0.5 + band)
                }
                _ => {
                    let crater = cell(at * 4.0, 5);
                    let out = crater.centre.distance(at * 4.0) / (0.12 + 0.3 * crater.tone);
                    let relief = 0.72 + 0.42 * ease(0.7, 1.0, out) - 0.14 * ease(1.0, 1.25, out);
                    gradient(&[0x70747c, 0xc0c0c4], 0.5 + fractal(at * 4.0, 5, 8)) * relief
                }
            };
            ground + rgb(air) * (1.0 - normal.z).powi(3)
        });
    })
}

/// A daisy, a violet, a lotus and a thistle, of enamelled steel.
pub fn flowers() -> Canvas {
    Canvas::atlas(4, 1, 224, |canvas, index| {
        let (petals, width, outer, inner, heart) = [
            (12, 30.0, 0xf0ecd8, 0xffd860, 0xffa820),
            (5, 76.0, 0x8850e0, 0xc898ff, 0xffe070),
            (8, 50.0, 0xf05890, 0xffb8d0, 0x60f0d0),
            (16, 17.0, 0x30b878, 0x58d8f0, 0xd058ff),
        ][index];
        let between = PI / petals as f32;
        let whorl = |length: f32, share: f32| {
            leaf(length, width * share)
                .at(vec2(8.0, 0.0))
                .around(petals)
        };
        canvas.glow(disc(70.0), rgb(outer) * 0.18, 12.0);
        canvas.plate(
            whorl(82.0, 0.7).turned(between),
            Material::metal(0x286848, 7.0),
        );
        canvas.plate(whorl(92.0, 1.0), Material::glass(outer, 14.0));
        canvas.fill(
            stroke([(50.0, 0.0), (82.0, 0.0)], 1.8).around(petals),
            rgb(outer) * 0.4,
        );
        canvas.plate(
            whorl(54.0, 0.6).turned(between),
            Material::glass(inner, 10.0),
        );
        canvas.plate(disc(28.0), Material::metal(0x303848, 5.0));
        canvas.neon(dot(23.0, 0.0, 2.2).around(12), rgb(heart), 2.0);
        canvas.plate(disc(17.0), Material::glass(heart, 17.0));
    })
}
