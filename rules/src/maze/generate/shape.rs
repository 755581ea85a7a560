//! The outline that a picture gives a maze.

use serde::{Deserialize, Serialize};

use super::error::GenerateError;
use super::join::islands;
use super::lattice::{FRESH, INSIDE, Lattice};
use crate::maze::board::Size;
use crate::maze::place::{Area, Spot};
use crate::picture::{self, RgbImage};

/// A picture is looked at no more finely than this many samples a side.
const DETAIL: u32 = 2048;
/// A shape must differ from its background by this much brightness, out of 255.
const LEAST_CONTRAST: u8 = 16;
/// Smaller islands are specks, and not worth a bridge.
const SMALLEST_ISLAND: usize = 3;

/// What stands out from a picture's background, dark on light or light on dark.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    width: usize,
    inside: Vec<bool>,
    bounds: Area,
}

impl Shape {
    pub fn from_picture(picture: &RgbImage) -> Result<Self, GenerateError> {
        let shrink = picture
            .width()
            .max(picture.height())
            .div_ceil(DETAIL)
            .max(1);
        let [width, height] =
            [picture.width(), picture.height()].map(|side| (side / shrink).max(1) as usize);
        let brightness = picture::brightness_grid(picture, width, height);
        let (darkest, lightest) = (brightness.iter()).fold((u8::MAX, 0), |(low, high), &value| {
            (low.min(value), high.max(value))
        });
        if lightest - darkest < LEAST_CONTRAST {
            return Err(GenerateError::NoShape);
        }
        let is_dark =
            |spot: Spot| brightness[spot.row() * width + spot.col()] <= darkest.midpoint(lightest);
        // The corners tell the background even of a shape that touches the sides. Dark wins a tie.
        let corners = [
            (0, 0),
            (0, width - 1),
            (height - 1, 0),
            (height - 1, width - 1),
        ];
        let dark_corners = corners
            .iter()
            .filter(|&&(row, col)| is_dark(Spot::new(row, col)));
        let background_is_dark = dark_corners.count() > 2;

        let (rows, cols) = (0..height, 0..width);
        let (mut inside, mut bounds) = (Vec::new(), None);
        for spot in (Area { rows, cols }).spots() {
            inside.push(is_dark(spot) != background_is_dark);
            if is_dark(spot) != background_is_dark {
                Area::around(spot, 0).add_to(&mut bounds);
            }
        }
        Ok(Self {
            width,
            inside,
            bounds: bounds.ok_or(GenerateError::NoShape)?,
        })
    }

    pub(super) fn is_wide(&self) -> bool {
        self.bounds.cols.len() * 4 > self.bounds.rows.len() * 5
    }

    /// The shape as large as fits, in the middle of the board, with its proportions kept.
    pub(super) fn lattice(&self, size: Size, traced: bool) -> Lattice {
        let Area { rows, cols } = &self.bounds;
        let room = [size.rows(), size.cols()].map(|side| ((side - 1) / 2 * 2) as f64);
        let scale = f64::max(rows.len() as f64 / room[0], cols.len() as f64 / room[1]);
        let sample = |tile: usize, room: f64, span: &std::ops::Range<usize>| {
            let offset = (tile as f64 - room / 2.0) * scale + span.len() as f64 / 2.0;
            (0.0..span.len() as f64)
                .contains(&offset)
                .then(|| span.start + offset as usize)
        };
        let mut lattice = Lattice::new(size, traced, |spot| {
            let pixel = sample(spot.row(), room[0], rows).zip(sample(spot.col(), room[1], cols));
            pixel.is_some_and(|(row, col)| self.inside[row * self.width + col])
        });

        let islands = islands(&lattice);
        let largest = islands.iter().map(Vec::len).max().unwrap_or_default();
        let specks = islands
            .iter()
            .filter(|island| island.len() < SMALLEST_ISLAND.min(largest));
        specks
            .flatten()
            .for_each(|&cell| lattice.cells[cell as usize] = 0);
        // A board too small to show the shape still gets its maze.
        if largest == 0 {
            lattice
                .all()
                .for_each(|cell| lattice.cells[cell] = INSIDE | FRESH);
        }
        lattice
    }
}
