//! Voyage's enemies and ships. Each has an outline and a colour that no other has.

use std::f32::consts::PI;

use glam::{Vec3, vec2};

use crate::paint::shape::{
    Shape, disc, dot, leaf, oval, polygon, regular, ring, stroke, symmetric,
};
use crate::paint::{Canvas, Material, rgb};

/// A dark hull with a lit rim and a halo, which stands out from any sky.
pub(super) fn hull(canvas: &mut Canvas, shape: impl Shape, light: u32, bevel: f32) {
    canvas.glow(&shape, rgb(light) * 0.45, 4.0);
    let dark = (light >> 1) & 0x7f7f7f;
    canvas.plate(&shape, Material::glass(dark + 0x141414, bevel));
    canvas.neon(shape.grown(-1.0).outline(2.6), rgb(light), 1.5);
}

pub(super) fn eye(canvas: &mut Canvas, shape: impl Shape, light: u32) {
    canvas.fill((&shape).grown(3.0), rgb(0x0a0c14));
    canvas.neon(shape, rgb(light).lerp(Vec3::ONE, 0.25), 4.0);
}

pub(super) fn spikes(count: u32, from: f32, to: f32, width: f32) -> impl Shape {
    polygon([(from, -width), (to, 0.0), (from, width)]).around(count)
}

/// An arc about the x axis, as far back as `back`.
fn arc(radius: f32, width: f32, back: f32) -> impl Shape {
    ring(radius, width).within(move |at: glam::Vec2| back - at.x)
}

