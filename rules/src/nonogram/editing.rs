//! A picture in the editor, with its undo history.

use super::drawing::Drawing;
use super::grid::{Cell, Grid, MAX_SIDE};
use super::puzzle::Credits;
use crate::history::History;
use crate::picture::{self, RgbImage};

/// Undo keeps whole pictures, up to this many cells in all.
const HISTORY_CELLS: usize = 64 << 20;

#[derive(Debug, Clone)]
pub struct EditedDrawing {
    picture: Grid,
    /// Each edit is the picture on its other side.
    history: History<Grid>,
    pub credits: Credits,
    saved_credits: Credits,
}

impl EditedDrawing {
    pub fn new(picture: Grid, credits: Credits) -> Self {
        Self {
            picture,
            history: History::default(),
            saved_credits: credits.clone(),
            credits,
        }
    }

    pub fn picture(&self) -> &Grid {
        &self.picture
    }

    pub fn drawing(&self) -> Drawing {
        Drawing {
            picture: self.picture.clone(),
            credits: self.credits.clone(),
        }
    }

    /// Replaces the picture, as one step of undo.
    pub fn set(&mut self, picture: Grid) {
        if picture != self.picture {
            self.history
                .push(std::mem::replace(&mut self.picture, picture));
            self.history
                .trim(HISTORY_CELLS, |picture| picture.values().len());
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        if let Some(other) = self.history.undo() {
            std::mem::swap(other, &mut self.picture);
        }
    }

    pub fn redo(&mut self) {
        if let Some(other) = self.history.redo() {
            std::mem::swap(other, &mut self.picture);
        }
    }

    pub fn is_saved(&self) -> bool {
        self.history.is_saved() && self.credits == self.saved_credits
    }

    pub fn mark_saved(&mut self) {
        self.history.mark_saved();
        self.saved_credits = self.credits.clone();
    }

    /// For a picture that is in no file yet.
    pub fn mark_unsaved(&mut self) {
        self.history.mark_unsaved();
    }
}

/// The editor's tools.
impl Grid {
    /// Fills the cells of `image` that are darker than `threshold`, from 0 (none) to 255.
    pub fn from_image(image: &RgbImage, height: usize, width: usize, threshold: u8) -> Self {
        let brightness = picture::brightness_grid(image, width, height);
        Self::from_fn(height, width, |cell| {
            brightness[cell.row * width + cell.column] < threshold
        })
    }

    /// Paints a straight line, so that a fast drag leaves no holes.
    pub fn draw_line(&mut self, from: Cell, to: Cell, filled: bool) {
        let steps = from
            .row
            .abs_diff(to.row)
            .max(from.column.abs_diff(to.column))
            .max(1);
        for step in 0..=steps {
            let between =
                |from: usize, to: usize| (from * (steps - step) + to * step + steps / 2) / steps;
            self[Cell {
                row: between(from.row, to.row),
                column: between(from.column, to.column),
            }] = filled;
        }
    }

    /// Paints the area of one colour that holds `start`.
    pub fn flood(&mut self, start: Cell, filled: bool) {
        let mut waiting = vec![start];
        while let Some(cell) = waiting.pop() {
            if std::mem::replace(&mut self[cell], filled) != filled {
                waiting.extend(
                    self.around(cell)
                        .filter(|near| near.row == cell.row || near.column == cell.column),
                );
            }
        }
    }

    /// Crops or extends the picture at its bottom and right.
    #[must_use]
    pub fn resized(&self, height: usize, width: usize) -> Self {
        Self::from_fn(
            height.clamp(1, MAX_SIDE),
            width.clamp(1, MAX_SIDE),
            |cell| self.contains(cell) && self[cell],
        )
    }

    /// Moves the picture down and right. What leaves on one side comes back on the other.
    #[must_use]
    pub fn shifted(&self, rows: isize, columns: isize) -> Self {
        let back = |position: usize, by: isize, length: usize| {
            (position as isize - by).rem_euclid(length as isize) as usize
        };
        Self::from_fn(self.height(), self.width(), |cell| {
            self[Cell {
                row: back(cell.row, rows, self.height()),
                column: back(cell.column, columns, self.width()),
            }]
        })
    }

    #[must_use]
    pub fn centred(&self) -> Self {
        let shift = |position: fn(Cell) -> usize, length: usize| {
            let filled = || self.cells().filter(|&cell| self[cell]).map(position);
            let margins = filled()
                .min()
                .zip(filled().max().map(|last| length - 1 - last));
            margins.map_or(0, |(before, after)| (after as isize - before as isize) / 2)
        };
        self.shifted(
            shift(|cell| cell.row, self.height()),
            shift(|cell| cell.column, self.width()),
        )
    }

    #[must_use]
    pub fn mirrored(&self) -> Self {
        Self::from_fn(self.height(), self.width(), |cell| {
            self[Cell {
                column: self.width() - 1 - cell.column,
                ..cell
            }]
        })
    }

    /// A quarter turn clockwise.
    #[must_use]
    pub fn turned(&self) -> Self {
        Self::from_fn(self.width(), self.height(), |cell| {
            self[Cell {
                row: self.height() - 1 - cell.column,
                column: cell.row,
            }]
        })
    }

    /// The picture within `side` cells each way.
    #[must_use]
    pub fn thumbnail(&self, side: usize) -> Self {
        let step = self.height().max(self.width()).div_ceil(side);
        Self::from_fn(
            self.height().div_ceil(step),
            self.width().div_ceil(step),
            |cell| {
                self[Cell {
                    row: cell.row * step,
                    column: cell.column * step,
                }]
            },
        )
    }
}
