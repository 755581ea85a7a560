//! How the carvers step from cell to cell, by index into a [`Frame`].

use crate::maze::frame::Frame;
use crate::maze::place::Direction;
use crate::maze::tiling::{MOST_SIDES, Side};

pub trait Topology: Copy {
    /// No cell has a side of this number or above.
    const SIDES: usize;

    /// The cell beyond each side. Where there is none, it is an empty one of the frame.
    fn around(frame: Frame, cell: usize) -> [usize; MOST_SIDES];

    #[inline(always)]
    fn neighbour(frame: Frame, cell: usize, side: Side) -> usize {
        Self::around(frame, cell)[side]
    }

    /// The number that the cell beyond has for the same side.
    fn back(frame: Frame, cell: usize, side: Side) -> Side;

    /// The side that leads right or down, for the algorithms that think in rows and columns.
    fn side_like(frame: Frame, cell: usize, way: Direction) -> Side;

    /// The sides by which a walk over all cells meets each wall once.
    fn forward_sides(frame: Frame, cell: usize) -> std::ops::Range<Side>;
}

/// The fast path, for tiles and square cells: every step is one addition.
#[derive(Clone, Copy)]
pub struct Squares;

impl Topology for Squares {
    const SIDES: usize = 4;

    #[inline(always)]
    fn around(frame: Frame, cell: usize) -> [usize; MOST_SIDES] {
        std::array::from_fn(|side| Self::neighbour(frame, cell, side))
    }

    #[inline(always)]
    fn neighbour(Frame { stride, .. }: Frame, cell: usize, side: Side) -> usize {
        cell.wrapping_add([stride.wrapping_neg(), 1, stride, usize::MAX][side % 4])
    }

    fn back(_: Frame, _: usize, side: Side) -> Side {
        side ^ 2
    }

    fn side_like(_: Frame, _: usize, way: Direction) -> Side {
        way as Side
    }

    fn forward_sides(_: Frame, _: usize) -> std::ops::Range<Side> {
        1..3
    }
}

/// Asks the tiling.
#[derive(Clone, Copy)]
pub struct AnyGrid;

impl Topology for AnyGrid {
    const SIDES: usize = MOST_SIDES;

    #[inline(always)]
    fn around(frame: Frame, cell: usize) -> [usize; MOST_SIDES] {
        let around = frame.tiling.around(frame.spot(cell));
        std::array::from_fn(|side| frame.index(around[side]))
    }

    #[inline]
    fn back(frame: Frame, cell: usize, side: Side) -> Side {
        frame.tiling.back(frame.spot(cell), side)
    }

    fn side_like(frame: Frame, cell: usize, way: Direction) -> Side {
        frame.tiling.side_like(frame.spot(cell), way)
    }

    #[inline]
    fn forward_sides(frame: Frame, cell: usize) -> std::ops::Range<Side> {
        frame.tiling.forward_sides(frame.spot(cell))
    }
}
