//! Joining cells into one tree, and opening a tree into loops.

use std::collections::VecDeque;

use super::lattice::{Lattice, PASSAGES};
use super::rng::Rng;
use super::topology::Topology;
use crate::maze::tiling::sides_in;
use crate::progress::Stopped;

/// Which cells are joined to which (union-find).
pub struct DisjointSets {
    /// One more than a cell's parent; for a root, minus the number of others in its set. Zeros
    /// take no memory until they are written, and much of a round grid's array never is.
    parents: Vec<i32>,
}

impl DisjointSets {
    /// Every cell apart.
    pub fn new<T: Topology>(lattice: &Lattice<T>) -> Self {
        Self {
            parents: vec![0; lattice.cells.len()],
        }
    }

    #[inline]
    fn root(&mut self, mut cell: usize) -> usize {
        while let Ok(parent) = usize::try_from(self.parents[cell] - 1) {
            let Ok(grandparent) = usize::try_from(self.parents[parent] - 1) else {
                return parent;
            };
            self.parents[cell] = grandparent as i32 + 1;
            cell = grandparent;
        }
        cell
    }

    /// Returns whether the two were apart.
    #[inline]
    fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        if one != other {
            let one_is_larger = self.parents[one] < self.parents[other];
            let (large, small) = if one_is_larger {
                (one, other)
            } else {
                (other, one)
            };
            self.parents[large] += self.parents[small] - 1;
            self.parents[small] = large as i32 + 1;
        }
        one != other
    }
}

/// Visits the walls between cells that `wanted` picks, in random order.
///
/// A plain shuffle of millions would miss the cache at every step. So each wall is dealt to a
/// random round, and a round is shuffled within stretches of the board that fit the cache: while
/// sets are small, or nearly all joined, only the order of nearby walls shows. Halfway through,
/// sets span the board and a sweep would give the maze a grain, so those rounds are shuffled whole.
fn for_shuffled_walls<T: Topology>(
    lattice: &mut Lattice<T>,
    rng: &mut Rng,
    wanted: impl Fn(&Lattice<T>, usize, usize) -> bool,
    mut visit: impl FnMut(&mut Lattice<T>, usize, usize),
) -> Result<(), Stopped> {
    const ROUNDS: usize = 16;
    const STRETCH: usize = 4096;
    let mut rounds = [const { Vec::new() }; ROUNDS];
    lattice.all().for_each(|cell| {
        let bits = rng.bits() as usize;
        for (place, way) in T::forward_sides(lattice.frame, cell).enumerate() {
            let round = (bits >> (place as u32 * ROUNDS.ilog2())) % ROUNDS;
            if lattice.joins_cells(cell, way) && wanted(lattice, cell, way) {
                rounds[round].push((cell * 8 + way) as u32);
            }
        }
    });
    for (done, mut round) in rounds.into_iter().enumerate() {
        rng.progress().check()?;
        rng.progress().report(done as f32 / ROUNDS as f32);
        let is_halfway = (ROUNDS / 2 - 1..=ROUNDS / 2).contains(&done);
        for stretch in round.chunks_mut(if is_halfway { usize::MAX } else { STRETCH }) {
            rng.shuffle(stretch);
            for &mut wall in stretch {
                visit(lattice, wall as usize / 8, wall as usize % 8);
            }
        }
    }
    Ok(())
}

/// Opens walls at random wherever that joins two sets.
pub fn kruskal<T: Topology>(
    lattice: &mut Lattice<T>,
    sets: &mut DisjointSets,
    rng: &mut Rng,
) -> Result<(), Stopped> {
    let open_if_apart = |lattice: &mut Lattice<T>, cell, way| {
        if sets.join(cell, lattice.neighbour(cell, way)) {
            lattice.open(cell, way);
        }
    };
    for_shuffled_walls(lattice, rng, |_, _, _| true, open_if_apart)
}

/// Makes each island one tree, changing as few passages as it can. `doors` are cells that are
/// already joined outside the lattice, so an island with several becomes one tree for each.
pub fn repair_forest<T: Topology>(
    lattice: &mut Lattice<T>,
    doors: &[usize],
    rng: &mut Rng,
) -> Result<(), Stopped> {
    let mut sets = DisjointSets::new(lattice);
    for pair in doors.windows(2) {
        sets.join(pair[0], pair[1]);
    }
    for_shuffled_walls(lattice, rng, Lattice::is_open, |lattice, cell, way| {
        if !sets.join(cell, lattice.neighbour(cell, way)) {
            lattice.close(cell, way);
        }
    })?;
    kruskal(lattice, &mut sets, rng)
}

