//! Everything that the editor says about a maze: checklist, figures and overlays.

use serde::{Deserialize, Serialize};

use super::board::{Maze, Tile};
use super::checklist::Checklist;
use super::flood::{SearchGrid, SolveError, Wave, shortest_path, wave_from_entries};
use super::place::Spot;
use super::shading::{Shade, Shading};
use crate::progress::{Progress, Stopped};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Overlays {
    pub route: bool,
    pub heat: bool,
    pub unreachable: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figures {
    /// Moves along the shortest path.
    pub steps: Option<usize>,
    /// Path tiles with one open neighbour.
    pub dead_ends: usize,
    /// Tiles where three or four ways part. The floor of a room is one way, however wide.
    pub junctions: usize,
    /// Islands of wall that one can walk around.
    pub loops: usize,
    /// Open tiles that no entry leads to.
    pub unreachable: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Survey {
    pub checklist: Checklist,
    pub figures: Figures,
    /// Whether it is a maze of tiles that can be shown with thin walls.
    pub is_on_lattice: bool,
    /// `None` when no overlay was asked for.
    pub shading: Option<Shading>,
}

impl Survey {
    pub fn of(maze: &Maze, overlays: Overlays, progress: &Progress) -> Result<Self, Stopped> {
        let route = match shortest_path(maze, progress) {
            Err(SolveError::Stopped(stopped)) => return Err(stopped),
            route => route.ok(),
        };
        let mut shading = (overlays != Overlays::default()).then(|| Shading::clear(maze));
        let mut grid = SearchGrid::new(maze);
        let farthest = wave_from_entries(maze, &mut grid).finish(&mut grid, progress)?;
        let checklist = Checklist::of(maze, &grid, route.is_some(), progress)?;

        let mut figures = Figures {
            steps: route.as_ref().map(|route| route.len() - 1),
            ..Figures::default()
        };
        for row in 0..maze.rows() {
            figures.unreachable += grid.unreached_in(row).filter(|&cut_off| cut_off).count();
            if let Some(shading) = shading.as_mut().filter(|_| overlays.unreachable) {
                let shades = shading.row_mut(row).iter_mut().zip(grid.unreached_in(row));
                (shades.filter(|(_, cut_off)| *cut_off))
                    .for_each(|(shade, _)| *shade = Shade::UNREACHABLE);
            }
        }
        // With one entry, the wave so far has covered exactly one region. With several, recount.
        let regions = match checklist.entries {
            0 => count_regions(grid, progress)?,
            1 => count_regions(grid, progress)? + 1,
            _ => count_regions(SearchGrid::new(maze), progress)?,
        };
        match maze.has_thin_walls() {
            true => count_ways(maze, regions, &mut figures),
            false => count_shapes(maze, regions, &mut figures),
        }

        if let Some(shading) = &mut shading {
            if overlays.heat {
                shade_by_distance(maze, farthest, shading, progress)?;
            }
            for &spot in route.iter().flatten().filter(|_| overlays.route) {
                shading.set(spot, shading.get(spot).with_route());
            }
        }
        Ok(Self {
            checklist,
            figures,
            is_on_lattice: !maze.has_thin_walls() && maze.with_thin_walls().is_some(),
            shading,
        })
    }
}

/// How many separate regions the tiles that no wave has reached make.
pub(super) fn count_regions(mut grid: SearchGrid, progress: &Progress) -> Result<usize, Stopped> {
    let (mut regions, mut from) = (0, Spot::default());
    while let Some(spot) = grid.next_unreached(from) {
        progress.check()?;
        Wave::new(&mut grid, [spot]).finish(&mut grid, progress)?;
        (regions, from) = (regions + 1, spot);
    }
    Ok(regions)
}

/// A second search costs less than keeping four bytes of distance for every tile.
fn shade_by_distance(
    maze: &Maze,
    farthest: usize,
    shading: &mut Shading,
    progress: &Progress,
) -> Result<(), Stopped> {
    let mut grid = SearchGrid::new(maze);
    let mut wave = wave_from_entries(maze, &mut grid);
    for distance in 0..=farthest {
        let shade = Shade::heat(distance, farthest);
        wave.front(&grid).for_each(|spot| shading.set(spot, shade));
        wave.advance(&mut grid, progress)?;
    }
    Ok(())
}

/// The figures of a maze with thin walls.
fn count_ways(maze: &Maze, regions: usize, figures: &mut Figures) {
    let (mut cells, mut ends_of_links) = (0, 0);
    for spot in maze.cells() {
        let ways = maze.ways_from(spot).count();
        figures.dead_ends += usize::from(ways == 1 && maze.get(spot) == Tile::Path);
        figures.junctions += usize::from(ways >= 3);
        (cells, ends_of_links) = (cells + 1, ends_of_links + ways);
    }
    figures.loops = regions + ends_of_links / 2 - cells;
}

/// Counts what shows in each tile's eight neighbours.
fn count_shapes(maze: &Maze, regions: usize, figures: &mut Figures) {
    let cols = maze.cols();
    // 1 for each open tile of a row, between two walls.
    let openings = |row: usize| {
        let mut line = vec![0_u8; cols + 2];
        if row < maze.rows() {
            for (byte, tile) in line[1..].iter_mut().zip(maze.row(row)) {
                *byte = tile.is_open().into();
            }
        }
        line
    };
    // Euler: tiles - links + open squares = regions - loops.
    let (mut tiles_and_squares, mut links) = (0, 0);
    let (mut above, mut here) = (vec![0; cols + 2], openings(0));
    for row in 0..maze.rows() {
        let below = openings(row + 1);
        let windows = above.windows(3).zip(here.windows(3)).zip(below.windows(3));
        for (((top, middle), bottom), &tile) in windows.zip(maze.row(row)) {
            let (up, left, open, right, down) =
                (top[1], middle[0], middle[1], middle[2], bottom[1]);
            let square = right & down & bottom[2];
            let squares =
                square + (left & down & bottom[0]) + (up & left & top[0]) + (up & right & top[2]);
            let neighbours = up + left + right + down;
            figures.dead_ends += usize::from((tile == Tile::Path) & (neighbours == 1));
            figures.junctions += usize::from(open & u8::from(neighbours - squares >= 3));
            tiles_and_squares += usize::from(open * (1 + square));
            links += usize::from(open * (right + down));
        }
        (above, here) = (here, below);
    }
    figures.loops = regions + links - tiles_and_squares;
}
