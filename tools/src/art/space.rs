//! The backgrounds: dark enough that every rock and torpedo stands out.

use glam::{Vec2, Vec3, vec2, vec3};

use crate::paint::noise::{fractal, smooth};
use crate::paint::shape::{Shape, disc};
use crate::paint::{Canvas, bell, ease, gradient, rgb};
use crate::rng::Rng;

const STAR_COLOURS: [u32; 5] = [0xffffff, 0xbcd4ff, 0x9fc0ff, 0xffe9c8, 0xffcfa6];

struct Nebula {
    seed: u32,
    /// From empty space to the densest gas.
    gas: [u32; 5],
    /// A second gas that shows in patches.
    accent: u32,
    /// How much gas there is at a place, where the picture's height runs from -1 to 1.
    form: fn(Vec2) -> f32,
}

impl Nebula {
    fn paint(&self) -> Canvas {
        let mut canvas = Canvas::new(1280, 720);
        canvas.fill_all(|point| (self.light(point / 360.0), 1.0));
        let mut rng = Rng::new(self.seed);
        for _ in 0..3000 {
            let place = rng.point(canvas.half_size());
            if rng.unit() < 0.35 + (self.form)(place / 360.0) {
                let light = rgb(rng.pick(&STAR_COLOURS)) * (0.015 + 0.4 * rng.unit().powi(7));
                canvas.star(place, rng.between(0.55, 0.9), light);
            }
        }
        for _ in 0..14 {
            let place = rng.point(canvas.half_size());
            canvas.star(
                place,
                rng.between(1.1, 1.9),
                rgb(rng.pick(&STAR_COLOURS)) * 0.7,
            );
        }
        canvas
    }

    fn light(&self, place: Vec2) -> Vec3 {
        let noise = |point, layers, salt| fractal(point, layers, self.seed * 8 + salt);
        let swirl = vec2(noise(place * 1.1, 4, 0), noise(place * 1.1, 4, 1));
        let bent = place + 0.2 * swirl;
        let form = (self.form)(place + 0.25 * swirl);
        let cloud = noise(bent * 1.7, 7, 2);
        let density = form * (0.62 + 0.5 * cloud) + 0.1 + 0.08 * cloud;
        let patches = ease(-0.2, 0.8, smooth(bent * 0.9, self.seed)) * form.sqrt();
        let gas = gradient(&self.gas, density)
            + rgb(self.accent) * patches * (0.6 + cloud).max(0.0).powi(2);
        // Dust hides the gas behind it, and its edge catches the light.
        let dust = noise(bent * 1.4 + 3.0, 7, 3);
        let lit_edge = 1.0 + 0.45 * bell(dust - 0.06, 0.09) * form;
        (gas * lit_edge).lerp(rgb(self.gas[0]), 0.85 * ease(0.05, 0.5, dust))
    }
}

pub fn nebula_blue() -> Canvas {
    Nebula {
        seed: 3,
        gas: [0x04060f, 0x081430, 0x0f2d5a, 0x1a4f80, 0x3f86a8],
        accent: 0x2c1a58,
        form: |place| bell(place.y + 0.42 * place.x, 0.62),
    }
    .paint()
}

pub fn nebula_violet() -> Canvas {
    Nebula {
        seed: 11,
        gas: [0x06040e, 0x170c30, 0x341556, 0x5e2370, 0x9a4888],
        accent: 0x10305e,
        form: |place| {
            bell(place.distance(vec2(-1.0, -0.3)), 0.95)
                + 0.8 * bell(place.distance(vec2(1.3, 0.6)), 0.75)
        },
    }
    .paint()
}

pub fn nebula_ember() -> Canvas {
    Nebula {
        seed: 23,
        gas: [0x080306, 0x1c0810, 0x381016, 0x581e16, 0x843e1c],
        accent: 0x2a0b2c,
        form: |place| bell(place.y - 0.8 + 0.22 * place.x * place.x, 0.7),
    }
    .paint()
}

pub fn nebula_green() -> Canvas {
    Nebula {
        seed: 37,
        gas: [0x03080a, 0x061c20, 0x0a3836, 0x16584a, 0x478a62],
        accent: 0x0c2a50,
        form: |place| {
            0.9 * bell(
                ((place - vec2(0.35, 0.0)) * vec2(0.75, 1.0)).length() - 0.75,
                0.38,
            )
        },
    }
    .paint()
}

