//! Ways to split the tiles between patterns. No move counts in two patterns of one split, so
//! their distances add up to a lower bound, and the search takes the highest of those sums.

use super::layout::{Cells, Layout, MAX_CELLS, PATTERN_TILES, Placement, members, order_of};
use crate::slider::board::{Board, GAP};

/// The home cells of each 4x4 split's two patterns, with the top left cell in the lowest bit. The
/// tile left over, always a corner's, counts by its Manhattan distance. Turned and mirrored, all
/// eight patterns come down to two databases.
const SPLITS: [[Cells; 2]; MAX_PARTITIONS] = [
    [0x00f7, 0x7f00], // top and bottom rows, without tile 4
    [0x2333, 0x4ccc], // left and right columns, without tile 13
    [0x00fe, 0x7f00], // top and bottom rows, without tile 1
    [0x3332, 0x4ccc], // left and right columns, without tile 1
];
pub const MAX_PARTITIONS: usize = 4;

/// Where each cell goes when the board is turned or mirrored.
type Symmetry = [u8; MAX_CELLS];

/// Seven tiles, and how to turn the board so that a database of the same shape fits them.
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

/// The partitions of a board, and the home zone of each database that they need.
pub fn partitions(layout: &Layout) -> (Vec<Partition>, Vec<usize>) {
    let splits: Vec<Vec<Cells>> = match layout.size {
        4 => SPLITS.map(Vec::from).into(),
        3 => vec![vec![0b001_111_111]],
        _ => vec![vec![]],
    };
    let mut shapes = Vec::new();
    let partitions = splits.into_iter().map(|homes| {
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
    let gap_home = layout.size * layout.size - 1;
    let home_zone =
        |symmetry: &Symmetry| layout.zone(turned(home, symmetry), symmetry[gap_home].into());
    let symmetry = (0..8)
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
fn symmetry(kind: u8, size: usize) -> Symmetry {
    std::array::from_fn(|cell| {
        let mirror = |index: usize, bit: u8| match kind & bit {
            0 => index,
            _ => size - 1 - index,
        };
        let (row, column) = (mirror(cell / size % size, 2), mirror(cell % size, 1));
        match kind & 4 {
            0 => (row * size + column) as u8,
            _ => (column * size + row) as u8,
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
        let mut in_reading_order = [0; PATTERN_TILES];
        for (slot, cell) in in_reading_order.iter_mut().zip(members(cells)) {
            *slot = homes[cell];
        }
        Placement {
            cells,
            order: order_of(&in_reading_order),
        }
    }
}
