//! The seven algorithms. Each makes a whole lattice one tree, and a shaped one a forest.

use std::ops::Range;

use super::join::{self, Sets};
use super::lattice::{CARVED, DOWN, FRESH, INSIDE, Lattice, RIGHT};
use super::{Algorithm, Dice};
use crate::maze::Tile;
use crate::maze::film::Mark;
use crate::progress::Stopped;

type Carved = Result<(), Stopped>;

pub fn carve(algorithm: Algorithm, lattice: &mut Lattice, dice: &mut Dice) -> Carved {
    if lattice.rows == 0 || lattice.cols == 0 {
        return Ok(());
    }
    match algorithm {
        Algorithm::Backtracker => on_each_island(lattice, dice, backtracker),
        Algorithm::Prim => on_each_island(lattice, dice, prim),
        Algorithm::Kruskal => join::kruskal(lattice, &mut Sets::new(lattice), dice),
        Algorithm::Wilson => wilson(lattice, dice),
        Algorithm::Eller => eller(lattice, dice),
        Algorithm::HuntAndKill => hunt_and_kill(lattice, dice),
        Algorithm::Division => division(lattice, dice),
    }
}

/// Grows a tree from a random cell, then from any cell that a shape keeps out of its reach.
fn on_each_island(
    lattice: &mut Lattice,
    dice: &mut Dice,
    grow: fn(&mut Lattice, &mut Dice, usize) -> Carved,
) -> Carved {
    let start = lattice.cell(dice.below(lattice.rows), dice.below(lattice.cols));
    std::iter::once(start)
        .chain(lattice.all())
        .try_for_each(|root| {
            if !lattice.is(root, FRESH) {
                return Ok(());
            }
            lattice.plant(root);
            grow(lattice, dice, root)
        })
}

fn backtracker(lattice: &mut Lattice, dice: &mut Dice, root: usize) -> Carved {
    let offsets = lattice.offsets();
    let mut stack = vec![root as u32];
    while let Some(cell) = stack.pop() {
        dice.tick()?;
        let mut cell = cell as usize;
        loop {
            let ways = lattice.ways_to(cell, FRESH);
            if ways == 0 {
                break;
            }
            // Only a cell that has another way left is worth coming back to.
            stack.push(cell as u32);
            stack.truncate(stack.len() - usize::from(ways & (ways - 1) == 0));
            let way = dice.one_of(ways);
            cell = cell.wrapping_add(offsets[way]);
            lattice.attach(cell, way ^ 2);
        }
    }
    Ok(())
}

fn prim(lattice: &mut Lattice, dice: &mut Dice, mut cell: usize) -> Carved {
    let (mut frontier, mut len) = (Vec::new(), 0);
    loop {
        dice.tick()?;
        if frontier.len() < len + 4 {
            frontier.resize(len + 4, 0_u32);
        }
        for way in 0..4 {
            let neighbour = lattice.neighbour(cell, way);
            let is_new = lattice.is(neighbour, FRESH);
            lattice.cells[neighbour] &= !FRESH;
            frontier[len] = neighbour as u32;
            len += usize::from(is_new);
            if lattice.is_filmed() && is_new {
                lattice.show(neighbour, Mark::Pending);
            }
        }
        if len == 0 {
            return Ok(());
        }
        let chosen = dice.below(len);
        len -= 1;
        cell = frontier[chosen] as usize;
        frontier[chosen] = frontier[len];
        lattice.attach(cell, dice.one_of(lattice.ways_to(cell, CARVED)));
    }
}

