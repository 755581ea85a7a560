//! An island at sunset, above and below the waterline.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3, vec2};

use super::SIDE;
use crate::paint::noise::{cell, fractal, smooth};
use crate::paint::shape::{Shape, disc, dot, leaf, oval, polygon, stroke, symmetric};
use crate::paint::{Canvas, bell, ease, gradient, rgb};
use crate::rng::Rng;

const HORIZON: f32 = -50.0;
const SUN: Vec2 = vec2(70.0, -112.0);

pub fn lagoon() -> Canvas {
    let mut canvas = Canvas::new(SIDE, SIDE);
    let mut rng = Rng::new(8);
    sky(&mut canvas, &mut rng);
    sea(&mut canvas);
    palm(&mut canvas, vec2(-310.0, 8.0), vec2(-255.0, -245.0), 125.0);
    palm(&mut canvas, vec2(-265.0, 8.0), vec2(-150.0, -140.0), 85.0);
    canvas.fill_with(oval(170.0, 36.0).at(vec2(-310.0, 22.0)), |point, _| {
        (
            gradient(&[0xffd9a0, 0xc98a62], (point.y + 14.0) / 50.0),
            1.0,
        )
    });
    depths(&mut canvas);
    reef(&mut canvas, &mut rng);
    shoals(&mut canvas, &mut rng);
    canvas
}

/// Everything below a line whose height varies along the picture.
fn below(height: impl Fn(f32) -> f32) -> impl Shape {
    move |point: Vec2| 0.7 * (height(point.x) - point.y)
}

fn sky(canvas: &mut Canvas, rng: &mut Rng) {
    canvas.fill_all(|point| {
        let height = (point.y + 360.0) / 330.0 + point.x / 2600.0;
        let clear = gradient(&[0x23286e, 0x63409a, 0xd85c8c, 0xff9a62, 0xffd488], height);
        let cloud = |shift: f32| {
            fractal(
                vec2(point.x / 190.0, (point.y + shift + point.x * 0.1) / 46.0),
                5,
                3,
            )
        };
        let lit = gradient(
            &[0x6a3c8c, 0xf0788c, 0xffd8a0],
            0.25 + 0.45 * height + 2.0 * (cloud(0.0) - cloud(6.0)),
        );
        (clear.lerp(lit, ease(0.02, 0.25, cloud(0.0))), 1.0)
    });
    for _ in 0..70 {
        canvas.star(
            rng.point(vec2(360.0, 45.0)) - Vec2::Y * 320.0,
            rng.between(0.6, 1.4),
            Vec3::splat(0.7),
        );
    }
    canvas.fill(
        dot(-70.0, -305.0, 24.0).without(dot(-80.0, -312.0, 22.0)),
        rgb(0xfff4d8),
    );
    canvas.neon(disc(44.0).at(SUN), rgb(0xffe090), 40.0);
    for (peak, height, hex, seed) in [
        (-60.0, 62.0, 0xa85088, 1),
        (300.0, 135.0, 0x6a3c80, 2),
        (200.0, 48.0, 0x40306c, 3),
    ] {
        let ridge = below(move |x| {
            HORIZON + 4.0
                - height
                    * bell(x - peak, 105.0)
                    * (1.0 + 0.3 * fractal(vec2(x / 55.0, 0.5), 4, seed))
        });
        canvas.fill_with(ridge, |point, _| {
            (
                rgb(hex) * (1.0 + 0.5 * fractal(point / vec2(22.0, 50.0), 4, seed)),
                1.0,
            )
        });
    }
    balloon(canvas, vec2(250.0, -278.0), 44.0, [0xffe8c0, 0xe83c50]);
    balloon(canvas, vec2(110.0, -240.0), 22.0, [0xffd850, 0x1ca8b0]);
    for (x, y, size) in [
        (-20.0, -215.0, 1.3),
        (18.0, -190.0, 1.0),
        (-52.0, -178.0, 0.9),
        (165.0, -165.0, 0.8),
        (30.0, -300.0, 1.0),
    ] {
        let bird = stroke(
            [
                (-14.0, -2.0),
                (-7.0, -6.0),
                (0.0, 0.0),
                (7.0, -7.0),
                (14.0, -4.0),
            ],
            2.4,
        );
        canvas.fill(bird.scaled(size).at(vec2(x, y)), rgb(0x2a1c48));
    }
}

