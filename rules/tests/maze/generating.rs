use std::collections::HashMap;

use rand::RngExt;
use rules::maze::*;
use rules::picture::{Rgb, RgbImage};
use rules::progress::{Progress, Stopped};
use rules::random::seeded;

use crate::{distances, generated, maze, recipe};

/// One entry and one exit on an edge that is otherwise wall, and every open tile reachable.
fn assert_proper(maze: &Maze) {
    let on_edge = |kind| {
        maze.area()
            .outline()
            .filter(|&spot| maze.get(spot) == kind)
            .count()
    };
    let counts = [Tile::Entry, Tile::Exit]
        .map(|endpoint| (on_edge(endpoint), maze.spots_of(endpoint).count()));
    assert_eq!((counts, on_edge(Tile::Path)), ([(1, 1); 2], 0), "{maze:?}");
    assert_eq!(distances(maze).len(), open_tiles(maze), "{maze:?}");
}

fn open_tiles(maze: &Maze) -> usize {
    maze.tiles().iter().filter(|tile| tile.is_open()).count()
}

/// In a connected maze, the links beyond those of a tree.
fn extra_links(maze: &Maze) -> usize {
    let open = maze.area().spots().filter(|&spot| maze.is_open(spot));
    open.map(|spot| maze.ways_from(spot).count()).sum::<usize>() / 2 + 1 - open_tiles(maze)
}

fn figures(maze: &Maze) -> Figures {
    Survey::of(maze, Overlays::default(), &Progress::default())
        .unwrap()
        .figures
}

fn assert_trace_ends_on(recipe: &Recipe, maze: &Maze) {
    let (traced, mut trace) = recipe.trace(&Progress::default()).unwrap();
    trace.seek(usize::MAX);
    assert_eq!((&traced, trace.maze()), (maze, maze));
    assert!(
        maze.area()
            .spots()
            .all(|spot| trace.shading().get(spot) == Shade::NONE)
    );
}

#[test]
fn every_size_gives_a_perfect_maze_of_that_size() {
    let sides = [2, 3, 4, 5, 6, 7, 8, 11, 20, 33, 129];
    for algorithm in Algorithm::ALL {
        for (seed, (rows, cols)) in (0..).zip(
            sides
                .iter()
                .flat_map(|&rows| sides.map(|cols| (rows, cols))),
        ) {
            let maze = generated(algorithm, rows, cols, seed);
            assert_eq!((maze.rows(), maze.cols()), (rows, cols));
            assert_proper(&maze);
            assert_eq!(extra_links(&maze), 0, "{algorithm:?} {maze:?}");
            assert!(open_tiles(&maze) >= 2 * ((rows - 1) / 2) * ((cols - 1) / 2));
            assert_trace_ends_on(&recipe(algorithm, rows, cols, seed), &maze);
        }
    }
}

#[test]
fn one_seed_gives_one_file_in_every_version() {
    let fingerprints =
        Algorithm::ALL.map(|algorithm| generated(algorithm, 401, 502, 7).fingerprint());
    assert_eq!(
        fingerprints,
        [
            2940758537, 3082498624, 1777001286, 735378169, 2767425708, 451368992, 1563724148
        ]
    );
    assert_ne!(
        generated(Algorithm::Prim, 21, 21, 1),
        generated(Algorithm::Prim, 21, 21, 2)
    );
}