/// Walks at random until it meets the maze, and adds the walk without its loops. A cell keeps
/// only the way by which the walk last left it, which rubs the loops out for nothing.
fn wilson(lattice: &mut Lattice, dice: &mut Dice) -> Carved {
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
                dice.tick()?;
                (bits, bits_left) = (dice.bits(), 64);
            }
            let way = bits as usize % 4;
            (bits, bits_left) = (bits >> 2, bits_left - 2);
            let next = cell.wrapping_add(offsets[way]);
            if lattice.is(next, INSIDE) {
                if lattice.is_filmed() {
                    show_walk(lattice, &mut shown, cell, way);
                }
                lattice.point(cell, way);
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

/// Films one step of Wilson's walk, and rubs out the loop that it closes, if any.
#[cold]
fn show_walk(lattice: &mut Lattice, walk: &mut Vec<(usize, usize)>, cell: usize, way: usize) {
    let next = lattice.neighbour(cell, way);
    lattice.show(cell, Mark::Pending);
    lattice.show_passage(cell, way, Mark::Pending);
    walk.push((cell, way));
    if let Some(loop_start) = walk.iter().rposition(|&(walked, _)| walked == next) {
        for (cell, way) in walk.drain(loop_start..).rev() {
            lattice.show_passage(cell, way, Mark::Becomes(Tile::Wall));
            lattice.show(cell, Mark::Becomes(Tile::Wall));
        }
    }
}

/// Each set of joined cells in a row is a ring, linked in column order. Passages cannot cross, so
/// two neighbours share a set exactly when one follows the other in its ring.
fn eller(lattice: &mut Lattice, dice: &mut Dice) -> Carved {
    let mut next: Vec<_> = (0..lattice.cols).collect();
    let mut previous = next.clone();
    for row in 0..lattice.rows {
        dice.progress().check()?;
        let is_last = row + 1 == lattice.rows;
        for col in 0..lattice.cols {
            let (cell, bits) = (lattice.cell(row, col), dice.bits());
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
    lattice.trim_to_shape();
    Ok(())
}

/// The walk starts at the first cell, so all that comes before a hunted cell is carved already,
/// and each hunt goes on from where the last one stopped.
fn hunt_and_kill(lattice: &mut Lattice, dice: &mut Dice) -> Carved {
    let offsets = lattice.offsets();
    lattice.all().try_for_each(|mut cell| {
        if !lattice.is(cell, FRESH) {
            return Ok(());
        }
        match lattice.ways_to(cell, CARVED) {
            0 => lattice.plant(cell),
            ways => lattice.attach(cell, dice.one_of(ways)),
        }
        while let ways @ 1.. = lattice.ways_to(cell, FRESH) {
            let way = dice.one_of(ways);
            cell = cell.wrapping_add(offsets[way]);
            lattice.attach(cell, way ^ 2);
        }
        dice.tick()
    })
}

/// Splits rooms in two until each is a corridor. It opens the doors and the corridors, which
/// comes to the same as building the walls between them, and touches fewer cells.
fn division(lattice: &mut Lattice, dice: &mut Dice) -> Carved {
    let mut film = lattice.is_filmed().then(Vec::new);
    let mut rooms = vec![[0..lattice.rows, 0..lattice.cols]];
    while let Some(mut room) = rooms.pop() {
        dice.tick()?;
        while room[0].len().min(room[1].len()) > 1 {
            // A coin settles which way a square room is cut.
            let cut = usize::from(2 * room[1].len() + dice.below(2) > 2 * room[0].len());
            let mut door = [0; 2];
            door[cut] = room[cut].start + dice.below(room[cut].len() - 1);
            door[1 - cut] = room[1 - cut].start + dice.below(room[1 - cut].len());
            let door_cell = lattice.cell(door[0], door[1]);
            lattice.cells[door_cell] |= 1 << [DOWN, RIGHT][cut];
            if let Some(film) = &mut film {
                let mut wall = room.clone();
                wall[cut] = door[cut]..door[cut] + 1;
                film.push((wall, [DOWN, RIGHT][cut]));
            }
            let mut other = room.clone();
            (room[cut].end, other[cut].start) = (door[cut] + 1, door[cut] + 1);
            rooms.push(other);
        }
        let way = if room[0].len() == 1 { RIGHT } else { DOWN };
        let mut cell = lattice.cell(room[0].start, room[1].start);
        for _ in 1..room[0].len() * room[1].len() {
            lattice.cells[cell] |= 1 << way;
            cell = lattice.neighbour(cell, way);
        }
    }
    lattice.trim_to_shape();
    if let Some(walls) = film {
        show_division(lattice, walls);
    }
    Ok(())
}

/// Films division as people know it: an open floor, on which wall after wall goes up.
fn show_division(lattice: &mut Lattice, walls: Vec<([Range<usize>; 2], usize)>) {
    lattice.show_open_floor();
    for ([rows, cols], way) in walls {
        for (row, col) in rows.flat_map(|row| cols.clone().map(move |col| (row, col))) {
            lattice.show_wall(lattice.cell(row, col), way);
        }
    }
}
