//! A sheet as pixels.

use image::{GrayImage, Luma, Rgb};

use super::sheet::Sheet;
use crate::lettering;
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

    let size = sheet.text_size * cell;
    let digits = ('0'..='9').map(|digit| lettering::glyph(digit, Weight::Regular, size, size));
    let digits = (digits.collect::<Option<Vec<_>>>())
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
            lettering::stamp(glyph, &mut image, (left, top), colour);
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