#[test]
fn wilson_gives_every_maze_with_equal_odds() {
    // A lattice of two cells by three has 15 spanning trees.
    let mut counts = HashMap::<u32, usize>::new();
    for seed in 0..6000 {
        *counts
            .entry(generated(Algorithm::Wilson, 5, 7, seed).fingerprint())
            .or_default() += 1;
    }
    assert_eq!(counts.len(), 15);
    assert!(
        counts.values().all(|count| (330..470).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn each_algorithm_has_its_own_share_of_dead_ends() {
    use Algorithm::*;
    for (algorithm, percent) in [
        (Backtracker, 10),
        (HuntAndKill, 10),
        (Division, 27),
        (Wilson, 29),
        (Kruskal, 30),
        (Prim, 35),
    ] {
        let found = figures(&generated(algorithm, 401, 401, 3)).dead_ends / 400;
        assert!(found.abs_diff(percent) <= 1, "{algorithm:?}: {found}");
    }
}

#[test]
fn braiding_turns_dead_ends_into_loops() {
    for algorithm in Algorithm::ALL {
        let [none, half, all] = [0, 50, 100].map(|braid| {
            let maze = Recipe {
                braid,
                ..recipe(algorithm, 40, 61, 5)
            }
            .generate(&Progress::default())
            .unwrap();
            assert_proper(&maze);
            figures(&maze)
        });
        assert!(none.dead_ends > half.dead_ends && half.dead_ends > 0 && all.dead_ends == 0);
        assert!(none.loops == 0 && half.loops > 0 && all.loops > half.loops);
    }
}

#[test]
fn a_shape_in_pieces_is_joined_into_one_perfect_maze() {
    let mut random = seeded(1);
    for seed in 0..30 {
        let discs: Vec<[i32; 3]> = (0..4)
            .map(|_| [20..80, 20..80, 2..16].map(|range| random.random_range(range)))
            .collect();
        let picture = RgbImage::from_fn(100, 100, |x, y| {
            let within =
                |[cx, cy, r]: &[i32; 3]| (x as i32 - cx).pow(2) + (y as i32 - cy).pow(2) <= r * r;
            Rgb([if discs.iter().any(within) == (seed % 2 == 0) {
                20
            } else {
                240
            }; 3])
        });
        let shape = Shape::from_picture(&picture).unwrap();
        let size = Size::new(random.random_range(2..70), random.random_range(2..70)).unwrap();
        for algorithm in Algorithm::ALL {
            let recipe = Recipe {
                shape: Some(shape.clone()),
                ..recipe(algorithm, size.rows(), size.cols(), seed)
            };
            let maze = recipe.generate(&Progress::default()).unwrap();
            assert_proper(&maze);
            assert_eq!(
                (maze.size(), extra_links(&maze)),
                (size, 0),
                "{algorithm:?} {maze:?}"
            );
            assert_trace_ends_on(&recipe, &maze);
        }
    }
}

#[test]
fn a_maze_keeps_within_its_shape() {
    let ring = RgbImage::from_fn(41, 41, |x, y| {
        let radius = f64::from(x.abs_diff(20)).hypot(f64::from(y.abs_diff(20)));
        Rgb([if (10.0..20.5).contains(&radius) {
            0
        } else {
            255
        }; 3])
    });
    let shape = Shape::from_picture(&ring).unwrap();
    for algorithm in Algorithm::ALL {
        let maze = Recipe {
            shape: Some(shape.clone()),
            ..recipe(algorithm, 41, 41, 0)
        }
        .generate(&Progress::default())
        .unwrap();
        let mut empty = Area::around(Spot::new(20, 20), 5)
            .spots()
            .chain(Area::around(Spot::new(2, 38), 2).spots());
        assert!(empty.all(|spot| !maze.is_open(spot)) && maze.is_open(Spot::new(21, 5)));
    }
    let blank = RgbImage::from_pixel(9, 9, Rgb([200; 3]));
    assert_eq!(Shape::from_picture(&blank), Err(GenerateError::NoShape));
}

#[test]
fn a_completed_drawing_stays_the_only_way_through() {
    let (mut random, progress) = (seeded(2), Progress::default());
    for seed in 0..40 {
        // A line that wanders down the board, on the lattice and off it.
        let size = Size::new(random.random_range(3..50), random.random_range(9..50)).unwrap();
        let mut drawing = Maze::filled(size, Tile::Wall);
        let mut at = Spot::new(0, random.random_range(1..size.cols() - 1));
        let entry = at;
        while at.row() < size.rows() - 1 {
            let row = (at.row() + random.random_range(2..9)).min(size.rows() - 1);
            let col = if row == size.rows() - 1 {
                at.col()
            } else {
                random.random_range(1..size.cols() - 1)
            };
            let (corner, end) = (Spot::new(row, at.col()), Spot::new(row, col));
            at.line_to(corner)
                .chain(corner.line_to(end))
                .for_each(|spot| drawing.set(spot, Tile::Path));
            at = end;
        }
        drawing.set(entry, Tile::Entry);
        drawing.set(at, Tile::Exit);
        for algorithm in Algorithm::ALL {
            let recipe = Recipe {
                drawing: Some(drawing.clone().into()),
                ..recipe(algorithm, 2, 2, seed)
            };
            let maze = recipe.generate(&progress).unwrap();
            assert_proper(&maze);
            assert_eq!(extra_links(&maze), 0, "{algorithm:?} {maze:?}");
            assert_eq!(
                shortest_path(&maze, &progress),
                shortest_path(&drawing, &progress)
            );
            assert!(
                open_tiles(&maze) * 3 > (size.rows() - 2) * (size.cols() - 2) || size.rows() < 6,
                "{maze:?}"
            );
            assert_trace_ends_on(&recipe, &maze);
        }
    }
}

#[test]
fn a_drawing_that_cannot_be_completed_says_why() {
    let error = |rows| {
        Recipe {
            drawing: Some(maze(rows).into()),
            ..recipe(Algorithm::Prim, 2, 2, 0)
        }
        .generate(&Progress::default())
        .unwrap_err()
    };
    assert_eq!(
        error("0S0 000 0E0"),
        GenerateError::NoSolutionDrawn(SolveError::NoPath)
    );
    assert_eq!(
        error("0S000 01010 0E000"),
        GenerateError::Stray(Spot::new(1, 3))
    );
    assert_eq!(
        error("0S0 110 0E0"),
        GenerateError::OpenEdge(Spot::new(1, 0))
    );
    assert_eq!(
        error("0S0 01E 0E0"),
        GenerateError::SecondEndpoint(Spot::new(2, 1), Tile::Exit)
    );
}

#[test]
fn every_generator_can_be_cancelled() {
    let progress = Progress::default();
    progress.cancel();
    for algorithm in Algorithm::ALL {
        let result = recipe(algorithm, 2001, 2001, 0).generate(&progress);
        assert_eq!(result.err(), Some(Stopped.into()), "{algorithm:?}");
    }
}
