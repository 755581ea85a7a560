//! The covers of the modes and of the packs that we ship. Each has its subject in the middle, for a square crop.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3, vec2};

use super::{craft, enemies, fleet, foes, guardians, kit, rocks};
use crate::paint::noise::fractal;
use crate::paint::shape::{Shape, ring, stroke};
use crate::paint::{Canvas, Stamp, gradient, rgb};
use crate::rng::Rng;

fn sky(seed: u32, gas: [u32; 3]) -> Canvas {
    let (mut canvas, mut rng) = (Canvas::new(512, 256), Rng::new(seed));
    canvas.fill_all(|at| {
        (
            gradient(
                &gas,
                0.75 - at.length() / 380.0 + 0.4 * fractal(at / 110.0, 5, seed),
            ),
            1.0,
        )
    });
    for _ in 0..70 {
        canvas.star(
            rng.point(canvas.half_size()),
            rng.between(0.4, 1.2),
            Vec3::splat(0.6),
        );
    }
    canvas
}

fn stamp(sheet: &Canvas, columns: usize, cell: usize, centre: Vec2, size: f32) -> Stamp<'_> {
    Stamp {
        sheet,
        columns,
        cell,
        centre,
        size,
        angle: 0.0,
        tint: Vec3::ONE,
    }
}

pub fn invaders() -> Canvas {
    let (mut canvas, aliens) = (sky(3, [0x04060e, 0x0c1838, 0x1c3868]), kit::aliens());
    for (row, (cell, tint)) in [(4, 0xff78c8), (2, 0x70e0ff)].into_iter().enumerate() {
        for column in -3..=3 {
            let centre = vec2(column as f32 * 78.0, row as f32 * 68.0 - 74.0);
            canvas.stamp(Stamp {
                tint: rgb(tint),
                ..stamp(&aliens, 8, cell, centre, 76.0)
            });
        }
    }
    canvas.neon(stroke([(0.0, 30.0), (0.0, 46.0)], 4.0), rgb(0x50e4ff), 5.0);
    canvas.stamp(Stamp {
        angle: -FRAC_PI_2,
        ..stamp(&fleet::ships(), 8, 5, vec2(0.0, 92.0), 84.0)
    });
    canvas
}

pub fn bullet_garden() -> Canvas {
    let (mut canvas, bullets) = (sky(8, [0x08040e, 0x24103c, 0x502060]), kit::bullets());
    for (arm, step) in (0..12).flat_map(|arm| (0..10).map(move |step| (arm, step as f32))) {
        let angle = TAU * arm as f32 / 12.0 + 0.11 * step;
        let centre = Vec2::from_angle(angle) * (92.0 + 21.0 * step);
        canvas.stamp(Stamp {
            angle: angle + 0.6,
            ..stamp(&bullets, 6, [6, 9, 7][arm % 3], centre, 25.0)
        });
    }
    canvas.stamp(stamp(&fleet::flowers(), 4, 2, Vec2::ZERO, 184.0));
    canvas
}

pub fn gravity() -> Canvas {
    let (mut canvas, planets, ships) = (
        sky(5, [0x03060a, 0x082030, 0x104050]),
        fleet::planets(),
        fleet::ships(),
    );
    for radius in [108.0, 190.0] {
        canvas.glow(ring(radius, 0.5), rgb(0x306080) * 0.5, 1.5);
    }
    canvas.stamp(stamp(&planets, 4, 0, Vec2::ZERO, 176.0));
    canvas.stamp(stamp(&planets, 4, 2, Vec2::from_angle(3.45) * 190.0, 64.0));
    for angle in [-0.7, 0.2, 2.4] {
        canvas.stamp(Stamp {
            angle,
            ..stamp(&ships, 8, 6, Vec2::from_angle(angle) * 108.0, 42.0)
        });
    }
    canvas.stamp(Stamp {
        angle: -2.4,
        ..stamp(&craft::player_one(), 3, 2, vec2(176.0, 62.0), 120.0)
    });
    canvas
}

pub fn convoy() -> Canvas {
    let (mut canvas, ships) = (sky(13, [0x0c0504, 0x301410, 0x603018]), fleet::ships());
    for (centre, size) in [
        (vec2(-168.0, 58.0), 120.0),
        (vec2(-130.0, -66.0), 96.0),
        (vec2(0.0, 10.0), 200.0),
    ] {
        canvas.stamp(Stamp {
            angle: -0.15,
            ..stamp(&ships, 8, 0, centre, size)
        });
    }
    for (cell, centre) in [(1, vec2(196.0, -70.0)), (2, vec2(204.0, 52.0))] {
        canvas.neon(
            stroke([centre * 0.62, centre * 0.72], 3.5),
            rgb(0xff4066),
            5.0,
        );
        canvas.stamp(Stamp {
            angle: (-centre).to_angle(),
            ..stamp(&ships, 8, cell, centre, 78.0)
        });
    }
    canvas
}

