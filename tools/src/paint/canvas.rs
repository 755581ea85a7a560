//! The picture being painted. Its origin is its centre, and y points down.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use glam::{Vec2, Vec3, Vec4, vec2};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageResult, Rgba, RgbaImage};

use super::shape::{self, Shape};
use super::{LIGHT_DIRECTION, bell, ease, noise};

pub struct Canvas {
    width: usize,
    height: usize,
    /// Linear light, premultiplied by alpha.
    pixels: Vec<Vec4>,
}

/// The surface of a raised plate.
#[derive(Clone, Copy)]
pub struct Material {
    colour: Vec3,
    bevel: f32,
    gloss: f32,
}

/// One square cell of a sheet, to lay on a picture.
#[derive(Clone, Copy)]
pub struct Stamp<'a> {
    pub sheet: &'a Canvas,
    pub columns: usize,
    pub cell: usize,
    pub centre: Vec2,
    pub size: f32,
    pub angle: f32,
    pub tint: Vec3,
}

impl Material {
    pub fn metal(hex: u32, bevel: f32) -> Self {
        Self {
            colour: super::rgb(hex),
            bevel,
            gloss: 0.45,
        }
    }

    pub fn glass(hex: u32, bevel: f32) -> Self {
        Self {
            gloss: 1.3,
            ..Self::metal(hex, bevel)
        }
    }
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            pixels: vec![Vec4::ZERO; width * height],
        }
    }

    /// A sheet of square cells, each drawn by `draw` from its index.
    pub fn atlas(
        columns: usize,
        rows: usize,
        side: usize,
        draw: impl Fn(&mut Self, usize),
    ) -> Self {
        let mut sheet = Self::new(columns * side, rows * side);
        for index in 0..columns * rows {
            let mut cell = Self::new(side, side);
            draw(&mut cell, index);
            for (row, pixels) in cell.pixels.chunks(side).enumerate() {
                let start = (index / columns * side + row) * sheet.width + index % columns * side;
                sheet.pixels[start..start + side].copy_from_slice(pixels);
            }
        }
        sheet
    }

    pub fn half_size(&self) -> Vec2 {
        vec2(self.width as f32, self.height as f32) / 2.0
    }

    /// Visits each pixel within `margin` of `shape`, with its place and its distance.
    fn near(
        &mut self,
        shape: &impl Shape,
        margin: f32,
        mut visit: impl FnMut(&mut Vec4, Vec2, f32),
    ) {
        let corner = 0.5 - self.half_size();
        for (y, row) in self.pixels.chunks_mut(self.width).enumerate() {
            let mut x = 0;
            while x < row.len() {
                let point = corner + vec2(x as f32, y as f32);
                let distance = shape(point);
                if distance < margin {
                    visit(&mut row[x], point, distance);
                }
                // The distance says how much of the row is empty. Some shapes overstate it.
                x += 1 + ((distance - margin) / 2.0) as usize;
            }
        }
    }

    /// Lays a colour and opacity, chosen by place, over the whole picture.
    pub fn fill_all(&mut self, tint: impl Fn(Vec2) -> (Vec3, f32)) {
        self.fill_with(|_| -1.0, |point, _| tint(point));
    }

    /// Lays a colour and opacity, chosen by place and by depth inside `shape`, over that shape.
    pub fn fill_with(&mut self, shape: impl Shape, tint: impl Fn(Vec2, f32) -> (Vec3, f32)) {
        self.near(&shape, 0.5, |pixel, point, distance| {
            let (colour, opacity) = tint(point, -distance);
            *pixel = pixel.lerp(
                colour.extend(1.0),
                opacity.clamp(0.0, 1.0) * (0.5 - distance).min(1.0),
            );
        });
    }

    pub fn fill(&mut self, shape: impl Shape, colour: Vec3) {
        self.fill_with(shape, |_, _| (colour, 1.0));
    }

    /// Adds light inside `shape`, fading over `reach` outside it.
    pub fn glow(&mut self, shape: impl Shape, light: Vec3, reach: f32) {
        self.near(&shape, reach * 3.0, |pixel, _, distance| {
            let outside = distance.max(0.0) / reach;
            let light = light * (-1.6 * outside).exp() * ease(3.0, 1.5, outside);
            *pixel += light.extend(light.max_element().min(1.0) * (1.0 - pixel.w));
        });
    }

    /// A lit shape with a white-hot core and a halo.
    pub fn neon(&mut self, shape: impl Shape, colour: Vec3, reach: f32) {
        self.glow(&shape, colour * 0.5, reach);
        self.fill_with(shape, |_, depth| {
            (colour.lerp(Vec3::ONE, 0.6 * ease(0.0, 3.0, depth)), 1.0)
        });
    }

    /// Darkens what is already painted, as if `shape` hung `height` above it.
    pub fn shadow(&mut self, shape: impl Shape, height: f32) {
        let cast = shape.at(-LIGHT_DIRECTION.truncate() * height);
        self.near(&cast, height, |pixel, _, distance| {
            *pixel *= Vec3::splat(1.0 - 0.75 * ease(height, -height, distance)).extend(1.0);
        });
    }

    /// A raised plate with a rounded edge, lit from the upper left.
    pub fn plate(&mut self, shape: impl Shape, material: Material) {
        self.shadow(&shape, (1.5 + material.bevel * 0.4).min(6.0));
        let halfway = (LIGHT_DIRECTION + Vec3::Z).normalize();
        self.fill_with(&shape, |point, depth| {
            let change = |step: Vec2| shape(point + step) - shape(point - step);
            let outward = vec2(change(Vec2::X * 0.5), change(Vec2::Y * 0.5));
            let tilt = 0.95 * (1.0 - depth / material.bevel).clamp(0.0, 1.0);
            let normal = (outward * tilt)
                .extend((1.0 - tilt * tilt).sqrt())
                .normalize();
            let wear = 1.0 + 0.1 * noise::fractal(point / 14.0, 3, 1);
            let diffuse = 0.1 + 1.1 * normal.dot(LIGHT_DIRECTION).max(0.0).powf(1.5);
            let shine = material.gloss * normal.dot(halfway).max(0.0).powi(48);
            (
                material.colour * diffuse * wear + material.colour.lerp(Vec3::ONE, 0.6) * shine,
                1.0,
            )
        });
    }

    /// A ball lit from `sun`. `surface` gives the colour where the ball faces a given way.
    pub fn globe(&mut self, centre: Vec2, radius: f32, sun: Vec3, surface: impl Fn(Vec3) -> Vec3) {
        self.fill_with(shape::disc(radius).at(centre), |point, _| {
            let across = (point - centre) / radius;
            let normal = across.extend((1.0 - across.length_squared()).max(0.0).sqrt());
            (
                surface(normal) * (0.012 + ease(-0.12, 1.1, normal.dot(sun))),
                1.0,
            )
        });
    }

    /// A point of light; a large one has the four spikes that a telescope gives.
    pub fn star(&mut self, centre: Vec2, size: f32, light: Vec3) {
        let spikes = ease(1.1, 2.0, size);
        let reach = size * (3.0 + 12.0 * spikes);
        self.near(
            &shape::disc(reach).at(centre),
            0.0,
            |pixel, point, distance| {
                let offset = (point - centre).abs();
                let fade = -distance / reach;
                let spike =
                    bell(offset.min_element(), 0.7) * 0.4 * fade.powi(3) + 0.1 * fade.powi(6);
                *pixel += (light * (bell(offset.length(), size) + spikes * spike)).extend(0.0);
            },
        );
    }

    pub fn stamp(&mut self, stamp: Stamp) {
        let side = stamp.sheet.width / stamp.columns;
        let corner =
            (stamp.cell / stamp.columns * stamp.sheet.width + stamp.cell % stamp.columns) * side;
        let sample = |point: Vec2| {
            let turned = Vec2::from_angle(-stamp.angle).rotate(point - stamp.centre);
            let place = (turned / stamp.size + 0.5) * side as f32;
            let is_inside = place.min_element() >= 0.0 && place.max_element() < side as f32;
            let index = corner + place.y as usize * stamp.sheet.width + place.x as usize;
            if is_inside {
                stamp.sheet.pixels[index]
            } else {
                Vec4::ZERO
            }
        };
        self.near(
            &shape::disc(stamp.size).at(stamp.centre),
            0.0,
            |pixel, point, _| {
                let nine = (0..9)
                    .map(|it| sample(point + vec2((it % 3 - 1) as f32, (it / 3 - 1) as f32) / 3.0));
                let colour = nine.sum::<Vec4>() / 9.0 * stamp.tint.extend(1.0);
                *pixel = colour + *pixel * (1.0 - colour.w);
            },
        );
    }

    /// Writes a JPEG or a PNG, as the extension says.
    pub fn save(&self, path: &Path) -> ImageResult<()> {
        let image = RgbaImage::from_fn(self.width as u32, self.height as u32, |x, y| {
            let pixel = self.pixels[y as usize * self.width + x as usize];
            let colour = (pixel.truncate() / pixel.w.max(1e-6))
                .max(Vec3::ZERO)
                .powf(1.0 / 2.2);
            Rgba(
                colour
                    .extend(pixel.w)
                    .to_array()
                    .map(|part| (part * 255.0).round() as u8),
            )
        });
        let opaque = image.pixels().all(|pixel| pixel[3] == u8::MAX);
        let mut image = DynamicImage::from(image);
        if opaque {
            image = image.into_rgb8().into();
        }
        let file = BufWriter::new(File::create(path)?);
        if path.extension().is_some_and(|extension| extension == "jpg") {
            image.write_with_encoder(JpegEncoder::new_with_quality(file, 90))
        } else {
            image.write_with_encoder(PngEncoder::new_with_quality(
                file,
                CompressionType::Best,
                FilterType::Adaptive,
            ))
        }
    }
}
