//! A sheet as pixels.

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use image::{GrayImage, Luma, Rgb};
use ttf_parser::OutlineBuilder;

use super::sheet::Sheet;
use crate::nonogram::puzzle::Puzzle;
use crate::pdf::{self, Rect, Weight};
use crate::picture::{self, PictureError, RgbImage};

const LARGEST_CELL: f32 = 64.0;
/// Cells shrink to keep the picture within this many pixels a side.
const LONGEST_SIDE: f32 = 8000.0;

/// The clues and their grid, filled in if it `is_solved`.
pub fn png(puzzle: &Puzzle, is_solved: bool) -> Result<Vec<u8>, PictureError> {
    let sheet = Sheet::new(puzzle, is_solved);
    // A margin of one cell goes all round.
    let cell = (LONGEST_SIDE / (sheet.width.max(sheet.height) + 2.0))
        .min(LARGEST_CELL)
        .floor();
    let pixel = |position: f32| ((position + 1.0) * cell).round() as u32;
    let mut image = RgbImage::from_pixel(
        pixel(sheet.width + 1.0),
        pixel(sheet.height + 1.0),
        Rgb(pdf::WHITE),
    );
    for &(rect, colour) in &sheet.ink {
        let (left, top) = (pixel(rect.x), pixel(rect.y));
        for y in top..pixel(rect.bottom()).max(top + 1) {
            for x in left..pixel(rect.right()).max(left + 1) {
                image.put_pixel(x, y, Rgb(colour));
            }
        }
    }

    let digits = digits(sheet.text_size * cell)
        .ok_or_else(|| PictureError::Unwritable("the font has no digits".into()))?;
    for &(
        Rect {
            x,
            y,
            width,
            height,
        },
        run,
        colour,
    ) in &sheet.numbers
    {
        let text = run.to_string();
        let glyphs = || text.bytes().map(|digit| &digits[usize::from(digit - b'0')]);
        let text_width: usize = glyphs().map(|glyph| glyph.dimensions().0).sum();
        let mut left = pixel(x + width / 2.0) - text_width as u32 / 2;
        for glyph in glyphs() {
            let top = pixel(y + height / 2.0) - glyph.dimensions().1 as u32 / 2;
            glyph.for_each_pixel_2d(|x, y, coverage| {
                for (part, ink) in image
                    .get_pixel_mut(left + x, top + y)
                    .0
                    .iter_mut()
                    .zip(colour)
                {
                    *part = (f32::from(*part) * (1.0 - coverage) + f32::from(ink) * coverage) as u8;
                }
            });
            left += glyph.dimensions().0 as u32;
        }
    }
    match puzzle.palette.is_plain() && (puzzle.reveal.is_none() || !is_solved) {
        true => picture::encode_png(GrayImage::from_fn(image.width(), image.height(), |x, y| {
            Luma([image[(x, y)][0]])
        })),
        false => picture::encode_png(image),
    }
}

/// The digits from 0 to 9, each centred in a box that is `size` pixels tall.
fn digits(size: f32) -> Option<Vec<Rasterizer>> {
    let face = pdf::face(Weight::Regular);
    let scale = size / f32::from(face.units_per_em());
    let baseline = (size + f32::from(face.capital_height()?) * scale) / 2.0;
    let draw = |digit| {
        let glyph = face.glyph_index(digit)?;
        let width = f32::from(face.glyph_hor_advance(glyph)?) * scale;
        let rasterizer = Rasterizer::new(width.ceil() as usize, size.ceil() as usize);
        let mut pen = Pen {
            rasterizer,
            scale,
            baseline,
            at: point(0.0, 0.0),
        };
        face.outline_glyph(glyph, &mut pen)?;
        Some(pen.rasterizer)
    };
    ('0'..='9').map(draw).collect()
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
        point(x * self.scale, self.baseline - y * self.scale)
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
