//! How far from solved a board looks. It is no lower bound: it only has to rank boards well.

use crate::slider::board::Tile;
use crate::slider::moves::Move;
use crate::slider::size::Size;

/// A row and a column.
type Place = [i16; 2];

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
    journeys: Vec<i16>,
    /// For each tile, what it costs to have each other tile on each of its sides.
    strains: Vec<[i16; 4]>,
    conflict: [i32; 2],
}

impl Disorder {
    pub fn new(size: Size) -> Self {
        let cells = size.cells();
        let around = |cell| Move::ALL.map(|step| step.source(cell, size).unwrap_or(cell) as u16);
        let places = (0..cells).map(|cell| size.place(cell));
        let places: Vec<Place> = places
            .map(|(row, column)| [row as i16, column as i16])
            .collect();
        let homes = [&[[-1; 2]], &places[..cells - 1]].concat();
        let mut journeys = vec![0; cells * cells];
        let mut strains = vec![[0; 4]; cells * cells];
        for (tile, &home) in homes.iter().enumerate().skip(1) {
            for (cell, &place) in places.iter().enumerate() {
                journeys[tile * cells + cell] = journey(between(home, place));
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
            places,
            homes,
            journeys,
            strains,
            conflict: [16; 2],
        }
    }

    /// What the disorder gains when the tile at `from` slides into the gap at `to`.
    #[inline]
    pub fn change(&self, tiles: &[Tile], from: usize, to: usize, way: usize) -> i32 {
        let tile = usize::from(tiles[from]);
        let journeys = &self.journeys[tile * tiles.len()..];
        let strains = &self.strains[tile * tiles.len()..];
        let cost = |cell: usize| {
            let neighbours = self.neighbours[cell].map(|cell| tiles[usize::from(cell)]);
            let strain = (0..4).map(|side| strains[usize::from(neighbours[side])][side]);
            i32::from(journeys[cell] + strain.sum::<i16>())
        };
        // An upright move changes the tile's row, and keeps its order in its column.
        let axis = way / 2;
        let line = self.homes[tile][axis];
        let conflicts = if self.places[to][axis] == line {
            self.conflicts(tiles, tile, to, axis)
        } else if self.places[from][axis] == line {
            -self.conflicts(tiles, tile, from, axis)
        } else {
            0
        };
        cost(to) - cost(from) + self.conflict[axis] * conflicts
    }

    /// For a tile in its home row (`axis` 0) or column, how many others that belong there are on
    /// the wrong side of it.
    #[inline]
    fn conflicts(&self, tiles: &[Tile], tile: usize, cell: usize, axis: usize) -> i32 {
        let (line, width) = (self.homes[tile][axis], self.size.width());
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

    #[inline]
    pub fn steps_between(&self, from: u16, to: u16) -> i32 {
        let [rows, columns] = between(self.places[usize::from(from)], self.places[usize::from(to)]);
        i32::from(rows.abs() + columns.abs())
    }
}

fn between(from: Place, to: Place) -> Place {
    [to[0] - from[0], to[1] - from[1]]
}

fn journey(offset: Place) -> i16 {
    offset
        .map(|steps| 4 * steps * steps + 12 * steps.abs())
        .iter()
        .sum()
}

fn strain(apart: Place, side: Place) -> i16 {
    let [rows, columns] = between(side, apart).map(f32::from);
    (2.0 * (rows * rows + columns * columns).sqrt()) as i16
}
