//! Saucers and bosses, seen from above.

use std::f32::consts::PI;

use crate::paint::shape::{Shape, disc, dot, polygon, regular, ring, stroke, symmetric};
use crate::paint::{Canvas, Material, rgb};

/// The large saucer, then the small one.
pub fn saucers() -> Canvas {
    Canvas::atlas(2, 1, 128, |canvas, index| {
        let (hull, dome, light, lamps) = [
            (0xaab6c4, 0x20b060, 0x70ff90, 8),
            (0xb89ca0, 0xe02848, 0xff6070, 5),
        ][index];
        canvas.glow(disc(55.0), rgb(light) * 0.3, 2.8);
        canvas.plate(disc(56.0), Material::metal(0x3c4454, 5.0));
        let seams = stroke([(0.0, 0.0), (60.0, 0.0)], 2.5)
            .around(lamps)
            .turned(PI / lamps as f32);
        canvas.plate(disc(53.0).without(seams), Material::metal(hull, 4.0));
        canvas.plate(
            dot(42.0, 0.0, 7.0).around(lamps),
            Material::metal(0x222834, 2.0),
        );
        canvas.neon(dot(42.0, 0.0, 4.2).around(lamps), rgb(light), 3.5);
        canvas.plate(disc(31.0), Material::metal(0x384050, 5.0));
        canvas.neon(ring(24.5, 2.0), rgb(light), 3.0);
        canvas.plate(disc(21.0), Material::glass(dome, 21.0));
    })
}

/// Three fortresses, each with more arms than the last.
pub fn bosses() -> Canvas {
    Canvas::atlas(3, 1, 320, |canvas, index| {
        let (arms, armour, light) = [
            (4, 0x93a2b8, 0xff9030),
            (6, 0x8c7cb0, 0xff48d0),
            (8, 0xa85c58, 0xff4038),
        ][index];
        fortress(canvas, arms, armour, light);
    })
}

fn fortress(canvas: &mut Canvas, arms: u32, armour: u32, light: u32) {
    let between = PI / arms as f32;
    let (dark, steel) = (
        Material::metal(0x343a4a, 6.0),
        Material::metal(0x707c90, 3.0),
    );
    let breadth = 200.0 / arms as f32;
    let glow = rgb(light);

    canvas.glow(disc(126.0), glow * 0.25, 8.0);
    canvas.plate(disc(128.0), dark);
    canvas.plate(stroke([(100.0, 0.0), (124.0, 0.0)], 4.0).around(48), steel);
    canvas.neon(ring(92.0, 4.0), glow, 6.0);

    canvas.plate(
        stroke([(100.0, 6.5), (150.0, 6.5)], 7.0)
            .mirrored()
            .around(arms)
            .turned(between),
        steel,
    );
    canvas.plate(
        dot(108.0, 0.0, 18.0).around(arms).turned(between),
        Material::metal(0x566078, 12.0),
    );
    canvas.neon(dot(108.0, 0.0, 5.0).around(arms).turned(between), glow, 4.0);

    let shield = symmetric(&[
        (52.0, breadth * 0.5),
        (104.0, breadth),
        (134.0, breadth * 0.8),
        (154.0, 0.0),
    ]);
    canvas.plate((&shield).around(arms), Material::metal(armour, 9.0));
    canvas.plate(
        (&shield).grown(-13.0).around(arms),
        Material::metal(armour, 3.0),
    );
    canvas.plate(dot(104.0, breadth - 7.0, 2.4).mirrored().around(arms), dark);
    let slit = polygon([(82.0, 0.0), (112.0, -4.0), (132.0, 0.0), (112.0, 4.0)]);
    canvas.fill((&slit).grown(2.5).around(arms), rgb(0x14161e));
    canvas.neon(slit.around(arms), glow, 4.0);

    canvas.plate(regular(arms * 2, 68.0), Material::metal(armour, 10.0));
    canvas.plate(disc(50.0), dark);
    canvas.neon(
        stroke([(37.0, 0.0), (43.0, 0.0)], 3.5).around(arms * 3),
        glow,
        3.0,
    );
    canvas.plate(disc(30.0), Material::glass(light, 30.0));
    canvas.glow(disc(7.0), glow + 0.5, 14.0);
}