/// The craft, firing at `target`.
fn attack(canvas: &mut Canvas, from: Vec2, target: Vec2, size: f32) {
    for along in [0.36, 0.54] {
        let bolt = [along, along + 0.07].map(|part| from.lerp(target, part));
        canvas.neon(stroke(bolt, 4.0), rgb(0x50e4ff), 5.0);
    }
    canvas.stamp(Stamp {
        angle: (target - from).to_angle(),
        ..stamp(&craft::player_one(), 3, 2, from, size)
    });
}

pub fn voyage() -> Canvas {
    let (mut canvas, foes) = (sky(21, [0x04040c, 0x181040, 0x38287c]), foes::foes());
    let (ship, boss) = (vec2(-120.0, 48.0), vec2(96.0, -14.0));
    canvas.stamp(stamp(&guardians::guardians(), 5, 3, boss, 270.0));
    for (cell, x, y) in [
        (1, -40.0, -84.0),
        (0, -110.0, -70.0),
        (5, 30.0, 96.0),
        (9, 216.0, 84.0),
        (1, -204.0, -40.0),
    ] {
        canvas.stamp(Stamp {
            angle: (ship - vec2(x, y)).to_angle(),
            ..stamp(&foes, 8, cell, vec2(x, y), 54.0)
        });
    }
    attack(&mut canvas, ship, boss, 190.0);
    canvas
}

pub fn classic() -> Canvas {
    let (mut canvas, rocks) = (sky(2, [0x04060e, 0x0a2040, 0x14487c]), rocks::stone());
    for (cell, x, y, size) in [
        (0, 92.0, -26.0, 170.0),
        (5, -170.0, -66.0, 86.0),
        (9, 200.0, 80.0, 70.0),
        (2, 10.0, 96.0, 44.0),
    ] {
        canvas.stamp(stamp(&rocks, 4, cell, vec2(x, y), size));
    }
    attack(&mut canvas, vec2(-104.0, 44.0), vec2(92.0, -26.0), 180.0);
    canvas
}

pub fn arcade() -> Canvas {
    let (mut canvas, saucers) = (sky(17, [0x0c0408, 0x38102c, 0x701c40]), enemies::saucers());
    canvas.stamp(stamp(&enemies::bosses(), 3, 2, vec2(84.0, -8.0), 214.0));
    canvas.stamp(stamp(&saucers, 2, 0, vec2(-150.0, -70.0), 72.0));
    canvas.stamp(stamp(&saucers, 2, 1, vec2(216.0, 84.0), 58.0));
    attack(&mut canvas, vec2(-140.0, 56.0), vec2(84.0, -8.0), 160.0);
    canvas
}

/// A sunrise.
pub fn daily() -> Canvas {
    let (mut canvas, rocks) = (sky(31, [0x080610, 0x402038, 0xa05030]), rocks::rust());
    canvas.glow(ring(30.0, 60.0).at(vec2(0.0, 26.0)), rgb(0xffd890), 46.0);
    canvas.glow(ring(520.0, 2.0).at(vec2(0.0, 560.0)), rgb(0xffa860), 9.0);
    canvas.globe(
        vec2(0.0, 560.0),
        520.0,
        glam::vec3(0.0, -0.75, -0.66),
        |normal| rgb(0x3868b0) * (1.0 + fractal(normal.truncate() * 22.0, 4, 1)),
    );
    for (cell, x, y, size) in [(1, 170.0, -56.0, 84.0), (6, 96.0, -92.0, 36.0)] {
        canvas.stamp(stamp(&rocks, 4, cell, vec2(x, y), size));
    }
    attack(&mut canvas, vec2(-130.0, -34.0), vec2(170.0, -56.0), 140.0);
    canvas
}

pub fn swarm() -> Canvas {
    let (mut canvas, rocks) = (sky(9, [0x030808, 0x0a2c2c, 0x14544c]), rocks::ice());
    let mut rng = Rng::new(4);
    for index in 0..420 {
        let at = rng.point(canvas.half_size());
        if (at * vec2(0.6, 1.0)).length() > 62.0 {
            canvas.stamp(Stamp {
                tint: Vec3::splat(0.15 + index as f32 / 500.0),
                ..stamp(&rocks, 4, index % 16, at, 10.0 + index as f32 / 18.0)
            });
        }
    }
    attack(&mut canvas, vec2(-24.0, 8.0), vec2(170.0, -40.0), 150.0);
    canvas
}
