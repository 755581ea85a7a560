//! The seven algorithms. Each makes a whole lattice one tree, and a shaped one a forest.

use super::algorithm::Algorithm;
use super::join::{self, DisjointSets};
use super::lattice::{CARVED, DOWN, FRESH, INSIDE, Lattice, PASSAGES, RIGHT};
use super::rng::{Rng, scaled};
use crate::maze::board::Tile;
use crate::maze::trace::Mark;
use crate::progress::Stopped;

type Carved = Result<(), Stopped>;

pub fn carve(algorithm: Algorithm, lattice: &mut Lattice, rng: &mut Rng) -> Carved {
    if lattice.rows == 0 || lattice.cols == 0 {
        return Ok(());
    }
    match algorithm {
        Algorithm::Backtracker => on_each_island(lattice, rng, backtracker),
        Algorithm::Prim => on_each_island(lattice, rng, prim),
        Algorithm::Kruskal => join::kruskal(lattice, &mut DisjointSets::new(lattice), rng),
        Algorithm::Wilson => wilson(lattice, rng),
        Algorithm::Eller => eller(lattice, rng),
        Algorithm::HuntAndKill => hunt_and_kill(lattice, rng),
        Algorithm::Division => division(lattice, rng),
    }
}

/// Grows a tree from a random cell, then from any cell that a shape keeps out of its reach.
fn on_each_island(
    lattice: &mut Lattice,
    rng: &mut Rng,
    grow: fn(&mut Lattice, &mut Rng, usize) -> Carved,
) -> Carved {
    let start = lattice.cell(rng.below(lattice.rows), rng.below(lattice.cols));
    std::iter::once(start)
        .chain(lattice.all())
        .try_for_each(|root| {
            if !lattice.is(root, FRESH) {
                return Ok(());
            }
            lattice.plant(root);
            grow(lattice, rng, root)
        })
}

fn backtracker(lattice: &mut Lattice, rng: &mut Rng, root: usize) -> Carved {
    let offsets = lattice.offsets();
    let mut stack = vec![root as u32];
    while let Some(cell) = stack.pop() {
        rng.tick()?;
        let mut cell = cell as usize;
        loop {
            let ways = lattice.ways_to(cell, FRESH);
            if ways == 0 {
                break;
            }
            // Only a cell that has another way left is worth coming back to.
            stack.push(cell as u32);
            stack.truncate(stack.len() - usize::from(ways & (ways - 1) == 0));
            let way = rng.one_of(ways);
            cell = cell.wrapping_add(offsets[way]);
            lattice.attach(cell, way ^ 2);
        }
    }
    Ok(())
}

fn prim(lattice: &mut Lattice, rng: &mut Rng, mut cell: usize) -> Carved {
    let (mut frontier, mut len) = (Vec::new(), 0);
    loop {
        rng.tick()?;
        if frontier.len() < len + 4 {
            frontier.resize(len + 4, 0_u32);
        }
        for way in 0..4 {
            let neighbour = lattice.neighbour(cell, way);
            let is_new = lattice.is(neighbour, FRESH);
            lattice.cells[neighbour] &= !FRESH;
            frontier[len] = neighbour as u32;
            len += usize::from(is_new);
            if lattice.is_traced() && is_new {
                lattice.show(neighbour, Mark::Pending);
            }
        }
        if len == 0 {
            return Ok(());
        }
        let chosen = rng.below(len);
        len -= 1;
        cell = frontier[chosen] as usize;
        frontier[chosen] = frontier[len];
        lattice.attach(cell, rng.one_of(lattice.ways_to(cell, CARVED)));
    }
}

/// Walks at random until it meets the maze, and adds the walk without its loops. A cell keeps
/// only the way by which the walk last left it, which rubs the loops out for nothing.
fn wilson(lattice: &mut Lattice, rng: &mut Rng) -> Carved {
    // Any root gives the same odds, and the middle is the quickest to stumble on.
    let middle = lattice.cell(lattice.rows / 2, lattice.cols / 2);
    if lattice.all().all(|cell| lattice.is(cell, INSIDE)) {
        lattice.plant(middle);
    } else {
        for island in join::islands(lattice) {
            lattice.plant(island[island.len() / 2] as usize);
        }
    }
    let offsets = lattice.offsets();
    let (mut bits, mut bits_left) = (0, 0);
    let mut shown = Vec::new();
    for start in lattice.all() {
        let mut cell = start;
        while lattice.is(cell, FRESH) {
            if bits_left == 0 {
                rng.tick()?;
                (bits, bits_left) = (rng.bits(), 64);
            }
            let way = bits as usize % 4;
            (bits, bits_left) = (bits >> 2, bits_left - 2);
            let next = cell.wrapping_add(offsets[way]);
            if lattice.is(next, INSIDE) {
                lattice.point(cell, way);
                if lattice.is_traced() {
                    show_walk(lattice, &mut shown, cell, way);
                }
                cell = next;
            }
        }
        shown.clear();
        cell = start;
        while lattice.is(cell, FRESH) {
            let way = lattice.pointing(cell);
            lattice.attach(cell, way);
            cell = cell.wrapping_add(offsets[way]);
        }
    }
    Ok(())
}