fn balloon(canvas: &mut Canvas, centre: Vec2, radius: f32, stripes: [u32; 2]) {
    let ropes = stroke([(-0.25, 1.3), (-0.1, 1.7), (0.1, 1.7), (0.25, 1.3)], 0.04);
    canvas.fill(
        ropes
            .and(stroke([(-0.07, 1.72), (0.07, 1.72)], 0.22))
            .scaled(radius)
            .at(centre),
        rgb(0x4a2830),
    );
    let envelope = disc(1.0).and(polygon([
        (-0.8, 0.6),
        (0.8, 0.6),
        (0.24, 1.35),
        (-0.24, 1.35),
    ]));
    canvas.fill_with(envelope.scaled(radius).at(centre), |point, depth| {
        let across = (point.x - centre.x) / ((point.x - centre.x).abs() + depth.max(0.1));
        let colour = rgb(stripes[0]).lerp(rgb(stripes[1]), ease(-0.2, 0.2, (across * 11.0).cos()));
        (colour * (0.75 - 0.35 * across), 1.0)
    });
}

fn sea(canvas: &mut Canvas) {
    canvas.fill_with(below(|_| HORIZON), |point, depth| {
        let ripple = fractal(
            vec2(point.x / (22.0 + depth * 0.5), (depth + 4.0).sqrt() * 3.6),
            3,
            5,
        );
        let water = gradient(&[0xd8789a, 0x5868b0, 0x20a8c0], depth / 60.0 + 0.3 * ripple);
        (
            water.lerp(
                rgb(0xffe8a8),
                bell(point.x - SUN.x, 45.0 + depth) * ease(-0.15, 0.3, ripple),
            ),
            1.0,
        )
    });
    let boat = vec2(225.0, -8.0);
    canvas.fill(
        polygon([(0.0, -100.0), (44.0, -9.0), (0.0, -9.0)]).at(boat),
        rgb(0xfff0dc),
    );
    canvas.fill(
        polygon([(-4.0, -88.0), (-4.0, -9.0), (-42.0, -9.0)]).at(boat),
        rgb(0xffb040),
    );
    canvas.fill(
        polygon([(-52.0, -5.0), (50.0, -5.0), (36.0, 11.0), (-34.0, 11.0)]).at(boat),
        rgb(0xb82840),
    );
}

fn palm(canvas: &mut Canvas, root: Vec2, crown: Vec2, reach: f32) {
    let trunk = (0..=12).map(|step| {
        let part = step as f32 / 12.0;
        root + (crown - root) * vec2(part * part, part)
    });
    canvas.fill_with(stroke(trunk, reach / 9.0), |point, _| {
        (rgb(0x54303c) * (1.0 + 0.4 * (point.y * 0.7).sin()), 1.0)
    });
    for frond in 0..9 {
        let way = Vec2::from_angle(0.35 - (PI + 0.7) * frond as f32 / 8.0);
        let spine = |part: f32| crown + reach * (way * part * 0.9 + Vec2::Y * 0.4 * part * part);
        for step in 1..16 {
            let part = step as f32 / 15.0;
            let heading = (spine(part + 0.01) - spine(part)).to_angle();
            let pair = leaf(reach * (0.28 - 0.16 * part), 4.5)
                .turned(0.75)
                .mirrored();
            let green = gradient(
                &[0x0e3440, 0x14604c, 0x4c9850],
                part * 0.7 + 0.15 * (frond % 3) as f32,
            );
            canvas.fill(pair.turned(heading).at(spine(part)), green);
        }
    }
}

