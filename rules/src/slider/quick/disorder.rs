//! How far from solved a board looks. It is no lower bound: it only has to rank boards well.
//!
//! It adds up how far tiles are from home, neighbours that are in the wrong order, and tiles that
//! must pass each other in their home row or column. The weights were tuned on boards of many
//! shapes, and are whole numbers so that every machine finds the same moves.

use crate::slider::board::{GAP, Tile};
use crate::slider::moves::Move;
use crate::slider::size::Size;

/// For the square of a tile's distance, so that far tiles set out first. See [`by_shape`].
const FAR: [i32; 2] = [1000, 120];
/// For each step that a tile must make both ways.
const DIAGONAL: i32 = 240;
/// Tiles whose home is on the rim count this many hundredths more than those of the middle.
const RIM: i32 = 65;
/// For two tiles in their home row or column that must pass each other. See [`by_shape`].
const CONFLICT: [i32; 2] = [9500, 440];
/// For neighbours whose homes are not in their order, and for each step that they are out by.
const CROSSED: i32 = 375;
const CROSSED_STEP: i32 = 430;
/// For each step that neighbours' homes are out of line.
const ASKEW: i32 = 24;
/// For any neighbours, which lowers the handicap of a board that is nearly solved.
const TOUCHING: i32 = -150;
/// In hundredths of what a random board calls for.
const HANDICAP: i64 = 115;
/// The binary places of [`Disorder::handicaps`].
const PRECISION: u32 = 24;

/// A row and a column.
type Place = [i32; 2];

/// The step from a cell to the one whose tile makes each of [`Move::ALL`].
const SIDES: [Place; 4] = [[1, 0], [-1, 0], [0, 1], [0, -1]];

pub struct Disorder {
    size: Size,
    /// The cells on the [`SIDES`] of each cell. Beyond an edge stands the cell itself.
    pub neighbours: Vec<[u16; 4]>,
    places: Vec<Place>,
    /// The place of each tile's home. The gap's is in no line.
    homes: Vec<Place>,
    /// For each tile, what it costs in each cell.
    journeys: Vec<i32>,
    /// For each tile, what it costs to have each other tile on each of its sides.
    strains: Vec<[i16; 4]>,
    conflict: i32,
    /// For each cell, the share that is added while the gap is there.
    handicaps: Vec<i64>,
}

impl Disorder {
    pub fn new(size: Size) -> Self {
        let cells = size.cells();
        let around = |cell| Move::ALL.map(|step| step.source(cell, size).unwrap_or(cell) as u16);
        let places = (0..cells).map(|cell| size.place(cell));
        let places: Vec<Place> = places
            .map(|(row, column)| [row as i32, column as i32])
            .collect();
        let homes = [&[[-1; 2]], &places[..cells - 1]].concat();
        let mut journeys = vec![0; cells * cells];
        let mut strains = vec![[0; 4]; cells * cells];
        let far = by_shape(FAR, size);
        for (tile, &home) in homes.iter().enumerate().skip(1) {
            let hundredths = importance(home, size);
            for (cell, &place) in places.iter().enumerate() {
                journeys[tile * cells + cell] =
                    journey(between(home, place), far) * hundredths / 100;
            }
            for (other, &others_home) in homes.iter().enumerate().skip(1) {
                if other != tile {
                    let apart = between(home, others_home);
                    strains[tile * cells + other] = SIDES.map(|side| strain(apart, side));
                }
            }
        }
        Self {
            size,
            neighbours: (0..cells).map(around).collect(),
            handicaps: places.iter().map(|&place| handicap(place, size)).collect(),
            places,
            homes,
            journeys,
            strains,
            conflict: by_shape(CONFLICT, size),
        }
    }

    pub fn of(&self, tiles: &[Tile]) -> i32 {
        let mut tiles = tiles.to_vec();
        // Tiles are taken off as they are counted, so that each pair counts once.
        let take = |cell| {
            let tile = usize::from(std::mem::replace(&mut tiles[cell], GAP));
            let conflicts = [0, 1].map(|axis| self.conflicts(&tiles, tile, cell, axis));
            self.cost(&tiles, tile, cell) + self.conflict * (conflicts[0] + conflicts[1])
        };
        (0..self.size.cells()).map(take).sum()
    }

