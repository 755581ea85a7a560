//! A board laid out in one array inside an empty frame, so that no step needs a test for the edge.

use super::place::Spot;
use super::tiling::Tiling;

#[derive(Debug, Clone, Copy)]
pub struct Frame {
    pub tiling: Tiling,
    /// From one row to the next.
    pub stride: usize,
}

impl Frame {
    pub fn new(tiling: Tiling) -> Self {
        // An odd number of cache lines. With an even number, the cells of one column would compete
        // for a few slots of the processor's cache.
        let stride = (tiling.cols() + 1).next_multiple_of(64) | 64;
        Self { tiling, stride }
    }

    /// The length of the array.
    pub fn slots(self) -> usize {
        self.stride * (self.tiling.rows() + 2) + 1
    }

    /// `spot` may be one step off the board.
    #[inline]
    pub fn index(self, spot: Spot) -> usize {
        let inside = spot.shifted(1, 1);
        inside.row() * self.stride + inside.col()
    }

    #[inline]
    pub fn spot(self, index: usize) -> Spot {
        let (index, stride) = (index as u32 - 1, self.stride as u32);
        Spot::new((index / stride) as usize, (index % stride) as usize).shifted(-1, 0)
    }

    /// Where a row's cells are.
    pub fn row(self, row: usize) -> std::ops::Range<usize> {
        let start = self.index(Spot::new(row, 0));
        start..start + self.tiling.row_len(row)
    }
}
