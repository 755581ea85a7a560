//! Growing a maze around a drawn solution.
//!
//! The algorithm carves the cells that keep clear of the drawing. Each tree of them then hangs on
//! the drawing by one door, so it leads nowhere but back.

use super::algorithm::Algorithm;
use super::carvers;
use super::error::GenerateError;
use super::join::{islands, repair_forest};
use super::lattice::Lattice;
use super::rng::Rng;
use super::topology::Topology;
use crate::maze::board::{Maze, Tile};
use crate::maze::checklist::edge_gaps;
use crate::maze::convert::tile_of;
use crate::maze::flood::{SearchGrid, SolveError, shortest_path, wave_from_entries};
use crate::maze::place::{Area, Direction, Spot};
use crate::maze::trace::{Mark, Step};
use crate::progress::{Progress, Stopped};

/// About one in this many of the cells beside the drawing gets a door.
const DOOR_ODDS: usize = 7;

pub fn complete<T: Topology>(
    drawing: &Maze,
    algorithm: Algorithm,
    traced: bool,
    rng: &mut Rng,
) -> Result<(Maze, Vec<Step>), GenerateError> {
    check(drawing, rng.progress())?;
    let is_clear = |cell| match drawing.has_thin_walls() {
        true => drawing.is_open(cell) && !is_drawn(drawing, cell),
        false => (Area::around(tile_of(cell), 1).spots()).all(|near| !drawing.is_open(near)),
    };
    let mut lattice = Lattice::<T>::new(drawing.tiling(), traced, is_clear);
    let mut maze = drawing.clone();
    let mut doors = Vec::new();
    for mut island in islands(&lattice) {
        rng.progress().check()?;
        let doors_before = doors.len();
        rng.shuffle(&mut island);
        for cell in island.iter().map(|&cell| cell as usize) {
            let wanted = doors.len() == doors_before || rng.below(DOOR_ODDS) == 0;
            if wanted && dig_door(&mut maze, &lattice, cell) {
                doors.push(cell);
            }
        }
        if doors.len() == doors_before {
            island
                .iter()
                .for_each(|&cell| lattice.cells[cell as usize] = 0);
        }
    }
    carvers::carve(algorithm, &mut lattice, rng)?;
    lattice.trim_to_shape();
    repair_forest(&mut lattice, &doors, rng)?;
    lattice.lay_on(&mut maze);
    let mut steps = lattice.into_steps();
    if !maze.has_thin_walls() {
        fill_leftovers(&mut maze, rng, |spot| {
            steps.extend(traced.then_some((spot, Mark::Becomes(Tile::Path))));
        })?;
    }
    Ok((maze, steps))
}

/// Between thin walls, a cell that has all its walls is still to be carved.
fn is_drawn(drawing: &Maze, spot: Spot) -> bool {
    match drawing.get(spot) {
        Tile::Path if drawing.has_thin_walls() => drawing.passages_of(spot) != 0,
        tile => tile.is_open(),
    }
}

/// The drawing must be all that a generated maze promises to be, as none of it is changed.
fn check(drawing: &Maze, progress: &Progress) -> Result<(), GenerateError> {
    match shortest_path(drawing, progress) {
        Ok(_) => {}
        Err(SolveError::Stopped(stopped)) => return Err(stopped.into()),
        Err(cause) => return Err(GenerateError::NoSolutionDrawn(cause)),
    }
    for endpoint in [Tile::Entry, Tile::Exit] {
        if let Some(second) = drawing.spots_of(endpoint).nth(1) {
            return Err(GenerateError::SecondEndpoint(second, endpoint));
        }
    }
    if let Some(&gap) = edge_gaps(drawing).first() {
        return Err(GenerateError::OpenEdge(gap));
    }
    let mut grid = SearchGrid::new(drawing);
    wave_from_entries(drawing, &mut grid).finish(&mut grid, progress)?;
    let stray = (drawing.cells()).find(|&spot| grid.is_unreached(spot) && is_drawn(drawing, spot));
    stray.map_or(Ok(()), |stray| Err(GenerateError::Stray(stray)))
}

/// Opens a thin wall from `cell` to the drawing, or digs one or two tiles straight to it, if that
/// touches nothing else.
fn dig_door<T: Topology>(maze: &mut Maze, lattice: &Lattice<T>, cell: usize) -> bool {
    if maze.has_thin_walls() {
        let (tiling, spot) = (maze.tiling(), lattice.spot(cell));
        let door = tiling.sides(spot).find(|&side| {
            maze.is_open(tiling.beyond(spot, side))
                && !lattice.is_inside(lattice.neighbour(cell, side))
        });
        door.into_iter()
            .for_each(|side| maze.set_passage(spot, side, true));
        return door.is_some();
    }
    for way in Direction::ALL {
        if lattice.is_inside(lattice.neighbour(cell, way as usize)) {
            continue;
        }
        let near = lattice.spot(cell).toward(way);
        let far = near.toward(way);
        let door = match (maze.is_open(far), maze.is_open(far.toward(way))) {
            (true, _) => &[near][..],
            (false, true) => &[near, far],
            _ => continue,
        };
        if door
            .iter()
            .all(|&spot| is_solid_across(maze, spot, way) && maze.is_inner(spot))
        {
            door.iter().for_each(|&spot| maze.set(spot, Tile::Path));
            return true;
        }
    }
    false
}

/// Whether `spot` and the tiles to its left and right, for someone heading `way`, are wall.
fn is_solid_across(maze: &Maze, spot: Spot, way: Direction) -> bool {
    let across = [spot, spot.toward(way.turned(1)), spot.toward(way.turned(3))];
    across.into_iter().all(|spot| !maze.is_open(spot))
}

/// Tunnels, tile by tile, into the thick walls that a drawing off the lattice leaves.
fn fill_leftovers(
    maze: &mut Maze,
    rng: &mut Rng,
    mut dug: impl FnMut(Spot),
) -> Result<(), Stopped> {
    // A tunnel touches nothing but the tile that it came from, not even at a corner.
    let can_dig = |maze: &Maze, spot: Spot, way| {
        is_solid_across(maze, spot, way)
            && is_solid_across(maze, spot.toward(way), way)
            && maze.is_inner(spot)
    };
    let mut tips = Vec::new();
    for start in maze.area().spots() {
        rng.tick()?;
        tips.extend(maze.is_open(start).then_some(start));
        while let Some(&tip) = tips.last() {
            // A branch one tile deep fools nobody, so a new one needs room for two.
            let has_room = |way: Direction| {
                let next = tip.toward(way);
                can_dig(maze, next, way) && (tip != start || can_dig(maze, next.toward(way), way))
            };
            let ways = (Direction::ALL.into_iter())
                .filter(|&way| has_room(way))
                .fold(0, |ways, way| ways | 1 << way as u8);
            if ways == 0 {
                tips.pop();
                continue;
            }
            let (way, mut spot) = (Direction::ALL[rng.one_of(ways)], tip);
            for _ in 0..2 {
                spot = spot.toward(way);
                if !can_dig(maze, spot, way) {
                    break;
                }
                maze.set(spot, Tile::Path);
                dug(spot);
                tips.push(spot);
            }
        }
    }
    Ok(())
}
