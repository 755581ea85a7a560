//! The seven algorithms. Each makes a whole lattice one tree, where it [`spans`] the grid.

use super::algorithm::Algorithm;
use super::join::{self, DisjointSets};
use super::lattice::{CARVED, FRESH, Lattice, PASSAGES, WAITING};
use super::rng::{Rng, scaled};
use super::topology::Topology;
use crate::maze::board::Tile;
use crate::maze::place::Direction::{Down, Right};
use crate::maze::tiling::{Grid, MOST_SIDES, Side};
use crate::maze::trace::Mark;
use crate::progress::Stopped;

type Carved = Result<(), Stopped>;

pub fn carve<T: Topology>(algorithm: Algorithm, lattice: &mut Lattice<T>, rng: &mut Rng) -> Carved {
    if lattice.rows() == 0 || lattice.cols() == 0 {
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

/// Whether the algorithm leaves one tree, on a board with no shape. Eller and division take rows
/// for rows of squares, and a triangle may have no neighbour before it for the hunt to join.
pub fn spans(algorithm: Algorithm, grid: Grid) -> bool {
    match algorithm {
        Algorithm::Eller | Algorithm::Division => !matches!(grid, Grid::Triangle | Grid::Round),
        Algorithm::HuntAndKill => grid != Grid::Triangle,
        _ => true,
    }
}

/// Grows a tree from a random cell, then from any cell that a shape keeps out of its reach.
fn on_each_island<T: Topology>(
    lattice: &mut Lattice<T>,
    rng: &mut Rng,
    grow: fn(&mut Lattice<T>, &mut Rng, usize) -> Carved,
) -> Carved {
    let start = lattice.cell(rng.below(lattice.rows()), rng.below(lattice.cols()));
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

fn backtracker<T: Topology>(lattice: &mut Lattice<T>, rng: &mut Rng, root: usize) -> Carved {
    let mut stack = vec![root as u32];
    while let Some(cell) = stack.pop() {
        rng.tick()?;
        let mut cell = cell as usize;
        loop {
            let around = lattice.around(cell);
            let ways = lattice.ways_to(&around, FRESH);
            if ways == 0 {
                break;
            }
            // Only a cell that has another way left is worth coming back to.
            stack.push(cell as u32);
            stack.truncate(stack.len() - usize::from(ways & (ways - 1) == 0));
            cell = dig(lattice, cell, &around, rng.one_of(ways));
        }
    }
    Ok(())
}

/// Carves from `cell` into a fresh neighbour, and returns that.
#[inline(always)]
fn dig<T: Topology>(
    lattice: &mut Lattice<T>,
    cell: usize,
    around: &[usize; MOST_SIDES],
    side: Side,
) -> usize {
    lattice.attach(around[side], lattice.back(cell, side));
    around[side]
}

fn prim<T: Topology>(lattice: &mut Lattice<T>, rng: &mut Rng, mut cell: usize) -> Carved {
    let (mut frontier, mut len) = (Vec::new(), 0);
    loop {
        rng.tick()?;
        if frontier.len() < len + T::SIDES {
            frontier.resize(len + T::SIDES, 0_u32);
        }
        for &neighbour in &lattice.around(cell)[..T::SIDES] {
            let is_new = lattice.is(neighbour, FRESH);
            lattice.cells[neighbour] ^= (FRESH ^ WAITING) * u8::from(is_new);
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
        lattice.attach(
            cell,
            rng.one_of(lattice.ways_to(&lattice.around(cell), CARVED)),
        );
    }
}

/// Walks at random until it meets the maze, and adds the walk without its loops. A cell keeps
/// only the way by which the walk last left it, which rubs the loops out for nothing.
fn wilson<T: Topology>(lattice: &mut Lattice<T>, rng: &mut Rng) -> Carved {
    // Any root gives the same odds, and the middle is the quickest to stumble on.
    let middle = match lattice.frame.tiling.grid() {
        Grid::Round => lattice.cell(0, 0),
        _ => lattice.cell(lattice.rows() / 2, lattice.cols() / 2),
    };
    if lattice.all().all(|cell| lattice.is_inside(cell)) {
        lattice.plant(middle);
    } else {
        for island in join::islands(lattice) {
            lattice.plant(island[island.len() / 2] as usize);
        }
    }
    let (mut bits, mut bits_left) = (0, 0);
    let mut shown = Vec::new();
    for start in lattice.all() {
        let mut cell = start;
        while lattice.is(cell, FRESH) {
            let way = if T::SIDES == 4 {
                if bits_left == 0 {
                    rng.tick()?;
                    (bits, bits_left) = (rng.bits(), 64);
                }
                let way = bits as usize % 4;
                (bits, bits_left) = (bits >> 2, bits_left - 2);
                way
            } else {
                rng.tick()?;
                rng.one_of(lattice.frame.tiling.side_bits(lattice.frame.spot(cell)))
            };
            let next = lattice.neighbour(cell, way);
            if lattice.is_inside(next) {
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
            cell = lattice.neighbour(cell, way);
        }
    }
    Ok(())
}

/// Records one step of Wilson's walk, and rubs out the loop that it closes, if any.
#[cold]
fn show_walk<T: Topology>(
    lattice: &mut Lattice<T>,
    walk: &mut Vec<(usize, usize)>,
    cell: usize,
    way: usize,
) {
    let next = lattice.neighbour(cell, way);
    lattice.show(cell, Mark::Pending);
    lattice.show_passage(cell, way, Mark::Pending);
    walk.push((cell, way));
    while lattice.is(next, FRESH)
        && lattice.cells[next] & PASSAGES != 0
        && let Some((cell, way)) = walk.pop()
    {
        lattice.cells[cell] &= !PASSAGES;
        lattice.show_passage(cell, way, Mark::Becomes(Tile::Wall));
        lattice.show(cell, Mark::Becomes(Tile::Wall));
    }
}

/// Each set of joined cells in a row is a ring, linked in column order. Passages cannot cross, so
/// two neighbours share a set exactly when one follows the other in its ring.
fn eller<T: Topology>(lattice: &mut Lattice<T>, rng: &mut Rng) -> Carved {
    let mut next: Vec<_> = (0..lattice.cols()).collect();
    let mut previous = next.clone();
    for row in 0..lattice.rows() {
        rng.progress().check()?;
        let is_last = row + 1 == lattice.rows();
        for col in 0..lattice.cols() {
            let (cell, bits) = (lattice.cell(row, col), rng.bits());
            let can_join = col + 1 < lattice.cols() && next[col] != col + 1;
            if can_join & (is_last | (bits & 1 == 1)) {
                let (after, before) = (next[col], previous[col + 1]);
                (next[before], previous[after]) = (after, before);
                (next[col], previous[col + 1]) = (col + 1, col);
                lattice.open(cell, lattice.side_like(cell, Right));
            }
            // A cell may end here only if another of its set is left to go down.
            let (after, before) = (next[col], previous[col]);
            if is_last | ((after != col) & (bits >> 32 < (3 << 32) / 5)) {
                (next[before], previous[after]) = (after, before);
                (next[col], previous[col]) = (col, col);
            } else {
                lattice.open(cell, lattice.side_like(cell, Down));
            }
        }
    }
    Ok(())
}

/// The walk starts at the first cell, so all that comes before a hunted cell is carved already,
/// and each hunt goes on from where the last one stopped.
fn hunt_and_kill<T: Topology>(lattice: &mut Lattice<T>, rng: &mut Rng) -> Carved {
    lattice.all().try_for_each(|mut cell| {
        if !lattice.is(cell, FRESH) {
            return Ok(());
        }
        match lattice.ways_to(&lattice.around(cell), CARVED) {
            0 => lattice.plant(cell),
            ways => lattice.attach(cell, rng.one_of(ways)),
        }
        while let around = lattice.around(cell)
            && let ways @ 1.. = lattice.ways_to(&around, FRESH)
        {
            cell = dig(lattice, cell, &around, rng.one_of(ways));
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
fn division<T: Topology>(lattice: &mut Lattice<T>, rng: &mut Rng) -> Carved {
    let stride = lattice.frame.stride;
    let open = |lattice: &mut Lattice<T>, cell: usize, way| {
        let side = lattice.side_like(cell, way);
        lattice.cells[cell] |= 1 << side;
    };
    let mut traced_walls = Vec::new();
    let mut rooms = vec![Room {
        corner: lattice.cell(0, 0),
        height: lattice.rows(),
        width: lattice.cols(),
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
            let (way, onward, across, long, short) = if is_tall {
                (Down, stride, 1, height, width)
            } else {
                (Right, 1, stride, width, height)
            };
            let kept = scaled(cut, long - 1) + 1;
            let beyond = corner + kept * onward;
            let wall = beyond - onward;
            open(lattice, wall + scaled(door, short) * across, way);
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
        let (way, onward) = if height == 1 {
            (Right, 1)
        } else {
            (Down, stride)
        };
        for along in 0..height * width - 1 {
            open(lattice, corner + along * onward, way);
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
