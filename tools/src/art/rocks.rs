//! Meteors: each is a height map of a lumpy, cratered ball, lit from the upper left.

use glam::{Vec2, Vec3, vec2};

use crate::paint::noise::{cell, fractal, smooth};
use crate::paint::shape::{Shape, disc, dot, polygon, ring, stroke, symmetric};
use crate::paint::{Canvas, LIGHT_DIRECTION, Material, bell, ease, gradient, rgb};
use crate::rng::Rng;

const CELL: usize = 125;
const STARLIGHT: Vec3 = Vec3::new(0.86, 0.5, 0.1);

struct RockStyle {
    /// From the darkest patches to the lightest.
    colours: [u32; 3],
    craters: usize,
    /// How far the surface breaks into flat faces.
    facets: f32,
    gloss: f32,
}

const STONE: RockStyle = RockStyle {
    colours: [0x6b655f, 0x9c948a, 0xc4bcae],
    craters: 22,
    facets: 2.5,
    gloss: 0.03,
};
const ICE: RockStyle = RockStyle {
    colours: [0x4b86b4, 0x92c4e0, 0xdcf2fa],
    craters: 8,
    facets: 9.0,
    gloss: 0.5,
};
const RUST: RockStyle = RockStyle {
    colours: [0x74402c, 0xb46c40, 0xdca674],
    craters: 16,
    facets: 4.5,
    gloss: 0.06,
};
const BASALT: RockStyle = RockStyle {
    colours: [0x352c2c, 0x544642, 0x74625a],
    craters: 5,
    facets: 4.0,
    gloss: 0.08,
};

struct Rock {
    seed: u32,
    radius: f32,
    /// Flat cuts that chip the outline: their direction, and their distance from the centre.
    chips: Vec<(Vec2, f32)>,
    craters: Vec<(Vec2, f32)>,
    facets: f32,
}

impl Rock {
    fn new(seed: u32, radius: f32, style: &RockStyle) -> Self {
        let mut rng = Rng::new(seed);
        let chips = (0..7)
            .map(|_| (rng.direction(), radius * rng.between(0.8, 0.98)))
            .collect();
        let craters = (0..style.craters)
            .map(|rank| {
                let size = rng.between(14.0, 22.0) / (1.0 + rank as f32).powf(0.55);
                (rng.direction() * rng.unit().sqrt() * radius * 1.05, size)
            })
            .collect();
        Self {
            seed,
            radius,
            chips,
            craters,
            facets: style.facets,
        }
    }

    fn outline(&self, point: Vec2) -> f32 {
        let cuts = self
            .chips
            .iter()
            .map(|&(way, distance)| point.dot(way) - distance);
        // A soft maximum rounds the corners between the cuts.
        let sum: f32 = cuts
            .chain([point.length() - self.radius])
            .map(|cut| (cut / 3.0).exp())
            .sum();
        3.0 * sum.ln() + 2.6 * fractal(point / 24.0, 3, self.seed)
    }

    /// The height at a point, and how deep in a crater it is.
    fn relief(&self, point: Vec2) -> (f32, f32) {
        let out = (1.0 + self.outline(point) / self.radius).clamp(0.0, 0.999);
        let dome = 0.8 * self.radius * (1.0 - out * out).sqrt();
        // Features crowd together towards the edge, as they do on a ball.
        let surface = point * (1.0 + 0.35 * out.powi(4));
        let ragged = surface + 1.2 * smooth(surface / 7.0, self.seed);
        let (mut height, mut hollow) = (dome, 0.0_f32);
        for &(centre, size) in &self.craters {
            let across = ragged.distance(centre) / size;
            let bowl = ease(1.0, 0.35, across);
            height += size * (0.08 * bell(across - 1.02, 0.22) - 0.26 * bowl);
            hollow = hollow.max(bowl);
        }
        height += self.facets * cell(surface / 30.0, self.seed).depth * 1.6 * (1.0 - hollow);
        (
            height + 2.6 * fractal(surface / 22.0, 5, self.seed + 1),
            hollow,
        )
    }