    /// What the disorder gains when the tile at `from` slides into the gap at `to`.
    #[inline]
    pub fn change(&self, tiles: &[Tile], from: usize, to: usize, way: usize) -> i32 {
        let tile = usize::from(tiles[from]);
        // An upright move changes the tile's row, and keeps its order in its column.
        let conflicts = |cell| self.conflicts(tiles, tile, cell, way / 2);
        self.cost(tiles, tile, to) - self.cost(tiles, tile, from)
            + self.conflict * (conflicts(to) - conflicts(from))
    }

    /// The tiles of a jumbled board mostly want to go inwards, and so push the gap outwards.
    /// Without this it would end in a corner of a large board, where every way out looks worse.
    #[inline]
    pub fn with_handicap(&self, disorder: i32, gap: u16) -> i32 {
        disorder + ((i64::from(disorder) * self.handicaps[usize::from(gap)]) >> PRECISION) as i32
    }

    #[inline]
    pub fn steps_between(&self, from: u16, to: u16) -> i32 {
        let [rows, columns] = between(self.places[usize::from(from)], self.places[usize::from(to)]);
        rows.abs() + columns.abs()
    }

    /// A tile's journey from a cell, and its strain with the neighbours there.
    #[inline]
    fn cost(&self, tiles: &[Tile], tile: usize, cell: usize) -> i32 {
        let strains = &self.strains[tile * tiles.len()..][..tiles.len()];
        let neighbours = self.neighbours[cell].map(|cell| tiles[usize::from(cell)]);
        let strain = (0..4).map(|side| i32::from(strains[usize::from(neighbours[side])][side]));
        self.journeys[tile * tiles.len() + cell] + strain.sum::<i32>()
    }

    /// If the cell is in the tile's home row (`axis` 0) or column, how many others that belong
    /// there are on the wrong side of it.
    #[inline]
    fn conflicts(&self, tiles: &[Tile], tile: usize, cell: usize, axis: usize) -> i32 {
        let (line, width) = (self.homes[tile][axis], self.size.width());
        if self.places[cell][axis] != line {
            return 0;
        }
        let (first, step, length) = match axis {
            0 => (line as usize * width, 1, width),
            _ => (line as usize, width, self.size.height()),
        };
        let is_conflict = |at: usize| {
            let other = usize::from(tiles[at]);
            (self.homes[other][axis] == line) & ((other < tile) != (at < cell))
        };
        (0..length)
            .map(|index| i32::from(is_conflict(first + index * step)))
            .sum()
    }
}

fn between(from: Place, to: Place) -> Place {
    [to[0] - from[0], to[1] - from[1]]
}

/// The shorter side and the longer.
fn sides(size: Size) -> (i32, i32) {
    let (width, height) = (size.width() as i32, size.height() as i32);
    (width.min(height), width.max(height))
}

/// A weight that falls with a board's length, and rises with its breadth.
fn by_shape([base, per_line]: [i32; 2], size: Size) -> i32 {
    let (breadth, length) = sides(size);
    (base + per_line * breadth) / length
}

/// In half cells.
fn from_middle([row, column]: Place, size: Size) -> Place {
    let (width, height) = (size.width() as i32, size.height() as i32);
    [2 * row + 1 - height, 2 * column + 1 - width].map(i32::abs)
}

/// In hundredths.
fn importance(home: Place, size: Size) -> i32 {
    let ([rows, columns], (_, length)) = (from_middle(home, size), sides(size));
    100 + RIM * rows.max(columns) / (length - 1)
}

fn journey(offset: Place, far: i32) -> i32 {
    let [rows, columns] = offset.map(i32::abs);
    let straight = |steps: i32| far * steps * (steps - 1);
    straight(rows) + straight(columns) + DIAGONAL * rows.min(columns)
}

/// For a neighbour on this `side`, whose home is this far `apart` from the tile's.
fn strain(apart: Place, side: Place) -> i16 {
    let ahead = apart[0] * side[0] + apart[1] * side[1];
    let aside = apart[0] * side[1] + apart[1] * side[0];
    let crossed = i32::from(ahead <= 0) * (CROSSED - CROSSED_STEP * ahead);
    (TOUCHING + ASKEW * aside.abs() + crossed) as i16
}

/// About the share of a random board's disorder that is lost as the gap goes here from the middle.
fn handicap(place: Place, size: Size) -> i64 {
    let squared = |[rows, columns]: Place| i64::from(rows * rows + columns * columns);
    let (breadth, length) = sides(size);
    (HANDICAP << PRECISION) * squared(from_middle(place, size))
        / (100 * squared([breadth, length]) * i64::from(breadth * length))
}
