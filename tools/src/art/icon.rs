//! The program's icon: a pentagon of five facets, one for each scene.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, vec2};

use crate::paint::shape::{Shape, polygon, regular};
use crate::paint::{Canvas, gradient, rgb};

pub fn icon() -> Canvas {
    let mut canvas = Canvas::new(256, 256);
    let tile = polygon([(-72.0, -72.0), (72.0, -72.0), (72.0, 72.0), (-72.0, 72.0)]).grown(50.0);
    canvas.fill_with(&tile, |point, _| {
        (
            gradient(&[0x172a55, 0x0b1430, 0x070b1c], point.y / 256.0 + 0.5),
            1.0,
        )
    });
    canvas.fill_with(tile.grown(-1.0).outline(2.0), |_, _| (rgb(0x3fd8ff), 0.08));

    let centre = vec2(0.0, 8.0);
    let pentagon = |radius| regular(5, radius).turned(-FRAC_PI_2).at(centre);
    canvas.glow(pentagon(78.0).outline(20.0), rgb(0x0c5f94), 11.0);
    for (side, hex) in [0x4fe0ff, 0x1fb0ea, 0x1583d2, 0x2cc4f4, 0xa5f3ff]
        .into_iter()
        .enumerate()
    {
        let corner = |step: usize, radius: f32| {
            centre + radius * Vec2::from_angle(TAU * (side + step) as f32 / 5.0 - FRAC_PI_2)
        };
        let facet = polygon([
            corner(0, 99.0),
            corner(1, 99.0),
            corner(1, 55.0),
            corner(0, 55.0),
        ]);
        canvas.fill_with(facet.grown(-2.0), |point, _| {
            (rgb(hex) * (0.45 + point.distance(centre) / 150.0), 1.0)
        });
    }
    canvas.neon(pentagon(22.0).grown(2.0), rgb(0x7febff), 9.0);
    canvas
}