/// Records one step of Wilson's walk, and rubs out the loop that it closes, if any.
#[cold]
fn show_walk(lattice: &mut Lattice, walk: &mut Vec<(usize, usize)>, cell: usize, way: usize) {
    let next = lattice.neighbour(cell, way);
    lattice.show(cell, Mark::Pending);
    lattice.show_passage(cell, way, Mark::Pending);
    walk.push((cell, way));
    while lattice.is(next, FRESH)
        && lattice.is(next, PASSAGES)
        && let Some((cell, way)) = walk.pop()
    {
        lattice.cells[cell] &= !PASSAGES;
        lattice.show_passage(cell, way, Mark::Becomes(Tile::Wall));
        lattice.show(cell, Mark::Becomes(Tile::Wall));
    }
}

/// Each set of joined cells in a row is a ring, linked in column order. Passages cannot cross, so
/// two neighbours share a set exactly when one follows the other in its ring.
fn eller(lattice: &mut Lattice, rng: &mut Rng) -> Carved {
    let mut next: Vec<_> = (0..lattice.cols).collect();
    let mut previous = next.clone();
    for row in 0..lattice.rows {
        rng.progress().check()?;
        let is_last = row + 1 == lattice.rows;
        for col in 0..lattice.cols {
            let (cell, bits) = (lattice.cell(row, col), rng.bits());
            let can_join = col + 1 < lattice.cols && next[col] != col + 1;
            if can_join & (is_last | (bits & 1 == 1)) {
                let (after, before) = (next[col], previous[col + 1]);
                (next[before], previous[after]) = (after, before);
                (next[col], previous[col + 1]) = (col + 1, col);
                lattice.open(cell, RIGHT);
            }
            // A cell may end here only if another of its set is left to go down.
            let (after, before) = (next[col], previous[col]);
            if is_last | ((after != col) & (bits >> 32 < (3 << 32) / 5)) {
                (next[before], previous[after]) = (after, before);
                (next[col], previous[col]) = (col, col);
            } else {
                lattice.open(cell, DOWN);
            }
        }
    }
    Ok(())
}

/// The walk starts at the first cell, so all that comes before a hunted cell is carved already,
/// and each hunt goes on from where the last one stopped.
fn hunt_and_kill(lattice: &mut Lattice, rng: &mut Rng) -> Carved {
    let offsets = lattice.offsets();
    lattice.all().try_for_each(|mut cell| {
        if !lattice.is(cell, FRESH) {
            return Ok(());
        }
        match lattice.ways_to(cell, CARVED) {
            0 => lattice.plant(cell),
            ways => lattice.attach(cell, rng.one_of(ways)),
        }
        while let ways @ 1.. = lattice.ways_to(cell, FRESH) {
            let way = rng.one_of(ways);
            cell = cell.wrapping_add(offsets[way]);
            lattice.attach(cell, way ^ 2);
        }
        rng.tick()
    })
}

/// A rectangle of cells that has no walls in it yet.
#[derive(Clone, Copy)]
struct Room {
    corner: usize,
    height: usize,
    width: usize,
}

/// Splits rooms in two until each is a corridor. It opens the doors and the corridors, which
/// comes to the same as building the walls between them, and touches fewer cells.
fn division(lattice: &mut Lattice, rng: &mut Rng) -> Carved {
    let offsets = lattice.offsets();
    let mut traced_walls = Vec::new();
    let mut rooms = vec![Room {
        corner: lattice.cell(0, 0),
        height: lattice.rows,
        width: lattice.cols,
    }];
    while let Some(Room {
        corner,
        mut height,
        mut width,
    }) = rooms.pop()
    {
        rng.tick()?;
        while height.min(width) > 1 {
            let bits = rng.bits();
            let (coin, cut, door) = (bits as usize & 1, bits as u32, (bits >> 32) as u32);
            // The longer side is cut, and the coin settles it for a square.
            let is_tall = 2 * height + coin > 2 * width;
            let (way, long, short) = if is_tall {
                (DOWN, height, width)
            } else {
                (RIGHT, width, height)
            };
            let (kept, across) = (scaled(cut, long - 1) + 1, offsets[RIGHT + DOWN - way]);
            let beyond = corner + kept * offsets[way];
            let wall = beyond - offsets[way];
            lattice.cells[wall + scaled(door, short) * across] |= 1 << way;
            if lattice.is_traced() {
                traced_walls.extend((0..short).map(|along| (wall + along * across, way)));
            }
            let sides = |length| {
                if is_tall {
                    (length, short)
                } else {
                    (short, length)
                }
            };
            let (rest_height, rest_width) = sides(long - kept);
            rooms.push(Room {
                corner: beyond,
                height: rest_height,
                width: rest_width,
            });
            (height, width) = sides(kept);
        }
        let way = if height == 1 { RIGHT } else { DOWN };
        for along in 0..height * width - 1 {
            lattice.cells[corner + along * offsets[way]] |= 1 << way;
        }
    }
    if lattice.is_traced() {
        // Division as people know it: an open floor, on which wall after wall goes up.
        lattice.show_open_floor();
        traced_walls
            .into_iter()
            .for_each(|(cell, way)| lattice.show_wall(cell, way));
    }
    Ok(())
}
