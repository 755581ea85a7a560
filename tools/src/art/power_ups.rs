//! Power-up badges. Each has a symbol of its own, so that colour is not the only cue.

use std::f32::consts::FRAC_PI_2;

use glam::vec2;

use crate::paint::shape::{Shape, dot, polygon, regular, ring, stroke};
use crate::paint::{Canvas, Material, rgb};

/// Shield repair, spread, rapid fire, piercing and bomb.
pub fn power_ups() -> Canvas {
    Canvas::atlas(5, 1, 96, |canvas, index| match index {
        0 => badge(
            canvas,
            0x50f090,
            stroke([(0.0, 0.0), (14.0, 0.0)], 9.0).around(4),
        ),
        1 => {
            let ray = |angle| stroke([(0.0, -9.0), (0.0, -32.0)], 5.5).turned(angle);
            badge(
                canvas,
                0x50d8ff,
                ray(-0.52).and(ray(0.0)).and(ray(0.52)).at(vec2(0.0, 17.0)),
            );
        }
        2 => {
            let bolt = [
                (6.0, -21.0),
                (-12.0, 4.0),
                (-2.0, 4.0),
                (-6.0, 21.0),
                (12.0, -4.0),
                (2.0, -4.0),
            ];
            badge(canvas, 0xffdc48, polygon(bolt).grown(1.0));
        }
        3 => {
            let head = polygon([(0.0, -23.0), (9.0, -9.0), (-9.0, -9.0)]);
            let arrow = stroke([(0.0, 19.0), (0.0, -10.0)], 4.5).and(head);
            let pierced = ring(11.0, 3.5)
                .at(vec2(0.0, 6.0))
                .without((&arrow).grown(2.0));
            badge(canvas, 0xd088ff, pierced.and(&arrow));
        }
        _ => {
            let fuse = stroke([(0.0, 0.0), (8.0, -11.0), (14.0, -13.0)], 4.0);
            badge(
                canvas,
                0xff7058,
                dot(-2.0, 4.0, 13.5).and(fuse).without(dot(-7.0, 0.0, 3.0)),
            );
        }
    })
}

fn badge(canvas: &mut Canvas, hex: u32, symbol: impl Shape) {
    let hexagon = regular(6, 33.0).grown(4.0).turned(FRAC_PI_2);
    canvas.plate(&hexagon, Material::glass(0x101a2c, 9.0));
    canvas.neon(hexagon.outline(3.5), rgb(hex), 3.2);
    canvas.neon(symbol, rgb(hex), 2.0);
}
