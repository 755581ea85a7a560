//! The maze rules, through their public interface.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod drawings;
mod editing;
mod exporting;
mod generating;
mod grids;
mod huge_strokes;
mod jobs;
mod line_art;
mod pictures;
mod reading;
mod real_files;
mod solving;
mod surveying;
mod thin_walls;
mod tiled_maps;
mod walking;

use std::collections::{HashMap, VecDeque};

use rand::RngExt;
use rules::maze::{Algorithm, Grid, Maze, Recipe, Size, Spot, Tile, Tiling, read, shortest_path};
use rules::progress::Progress;
use rules::random::Random;

const EXAMPLE: &str = "10 10\n00S0000000\n0110010010\n0011111010\n0000101110\n0111111000\n\
                       0100101100\n011010011E\n0011110000\n0110011110\n0000000000\n";

/// A maze from its rows, with spaces between them.
fn maze(rows: &str) -> Maze {
    read(rows.replace(' ', "\n").as_bytes()).unwrap().maze
}

fn steps(maze: &Maze) -> Option<usize> {
    let route = shortest_path(maze, &Progress::default()).ok()?;
    Some(route.len() - 1)
}

fn recipe(algorithm: Algorithm, rows: usize, cols: usize, seed: u64) -> Recipe {
    let tiling = Size::new(rows, cols).unwrap().on(Grid::Tiles).unwrap();
    Recipe {
        algorithm,
        ..Recipe::new(tiling, seed)
    }
}

fn generated(algorithm: Algorithm, rows: usize, cols: usize, seed: u64) -> Maze {
    recipe(algorithm, rows, cols, seed)
        .generate(&Progress::default())
        .unwrap()
}

/// Noise with an entry and an exit: rooms, loops and islands that no generator would make.
fn noise(random: &mut Random) -> Maze {
    let size = Size::new(random.random_range(2..14), random.random_range(2..70)).unwrap();
    let mut maze = Maze::filled(size, Tile::Wall);
    let openness = random.random_range(0.4..1.0);
    for spot in maze.area().spots().filter(|_| random.random_bool(openness)) {
        maze.set(spot, Tile::Path);
    }
    let entry = random.random_range(0..size.tiles());
    let exit = (entry + random.random_range(1..size.tiles())) % size.tiles();
    for (index, endpoint) in [(entry, Tile::Entry), (exit, Tile::Exit)] {
        maze.set(
            Spot::new(index / size.cols(), index % size.cols()),
            endpoint,
        );
    }
    maze
}

/// Every reachable tile's distance from the entries, by the plainest search there is.
fn distances(maze: &Maze) -> HashMap<Spot, usize> {
    let mut waiting: VecDeque<_> = maze.spots_of(Tile::Entry).collect();
    let mut distances: HashMap<_, _> = waiting.iter().map(|&spot| (spot, 0)).collect();
    while let Some(spot) = waiting.pop_front() {
        let distance = distances[&spot] + 1;
        for (_, next) in maze.ways_from(spot) {
            distances.entry(next).or_insert_with(|| {
                waiting.push_back(next);
                distance
            });
        }
    }
    distances
}

fn assert_is_a_way_through(maze: &Maze, route: &[Spot]) {
    assert_eq!(maze.get(route[0]), Tile::Entry);
    assert_eq!(maze.get(route[route.len() - 1]), Tile::Exit);
    assert!(route.iter().all(|&spot| maze.is_open(spot)));
    let is_step = |pair: &[Spot]| maze.ways_from(pair[0]).any(|(_, next)| next == pair[1]);
    assert!(route.windows(2).all(is_step));
}

const THIN_GRIDS: [Grid; 4] = [Grid::Square, Grid::Hex, Grid::Triangle, Grid::Round];

fn thin(grid: Grid, rows: usize, cols: usize, seed: u64) -> Maze {
    let recipe = Recipe::new(Tiling::clamped(grid, rows, cols), seed);
    recipe.generate(&Progress::default()).unwrap()
}

/// Thin walls at random, with holes, gaps in the edge, an entry and an exit.
fn thin_noise(random: &mut Random) -> Maze {
    let grid = THIN_GRIDS[random.random_range(0..4)];
    let tiling = Tiling::clamped(grid, random.random_range(2..9), random.random_range(2..12));
    let (mut maze, spots) = (Maze::walled(tiling), Vec::from_iter(tiling.spots()));
    let openness = random.random_range(0.2..0.9);
    for &spot in spots.iter().filter(|_| random.random_bool(0.1)) {
        maze.set(spot, Tile::Wall);
    }
    let entry = random.random_range(0..spots.len());
    maze.set(spots[entry], Tile::Entry);
    maze.set(
        spots[(entry + random.random_range(1..spots.len())) % spots.len()],
        Tile::Exit,
    );
    for spot in spots {
        tiling
            .sides(spot)
            .for_each(|side| maze.set_passage(spot, side, random.random_bool(openness)));
    }
    maze
}