fn thin_haze(seed: u32) -> Canvas {
    Nebula {
        seed,
        gas: [0x030409, 0x0a0e1e, 0x181c36, 0x2c2c48, 0x484058],
        accent: 0x1c1228,
        form: |place| 0.55 * bell(place.y - 0.3 * place.x, 0.7),
    }
    .paint()
}

pub fn deep_field() -> Canvas {
    let mut canvas = thin_haze(41);
    galaxy(&mut canvas, vec2(-300.0, -110.0), 330.0, -0.45, 0.42);
    galaxy(&mut canvas, vec2(420.0, 190.0), 110.0, 0.8, 0.7);
    let mut rng = Rng::new(5);
    for _ in 0..36 {
        let place = rng.point(canvas.half_size());
        galaxy(
            &mut canvas,
            place,
            rng.between(8.0, 30.0),
            rng.between(0.0, 3.0),
            rng.between(0.2, 0.7),
        );
    }
    canvas
}

fn galaxy(canvas: &mut Canvas, centre: Vec2, radius: f32, angle: f32, flatness: f32) {
    canvas.fill_with(disc(radius).at(centre), |point, _| {
        let place =
            Vec2::from_angle(-angle).rotate(point - centre) / vec2(radius, radius * flatness);
        let out = place.length();
        let twist = 3.4 * (out + 0.06).ln();
        let clumps = fractal(Vec2::from_angle(twist * 0.4).rotate(place) * 9.0, 5, 9);
        let arms = (0.5 + 0.5 * (2.0 * (place.to_angle() + twist) + clumps).cos()).powi(2);
        let stars =
            (0.12 + arms * (0.75 + clumps).max(0.0)) * (-3.0 * out).exp() * ease(1.0, 0.6, out);
        let core = 0.9 * (-16.0 * out).exp();
        (
            gradient(&[0xffe2b8, 0xb9a8e0, 0x6f9cf0, 0x4c78e0], out * 1.7),
            0.42 * stars + core,
        )
    });
}

pub fn ringed_planet() -> Canvas {
    const RADIUS: f32 = 215.0;
    let mut canvas = thin_haze(52);
    let centre = vec2(330.0, 130.0);
    let sun = vec3(-0.8, -0.5, 0.33).normalize();
    let pole = vec3(-0.33, -0.9, 0.27).normalize();

    canvas.glow(
        disc(RADIUS - 3.0).at(centre + 3.0 * sun.truncate()),
        rgb(0x243a5c),
        8.0,
    );
    canvas.globe(centre, RADIUS, sun, |normal| {
        let latitude = normal.dot(pole);
        let storms = fractal(vec2(normal.x * 4.0, latitude * 16.0), 5, 2);
        let band = fractal(vec2(0.5, latitude * 6.0 + 0.12 * storms), 4, 7);
        gradient(&[0x2e3f66, 0x57648c, 0x917e78, 0xab957c], 0.5 + band)
            + rgb(0x4878b8) * (1.0 - normal.z).powi(3)
    });
    canvas.fill_all(|point| {
        // Where the line of sight meets the plane of the rings.
        let across = (point - centre) / RADIUS;
        let place = across.extend(-across.dot(pole.truncate()) / pole.z);
        let out = place.length();
        let hidden = if place.z < 0.0 {
            ease(1.003, 0.997, across.length())
        } else {
            0.0
        };
        let shaded = if place.dot(sun) < 0.0 {
            ease(1.04, 0.94, place.reject_from(sun).length())
        } else {
            0.0
        };
        let grooves = fractal(vec2(out * 8.0, 0.5), 4, 4);
        let density = ease(1.3, 1.45, out) * ease(2.35, 2.28, out) * (1.0 - bell(out - 1.95, 0.04));
        let colour =
            gradient(&[0x3c4260, 0x6a6470, 0x81766e], 0.5 + grooves) * (0.7 - 0.66 * shaded);
        (colour, density * (0.7 + 0.5 * grooves) * (1.0 - hidden))
    });
    canvas
}
