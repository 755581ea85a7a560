//! Where a generated maze is entered and left.

use glam::vec2;

use super::lattice::Lattice;
use super::topology::Topology;
use crate::maze::board::{Maze, Tile};
use crate::maze::place::{Direction, Spot};
use crate::maze::tiling::Tiling;

/// Puts the entry at the first cell that one meets going `way`, and the exit at the last.
pub fn mark<T: Topology>(maze: &mut Maze, lattice: &Lattice<T>, way: Direction) {
    if maze.has_thin_walls() {
        return open_doors(maze, way);
    }
    let (rows, cols) = (lattice.rows(), lattice.cols());
    let mut inside = (0..rows * cols)
        .map(|index| match way {
            Direction::Right => lattice.cell(index % rows, index / rows),
            _ => lattice.cell(index / cols, index % cols),
        })
        .filter(|&cell| lattice.is_inside(cell))
        .map(|cell| lattice.spot(cell));
    let first = inside.next().unwrap_or_default();
    let last = inside.next_back().unwrap_or(first);
    tunnel(maze, first, way.opposite(), Tile::Entry);
    tunnel(maze, last, way, Tile::Exit);
}

/// A board two tiles thick is all edge, so its entry and exit face each other.
pub fn sliver(board: Tiling) -> Maze {
    let mut maze = Maze::walled(board);
    let (entry, across) = match board.rows() {
        2 => (Spot::new(0, board.cols() / 2), Direction::Down),
        rows => (Spot::new(rows / 2, 0), Direction::Right),
    };
    maze.set(entry, Tile::Entry);
    maze.set(entry.toward(across), Tile::Exit);
    maze
}

/// Digs straight from `spot` to the edge, and puts `endpoint` there.
fn tunnel(maze: &mut Maze, mut spot: Spot, direction: Direction, endpoint: Tile) {
    while maze.is_inner(spot) {
        maze.set(spot, Tile::Path);
        spot = spot.toward(direction);
    }
    maze.set(spot, endpoint);
}

fn open_doors(maze: &mut Maze, way: Direction) {
    let (tiling, (down, right)) = (maze.tiling(), way.offset());
    let heading = vec2(right.into(), down.into());
    let mut doors = Vec::new();
    for spot in maze.cells() {
        // In whole numbers, so that sides which are level tie, and go by reading order.
        let depth = |side| (tiling.middle_of(spot, side).dot(heading) * 20.0 + 0.25).floor() as i32;
        doors.extend(maze.outer_sides(spot).map(|side| (depth(side), spot, side)));
    }
    let first = doors.iter().min();
    let is_elsewhere = |door: &&(_, Spot, _)| first.is_some_and(|first| first.1 != door.1);
    let last = doors.iter().filter(is_elsewhere).max();
    for (&(_, spot, side), endpoint) in first.into_iter().chain(last).zip([Tile::Entry, Tile::Exit])
    {
        maze.set(spot, endpoint);
        maze.set_passage(spot, side, true);
    }
}
