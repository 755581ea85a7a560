//! A rectangle of cells, and the rows and columns that run through it.

use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::ink::{EMPTY, Ink, Options, ink_digit};

/// No puzzle has more rows or more columns than this.
pub const MAX_SIDE: usize = 1024;

/// A cell's place, counted from 0 at the top left.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

/// A row or a column, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Line {
    Row(usize),
    Column(usize),
}

impl Line {
    /// The cell that lies `position` cells along this line.
    pub fn cell(self, position: usize) -> Cell {
        let (row, column) = match self {
            Self::Row(row) => (row, position),
            Self::Column(column) => (position, column),
        };
        Cell { row, column }
    }
}

/// As a player counts: `row 1`.
impl Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(out, "row {}", row + 1),
            Self::Column(column) => write!(out, "column {}", column + 1),
        }
    }
}

/// Cells stored row by row. A plain `Grid` is a picture.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Grid<Value = Ink> {
    height: usize,
    width: usize,
    values: Vec<Value>,
}

impl<Value: Copy> Grid<Value> {
    pub fn new(height: usize, width: usize, value: Value) -> Self {
        Self::from_fn(height, width, |_| value)
    }

    /// Calls `value_at` for each cell, row by row.
    pub fn from_fn(height: usize, width: usize, value_at: impl FnMut(Cell) -> Value) -> Self {
        Self {
            height,
            width,
            values: cells(height, width).map(value_at).collect(),
        }
    }

    /// `values` are row by row, and fill whole rows.
    pub fn from_values(width: usize, values: Vec<Value>) -> Self {
        Self {
            height: values.len() / width,
            width,
            values,
        }
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Every value, row by row.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// Every place, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<Value> {
        cells(self.height, self.width)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.height && cell.column < self.width
    }

    /// The cells that touch `cell` at a side or a corner.
    pub fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<Value> {
        let near =
            |position: usize, length: usize| position.saturating_sub(1)..length.min(position + 2);
        let columns = near(cell.column, self.width);
        let row_of = move |row| columns.clone().map(move |column| Cell { row, column });
        near(cell.row, self.height)
            .flat_map(row_of)
            .filter(move |&other| other != cell)
    }

    /// The values along one line.
    pub fn line(&self, line: Line) -> impl Iterator<Item = Value> {
        let length = match line {
            Line::Row(_) => self.width,
            Line::Column(_) => self.height,
        };
        (0..length).map(move |position| self[line.cell(position)])
    }

    pub fn map<Other>(&self, convert: impl FnMut(Value) -> Other) -> Grid<Other> {
        Grid {
            height: self.height,
            width: self.width,
            values: self.values.iter().copied().map(convert).collect(),
        }
    }
}

fn cells(height: usize, width: usize) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |row| (0..width).map(move |column| Cell { row, column }))
}

impl<Value> Index<Cell> for Grid<Value> {
    type Output = Value;

    fn index(&self, cell: Cell) -> &Value {
        &self.values[cell.row * self.width + cell.column]
    }
}

impl<Value> IndexMut<Cell> for Grid<Value> {
    fn index_mut(&mut self, cell: Cell) -> &mut Value {
        &mut self.values[cell.row * self.width + cell.column]
    }
}

impl Grid {
    pub fn inks_used(&self) -> Options {
        self.values.iter().copied().collect()
    }

    /// The picture in a single ink.
    #[must_use]
    pub fn mask(&self) -> Self {
        self.map(|ink| ink.min(1))
    }

    pub fn is_blank(&self) -> bool {
        self.values.iter().all(|&ink| ink == EMPTY)
    }
}

/// Rows of digits, each ending in a newline.
impl Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.height {
            let digits: String = self.line(Line::Row(row)).map(ink_digit).collect();
            writeln!(out, "{digits}")?;
        }
        Ok(())
    }
}
