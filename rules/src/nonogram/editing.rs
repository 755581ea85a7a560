//! A picture in the editor, with its undo history.

use super::drawing::Drawing;
use super::grid::{Cell, Grid, MAX_SIDE};
use super::ink::{EMPTY, Ink};
use super::puzzle::Credits;
use crate::history::History;

/// Undo keeps whole pictures, up to this many cells in all.
const HISTORY_CELLS: usize = 64 << 20;

#[derive(Debug, Clone)]
pub struct EditedDrawing {
    drawing: Drawing,
    /// Each edit is the drawing on its other side. Undo leaves the credits alone.
    history: History<Drawing>,
    saved_credits: Credits,
}

impl EditedDrawing {
    pub fn new(drawing: Drawing) -> Self {
        Self {
            saved_credits: drawing.credits.clone(),
            history: History::default(),
            drawing,
        }
    }

    pub fn picture(&self) -> &Grid {
        &self.drawing.picture
    }

    pub fn drawing(&self) -> &Drawing {
        &self.drawing
    }

    pub fn set_credits(&mut self, credits: Credits) {
        self.drawing.credits = credits;
    }

    /// Replaces the picture, as one step of undo.
    pub fn set(&mut self, picture: Grid) {
        self.change(|drawing| drawing.picture = picture);
    }

    /// As one step of undo.
    pub fn change(&mut self, change: impl FnOnce(&mut Drawing)) {
        let before = self.drawing.clone();
        change(&mut self.drawing);
        if before != self.drawing {
            self.history.push(before);
            (self.history).trim(HISTORY_CELLS, |drawing| drawing.picture.values().len());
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
            trade(other, &mut self.drawing);
        }
    }

    pub fn redo(&mut self) {
        if let Some(other) = self.history.redo() {
            trade(other, &mut self.drawing);
        }
    }

    pub fn is_saved(&self) -> bool {
        self.history.is_saved() && self.drawing.credits == self.saved_credits
    }

    pub fn mark_saved(&mut self) {
        self.history.mark_saved();
        self.saved_credits = self.drawing.credits.clone();
    }

    /// For a picture that is in no file yet.
    pub fn mark_unsaved(&mut self) {
        self.history.mark_unsaved();
    }
}

fn trade(other: &mut Drawing, shown: &mut Drawing) {
    std::mem::swap(other, shown);
    std::mem::swap(&mut other.credits, &mut shown.credits);
}

/// The editor's tools.
impl Grid {
    /// Paints a straight line, so that a fast drag leaves no holes.
    pub fn draw_line(&mut self, from: Cell, to: Cell, ink: Ink) {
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
            }] = ink;
        }
    }

    /// Paints the area of one colour that holds `start`.
    pub fn flood(&mut self, start: Cell, ink: Ink) {
        let (mut waiting, old) = (vec![start], self[start]);
        while let Some(cell) = waiting.pop() {
            if self[cell] == old && old != ink {
                self[cell] = ink;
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
            |cell| {
                if self.contains(cell) {
                    self[cell]
                } else {
                    EMPTY
                }
            },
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
            let filled = || {
                self.cells()
                    .filter(|&cell| self[cell] != EMPTY)
                    .map(position)
            };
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
