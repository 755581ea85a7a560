//! The board and its tiles.

use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::place::{Area, Spot};
use super::size::Size;
use super::tiling::{Grid, MOST_SIDES, Tiling};

/// With thin walls, `Wall` is a place where the maze has no cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u8)]
pub enum Tile {
    Wall,
    Path,
    Entry,
    Exit,
}

impl Tile {
    /// In the order in which a click cycles them.
    pub const ALL: [Self; 4] = [Self::Wall, Self::Path, Self::Entry, Self::Exit];

    #[must_use]
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    pub fn is_open(self) -> bool {
        self != Self::Wall
    }

    pub fn is_endpoint(self) -> bool {
        matches!(self, Self::Entry | Self::Exit)
    }

    /// The character that stands for it in a file.
    pub fn symbol(self) -> char {
        // Not a table, so that a whole row is converted with vector instructions.
        let endpoint = if self == Self::Entry { b'S' } else { b'E' };
        char::from(if (self as u8) < 2 {
            b'0' + self as u8
        } else {
            endpoint
        })
    }

    pub fn name(self) -> &'static str {
        ["wall", "path", "entry", "exit"][self as usize]
    }
}

/// A rectangle of tiles, one byte each. A piece cut from a maze is a `Maze` too.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Maze {
    rows: usize,
    cols: usize,
    pub(super) tiles: Vec<Tile>,
    pub(super) grid: Grid,
    /// With thin walls, one bit for each open side of each cell. Neighbours always agree.
    pub(super) passages: Vec<u8>,
}

impl Maze {
    pub fn filled(size: Size, tile: Tile) -> Self {
        Self::from_tiles(size.cols(), vec![tile; size.tiles()])
    }

    /// `tiles` holds whole rows.
    pub(super) fn from_tiles(cols: usize, tiles: Vec<Tile>) -> Self {
        debug_assert!(!tiles.is_empty() && tiles.len().is_multiple_of(cols));
        Self {
            rows: tiles.len() / cols,
            cols,
            tiles,
            grid: Grid::Tiles,
            passages: Vec::new(),
        }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn has_thin_walls(&self) -> bool {
        self.grid.has_thin_walls()
    }

    #[inline]
    pub fn tiling(&self) -> Tiling {
        Tiling::new(self.grid, self.rows, self.cols)
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn size(&self) -> Size {
        Size::clamped(self.rows(), self.cols)
    }

    pub fn area(&self) -> Area {
        Area {
            rows: 0..self.rows(),
            cols: 0..self.cols,
        }
    }

    /// Row by row.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn row(&self, row: usize) -> &[Tile] {
        &self.tiles[row * self.cols..][..self.cols]
    }

    pub(super) fn row_mut(&mut self, row: usize) -> &mut [Tile] {
        &mut self.tiles[row * self.cols..][..self.cols]
    }

    /// Where `spot` is in [`Maze::tiles`]; `None` off the board.
    pub(super) fn index(&self, spot: Spot) -> Option<usize> {
        let index = spot.row() * self.cols + spot.col();
        (spot.col() < self.cols && index < self.tiles.len()).then_some(index)
    }

    /// Everything off the board is wall.
    pub fn get(&self, spot: Spot) -> Tile {
        self.index(spot)
            .map_or(Tile::Wall, |index| self.tiles[index])
    }

    /// Does nothing off the board. A cell that comes or goes has a thin wall on every side.
    pub fn set(&mut self, spot: Spot, tile: Tile) {
        if self.has_thin_walls() && self.is_open(spot) != tile.is_open() {
            if !self.tiling().holds(spot) {
                return;
            }
            (0..MOST_SIDES).for_each(|side| self.set_passage(spot, side, false));
        }
        if let Some(index) = self.index(spot) {
            self.tiles[index] = tile;
        }
    }

    pub fn is_open(&self, spot: Spot) -> bool {
        self.get(spot).is_open()
    }

    /// Whether `spot` is on the board and not on its edge.
    pub(super) fn is_inner(&self, spot: Spot) -> bool {
        if self.has_thin_walls() {
            return self.outer_sides(spot).next().is_none();
        }
        (1..self.rows() - 1).contains(&spot.row()) && (1..self.cols - 1).contains(&spot.col())
    }

    /// Every tile of one kind, row by row.
    pub fn spots_of(&self, kind: Tile) -> impl Iterator<Item = Spot> {
        // A fold has no early exit, so it compiles to vector instructions and skips rows quickly.
        let holds = move |row: &[Tile]| row.iter().fold(false, |any, &tile| any | (tile == kind));
        (self.tiles.chunks(self.cols).enumerate())
            .filter(move |(_, tiles)| holds(tiles))
            .flat_map(move |(row, tiles)| {
                (tiles.iter().enumerate())
                    .filter(move |&(_, &tile)| tile == kind)
                    .map(move |(col, _)| Spot::new(row, col))
            })
    }

    /// The tiles of `area` that are on the board.
    pub fn cropped(&self, area: &Area) -> Option<Self> {
        let Area { rows, cols } = area.overlap(&self.area())?;
        let rows: Vec<_> = rows.map(|row| &self.row(row)[cols.clone()]).collect();
        Some(Self::from_tiles(cols.len(), rows.concat()))
    }

    /// Thin walls stay as they are.
    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        let mut result = match transform {
            _ if self.has_thin_walls() => return self.clone(),
            Transform::RotateRight | Transform::RotateLeft => self.transposed(),
            _ => self.clone(),
        };
        let Self { cols, tiles, .. } = &mut result;
        match transform {
            Transform::FlipHorizontally | Transform::RotateRight => {
                tiles.chunks_mut(*cols).for_each(<[Tile]>::reverse);
            }
            Transform::FlipVertically | Transform::RotateLeft => {
                tiles.reverse();
                tiles.chunks_mut(*cols).for_each(<[Tile]>::reverse);
            }
            Transform::Invert => tiles.iter_mut().for_each(|tile| {
                *tile = match *tile {
                    Tile::Wall => Tile::Path,
                    Tile::Path => Tile::Wall,
                    endpoint => endpoint,
                }
            }),
        }
        result
    }

    fn transposed(&self) -> Self {
        // A band of rows at a time stays in the processor's cache.
        const BAND: usize = 8;
        let rows = self.rows();
        let mut tiles = self.tiles.clone();
        for (band, source) in self.tiles.chunks(BAND * self.cols).enumerate() {
            for (col, target) in tiles.chunks_mut(rows).enumerate() {
                let column = source[col..].iter().step_by(self.cols);
                for (target, &tile) in target[band * BAND..].iter_mut().zip(column) {
                    *target = tile;
                }
            }
        }
        Self::from_tiles(rows, tiles)
    }
}

/// A maze whose clones share its tiles until one is changed, so a job takes it at no cost.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(from = "Maze")]
pub struct SharedMaze(Arc<Maze>);

impl SharedMaze {
    pub(super) fn make_mut(&mut self) -> &mut Maze {
        Arc::make_mut(&mut self.0)
    }
}

impl From<Maze> for SharedMaze {
    fn from(maze: Maze) -> Self {
        Self(Arc::new(maze))
    }
}

impl Deref for SharedMaze {
    type Target = Maze;

    fn deref(&self) -> &Maze {
        &self.0
    }
}

impl Serialize for SharedMaze {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Maze::serialize(self, serializer)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Transform {
    FlipHorizontally,
    FlipVertically,
    RotateRight,
    RotateLeft,
    /// Swaps wall and path.
    Invert,
}
