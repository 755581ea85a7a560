//! Moves, named by the way that the tile slides. The gap goes the other way.

use serde::{Deserialize, Serialize};

use super::size::Size;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    Up,
    Down,
    Left,
    Right,
}

impl Move {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub fn letter(self) -> char {
        match self {
            Self::Up => 'U',
            Self::Down => 'D',
            Self::Left => 'L',
            Self::Right => 'R',
        }
    }

    /// The cell whose tile slides this way into `gap`, unless the gap is against that edge.
    pub fn source(self, gap: usize, size: Size) -> Option<usize> {
        let (row, column) = size.place(gap);
        match self {
            Self::Up => (row + 1 < size.height()).then(|| gap + size.width()),
            Self::Down => (row > 0).then(|| gap - size.width()),
            Self::Left => (column + 1 < size.width()).then(|| gap + 1),
            Self::Right => (column > 0).then(|| gap - 1),
        }
    }
}

/// Tiles in a line that slide together: one click, one undo, and a move for each tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run(pub Move, pub u8);

impl Run {
    pub fn moves(self) -> impl Iterator<Item = Move> {
        std::iter::repeat_n(self.0, self.1.into())
    }

    #[must_use]
    pub(super) fn reversed(self) -> Self {
        Self(self.0.opposite(), self.1)
    }
}

impl From<Move> for Run {
    fn from(step: Move) -> Self {
        Self(step, 1)
    }
}