/// Makes a whole lattice one tree, where a carver has left it nearly so. Unlike
/// [`repair_forest`] it sweeps the board in order, which is several times as quick.
pub fn mend<T: Topology>(lattice: &mut Lattice<T>, rng: &mut Rng) -> Result<(), Stopped> {
    let mut sets = DisjointSets::new(lattice);
    for cell in lattice.all() {
        rng.tick()?;
        let around = lattice.around(cell);
        for side in sides_in(lattice.cells[cell] & PASSAGES) {
            if !lattice.is_inside(around[side]) || !sets.join(cell, around[side]) {
                lattice.close(cell, side);
            }
        }
    }
    let mut walls = Vec::new();
    for row in 0..lattice.rows() {
        rng.progress().check()?;
        walls.extend(
            lattice.frame.row(row).flat_map(|cell| {
                T::forward_sides(lattice.frame, cell).map(move |side| (cell, side))
            }),
        );
        // Within a row at random, or every join would be at the left of its set.
        rng.shuffle(&mut walls);
        for (cell, side) in walls.drain(..) {
            let next = lattice.neighbour(cell, side);
            if lattice.is_inside(next) && sets.join(cell, next) {
                lattice.open(cell, side);
            }
        }
    }
    Ok(())
}

/// The cells of each separate part of the shape.
pub fn islands<T: Topology>(lattice: &Lattice<T>) -> Vec<Vec<u32>> {
    let mut found = vec![false; lattice.cells.len()];
    let mut islands = Vec::new();
    for start in lattice.all().filter(|&cell| lattice.is_inside(cell)) {
        if std::mem::replace(&mut found[start], true) {
            continue;
        }
        let (mut island, mut visited) = (vec![start as u32], 0);
        while let Some(&cell) = island.get(visited) {
            visited += 1;
            for &next in &lattice.around(cell as usize)[..T::SIDES] {
                if lattice.is_inside(next) && !std::mem::replace(&mut found[next], true) {
                    island.push(next as u32);
                }
            }
        }
        islands.push(island);
    }
    islands
}

/// Adds lines of cells that make the shape one piece. All islands grow outwards at one pace, and
/// wherever two first meet, the ways by which they came are a shortest bridge.
pub fn bridge_islands<T: Topology>(lattice: &mut Lattice<T>) {
    let mut sets = DisjointSets::new(lattice);
    let mut waiting = VecDeque::new();
    for island in islands(lattice) {
        for &cell in &island {
            sets.join(island[0] as usize, cell as usize);
        }
        let is_shore = |&&cell: &&u32| {
            let sides = lattice
                .frame
                .tiling
                .side_bits(lattice.frame.spot(cell as usize));
            lattice.ways_inside(cell as usize) != sides
        };
        waiting.extend(island.iter().filter(is_shore));
    }
    let mut ways_back: Vec<Option<u8>> = vec![None; lattice.cells.len()];
    let mut bridges = Vec::new();
    while let Some(cell) = waiting.pop_front().map(|cell: u32| cell as usize) {
        for way in 0..T::SIDES {
            let next = lattice.neighbour(cell, way);
            if !lattice.holds(next) || !sets.join(cell, next) {
                continue;
            }
            if lattice.is_inside(next) || ways_back[next].is_some() {
                bridges.extend([cell, next]);
            } else {
                ways_back[next] = Some(lattice.back(cell, way) as u8);
                waiting.push_back(next as u32);
            }
        }
    }
    for mut cell in bridges {
        while let Some(way) = ways_back[cell].take() {
            lattice.plant(cell);
            cell = lattice.neighbour(cell, way.into());
        }
    }
}

/// Opens a wall at `percent` of the dead ends: into another dead end, where there is one.
pub fn braid<T: Topology>(
    lattice: &mut Lattice<T>,
    percent: u8,
    rng: &mut Rng,
) -> Result<(), Stopped> {
    if percent == 0 {
        return Ok(());
    }
    let is_dead_end = |lattice: &Lattice<T>, cell| lattice.passages(cell).is_power_of_two();
    for cell in lattice.all() {
        rng.tick()?;
        if !is_dead_end(lattice, cell) || rng.below(100) >= percent.into() {
            continue;
        }
        let walls = lattice.ways_inside(cell) & !lattice.passages(cell);
        let to_dead_ends = sides_in(walls)
            .filter(|&way| is_dead_end(lattice, lattice.neighbour(cell, way)))
            .fold(0, |ways, way| ways | 1 << way);
        if let Some(ways) = [to_dead_ends, walls].into_iter().find(|&ways| ways != 0) {
            lattice.open(cell, rng.one_of(ways));
        }
    }
    Ok(())
}
