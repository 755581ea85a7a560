//! Our typeface as pixels.

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use image::{Rgb, RgbImage};
use ttf_parser::OutlineBuilder;

use crate::pdf::{self, Colour, Weight};

/// The ink of one character, in a box as wide as it moves the pen and `height` pixels tall, with
/// its capitals in the middle. `None` if the typeface lacks it.
pub fn glyph(character: char, weight: Weight, size: f32, height: f32) -> Option<Rasterizer> {
    let face = pdf::face(weight);
    let (glyph, scale) = (
        face.glyph_index(character)?,
        size / f32::from(face.units_per_em()),
    );
    let width = f32::from(face.glyph_hor_advance(glyph)?) * scale;
    let mut pen = Pen {
        rasterizer: Rasterizer::new(width.ceil().max(1.0) as usize, height.ceil() as usize),
        scale,
        baseline: (height + f32::from(face.capital_height()?) * scale) / 2.0,
        at: point(0.0, 0.0),
    };
    // A space has no outline.
    face.outline_glyph(glyph, &mut pen);
    Some(pen.rasterizer)
}

/// Lays a glyph on a picture, with its top left corner at a pixel.
pub fn stamp(glyph: &Rasterizer, picture: &mut RgbImage, (left, top): (u32, u32), ink: Colour) {
    glyph.for_each_pixel_2d(|x, y, coverage| {
        if let Some(pixel) = picture.get_pixel_mut_checked(left + x, top + y) {
            blend(pixel, ink, coverage.min(1.0));
        }
    });
}

pub fn blend(pixel: &mut Rgb<u8>, ink: Colour, coverage: f32) {
    for (part, ink) in pixel.0.iter_mut().zip(ink) {
        *part = (f32::from(*part) * (1.0 - coverage) + f32::from(ink) * coverage) as u8;
    }
}

/// Passes a glyph's outline to the rasterizer.
struct Pen {
    rasterizer: Rasterizer,
    scale: f32,
    baseline: f32,
    at: Point,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> Point {
        // The rasterizer cannot take the tail of a letter that reaches out of its box.
        let width = self.rasterizer.dimensions().0 as f32;
        point(
            (x * self.scale).clamp(0.0, width),
            self.baseline - y * self.scale,
        )
    }

    /// Moves on, and returns where the pen was.
    fn advance(&mut self, x: f32, y: f32) -> Point {
        let to = self.point(x, y);
        std::mem::replace(&mut self.at, to)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.advance(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let from = self.advance(x, y);
        self.rasterizer.draw_line(from, self.at);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let from = self.advance(x, y);
        self.rasterizer.draw_quad(from, self.point(x1, y1), self.at);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let from = self.advance(x, y);
        self.rasterizer
            .draw_cubic(from, self.point(x1, y1), self.point(x2, y2), self.at);
    }

    // A TrueType contour ends where it began.
    fn close(&mut self) {}
}
