//! Shapes, bars, bullets and aliens for designers. They are pale, for a game to tint.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::{Vec2, Vec3, vec2};

use crate::paint::shape::{
    Shape, disc, dot, leaf, oval, polygon, regular, ring, stroke, symmetric,
};
use crate::paint::{Canvas, Material, bell, ease, rgb};

const WHITE: u32 = 0xffffff;

fn slab(half_width: f32, half_height: f32, corner: f32) -> impl Shape {
    let (x, y) = (half_width - corner, half_height - corner);
    polygon([(-x, -y), (x, -y), (x, y), (-x, y)]).grown(corner)
}

/// The closed curve that `point` draws over a whole turn.
fn curve(point: impl Fn(f32) -> Vec2) -> impl Shape {
    polygon((0..120).map(move |step| point(step as f32 * PI / 60.0)))
}

pub(super) fn star(points: u32, outer: f32, inner: f32) -> impl Shape {
    polygon((0..2 * points).map(move |corner| {
        let radius = if corner % 2 == 0 { outer } else { inner };
        radius * Vec2::from_angle(PI * corner as f32 / points as f32 - FRAC_PI_2)
    }))
}

/// Ball, ring, square, triangle, diamond, hexagon, star, cross; brick, heart, arrow, drop, key, gem,
/// bolt, coin.
pub fn shapes() -> Canvas {
    Canvas::atlas(8, 2, 128, |canvas, index| {
        let (metal, glass) = (Material::metal(WHITE, 12.0), Material::glass(WHITE, 30.0));
        match index {
            0 => canvas.plate(disc(51.0), Material::glass(WHITE, 44.0)),
            1 => canvas.neon(ring(47.0, 6.0), Vec3::ONE, 4.0),
            2 => {
                canvas.plate(slab(49.0, 49.0, 9.0), metal);
                canvas.plate(slab(30.0, 30.0, 5.0), Material::metal(0xe0e0e0, 4.0));
            }
            3 => canvas.plate(
                regular(3, 48.0)
                    .grown(6.0)
                    .turned(-FRAC_PI_2)
                    .at(vec2(0.0, 6.0)),
                glass,
            ),
            4 => canvas.plate(regular(4, 50.0).grown(4.0), glass),
            5 => {
                canvas.plate(regular(6, 49.0).grown(4.0), metal);
                canvas.plate(regular(6, 29.0).grown(2.0), Material::metal(0xe0e0e0, 4.0));
            }
            6 => canvas.plate(star(5, 52.0, 24.0).grown(3.0).at(vec2(0.0, 4.0)), glass),
            7 => canvas.plate(slab(50.0, 17.0, 6.0).and(slab(17.0, 50.0, 6.0)), metal),
            8 => canvas.plate(slab(61.0, 51.0, 10.0), Material::glass(WHITE, 16.0)),
            9 => {
                let heart = |turn: f32| {
                    let [a, b, c, d] = [1.0, 2.0, 3.0, 4.0].map(|times| (times * turn).cos());
                    vec2(
                        16.0 * turn.sin().powi(3),
                        5.0 * b + 2.0 * c + d - 13.0 * a - 2.5,
                    )
                };
                canvas.plate(
                    curve(|turn| heart(turn) * 3.1).grown(4.0),
                    Material::glass(WHITE, 18.0),
                );
            }
            10 => {
                let arrow = symmetric(&[(50.0, 0.0), (6.0, 40.0), (6.0, 15.0), (-46.0, 15.0)]);
                canvas.plate(arrow.grown(3.0), metal);
            }
            11 => {
                let drop =
                    |turn: f32| vec2(44.0 * turn.sin() * (turn / 2.0).sin(), -50.0 * turn.cos());
                canvas.plate(curve(drop).grown(3.0), glass);
            }
            12 => {
                let blade = stroke([(-4.0, 0.0), (48.0, 0.0), (48.0, 18.0)], 12.0);
                let bit = stroke([(28.0, 0.0), (28.0, 15.0)], 11.0);
                let bow = ring(20.0, 13.0).at(vec2(-27.0, 0.0));
                canvas.plate(
                    bow.and(blade).and(bit).turned(-FRAC_PI_4),
                    Material::metal(WHITE, 6.0),
                );
            }
            13 => {
                let outline = [
                    (-28.0, -38.0),
                    (28.0, -38.0),
                    (52.0, -10.0),
                    (0.0, 50.0),
                    (-52.0, -10.0),
                ];
                canvas.plate(polygon(outline), Material::glass(0xe8e8e8, 22.0));
                canvas.plate(
                    polygon([(-21.0, -10.0), (0.0, -35.0), (21.0, -10.0), (0.0, 42.0)]),
                    glass,
                );
            }
            14 => {
                let bolt = [
                    (14.0, -52.0),
                    (-30.0, 10.0),
                    (-5.0, 10.0),
                    (-14.0, 52.0),
                    (30.0, -10.0),
                    (5.0, -10.0),
                ];
                canvas.plate(polygon(bolt).grown(3.0), metal);
            }
            _ => {
                canvas.plate(disc(51.0), Material::glass(WHITE, 8.0));
                canvas.fill(disc(39.0), rgb(0xb8b8b8));
                canvas.plate(star(5, 29.0, 13.0).grown(2.0), Material::glass(WHITE, 8.0));
            }
        }
    })
}

