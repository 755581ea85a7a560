//! The outline that a picture, a word or a silhouette gives a maze.

use ab_glyph_rasterizer::Rasterizer;
use glam::{DVec2, Vec2, dvec2, vec2};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::error::{GenerateError, MAX_LETTERS};
use super::join::islands;
use super::lattice::{FRESH, Lattice, cells_of};
use super::silhouettes::Silhouette;
use super::topology::Topology;
use crate::lettering;
use crate::maze::place::{Area, Spot};
use crate::maze::tiling::{Grid, Tiling};
use crate::pdf::Weight;
use crate::picture::{self, RgbImage};

/// A picture is looked at no more finely than this many samples a side.
const DETAIL: u32 = 2048;
/// A shape must differ from its background by this much brightness, out of 255.
const LEAST_CONTRAST: u8 = 16;
/// Smaller islands are specks, and not worth a bridge.
const SMALLEST_ISLAND: usize = 3;
/// A word is drawn at this many pixels to the em, on lines this far apart.
const LETTER_SIZE: f32 = 120.0;
const LINE_HEIGHT: usize = 144;
/// The pixels added between letters, so that each stands clear of the next.
const TRACKING: usize = 6;
/// With fewer cells than this to the em, a letter cannot be read.
const LEAST_CELLS_AN_EM: f32 = 15.0;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    width: usize,
    inside: Vec<bool>,
    bounds: Area,
    is_word: bool,
}

impl Shape {
    /// What stands out from the background, dark on light or light on dark.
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

        Self::sampled(width, height, |spot| is_dark(spot) != background_is_dark)
    }

    pub fn from_silhouette(silhouette: Silhouette) -> Result<Self, GenerateError> {
        const SAMPLES: usize = 400;
        Self::sampled(SAMPLES, SAMPLES, |spot| {
            let point = vec2(spot.col() as f32, spot.row() as f32) + 0.5;
            silhouette.covers(point * 100.0 / SAMPLES as f32)
        })
    }

    /// Several words go one below another.
    pub fn from_word(text: &str) -> Result<Self, GenerateError> {
        let text: String = text.nfc().collect();
        if !(1..=MAX_LETTERS).contains(&text.trim().chars().count()) {
            return Err(GenerateError::WordLength);
        }
        let glyph = |letter| {
            lettering::glyph(letter, Weight::Bold, LETTER_SIZE, LINE_HEIGHT as f32)
                .ok_or(GenerateError::NoSuchLetter(letter))
        };
        let lines: Vec<Vec<_>> = (text.split_whitespace())
            .map(|word| word.chars().map(glyph).collect())
            .collect::<Result<_, _>>()?;
        let advance = |glyph: &Rasterizer| glyph.dimensions().0 + TRACKING;
        let length = |line: &Vec<Rasterizer>| line.iter().map(advance).sum::<usize>();
        let width = lines.iter().map(length).max().unwrap_or_default();
        let height = lines.len() * LINE_HEIGHT;
        let mut ink = vec![false; width * height];
        for (index, line) in lines.iter().enumerate() {
            let mut left = (width - length(line)) / 2;
            for glyph in line {
                glyph.for_each_pixel_2d(|x, y, coverage| {
                    ink[(index * LINE_HEIGHT + y as usize) * width + left + x as usize] =
                        coverage > 0.3;
                });
                left += advance(glyph);
            }
        }
        let shape = Self::sampled(width, height, |spot| ink[spot.row() * width + spot.col()]);
        Ok(Self {
            is_word: true,
            ..shape.map_err(|_| GenerateError::WordLength)?
        })
    }

    fn sampled(
        width: usize,
        height: usize,
        is_inside: impl Fn(Spot) -> bool,
    ) -> Result<Self, GenerateError> {
        let (rows, cols) = (0..height, 0..width);
        let (mut inside, mut bounds) = (Vec::new(), None);
        for spot in (Area { rows, cols }).spots() {
            let is_inside = is_inside(spot);
            inside.push(is_inside);
            if is_inside {
                Area::around(spot, 0).add_to(&mut bounds);
            }
        }
        Ok(Self {
            width,
            inside,
            bounds: bounds.ok_or(GenerateError::NoShape)?,
            is_word: false,
        })
    }

    pub(super) fn is_wide(&self) -> bool {
        self.bounds.cols.len() * 4 > self.bounds.rows.len() * 5
    }

    /// The width and the height of its bounds, in pixels.
    fn span(&self) -> DVec2 {
        dvec2(self.bounds.cols.len() as f64, self.bounds.rows.len() as f64)
    }

    /// The room that it needs on a grid, in pixels: on a round one, the circle around it.
    fn room_on(&self, grid: Grid) -> DVec2 {
        if grid != Grid::Round {
            return self.span();
        }
        let corner = self.bounds.top_left();
        let reach = |spot: Spot| {
            let pixel = dvec2(
                (spot.col() - corner.col()) as f64,
                (spot.row() - corner.row()) as f64,
            );
            (pixel + 0.5).distance_squared(self.span() / 2.0)
        };
        let inside =
            (self.bounds.spots()).filter(|spot| self.inside[spot.row() * self.width + spot.col()]);
        DVec2::splat(2.0 * inside.map(reach).fold(0.25, f64::max).sqrt())
    }

    /// For a word, the width and height of the smallest board on which it can be read.
    pub(in crate::maze) fn least_extent(&self, grid: Grid) -> Option<Vec2> {
        // Triangles give letters a more ragged edge.
        let cells_an_em = LEAST_CELLS_AN_EM * if grid == Grid::Triangle { 1.3 } else { 1.0 };
        self.is_word
            .then(|| self.room_on(grid).as_vec2() * cells_an_em / LETTER_SIZE)
    }

    /// The shape as large as fits, in the middle of the board, with its proportions kept.
    pub(super) fn lattice<T: Topology>(
        &self,
        board: Tiling,
        traced: bool,
    ) -> Result<Lattice<T>, GenerateError> {
        let cells = cells_of(board);
        let (span, extent) = (self.span(), cells.extent().as_dvec2());
        let pixels_a_cell = self.room_on(cells.grid()) / extent;
        if let Some(extent) = self.least_extent(board.grid())
            && let least = Tiling::covering(board.grid(), extent)
            && (board.rows() < least.rows() || board.cols() < least.cols())
        {
            return Err(GenerateError::TooSmallForWord(least));
        }
        let mut lattice = Lattice::new(board, traced, |cell| {
            let offset = cells.centre(cell).as_dvec2() - extent / 2.0;
            let pixel = offset * pixels_a_cell.max_element() + span / 2.0;
            let (row, col) = (
                self.bounds.rows.start + pixel.y as usize,
                self.bounds.cols.start + pixel.x as usize,
            );
            pixel.min_element() >= 0.0
                && pixel.cmplt(span).all()
                && self.inside[row * self.width + col]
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
        if largest <= usize::from(board.grid().has_thin_walls()) {
            lattice.all().for_each(|cell| lattice.cells[cell] = FRESH);
        }
        Ok(lattice)
    }
}
