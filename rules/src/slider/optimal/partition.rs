//! Ways to split the tiles between patterns. No move counts in two patterns of one split, so
//! their distances add up to a lower bound, and the search takes the highest of those sums.

use super::layout::{Cells, Layout, MAX_CELLS, Placement, members, order_of};
use crate::slider::board::{Board, GAP};
use crate::slider::size::Size;

pub const MAX_PARTITIONS: usize = 4;

/// Where each cell goes when the board is turned or mirrored.
type Symmetry = [u8; MAX_CELLS];

/// Some tiles, and how to turn the board so that a database of the same shape fits them.
pub struct Pattern {
    home: Cells,
    pub database: usize,
    pub symmetry: Symmetry,
}

pub struct Partition {
    pub patterns: Vec<Pattern>,
    /// Each tile's pattern, if it has one.
    pub owner: [Option<u8>; MAX_CELLS],
}

/// The home cells of each pattern in the picture of a split.
fn homes(split: &str) -> Vec<Cells> {
    let marks = || (0..).zip(split.chars().filter(|&mark| mark != ' '));
    let cells = |pattern| {
        marks()
            .map(|(cell, mark)| Cells::from(mark == pattern) << cell)
            .sum()
    };
    ['a', 'b']
        .into_iter()
        .map(cells)
        .filter(|&cells| cells != 0)
        .collect()
}

/// The partitions that `splits` picture, and the home zone of each database that they need.
pub fn partitions(layout: &Layout, splits: &[&str]) -> (Vec<Partition>, Vec<usize>) {
    let mut shapes = Vec::new();
    let partitions = splits.iter().map(|split| {
        let homes = homes(split);
        let mut owner = [None; MAX_CELLS];
        for (index, &home) in (0..).zip(&homes) {
            members(home).for_each(|cell| owner[cell + 1] = Some(index));
        }
        let patterns = homes.iter().map(|&home| pattern(home, layout, &mut shapes));
        Partition {
            patterns: patterns.collect(),
            owner,
        }
    });
    (partitions.collect(), shapes)
}

fn pattern(home: Cells, layout: &Layout, shapes: &mut Vec<usize>) -> Pattern {
    let gap_home = layout.size.cells() - 1;
    let kinds = if layout.size.is_square() { 8 } else { 4 };
    let home_zone =
        |symmetry: &Symmetry| layout.zone(turned(home, symmetry), symmetry[gap_home].into());
    let symmetry = (0..kinds)
        .map(|kind| symmetry(kind, layout.size))
        .min_by_key(home_zone)
        .unwrap_or_default();
    let shape = home_zone(&symmetry);
    if !shapes.contains(&shape) {
        shapes.push(shape);
    }
    Pattern {
        home,
        database: shapes.iter().take_while(|&&other| other != shape).count(),
        symmetry,
    }
}

/// The three bits of `kind` mirror left to right, mirror top to bottom, and swap rows for columns.
fn symmetry(kind: u8, size: Size) -> Symmetry {
    let (width, height) = (size.width(), size.height());
    std::array::from_fn(|cell| {
        let mirror = |index: usize, length: usize, bit: u8| match kind & bit {
            0 => index,
            _ => length - 1 - index,
        };
        let (row, column) = size.place(cell % size.cells());
        let (row, column) = (mirror(row, height, 2), mirror(column, width, 1));
        match kind & 4 {
            0 => (row * width + column) as u8,
            _ => (column * width + row) as u8,
        }
    })
}

fn turned(cells: Cells, symmetry: &Symmetry) -> Cells {
    members(cells).map(|cell| 1 << symmetry[cell]).sum()
}

impl Pattern {
    /// Where this pattern's tiles are on the turned board.
    pub fn placement(&self, board: &Board) -> Placement {
        let mut cells = 0;
        let mut homes = [0; MAX_CELLS];
        for (&tile, &cell) in board.tiles().iter().zip(&self.symmetry) {
            if tile != GAP && self.home & (1 << (tile - 1)) != 0 {
                cells |= 1 << cell;
                homes[usize::from(cell)] = self.symmetry[usize::from(tile - 1)];
            }
        }
        let in_reading_order: Vec<u8> = members(cells).map(|cell| homes[cell]).collect();
        Placement {
            cells,
            order: order_of(&in_reading_order),
        }
    }
}
