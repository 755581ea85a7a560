//! The width and height of a board.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text;

/// The lengths that a side may have.
pub const SIDES: RangeInclusive<usize> = 2..=20;

/// Written as speed solvers do, width first: `4x3` has three rows of four.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "StoredSize", into = "String")]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    pub const SMALLEST: Self = Self::square(*SIDES.start());
    pub const LARGEST: Self = Self::square(*SIDES.end());

    /// `None` if a side is outside [`SIDES`].
    pub fn new(width: usize, height: usize) -> Option<Self> {
        (SIDES.contains(&width) && SIDES.contains(&height)).then_some(Self {
            width: width as u8,
            height: height as u8,
        })
    }

    /// Panics if `side` is outside [`SIDES`], so input goes through [`Size::new`].
    pub const fn square(side: usize) -> Self {
        assert!(*SIDES.start() <= side && side <= *SIDES.end());
        Self {
            width: side as u8,
            height: side as u8,
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        SIDES.flat_map(|width| SIDES.filter_map(move |height| Self::new(width, height)))
    }

    pub const fn width(self) -> usize {
        self.width as usize
    }

    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The tiles and the gap.
    pub const fn cells(self) -> usize {
        self.width() * self.height()
    }

    pub fn is_square(self) -> bool {
        self.width == self.height
    }

    /// Both sides longer or shorter by `change`, if such a board can be played.
    pub fn grown(self, change: isize) -> Option<Self> {
        let side = |side: usize| side.checked_add_signed(change);
        Self::new(side(self.width())?, side(self.height())?)
    }

    /// `4x3`, or `4` for a square.
    pub fn shortest_name(self) -> String {
        match self.is_square() {
            true => self.width.to_string(),
            false => self.to_string(),
        }
    }

    /// The row and the column of a cell.
    pub fn place(self, cell: usize) -> (usize, usize) {
        (cell / self.width(), cell % self.width())
    }

    /// The rows and columns that lie between two cells: their Manhattan distance.
    pub fn steps_between(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.place(from), self.place(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }
}

/// `4x3`; or with `{:#}`, for a screen or a page, `4 × 3`.
impl Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let times = if out.alternate() { " × " } else { "x" };
        write!(out, "{}{times}{}", self.width, self.height)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a size: give a side from 2 to 20, or a width and a height, as in 4x3")]
pub struct NotASize(String);

/// `4x3`, or `4` for a square.
impl FromStr for Size {
    type Err = NotASize;

    fn from_str(source: &str) -> Result<Self, NotASize> {
        let (width, height) = (source.split_once(['x', 'X', '×'])).unwrap_or((source, source));
        let side = |side: &str| side.trim().parse().ok();
        let size = || Self::new(side(width)?, side(height)?);
        size().ok_or_else(|| NotASize(text::clip(source)))
    }
}

/// A square may be stored as its side.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a size such as \"4x3\"")]
enum StoredSize {
    Side(u64),
    Text(String),
}

impl TryFrom<StoredSize> for Size {
    type Error = NotASize;

    fn try_from(stored: StoredSize) -> Result<Self, NotASize> {
        match stored {
            StoredSize::Side(side) => side.to_string().parse(),
            StoredSize::Text(text) => text.parse(),
        }
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        size.to_string()
    }
}
