//! A window of leaded glass: a kingfisher and flowers under the sun.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2};

use super::SIDE;
use crate::paint::noise::{cell, fractal};
use crate::paint::shape::{Shape, disc, dot, leaf, oval, polygon, stroke};
use crate::paint::{Canvas, Material, ease, gradient, rgb};
use crate::rng::Rng;

const SUN: Vec2 = vec2(190.0, -200.0);
const LEAD: u32 = 0x24222a;

pub fn stained_glass() -> Canvas {
    let mut canvas = Canvas::new(SIDE, SIDE);
    let mut rng = Rng::new(15);
    mosaic(
        &mut canvas,
        |_| -99.0,
        62.0,
        &[0xffe8a0, 0x88d8e8, 0x3890e0, 0x3048b8, 0x7838b0],
        |place| place.distance(SUN) / 590.0,
    );
    for ray in 0..16 {
        let (length, hex) = [(165.0, 0xff9820), (128.0, 0xffd030)][ray % 2];
        pane(
            &mut canvas,
            leaf(length - 30.0, 36.0)
                .at(Vec2::X * 30.0)
                .turned(TAU * ray as f32 / 16.0)
                .at(SUN),
            rgb(hex),
        );
    }
    flower(&mut canvas, SUN, 66.0, 10, [0xf85820, 0xfff0a0]);

    let land = |height: f32, swell: f32, phase: f32| {
        move |point: Vec2| 0.9 * (height + swell * (point.x / 120.0 + phase).sin() - point.y)
    };
    mosaic(
        &mut canvas,
        land(45.0, 42.0, 2.6),
        54.0,
        &[0x582c90, 0xb04898, 0xf08890],
        |place| 0.5 + place.x / 720.0,
    );
    mosaic(
        &mut canvas,
        land(125.0, 28.0, 0.3),
        48.0,
        &[0x106848, 0x40a840, 0xc0d848],
        |place| 0.5 + place.x / 720.0,
    );
    mosaic(
        &mut canvas,
        land(225.0, 16.0, 4.0),
        58.0,
        &[0x60e0d8, 0x1890c8, 0x183c98],
        |place| 0.5 - place.x / 720.0,
    );

    branch(
        &mut canvas,
        &mut rng,
        &[(-370.0, 120.0), (-230.0, 82.0), (-90.0, 78.0), (70.0, 40.0)],
    );
    branch(
        &mut canvas,
        &mut rng,
        &[
            (-370.0, -215.0),
            (-280.0, -280.0),
            (-170.0, -305.0),
            (-70.0, -300.0),
        ],
    );
    kingfisher(&mut canvas, vec2(-125.0, -35.0));
    for (x, y, radius, petals, colours) in [
        (-285.0, -275.0, 50.0, 5, [0xffb0d0, 0xffe050]),
        (-265.0, 270.0, 82.0, 8, [0xf84888, 0xffd840]),
        (-60.0, 205.0, 56.0, 6, [0xfff4e8, 0xff9820]),
        (85.0, 300.0, 62.0, 7, [0xc070f8, 0xfff080]),
        (270.0, 165.0, 76.0, 9, [0xf03828, 0xffc828]),
    ] {
        let centre = vec2(x, y);
        for angle in [0.5, 2.5] {
            pane(
                &mut canvas,
                leaf(radius * 1.55, radius * 0.6)
                    .turned(angle + rng.between(-0.3, 0.3))
                    .at(centre),
                rgb(0x38b058),
            );
        }
        flower(&mut canvas, centre, radius, petals, colours);
    }
    canvas
}

/// Light through rippled glass, which is darker near its lead.
fn glass(colour: Vec3, point: Vec2, depth: f32) -> Vec3 {
    let ripple = fractal(
        point / vec2(34.0, 12.0),
        4,
        (colour.element_sum() * 40.0) as u32,
    );
    colour * (0.95 + 0.45 * ripple) * (0.45 + 0.6 * ease(0.0, 13.0, depth))
        + 0.04 * ease(0.2, 0.7, ripple)
}