pub fn foes() -> Canvas {
    Canvas::atlas(8, 3, 128, |canvas, index| {
        let steel = Material::metal(0x98a4b8, 4.0);
        let light = [
            0xff5a78, 0xffd84a, 0xff8a3c, 0x62f08c, 0xc8f050, 0x38d8c8, 0xff6a28, 0xe8c890,
            0xff4848, 0xc8a0ff, 0xff70e0, 0x80ffd0, 0x70b8ff, 0xe8f0ff, 0xff9c9c, 0x38d8c8,
            0xff9c9c, 0x90d8ff, 0x62f08c, 0xff8a3c, 0x9fb4d8, 0x50e4ff, 0x50e4ff, 0x70e0c0,
        ][index];
        match index {
            // Mite.
            0 => {
                canvas.plate(
                    stroke([(-8.0, 14.0), (22.0, 40.0), (46.0, 24.0)], 7.0).mirrored(),
                    steel,
                );
                hull(
                    canvas,
                    symmetric(&[(34.0, 0.0), (0.0, 30.0), (-44.0, 0.0)]),
                    light,
                    16.0,
                );
                eye(canvas, dot(4.0, 0.0, 8.0), light);
            }
            // Lancet.
            1 => {
                hull(
                    canvas,
                    symmetric(&[(52.0, 0.0), (-46.0, 32.0), (-24.0, 0.0)]),
                    light,
                    9.0,
                );
                eye(canvas, stroke([(-10.0, 0.0), (20.0, 0.0)], 4.0), light);
            }
            // Spitter.
            2 => {
                canvas.plate(stroke([(0.0, 0.0), (46.0, 0.0)], 17.0), steel);
                hull(canvas, disc(36.0).at(vec2(-8.0, 0.0)), light, 26.0);
                eye(canvas, dot(-2.0, 0.0, 12.0), light);
            }
            // Splitter.
            3 => {
                hull(canvas, dot(24.0, 0.0, 26.0).around(3), light, 20.0);
                eye(canvas, dot(27.0, 0.0, 7.0).around(3), light);
            }
            // Hive.
            4 => {
                hull(canvas, regular(6, 50.0), light, 8.0);
                let cell = || regular(6, 10.0).turned(PI / 6.0);
                eye(
                    canvas,
                    cell().at(vec2(27.0, 0.0)).around(6).and(cell()),
                    light,
                );
            }
            // Shellback.
            5 => {
                canvas.plate(
                    stroke([(-6.0, 10.0), (-34.0, 40.0)], 11.0).mirrored(),
                    steel,
                );
                hull(canvas, oval(44.0, 30.0), light, 22.0);
                eye(canvas, dot(-22.0, 0.0, 11.0), 0xffe070);
            }
            // Cinder.
            6 => {
                hull(
                    canvas,
                    spikes(10, 24.0, 53.0, 9.0).and(disc(33.0)),
                    light,
                    14.0,
                );
                canvas.neon(disc(19.0), rgb(0xffb030), 8.0);
            }
            // Sower.
            7 => {
                let body = polygon([
                    (-40.0, -34.0),
                    (26.0, -34.0),
                    (46.0, 0.0),
                    (26.0, 34.0),
                    (-40.0, 34.0),
                ]);
                hull(canvas, body.without(dot(-44.0, 0.0, 20.0)), light, 7.0);
                eye(
                    canvas,
                    dot(-8.0, 18.0, 5.0).and(dot(14.0, 18.0, 5.0)).mirrored(),
                    0xff4050,
                );
            }
            // Sniper.
            8 => {
                canvas.plate(stroke([(-10.0, 0.0), (54.0, 0.0)], 8.0), steel);
                hull(
                    canvas,
                    symmetric(&[(4.0, 8.0), (-20.0, 48.0), (-36.0, 48.0), (-30.0, 0.0)]),
                    light,
                    7.0,
                );
                eye(canvas, dot(-14.0, 0.0, 7.0), light);
            }
            // Phantom.
            9 => {
                hull(
                    canvas,
                    disc(46.0).without(dot(22.0, 0.0, 36.0)),
                    light,
                    12.0,
                );
                eye(canvas, dot(12.0, 0.0, 10.0), light);
            }
            // Weaver.
            10 => {
                hull(
                    canvas,
                    leaf(52.0, 24.0).around(4).turned(PI / 4.0),
                    light,
                    10.0,
                );
                eye(canvas, disc(6.0), light);
            }
            // Mender.
            11 => {
                hull(canvas, ring(41.0, 13.0), light, 6.0);
                eye(
                    canvas,
                    stroke([(0.0, 0.0), (19.0, 0.0)], 12.0).around(4),
                    light,
                );
            }
            // Spinner.
            12 => {
                let blade = polygon([
                    (8.0, -10.0),
                    (50.0, -4.0),
                    (40.0, 30.0),
                    (26.0, 8.0),
                    (8.0, 10.0),
                ]);
                hull(canvas, blade.around(3).and(disc(20.0)), light, 7.0);
                eye(canvas, disc(9.0), light);
            }
            // Mirror.
            13 => {
                hull(canvas, regular(4, 52.0), light, 30.0);
                canvas.plate(regular(4, 30.0), Material::glass(0xffffff, 30.0));
            }
            // Harrier.
            14 => {
                canvas.plate(
                    stroke([(-24.0, 30.0), (34.0, 30.0)], 12.0).mirrored(),
                    steel,
                );
                let body = symmetric(&[
                    (28.0, 8.0),
                    (-6.0, 16.0),
                    (-22.0, 48.0),
                    (-42.0, 48.0),
                    (-32.0, 0.0),
                ]);
                hull(canvas, body, light, 8.0);
                eye(
                    canvas,
                    dot(38.0, 30.0, 4.0).mirrored().and(dot(2.0, 0.0, 6.0)),
                    0xff4050,
                );
            }
            // A shellback's shell.
            15 => hull(
                canvas,
                arc(62.0, 22.0, 38.0).at(vec2(-46.0, 0.0)),
                light,
                9.0,
            ),
            // Rocket.
            16 => {
                canvas.neon(oval(14.0, 7.0).at(vec2(-36.0, 0.0)), rgb(0xffb030), 5.0);
                hull(
                    canvas,
                    symmetric(&[
                        (48.0, 0.0),
                        (22.0, 14.0),
                        (-14.0, 14.0),
                        (-32.0, 28.0),
                        (-26.0, 0.0),
                    ]),
                    0xff3860,
                    9.0,
                );
            }
            // Plate.
            17 => {
                hull(canvas, regular(5, 48.0).grown(2.0), light, 12.0);
                canvas.plate(regular(5, 24.0), Material::glass(0xe0f4ff, 12.0));
            }
            // Head.
            18 => {
                let jaws = polygon([(10.0, 0.0), (60.0, -20.0), (60.0, 20.0)]);
                hull(
                    canvas,
                    spikes(7, 26.0, 50.0, 9.0)
                        .turned(PI)
                        .and(oval(48.0, 32.0))
                        .without(jaws),
                    light,
                    14.0,
                );
                eye(canvas, dot(-2.0, 16.0, 6.0).mirrored(), 0xffe070);
            }
            // Vent.
            19 => {
                hull(canvas, regular(8, 48.0).turned(PI / 8.0), light, 7.0);
                let slats = stroke([(-22.0, 0.0), (22.0, 0.0)], 6.0)
                    .and(stroke([(-16.0, 18.0), (16.0, 18.0)], 6.0));
                eye(canvas, slats.mirrored(), 0xffc040);
            }
            // Buoy.
            20 => {
                canvas.plate(stroke([(0.0, 0.0), (48.0, 0.0)], 6.0).around(4), steel);
                hull(canvas, ring(31.0, 12.0), light, 6.0);
                eye(canvas, disc(10.0), 0xffd84a);
            }
            // Wisp.
            21 => {
                canvas.plate(
                    disc(46.0).without(dot(20.0, 0.0, 40.0)),
                    Material::metal(0xe8eef8, 8.0),
                );
                canvas.neon(arc(38.0, 3.0, 14.0).turned(PI), rgb(light), 3.0);
                canvas.plate(
                    symmetric(&[(52.0, 0.0), (0.0, 14.0), (-34.0, 0.0)]),
                    Material::metal(0xc8d4e8, 10.0),
                );
                canvas.plate(
                    leaf(30.0, 12.0).at(vec2(-6.0, 0.0)),
                    Material::glass(0x1878c0, 6.0),
                );
            }
            // Bastion.
            22 => {
                canvas.plate(stroke([(0.0, 11.0), (48.0, 15.0)], 12.0).mirrored(), steel);
                canvas.neon(
                    oval(5.0, 9.0).at(vec2(-47.0, 20.0)).mirrored(),
                    rgb(light),
                    4.0,
                );
                canvas.plate(
                    symmetric(&[(26.0, 30.0), (6.0, 47.0), (-40.0, 42.0), (-34.0, 0.0)]),
                    Material::metal(0x58647c, 6.0),
                );
                canvas.plate(regular(6, 33.0), Material::metal(0xe8eef8, 9.0));
                canvas.fill(
                    stroke([(-28.0, 38.0), (4.0, 39.0)], 5.0).mirrored(),
                    rgb(0x1aa8f0),
                );
                canvas.plate(disc(14.0), Material::glass(0x1878c0, 14.0));
            }
            // Drone.
            _ => {
                canvas.plate(
                    symmetric(&[(44.0, 0.0), (-30.0, 38.0), (-14.0, 0.0)]),
                    Material::metal(0xe8eef8, 9.0),
                );
                canvas.neon(disc(9.0), rgb(light), 6.0);
            }
        }
    })
}