/// The left end, middle and right end of a rail, and then of a beam. An end is shown half as wide.
pub fn bars() -> Canvas {
    Canvas::atlas(3, 2, 64, |canvas, index| {
        canvas.fill_all(|point| {
            let along = [(point.x - 32.0) / 2.0, 0.0, (point.x + 32.0) / 2.0][index % 3];
            let out = vec2(along, point.y).length() / 32.0;
            match index {
                0..3 => {
                    // A dark body with a lit rim, a bright spine and a halo.
                    let rim = bell(out - 0.7, 0.1) + ease(0.7, 0.8, out);
                    let shade = 0.07 + 0.5 * bell(out, 0.3) + rim;
                    let halo = 0.3 * ease(1.0, 0.75, out);
                    (Vec3::splat(shade.min(1.0)), ease(0.83, 0.77, out).max(halo))
                }
                _ => (
                    Vec3::ONE,
                    (1.25 * bell(out, 0.36) + 0.2 * bell(out, 0.6)) * ease(1.0, 0.85, out),
                ),
            }
        });
    })
}

/// Round ones, then long ones, in red, amber, green, cyan, violet and white. Each has a white core
/// and a dark rim, to be seen against anything.
pub fn bullets() -> Canvas {
    Canvas::atlas(6, 2, 64, |canvas, index| {
        let colour = rgb([0xff3860, 0xffa820, 0x48f078, 0x30c8ff, 0xd058ff, 0xe0e8ff][index % 6]);
        let (along, across) = if index < 6 {
            (16.0, 16.0)
        } else {
            (24.0, 12.0)
        };
        canvas.glow(oval(along, across), colour * 0.5, 3.5);
        canvas.fill(oval(along + 1.5, across + 1.5), colour * 0.12);
        canvas.fill_with(oval(along, across), |_, depth| {
            (colour.lerp(Vec3::ONE, ease(3.0, 8.0, depth)), 1.0)
        });
    })
}

/// Four kinds of two frames each: a jelly, a crab, a moth and a watcher.
pub fn aliens() -> Canvas {
    Canvas::atlas(8, 1, 128, |canvas, index| {
        // Each is drawn facing along x, and turned to stand upright.
        fn upright(half: impl Shape) -> impl Shape {
            half.mirrored().turned(FRAC_PI_2)
        }
        let step = if index % 2 == 0 { 1.0 } else { -1.0 };
        let (skin, limb) = (Material::glass(WHITE, 22.0), Material::metal(0xd0d0d0, 4.0));
        let eyes = |canvas: &mut Canvas, down: f32, apart: f32, radius: f32| {
            canvas.fill(upright(dot(down, apart, radius)), rgb(0x0c0e18));
            canvas.neon(
                upright(dot(down + 1.0, apart, radius * 0.42)),
                Vec3::ONE,
                1.5,
            );
        };
        match index / 2 {
            0 => {
                for (side, sway) in [(9.0, 6.0), (28.0, -7.0)] {
                    let arm = [
                        (0.0, side),
                        (22.0, side + sway * step),
                        (44.0, side - sway * step),
                    ];
                    canvas.plate(upright(stroke(arm, 9.0)), limb);
                }
                let hem = dot(10.0, 11.0, 12.0).and(dot(8.0, 31.0, 12.0));
                canvas.plate(
                    upright(dot(0.0, 0.0, 43.0).within(|at: Vec2| at.x - 10.0).and(hem)),
                    skin,
                );
                eyes(canvas, -10.0, 16.0, 10.0);
            }
            1 => {
                for (root, foot) in [(12.0, 20.0 + 7.0 * step), (26.0, 44.0 - 6.0 * step)] {
                    canvas.plate(
                        upright(stroke(
                            [(10.0, root), (28.0, foot), (41.0, foot - 4.0)],
                            8.0,
                        )),
                        limb,
                    );
                }
                let claw = vec2(-27.0 + 7.0 * step, 43.0);
                canvas.plate(
                    upright(stroke([vec2(4.0, 28.0), vec2(-2.0, 44.0), claw], 8.0)),
                    limb,
                );
                let pincer =
                    disc(14.0).without(stroke([(0.0, 0.0), (-20.0, 0.0)], 7.0 + 2.0 * step));
                canvas.plate(upright(pincer.at(claw)), skin);
                canvas.plate(oval(37.0, 25.0), skin);
                eyes(canvas, -3.0, 14.0, 9.0);
            }
            2 => {
                let wing = |length, width, angle: f32| {
                    leaf(length, width).turned(angle).at(vec2(0.0, 4.0))
                };
                canvas.plate(upright(wing(47.0, 26.0, 0.75 - 0.12 * step)), limb);
                canvas.plate(upright(wing(58.0, 34.0, 1.95 + 0.22 * step)), skin);
                canvas.plate(
                    upright(stroke([(-22.0, 4.0), (-40.0, 10.0), (-46.0, 19.0)], 4.5)),
                    limb,
                );
                canvas.plate(oval(16.0, 34.0).at(vec2(0.0, 4.0)), skin);
                eyes(canvas, -13.0, 9.0, 7.5);
            }
            _ => {
                let spikes = polygon([(30.0, -10.0), (54.0, 0.0), (30.0, 10.0)]).around(8);
                canvas.plate(spikes.turned(PI / 16.0 * step), limb);
                canvas.plate(disc(38.0), skin);
                canvas.fill(oval(27.0, 20.0), rgb(0x0c0e18));
                canvas.neon(ring(10.0, 5.0).at(vec2(7.0 * step, 2.0)), Vec3::ONE, 2.0);
            }
        }
    })
}