fn depths(canvas: &mut Canvas) {
    let surface = below(|x| 36.0 + 7.0 * (x / 43.0).sin() + 3.0 * (x / 19.0).cos());
    canvas.fill_with(&surface, |point, depth| {
        let rays =
            smooth(vec2((point - SUN).to_angle() * 13.0, 0.5), 4).max(0.0) * bell(depth, 150.0);
        let caustics = bell(
            cell(point / vec2(48.0, 15.0) + 0.4 * smooth(point / 25.0, 2), 3).depth,
            0.07,
        ) * bell(depth, 30.0);
        let water = gradient(
            &[0x30d0c8, 0x1090b8, 0x0c549c, 0x142c70],
            depth / 250.0 + (point.x - SUN.x).abs() / 1500.0,
        );
        (water + rgb(0xb0fff0) * (0.22 * rays + 0.35 * caustics), 1.0)
    });
    canvas.fill(surface.outline(2.5), rgb(0xe0fffa));
}

fn reef(canvas: &mut Canvas, rng: &mut Rng) {
    canvas.fill(
        below(|x| 265.0 + 60.0 * fractal(vec2(x / 120.0, 0.5), 4, 8)),
        rgb(0x123c80),
    );
    for _ in 0..20 {
        let (x, height, phase) = (
            rng.between(-360.0, 360.0),
            rng.between(70.0, 170.0),
            rng.between(0.0, 6.0),
        );
        let blade = leaf(height, 11.0).turned(-FRAC_PI_2).at(vec2(x, 350.0));
        let swaying = |point: Vec2| blade(point + Vec2::X * 7.0 * (point.y / 17.0 + phase).sin());
        canvas.fill(swaying, gradient(&[0x0c6c6c, 0x48c078], rng.unit()));
    }
    for (x, size, hex) in [
        (-300.0, 46.0, 0xff6888),
        (-160.0, 30.0, 0xffb040),
        (-20.0, 25.0, 0xc878f0),
        (150.0, 34.0, 0xff7848),
        (305.0, 44.0, 0xf8d860),
    ] {
        coral(canvas, rng, vec2(x, 345.0), Vec2::NEG_Y * size, 5, rgb(hex));
    }
    let sand = below(|x| 334.0 + 12.0 * (x / 70.0).sin());
    canvas.fill_with(sand, |point, _| {
        (
            rgb(0xd8c090) * (0.75 + 0.3 * fractal(point / vec2(16.0, 5.0), 3, 2)),
            1.0,
        )
    });
    for (x, radius, hex) in [
        (-235.0, 30.0, 0x9060d0),
        (60.0, 36.0, 0x40c8a0),
        (235.0, 26.0, 0xf05890),
    ] {
        canvas.globe(
            vec2(x, 348.0),
            radius,
            Vec3::new(0.0, -0.7, 0.7),
            |normal| rgb(hex) * (0.5 + 1.8 * cell(normal.truncate() * 4.5, 1).depth),
        );
    }
    canvas.fill(
        leaf(23.0, 10.0)
            .around(5)
            .turned(0.4)
            .at(vec2(-95.0, 338.0)),
        rgb(0xf04830),
    );
}

fn coral(canvas: &mut Canvas, rng: &mut Rng, root: Vec2, growth: Vec2, forks: u32, colour: Vec3) {
    canvas.fill(
        stroke([root, root + growth], 2.0 + 1.7 * forks as f32),
        colour * (1.0 - 0.13 * forks as f32),
    );
    if forks > 0 {
        for side in [-1.0, 1.0] {
            let branch = Vec2::from_angle(side * rng.between(0.25, 0.6)).rotate(growth)
                * rng.between(0.65, 0.85);
            coral(canvas, rng, root + growth, branch, forks - 1, colour);
        }
    }
}