    fn paint(&self, canvas: &mut Canvas, style: &RockStyle) {
        canvas.fill_with(
            |point| self.outline(point),
            |point, _| {
                let height = |step: Vec2| self.relief(point + step).0;
                let slope = |step: Vec2| height(-step) - height(step);
                let normal = vec2(slope(Vec2::X * 0.5), slope(Vec2::Y * 0.5))
                    .extend(1.0)
                    .normalize();
                let hollow = self.relief(point).1;
                let colour = gradient(
                    &style.colours,
                    0.55 + 0.7 * fractal(point / 30.0, 5, self.seed + 2) - 0.3 * hollow,
                );
                let direct = 1.45
                    * ((normal.dot(LIGHT_DIRECTION) + 0.25) / 1.25)
                        .max(0.0)
                        .powi(2);
                // Starlight shows the shape of the dark side, and keeps the outline visible against space.
                let starlight =
                    rgb(0x86a8e8) * (0.07 + 0.5 * normal.dot(STARLIGHT).max(0.0).powi(4));
                let shine = style.gloss
                    * normal
                        .dot((LIGHT_DIRECTION + Vec3::Z).normalize())
                        .max(0.0)
                        .powi(30);
                (colour * (starlight + direct) + shine, 1.0)
            },
        );
    }
}

fn sheet(style: &RockStyle, seed: u32) -> Canvas {
    Canvas::atlas(4, 4, CELL, |canvas, index| {
        Rock::new(seed + index as u32, 60.5, style).paint(canvas, style)
    })
}

pub fn stone() -> Canvas {
    sheet(&STONE, 100)
}

pub fn ice() -> Canvas {
    sheet(&ICE, 200)
}

pub fn rust() -> Canvas {
    sheet(&RUST, 300)
}

/// A rock under riveted steel. Each cell has lost more of its plates than the one before.
pub fn armoured() -> Canvas {
    Canvas::atlas(4, 1, CELL, |canvas, damage| {
        Rock::new(400, 59.0, &RUST).paint(canvas, &RUST);
        for side in [0, 3, 1, 4, 2, 5].into_iter().skip([0, 2, 4, 5][damage]) {
            let angle = (side as f32 * 60.0).to_radians();
            let plate = symmetric(&[(26.0, 10.5), (49.0, 24.0), (58.0, 9.0)]).grown(2.0);
            canvas.plate(plate.turned(angle), Material::metal(0xa9b6c8, 6.0));
            canvas.plate(
                dot(47.0, 14.0, 2.4).mirrored().turned(angle),
                Material::metal(0x566070, 2.4),
            );
            canvas.fill(
                stroke([(34.0, -7.0), (34.0, 7.0)], 3.5).turned(angle),
                rgb(0xe8b820),
            );
        }
        canvas.plate(disc(21.0), Material::metal(0x8894a8, 7.0));
        canvas.plate(
            dot(12.0, 0.0, 2.2).around(6),
            Material::metal(0x464e5c, 2.2),
        );
    })
}

/// A dark crust, cracked over a molten core.
pub fn explosive() -> Canvas {
    Canvas::atlas(4, 1, CELL, |canvas, index| {
        let rock = Rock::new(500 + index as u32, 58.0, &BASALT);
        canvas.glow(|point| rock.outline(point), rgb(0xb03808), 2.0);
        rock.paint(canvas, &BASALT);
        canvas.fill_with(
            |point| rock.outline(point),
            |point, depth| {
                let crack = cell(
                    (point + 3.0 * smooth(point / 11.0, rock.seed)) / 30.0,
                    rock.seed,
                )
                .depth;
                let heat =
                    (-crack * 13.0).exp() * (0.6 + depth / 70.0) + 0.7 * bell(point.length(), 17.0);
                (
                    gradient(&[0x901400, 0xf04808, 0xffa020, 0xfff0b0], heat),
                    ease(0.05, 0.6, heat),
                )
            },
        );
    })
}

/// A rock with fins and an eye, which looks the way that it flies.
pub fn homing() -> Canvas {
    const AMETHYST: RockStyle = RockStyle {
        colours: [0x483468, 0x7c5aa4, 0xb094d0],
        ..ICE
    };
    Canvas::atlas(4, 1, CELL, |canvas, index| {
        let light = rgb(0xff4fd8);
        let fin = || polygon([(26.0, 0.0), (40.0, -11.0), (61.0, 0.0), (40.0, 11.0)]);
        canvas.plate(
            fin().around(7).turned(std::f32::consts::PI),
            Material::glass(0xd070e8, 11.0),
        );
        Rock::new(600 + index as u32, 48.0, &AMETHYST).paint(canvas, &AMETHYST);
        let eye = vec2(12.0, 0.0);
        canvas.plate(disc(23.0).at(eye), Material::metal(0x2c2040, 5.0));
        canvas.neon(ring(15.0, 4.0).at(eye), light, 6.0);
        canvas.neon(disc(6.5).at(eye + vec2(3.0, 0.0)), light, 5.0);
    })
}