fn pane(canvas: &mut Canvas, shape: impl Shape, colour: Vec3) {
    canvas.fill_with(&shape, |point, depth| {
        (glass(colour, point, depth + 3.0), 1.0)
    });
    canvas.plate(shape.outline(4.5), Material::metal(LEAD, 2.2));
}

/// Fills `shape` with pieces about `size` across, each coloured by the `tone` at its centre.
fn mosaic(
    canvas: &mut Canvas,
    shape: impl Shape,
    size: f32,
    colours: &[u32],
    tone: fn(Vec2) -> f32,
) {
    canvas.fill_with(&shape, |point, _| {
        let piece = cell(point / size, size as u32);
        let colour = gradient(
            colours,
            tone(piece.centre * size) + 0.22 * (piece.tone - 0.5),
        );
        let depth = piece.depth * size;
        (
            rgb(LEAD).lerp(glass(colour, point, depth), ease(1.2, 2.4, depth)),
            1.0,
        )
    });
    canvas.plate(shape.outline(6.5), Material::metal(LEAD, 3.0));
}

fn flower(canvas: &mut Canvas, centre: Vec2, radius: f32, petals: u32, [petal, heart]: [u32; 2]) {
    for (length, turn, light) in [(1.0, 0.0, 0.0), (0.68, PI / petals as f32, 0.2)] {
        for index in 0..petals {
            let shape =
                leaf(radius * length - 5.0, radius * length * 2.6 / petals as f32).grown(5.0);
            pane(
                canvas,
                shape
                    .turned(turn + TAU * index as f32 / petals as f32)
                    .at(centre),
                rgb(petal).lerp(rgb(heart), light * 2.0),
            );
        }
    }
    pane(canvas, disc(radius * 0.25).at(centre), rgb(heart));
}

fn branch(canvas: &mut Canvas, rng: &mut Rng, joints: &[(f32, f32)]) {
    for &joint in &joints[1..] {
        for angle in [-0.7, 0.9] {
            let blade = leaf(rng.between(64.0, 86.0), 32.0).turned(angle + rng.between(-0.3, 0.3));
            pane(
                canvas,
                blade.at(joint.into()),
                gradient(&[0x209850, 0xa0d838], rng.unit()),
            );
        }
    }
    pane(canvas, stroke(joints.iter().copied(), 20.0), rgb(0xa86030));
}

fn kingfisher(canvas: &mut Canvas, centre: Vec2) {
    for (angle, hex) in [(2.35, 0x1850c8), (2.0, 0x1850c8), (2.18, 0x28b0f0)] {
        pane(
            canvas,
            leaf(150.0, 30.0)
                .turned(angle)
                .at(centre + vec2(-30.0, 50.0)),
            rgb(hex),
        );
    }
    pane(
        canvas,
        oval(62.0, 102.0).turned(0.35).at(centre + vec2(5.0, 15.0)),
        rgb(0xff8020),
    );
    pane(
        canvas,
        polygon([(72.0, -122.0), (172.0, -92.0), (70.0, -90.0)]).at(centre),
        rgb(0xe84828),
    );
    let head = dot(36.0, -102.0, 52.0).at(centre);
    pane(canvas, &head, rgb(0x10a8d8));
    pane(
        canvas,
        dot(56.0, -42.0, 46.0).at(centre).within(&head),
        rgb(0xfff8e8),
    );
    pane(
        canvas,
        leaf(76.0, 24.0)
            .turned(2.85)
            .at(centre + vec2(62.0, -112.0)),
        rgb(0xff9830),
    );
    for (length, hex) in [(170.0, 0x1448c0), (120.0, 0x1890e0), (72.0, 0x40e0d8)] {
        for angle in [1.7, 2.3, 2.0] {
            pane(
                canvas,
                leaf(length, 38.0)
                    .turned(angle)
                    .at(centre + vec2(-2.0, -55.0)),
                rgb(hex),
            );
        }
    }
    canvas.plate(
        dot(56.0, -114.0, 10.0).at(centre),
        Material::glass(0x101018, 10.0),
    );
}
