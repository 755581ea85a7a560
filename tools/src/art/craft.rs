//! The players' craft: three frames, of which the first has no flame.

use glam::vec2;

use crate::paint::noise::smooth;
use crate::paint::shape::{Shape, dot, leaf, oval, polygon, stroke, symmetric};
use crate::paint::{Canvas, Material, bell, ease, gradient, rgb};

struct CraftStyle {
    hull: u32,
    stripe: u32,
    light: u32,
    /// From the flame's edge to its core.
    flame: [u32; 4],
    /// The two craft differ in outline too, so that colour is not the only cue.
    wing: [(f32, f32); 5],
}

pub fn player_one() -> Canvas {
    frames(&CraftStyle {
        hull: 0xe8eef8,
        stripe: 0x1aa8f0,
        light: 0x50e4ff,
        flame: [0x1840ff, 0x209cff, 0x90ecff, 0xffffff],
        wing: [
            (22.0, 7.0),
            (-4.0, 24.0),
            (-30.0, 45.0),
            (-41.0, 45.0),
            (-27.0, 7.0),
        ],
    })
}

pub fn player_two() -> Canvas {
    frames(&CraftStyle {
        hull: 0xf6e8d0,
        stripe: 0xf47418,
        light: 0xffc050,
        flame: [0xe02808, 0xff7818, 0xffd870, 0xffffff],
        wing: [
            (4.0, 7.0),
            (-4.0, 26.0),
            (14.0, 44.0),
            (-20.0, 43.0),
            (-36.0, 7.0),
        ],
    })
}

fn frames(style: &CraftStyle) -> Canvas {
    Canvas::atlas(3, 1, 224, |canvas, frame| {
        if frame > 0 {
            flame(canvas, style, frame as u32);
        }
        hull(canvas, style);
    })
}

fn flame(canvas: &mut Canvas, style: &CraftStyle, frame: u32) {
    let length = 44.0 + 12.0 * frame as f32;
    canvas.fill_all(|point| {
        let along = (-point.x - 40.0) / length;
        let flicker = smooth(vec2(point.x / 14.0, point.y / 4.0), frame);
        let width = 8.5 * (1.0 - along).max(0.01).sqrt();
        let jet =
            bell(point.y.abs() - 11.0, width) * ease(-0.1, 0.0, along) * ease(1.0, 0.05, along);
        let heat = jet * (1.0 + 0.3 * flicker * along + 0.1 * (along * 24.0).cos());
        (gradient(&style.flame, heat), ease(0.0, 0.6, heat))
    });
}

fn hull(canvas: &mut Canvas, style: &CraftStyle) {
    let (light, dark) = (rgb(style.light), Material::metal(0x4a566c, 4.0));
    let wings = polygon(style.wing).grown(1.0).mirrored();
    let body = symmetric(&[
        (55.0, 0.0),
        (38.0, 7.0),
        (8.0, 13.0),
        (-22.0, 12.0),
        (-33.0, 5.0),
    ])
    .grown(1.0);
    canvas.glow((&wings).and(&body), light * 0.12, 3.0);

    canvas.plate(
        stroke([(-14.0, 26.0), (20.0, 26.0)], 4.5).mirrored(),
        Material::metal(0x94a0b4, 2.5),
    );
    canvas.plate(&wings, Material::metal(style.hull, 3.5));
    let band =
        stroke([(-50.0, 34.0), (30.0, 34.0)], 10.0).and(stroke([(-50.0, 24.5), (30.0, 24.5)], 2.5));
    canvas.fill(
        band.mirrored().within((&wings).grown(-1.5)),
        rgb(style.stripe) * 0.85,
    );
    canvas.plate(stroke([(-38.0, 11.5), (-8.0, 13.5)], 13.0).mirrored(), dark);
    canvas.neon(oval(2.5, 5.0).at(vec2(-43.0, 11.3)).mirrored(), light, 3.0);

    canvas.plate(&body, Material::metal(style.hull, 10.0));
    canvas.plate(
        symmetric(&[(-4.0, 3.0), (-26.0, 5.0), (-36.0, 0.0)]),
        Material::metal(style.stripe, 3.0),
    );
    canvas.fill(
        dot(60.0, 0.0, 17.0).within(body.grown(-0.5)),
        rgb(style.stripe) * 0.8,
    );
    canvas.plate(
        leaf(38.0, 15.0).at(vec2(-2.0, 0.0)),
        Material::glass(0x123c68, 7.0),
    );
    let (x, y) = style.wing[3];
    canvas.neon(dot(x + 3.0, y - 1.0, 2.2).mirrored(), light, 3.0);
}
