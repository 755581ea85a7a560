//! The badges of the ranks.

use std::f32::consts::FRAC_PI_2;

use glam::vec2;

use super::kit::star;
use crate::paint::shape::{Shape, leaf, stroke, symmetric};
use crate::paint::{Canvas, Material, rgb};

/// A row each of bronze, silver, gold and platinum, of which each badge has more than the last.
pub fn badges() -> Canvas {
    Canvas::atlas(6, 4, 128, |canvas, index| {
        let (tier, grade) = (index / 6, index % 6);
        let (metal, enamel) = [
            (0xe09860, 0x38281c),
            (0xdce4f0, 0x1c3458),
            (0xffd050, 0x681c28),
            (0xc8f8ff, 0x40207c),
        ][tier];
        let shine = Material::glass(metal, 4.0);
        let shield = || {
            symmetric(&[(50.0, 0.0), (24.0, 32.0), (-40.0, 35.0), (-47.0, 0.0)]).turned(FRAC_PI_2)
        };
        for feather in 0..tier {
            let wing = leaf(44.0, 14.0)
                .turned(FRAC_PI_2 + 0.55 - 0.42 * feather as f32)
                .at(vec2(2.0, 20.0));
            canvas.plate(wing.mirrored().turned(FRAC_PI_2), shine);
        }
        canvas.glow(shield(), rgb(metal) * 0.1 * tier as f32, 4.0);
        canvas.plate(shield().grown(3.0), shine);
        canvas.plate(shield().grown(-4.0), Material::glass(enamel, 14.0));
        let count = grade % 3 + 1;
        for row in 0..count {
            let y = 21.0 * (row as f32 - (count - 1) as f32 / 2.0) - 4.0;
            match grade {
                0..3 => canvas.plate(
                    stroke([(-18.0, y - 5.0), (0.0, y + 7.0), (18.0, y - 5.0)], 8.0),
                    shine,
                ),
                _ => canvas.plate(
                    star(5, 1.0, 0.45)
                        .scaled(28.0 - 5.0 * count as f32)
                        .at(vec2(0.0, y * 1.2)),
                    shine,
                ),
            }
        }
    })
}
