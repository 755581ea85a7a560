//! The grids, as graphs: which cells a board has, and which lies beyond each side of a cell.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::place::{Direction, Spot};
use crate::text::thousands;

/// A cell's sides are numbered clockwise, and a grid need not use every number.
///
/// | grid | 0 | 1 | 2 | 3 | 4 | 5 |
/// | --- | --- | --- | --- | --- | --- | --- |
/// | tiles, square, triangle | up | right | down | left | | |
/// | hex | up right | right | down right | down left | left | up left |
/// | round | outward | outward, second | clockwise | inward | anticlockwise | |
///
/// The middle of a round grid has six sides, one for each cell of the first ring.
pub type Side = usize;

pub const MOST_SIDES: usize = 6;
/// Every ring is stored as long as the last, so this many take more room than the largest square.
pub const MAX_RINGS: usize = 2048;

pub(super) const CLOCKWISE: Side = 2;
pub(super) const INWARD: Side = 3;
pub(super) const ANTICLOCKWISE: Side = 4;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Grid {
    /// Squares, of which some are wall. On every other grid, thin walls stand between the cells.
    #[default]
    Tiles,
    Square,
    /// A corner points up, and every second row is half a cell to the right.
    Hex,
    /// The first triangle points up.
    Triangle,
    /// A row is a ring, and its columns run clockwise from the top.
    Round,
}

impl Grid {
    pub const ALL: [Self; 5] = [
        Self::Tiles,
        Self::Square,
        Self::Hex,
        Self::Triangle,
        Self::Round,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["tiles", "square", "hex", "triangle", "round"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Tiles", "Square", "Hexagonal", "Triangular", "Round"][self as usize]
    }

    pub fn has_thin_walls(self) -> bool {
        self != Self::Tiles
    }

    /// What one of its places is called.
    pub fn noun(self) -> &'static str {
        if self.has_thin_walls() {
            "cell"
        } else {
            "tile"
        }
    }
}

/// A grid of some size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tiling {
    grid: Grid,
    rows: usize,
    cols: usize,
}

impl Tiling {
    /// A round grid takes no notice of `cols`.
    pub(super) fn new(grid: Grid, rows: usize, cols: usize) -> Self {
        let cols = match grid {
            Grid::Round => ring_len(rows - 1),
            _ => cols,
        };
        Self { grid, rows, cols }
    }

    pub fn grid(self) -> Grid {
        self.grid
    }

    pub fn rows(self) -> usize {
        self.rows
    }

    /// The length of the longest row.
    pub fn cols(self) -> usize {
        self.cols
    }

    pub fn row_len(self, row: usize) -> usize {
        match self.grid {
            Grid::Round => ring_len(row),
            _ => self.cols,
        }
    }

    pub fn cell_count(self) -> usize {
        (0..self.rows).map(|row| self.row_len(row)).sum()
    }

    pub fn holds(self, spot: Spot) -> bool {
        spot.row() < self.rows && spot.col() < self.row_len(spot.row())
    }

    /// Row by row.
    pub fn spots(self) -> impl Iterator<Item = Spot> + Clone {
        (0..self.rows)
            .flat_map(move |row| (0..self.row_len(row)).map(move |col| Spot::new(row, col)))
    }

    /// One bit for each side that the cell has.
    #[inline]
    pub(super) fn side_bits(self, spot: Spot) -> u8 {
        match self.grid {
            Grid::Tiles | Grid::Square => 0b1111,
            Grid::Triangle if points_up(spot) => 0b1110,
            Grid::Triangle => 0b1011,
            Grid::Hex => 0b11_1111,
            Grid::Round if spot.row() == 0 => 0b11_1111,
            Grid::Round if self.splits(spot.row()) => 0b1_1111,
            Grid::Round => 0b1_1101,
        }
    }

    pub fn sides(self, spot: Spot) -> impl Iterator<Item = Side> + Clone {
        sides_in(self.side_bits(spot))
    }

    /// The sides by which a walk over all cells meets each wall between two of them once.
    #[inline]
    pub(super) fn forward_sides(self, spot: Spot) -> std::ops::Range<Side> {
        match self.grid {
            Grid::Tiles | Grid::Square | Grid::Triangle => 1..3,
            Grid::Hex => 1..4,
            Grid::Round if spot.row() == 0 => 0..0,
            Grid::Round => CLOCKWISE..INWARD + 1,
        }
    }

