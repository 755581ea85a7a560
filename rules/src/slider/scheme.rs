//! Colour schemes: which tiles belong together, by their homes.

use std::ops::Range;

use super::size::Size;

/// Halving ends at blocks with no longer side than this.
const LARGEST_BLOCK: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scheme {
    Rows,
    /// The top row with the left column, then those of what remains, and so on.
    Fringe,
    /// Halves, then halves again, down to blocks that are each shaded as a fringe.
    Grids,
}

/// A tile's colour is the `hue`th of `hues` along a rainbow, made paler `tint` times.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shade {
    pub hue: usize,
    pub hues: usize,
    pub tint: usize,
}

impl Scheme {
    /// Of the tile whose home is this cell.
    pub fn shade(self, size: Size, home: usize) -> Shade {
        let (row, column) = size.place(home);
        let (hue, hues) = match self {
            Self::Rows => (row, size.height()),
            Self::Fringe => (row.min(column), size.width().min(size.height())),
            Self::Grids => return block_shade(size, row, column),
        };
        // So many hues are too close to tell apart.
        let tint = if hues > 10 { hue % 2 * 2 } else { 0 };
        Shade { hue, hues, tint }
    }
}

fn block_shade(size: Size, row: usize, column: usize) -> Shade {
    let (mut rows, mut columns) = (0..size.height(), 0..size.width());
    // The sides of the largest block, so that all blocks are halved equally often.
    let (mut height, mut width) = (size.height(), size.width());
    let (mut hue, mut hues) = (0, 1);
    while hues == 1 || height.max(width) > LARGEST_BLOCK {
        let is_second = if height >= width {
            height = height.div_ceil(2);
            keep_half(&mut rows, row)
        } else {
            width = width.div_ceil(2);
            keep_half(&mut columns, column)
        };
        (hue, hues) = (hue * 2 + usize::from(is_second), hues * 2);
    }
    let tint = (row - rows.start).min(column - columns.start);
    Shade { hue, hues, tint }
}

/// Narrows `range` to the half that holds `place`, and returns whether that is the second.
fn keep_half(range: &mut Range<usize>, place: usize) -> bool {
    let middle = range.start + range.len() / 2;
    *range = match place >= middle {
        true => middle..range.end,
        false => range.start..middle,
    };
    place >= middle
}
