//! The board of tiles.

use std::fmt::{self, Debug};
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::place::{Area, Direction, Spot};
use crate::text::{clip, thousands};

pub const MIN_SIDE: usize = 2;
pub const MAX_SIDE: usize = 4096;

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

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "{side} must be a whole number from {MIN_SIDE} to {}, not {}",
    thousands(MAX_SIDE as u64),
    if found.is_empty() { "blank" } else { found }
)]
pub struct SizeError {
    side: &'static str,
    found: String,
}

/// Rows and columns, each known to be within the limits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    rows: usize,
    cols: usize,
}

impl Size {
    pub fn new(rows: usize, cols: usize) -> Result<Self, SizeError> {
        Self::parse(&rows.to_string(), &cols.to_string())
    }

    /// The allowed size nearest to the one asked.
    pub fn clamped(rows: usize, cols: usize) -> Self {
        Self {
            rows: rows.clamp(MIN_SIDE, MAX_SIDE),
            cols: cols.clamp(MIN_SIDE, MAX_SIDE),
        }
    }

    /// From two numbers as typed.
    pub fn parse(rows: &str, cols: &str) -> Result<Self, SizeError> {
        let length = |side, typed: &str| {
            let typed = typed.trim();
            let digits = match typed.split_once(',') {
                Some((high, low)) if low.len() == 3 => format!("{high}{low}"),
                _ => typed.to_owned(),
            };
            (digits.parse().ok())
                .filter(|length| (MIN_SIDE..=MAX_SIDE).contains(length))
                .ok_or_else(|| SizeError {
                    side,
                    found: clip(typed),
                })
        };
        Ok(Self {
            rows: length("rows", rows)?,
            cols: length("columns", cols)?,
        })
    }

    pub fn rows(self) -> usize {
        self.rows
    }

    pub fn cols(self) -> usize {
        self.cols
    }

    pub fn tiles(self) -> usize {
        self.rows * self.cols
    }
}

/// A rectangle of tiles, one byte each. A piece cut from a maze is a `Maze` too.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Maze {
    cols: usize,
    tiles: Vec<Tile>,
}

impl Maze {
    pub fn filled(size: Size, tile: Tile) -> Self {
        Self::from_tiles(size.cols, vec![tile; size.tiles()])
    }

    /// `tiles` holds whole rows.
    pub(super) fn from_tiles(cols: usize, tiles: Vec<Tile>) -> Self {
        debug_assert!(!tiles.is_empty() && tiles.len().is_multiple_of(cols));
        Self { cols, tiles }
    }

    pub fn rows(&self) -> usize {
        self.tiles.len() / self.cols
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

    /// Does nothing off the board.
    pub fn set(&mut self, spot: Spot, tile: Tile) {
        if let Some(index) = self.index(spot) {
            self.tiles[index] = tile;
        }
    }

    pub fn is_open(&self, spot: Spot) -> bool {
        self.get(spot).is_open()
    }

    /// The directions in which one can step from `spot`.
    pub fn ways_from(&self, spot: Spot) -> impl Iterator<Item = Direction> {
        (Direction::ALL.into_iter()).filter(move |&way| self.is_open(spot.toward(way)))
    }

    /// Whether `spot` is on the board and not on its edge.
    pub(super) fn is_inner(&self, spot: Spot) -> bool {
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

    /// The maze file: `rows cols`, then one line for each row.
    pub fn to_text(&self) -> String {
        let mut text = format!("{} {}\n", self.rows(), self.cols).into_bytes();
        text.reserve(self.tiles.len() + self.rows());
        for row in self.tiles.chunks(self.cols) {
            text.extend(row.iter().map(|tile| tile.symbol() as u8));
            text.push(b'\n');
        }
        String::from_utf8(text).unwrap_or_default()
    }

    /// The same for equal mazes, in every version.
    pub fn fingerprint(&self) -> u32 {
        crc32fast::hash(self.to_text().as_bytes())
    }

    /// The part of `area` that is on the board.
    pub fn cropped(&self, area: &Area) -> Option<Self> {
        let Area { rows, cols } = area.overlap(&self.area())?;
        let rows: Vec<_> = rows.map(|row| &self.row(row)[cols.clone()]).collect();
        Some(Self::from_tiles(cols.len(), rows.concat()))
    }

    /// Keeps the top left corner; new tiles are wall.
    #[must_use]
    pub fn resized(&self, size: Size) -> Self {
        let mut resized = Self::filled(size, Tile::Wall);
        let kept = self.cols.min(size.cols);
        for row in 0..self.rows().min(size.rows) {
            resized.row_mut(row)[..kept].copy_from_slice(&self.row(row)[..kept]);
        }
        resized
    }

    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        let mut result = match transform {
            Transform::RotateRight | Transform::RotateLeft => self.transposed(),
            _ => self.clone(),
        };
        let Self { cols, tiles } = &mut result;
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

impl Debug for Maze {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.to_text())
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