fn shoals(canvas: &mut Canvas, rng: &mut Rng) {
    for _ in 0..26 {
        let place = vec2(20.0, 105.0) + rng.point(vec2(105.0, 34.0));
        fish(
            canvas,
            place + Vec2::Y * place.x * 0.2,
            0.28,
            0.2,
            [0xe0f8ff, 0x90d0f0],
        );
    }
    fish(canvas, vec2(-270.0, 110.0), 1.3, 0.1, [0xffd830, 0x203060]);
    fish(
        canvas,
        vec2(-150.0, 185.0),
        1.15,
        -0.2,
        [0xff7820, 0xffffff],
    );
    fish(canvas, vec2(-60.0, 240.0), 0.75, -0.1, [0xff7820, 0xffffff]);
    fish(
        canvas,
        vec2(70.0, 225.0),
        1.1,
        PI + 0.15,
        [0xf858a0, 0xffe070],
    );
    fish(
        canvas,
        vec2(215.0, 225.0),
        0.7,
        PI - 0.2,
        [0x70f0b0, 0x2058c0],
    );
    turtle(canvas, vec2(255.0, 125.0));
    for _ in 0..46 {
        let bubble =
            disc(rng.between(2.0, 6.0)).at(vec2(0.0, 180.0) + rng.point(vec2(360.0, 120.0)));
        canvas.fill_with(bubble, |_, depth| {
            (Vec3::ONE, 0.05 + 0.4 * bell(depth, 1.2))
        });
    }
}

fn fish(canvas: &mut Canvas, centre: Vec2, size: f32, heading: f32, colours: [u32; 2]) {
    let fins = symmetric(&[
        (14.0, 10.0),
        (-14.0, 23.0),
        (-10.0, 8.0),
        (-24.0, 2.0),
        (-42.0, 15.0),
        (-35.0, 0.0),
    ]);
    canvas.fill(
        fins.scaled(size).turned(heading).at(centre),
        rgb(colours[0]) * 0.6,
    );
    let forward = Vec2::from_angle(heading);
    canvas.fill_with(
        leaf(62.0, 31.0)
            .at(Vec2::X * -29.0)
            .scaled(size)
            .turned(heading)
            .at(centre),
        |point, depth| {
            let stripe = ease(
                0.2,
                0.5,
                (((point - centre).dot(forward) - 0.3 * depth) / size * 0.36 + 3.6).cos(),
            );
            (
                rgb(colours[0]).lerp(rgb(colours[1]), stripe)
                    * (0.85 - (point.y - centre.y) / size / 45.0),
                1.0,
            )
        },
    );
    let eye = centre + (forward * 21.0 - Vec2::Y * 2.5) * size;
    canvas.fill(disc(3.6 * size).at(eye), Vec3::ONE);
    canvas.fill(disc(2.3 * size).at(eye), rgb(0x101828));
}

fn turtle(canvas: &mut Canvas, centre: Vec2) {
    let flippers = leaf(62.0, 20.0)
        .turned(1.9)
        .at(vec2(26.0, 14.0))
        .and(leaf(36.0, 15.0).turned(2.5).at(vec2(-26.0, 16.0)));
    let limbs = flippers
        .mirrored()
        .and(oval(19.0, 12.0).at(vec2(54.0, 0.0)));
    let scales = |point: Vec2, size: f32| ease(0.0, 0.14, cell(point / size, 6).depth);
    canvas.fill_with(limbs.turned(-2.8).at(centre), |point, _| {
        (rgb(0xb0d080) * (0.6 + 0.4 * scales(point, 7.0)), 1.0)
    });
    canvas.fill_with(oval(45.0, 34.0).turned(-2.8).at(centre), |point, depth| {
        (
            rgb(0xe8d088).lerp(
                rgb(0x7a5428) * (0.5 + depth / 25.0),
                scales(point, 20.0) * ease(2.0, 4.0, depth),
            ),
            1.0,
        )
    });
    canvas.fill(
        dot(61.0, 6.5, 2.0).mirrored().turned(-2.8).at(centre),
        rgb(0x101828),
    );
}