    /// What lies beyond each side. It is one step off the board at most, also for a side that the
    /// cell does not have.
    #[inline(always)]
    pub fn around(self, spot: Spot) -> [Spot; MOST_SIDES] {
        const NONE: Spot = Spot::NOWHERE;
        let by = |down, right| spot.shifted(down, right);
        match self.grid {
            Grid::Tiles | Grid::Square => [by(-1, 0), by(0, 1), by(1, 0), by(0, -1), NONE, NONE],
            Grid::Triangle => {
                let [up, down] =
                    [[by(-1, 0), NONE], [NONE, by(1, 0)]][usize::from(points_up(spot))];
                [up, by(0, 1), down, by(0, -1), NONE, NONE]
            }
            Grid::Hex => {
                let right = (spot.row() % 2) as i16;
                let left = right - 1;
                [
                    by(-1, right),
                    by(0, 1),
                    by(1, right),
                    by(1, left),
                    by(0, -1),
                    by(-1, left),
                ]
            }
            Grid::Round if spot.row() == 0 => std::array::from_fn(|side| Spot::new(1, side)),
            Grid::Round => {
                let (ring, col) = (spot.row(), spot.col());
                let (last, splits) = (ring_len(ring) - 1, self.splits(ring));
                let inner = if ring == 1 {
                    0
                } else {
                    col >> usize::from(self.splits(ring - 1))
                };
                [
                    Spot::new(ring + 1, col << usize::from(splits)),
                    if splits {
                        Spot::new(ring + 1, 2 * col + 1)
                    } else {
                        NONE
                    },
                    Spot::new(ring, if col == last { 0 } else { col + 1 }),
                    Spot::new(ring - 1, inner),
                    Spot::new(ring, if col == 0 { last } else { col - 1 }),
                    NONE,
                ]
            }
        }
    }

    #[inline]
    pub fn beyond(self, spot: Spot, side: Side) -> Spot {
        self.around(spot)[side]
    }

    /// The number that the cell beyond has for the same side.
    #[inline]
    pub fn back(self, spot: Spot, side: Side) -> Side {
        match self.grid {
            Grid::Tiles | Grid::Square | Grid::Triangle => side ^ 2,
            Grid::Hex => (side + 3) % 6,
            Grid::Round => {
                let outward = match spot.row() {
                    0 => return INWARD,
                    1 => spot.col(),
                    ring => spot.col() & usize::from(self.splits(ring - 1)),
                };
                [INWARD, INWARD, ANTICLOCKWISE, outward, CLOCKWISE, 5][side]
            }
        }
    }

    /// The side of `spot` beyond which `other` lies, if they are neighbours.
    pub fn side_between(self, spot: Spot, other: Spot) -> Option<Side> {
        let around = self.around(spot);
        self.sides(spot).find(|&side| around[side] == other)
    }

    /// The side that leads along the row or to the next one, as `way` does among squares.
    pub(super) fn side_like(self, spot: Spot, way: Direction) -> Side {
        match (self.grid, way) {
            (Grid::Hex, Direction::Down) => 2 + spot.row() % 2,
            (Grid::Round, Direction::Down) => 0,
            (Grid::Round, _) => CLOCKWISE,
            _ => way as Side,
        }
    }

    /// Whether the next ring has two cells for each of this one's.
    #[inline]
    pub(super) fn splits(self, ring: usize) -> bool {
        ring + 1 < self.rows && ring_len(ring + 1) > ring_len(ring)
    }
}

/// Such as `12 × 20` or `8 rings`.
impl Display for Tiling {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [rows, cols] = [self.rows, self.cols].map(|side| thousands(side as u64));
        match self.grid {
            Grid::Round => write!(out, "{rows} rings"),
            _ => write!(out, "{rows} × {cols}"),
        }
    }
}

/// The sides whose bits are set.
#[inline]
pub(super) fn sides_in(mut bits: u8) -> impl Iterator<Item = Side> + Clone {
    std::iter::from_fn(move || {
        let side = (bits != 0).then_some(bits.trailing_zeros() as Side);
        bits &= bits.wrapping_sub(1);
        side
    })
}

#[inline]
pub(super) fn points_up(triangle: Spot) -> bool {
    (triangle.row() + triangle.col()).is_multiple_of(2)
}

/// The cells double whenever they would grow over half as wide again as they are deep.
#[inline]
fn ring_len(ring: usize) -> usize {
    (4 * ring / 3)
        .checked_ilog2()
        .map_or(1, |doublings| 6 << doublings)
}
