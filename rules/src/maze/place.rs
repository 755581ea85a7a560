//! Places on a board: one tile, a direction from it, and a rectangle of tiles.

use std::fmt::{self, Display};
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A tile's row and column, from 0. It is kept small because routes hold millions of them.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Spot {
    row: u16,
    col: u16,
}

impl Spot {
    /// One step above and to the left of the board.
    pub(super) const NOWHERE: Self = Self {
        row: u16::MAX,
        col: u16::MAX,
    };

    #[inline]
    pub fn new(row: usize, col: usize) -> Self {
        let narrow = |index| u16::try_from(index).unwrap_or(u16::MAX);
        Self {
            row: narrow(row),
            col: narrow(col),
        }
    }

    pub fn row(self) -> usize {
        self.row.into()
    }

    pub fn col(self) -> usize {
        self.col.into()
    }

    /// The next tile that way. Past the top or the left it wraps to a spot that no maze contains.
    #[must_use]
    pub fn toward(self, direction: Direction) -> Self {
        let (down, right) = direction.offset();
        self.shifted(down.into(), right.into())
    }

    #[inline]
    pub(super) fn shifted(self, down: i16, right: i16) -> Self {
        Self {
            row: self.row.wrapping_add_signed(down),
            col: self.col.wrapping_add_signed(right),
        }
    }

    /// The steps between two tiles if nothing stood in the way.
    pub fn distance(self, other: Self) -> usize {
        self.row().abs_diff(other.row()) + self.col().abs_diff(other.col())
    }

    /// The straightest line of tiles to `end` that can be walked: no two touch only at a corner.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let height = self.row().abs_diff(end.row());
        let width = self.col().abs_diff(end.col());
        let (vertical, horizontal) = self.directions_to(end);
        std::iter::successors(Some(self), move |&at| {
            let rows_done = at.row().abs_diff(self.row());
            let cols_done = at.col().abs_diff(self.col());
            let sideways = (2 * cols_done + 1) * height <= (2 * rows_done + 1) * width;
            (at != end).then(|| at.toward(if sideways { horizontal } else { vertical }))
        })
    }

    /// The vertical and the horizontal direction in which `other` lies.
    fn directions_to(self, other: Self) -> (Direction, Direction) {
        use Direction::{Down, Left, Right, Up};
        (
            if other.row < self.row { Up } else { Down },
            if other.col < self.col { Left } else { Right },
        )
    }
}

/// As people count: from 1.
impl Display for Spot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "row {}, column {}", self.row() + 1, self.col() + 1)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// Clockwise, so that a direction's number plus one is a right turn.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// Rows down and columns right.
    pub fn offset(self) -> (i8, i8) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }

    /// After this many quarter turns to the right.
    #[must_use]
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    #[must_use]
    pub fn opposite(self) -> Self {
        self.turned(2)
    }
}

/// A rectangle of tiles.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Area {
    /// The rectangle with these two opposite corners.
    pub fn between(one: Spot, other: Spot) -> Self {
        let span = |a: usize, b: usize| a.min(b)..a.max(b) + 1;
        Self {
            rows: span(one.row(), other.row()),
            cols: span(one.col(), other.col()),
        }
    }

    pub fn around(centre: Spot, reach: usize) -> Self {
        let span = |middle: usize| middle.saturating_sub(reach)..middle + reach + 1;
        Self {
            rows: span(centre.row()),
            cols: span(centre.col()),
        }
    }

    pub fn top_left(&self) -> Spot {
        Spot::new(self.rows.start, self.cols.start)
    }

    pub fn contains(&self, spot: Spot) -> bool {
        self.rows.contains(&spot.row()) && self.cols.contains(&spot.col())
    }

    /// The tiles that both have; `None` if there are none.
    pub fn overlap(&self, other: &Self) -> Option<Self> {
        let shared = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start)..a.end.min(b.end);
        let (rows, cols) = (
            shared(&self.rows, &other.rows),
            shared(&self.cols, &other.cols),
        );
        (!rows.is_empty() && !cols.is_empty()).then_some(Self { rows, cols })
    }

    /// Grows `total` to take in this area as well.
    pub fn add_to(self, total: &mut Option<Self>) {
        let both = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        *total = Some(match total.take() {
            Some(other) => Self {
                rows: both(self.rows, other.rows),
                cols: both(self.cols, other.cols),
            },
            None => self,
        });
    }

    /// Row by row.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let cols = self.cols.clone();
        (self.rows.clone()).flat_map(move |row| cols.clone().map(move |col| Spot::new(row, col)))
    }

    /// The tiles along the sides, each once, row by row.
    pub fn outline(&self) -> impl Iterator<Item = Spot> + use<> {
        let Self { rows, cols } = self.clone();
        rows.clone().flat_map(move |row| {
            let whole_row = row == rows.start || row + 1 == rows.end;
            let gap = if whole_row { 1 } else { cols.len().max(2) - 1 };
            (cols.clone().step_by(gap)).map(move |col| Spot::new(row, col))
        })
    }
}
