//! The grids as graphs and as figures, and what is generated on them.

use std::collections::HashSet;

use rand::RngExt;
use rules::maze::*;
use rules::progress::Progress;
use rules::random::seeded;

use crate::{THIN_GRIDS, distances};

fn generate(recipe: &Recipe) -> Maze {
    recipe.generate(&Progress::default()).unwrap()
}

/// One way between any two cells, a door at each end, and no other gap.
fn assert_perfect(recipe: &Recipe) -> Maze {
    let maze = generate(recipe);
    let ways: usize = maze.cells().map(|spot| maze.ways_from(spot).count()).sum();
    let cells = maze.cells().count();
    assert_eq!(
        (distances(&maze).len(), ways),
        (cells, 2 * (cells - 1)),
        "{:?} {maze:?}",
        recipe.algorithm
    );
    let doors = maze
        .cells()
        .flat_map(|spot| maze.gaps_of(spot).map(move |_| spot));
    let mut doors = Vec::from_iter(doors.map(|spot| maze.get(spot) as u8));
    doors.sort_unstable();
    assert_eq!(doors, [Tile::Entry as u8, Tile::Exit as u8], "{maze:?}");

    let (traced, mut trace) = recipe.trace(&Progress::default()).unwrap();
    trace.seek(usize::MAX);
    assert_eq!(
        (&traced, trace.maze()),
        (&maze, &maze),
        "{:?}",
        recipe.algorithm
    );
    assert!(
        maze.cells()
            .all(|spot| trace.shading().get(spot) == Shade::NONE)
    );
    maze
}

#[test]
fn neighbours_agree_on_the_side_between_them() {
    for tiling in THIN_GRIDS.map(|grid| Tiling::clamped(grid, 14, 9)) {
        for (spot, side) in tiling
            .spots()
            .flat_map(|spot| tiling.sides(spot).map(move |side| (spot, side)))
        {
            let (next, back) = (tiling.beyond(spot, side), tiling.back(spot, side));
            let beyond = tiling.middle_of(spot, side) + tiling.heading(spot, side) * 0.05;
            assert_eq!(
                tiling.cell_at(beyond),
                Some(next).filter(|&next| tiling.holds(next))
            );
            assert_eq!(
                tiling.side_near(spot, tiling.on_side(spot, side, 0.4)),
                Some(side)
            );
            if tiling.holds(next) {
                assert_eq!(tiling.beyond(next, back), spot);
                assert!(
                    tiling
                        .middle_of(spot, side)
                        .abs_diff_eq(tiling.middle_of(next, back), 1e-4)
                );
            }
        }
    }
}

#[test]
fn a_point_finds_its_cell_and_a_view_its_cells() {
    let mut random = seeded(1);
    for tiling in THIN_GRIDS.map(|grid| Tiling::clamped(grid, 15, 18)) {
        let mut point = || {
            Point::new(
                random.random_range(-0.1..1.1),
                random.random_range(-0.1..1.1),
            ) * tiling.extent()
        };
        for _ in 0..200 {
            let (one, other) = (point(), point());
            let (min, max) = (one.min(other), one.max(other));
            let listed = Vec::from_iter(tiling.cells_within(min, max));
            let distinct = HashSet::<Spot>::from_iter(listed.iter().copied());
            assert!(
                distinct.len() == listed.len() && listed.iter().all(|&spot| tiling.holds(spot))
            );
            let shows = |spot| {
                tiling
                    .outline(spot)
                    .any(|corner| corner.clamp(min, max) == corner)
            };
            assert!(
                tiling
                    .spots()
                    .all(|spot| distinct.contains(&spot) || !shows(spot)),
                "{tiling:?} {min} {max}"
            );

            let [from, to] = [one, other].map(|point| tiling.nearest_cell(point));
            assert_eq!(tiling.cell_at(tiling.centre(from)), Some(from));
            let end = tiling
                .line(from, to)
                .last()
                .map(|(spot, side)| tiling.beyond(spot, side));
            assert_eq!(end.unwrap_or(from), to, "{tiling:?} {from}");
        }
    }
}

#[test]
fn every_algorithm_fills_every_grid_with_a_perfect_maze() {
    for (grid, algorithm) in THIN_GRIDS
        .into_iter()
        .flat_map(|grid| Algorithm::ALL.map(|it| (grid, it)))
    {
        for (seed, (rows, cols)) in (0..).zip([(2, 2), (2, 7), (3, 2), (4, 63), (7, 5), (13, 64)]) {
            let tiling = Tiling::clamped(grid, rows, cols);
            let recipe = Recipe {
                algorithm,
                ..Recipe::new(tiling, seed)
            };
            assert_eq!(assert_perfect(&recipe).cells().count(), tiling.cell_count());
        }
    }
}

#[test]
fn every_shape_makes_one_perfect_maze_on_every_grid() {
    let mut shapes = Vec::from_iter(SILHOUETTES.map(|it| Shape::from_silhouette(it).unwrap()));
    shapes.push(Shape::from_word("Hi").unwrap());
    for (seed, shape) in (0..).zip(shapes) {
        for (turn, grid) in THIN_GRIDS.into_iter().enumerate() {
            let recipe = |side| Recipe {
                algorithm: Algorithm::ALL[(seed as usize + turn) % 7],
                shape: Some(shape.clone()),
                ..Recipe::new(Tiling::clamped(grid, side, side), seed)
            };
            let large = recipe(if grid == Grid::Round { 11 } else { 28 });
            assert!(assert_perfect(&large).cells().count() < large.tiling.cell_count() * 9 / 10);
            if seed < 12 {
                assert_perfect(&recipe(2 + seed as usize % 3));
            }
        }
    }
}

#[test]
fn a_word_that_could_not_be_read_is_refused_with_a_size_that_will_do() {
    for grid in Grid::ALL {
        let recipe = |rows, cols| Recipe {
            shape: Shape::from_word("Zoë 7").ok(),
            ..Recipe::new(Tiling::clamped(grid, rows, cols), 1)
        };
        let Err(GenerateError::TooSmallForWord(least)) =
            recipe(8, 8).generate(&Progress::default())
        else {
            panic!("{grid:?}");
        };
        assert!(
            generate(&recipe(least.rows(), least.cols()))
                .cells()
                .count()
                > 100
        );
    }
    assert_eq!(
        Shape::from_word("a迷"),
        Err(GenerateError::NoSuchLetter('迷'))
    );
    for text in [" ", &"m".repeat(41)] {
        assert_eq!(Shape::from_word(text), Err(GenerateError::WordLength));
    }
    for letter in ('!'..'ɐ')
        .filter(|letter| letter.is_alphanumeric())
        .step_by(7)
        .chain(['j', 'Å', '_'])
    {
        assert!(matches!(
            Shape::from_word(&letter.to_string()),
            Ok(_) | Err(GenerateError::NoSuchLetter(_))
        ));
    }
}

#[test]
fn braiding_leaves_no_dead_end_that_has_a_wall_to_open() {
    for grid in THIN_GRIDS {
        let maze = generate(&Recipe {
            braid: 100,
            ..Recipe::new(Tiling::clamped(grid, 9, 9), 2)
        });
        let neighbours = |spot| maze.tiling().sides(spot).count() - maze.outer_sides(spot).count();
        assert!(
            maze.cells()
                .all(|spot| maze.ways_from(spot).count() >= neighbours(spot).min(2))
        );
    }
}

#[test]
fn a_maze_grows_around_a_solution_drawn_between_thin_walls() {
    for (grid, algorithm) in THIN_GRIDS
        .into_iter()
        .flat_map(|grid| Algorithm::ALL.map(|it| (grid, it)))
    {
        let tiling = Tiling::clamped(grid, 8, 9);
        let (entry, exit) = (Spot::new(7, 0), Spot::new(7, tiling.cols() / 2));
        let mut drawing = Maze::walled(tiling);
        for (spot, side) in tiling
            .line(entry, Spot::new(1, 2))
            .chain(tiling.line(Spot::new(1, 2), exit))
        {
            drawing.set_passage(spot, side, true);
        }
        drawing.mark(entry, Tile::Entry);
        drawing.mark(exit, Tile::Exit);
        let route = shortest_path(&drawing, &Progress::default());
        let maze = generate(&Recipe {
            algorithm,
            drawing: Some(drawing.into()),
            ..Recipe::new(tiling, 4)
        });
        assert_eq!(distances(&maze).len(), tiling.cell_count());
        assert_eq!(shortest_path(&maze, &Progress::default()), route);
    }
}

/// The steps of a person with a pencil, who at a choice usually takes the way that heads for the
/// exit, and backs out of dead ends.
fn effort(maze: &Maze, random: &mut rules::random::Random) -> usize {
    let [entry, exit] = [Tile::Entry, Tile::Exit].map(|kind| maze.spots_of(kind).next().unwrap());
    let gap = |spot| {
        maze.tiling()
            .centre(spot)
            .distance(maze.tiling().centre(exit))
    };
    let (mut trail, mut seen, mut steps) = (vec![entry], HashSet::from([entry]), 0);
    while let Some(&here) = trail.last().filter(|&&here| here != exit) {
        let ways = maze
            .ways_from(here)
            .filter(|(_, next)| !seen.contains(next));
        let guesses = ways.map(|(_, next)| (gap(next) + random.random_range(0.0..2.0), next));
        match guesses.min_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((_, next)) => (_, _) = (seen.insert(next), trail.push(next)),
            None => _ = trail.pop(),
        }
        steps += 1;
    }
    steps
}

#[test]
fn a_harder_maze_costs_a_simulated_solver_more_steps() {
    const SEEDS: usize = 12;
    const TRIES: usize = 20;
    let mut random = seeded(7);
    for (grid, rows) in [
        (Grid::Tiles, 25),
        (Grid::Square, 12),
        (Grid::Hex, 12),
        (Grid::Triangle, 12),
        (Grid::Round, 7),
    ] {
        let efforts = Difficulty::ALL.map(|difficulty| {
            let mazes = (0..SEEDS as u64).map(|seed| {
                generate(&Recipe {
                    difficulty: Some(difficulty),
                    ..Recipe::new(Tiling::clamped(grid, rows, rows), seed)
                })
            });
            let total: usize = mazes
                .map(|maze| {
                    (0..TRIES)
                        .map(|_| effort(&maze, &mut random))
                        .sum::<usize>()
                })
                .sum();
            total / (SEEDS * TRIES)
        });
        println!("{grid:?} {efforts:?}");
        assert!(
            efforts.is_sorted_by(|easier, harder| easier < harder),
            "{grid:?} {efforts:?}"
        );
        assert!(2 * efforts[3] > 3 * efforts[0], "{grid:?} {efforts:?}");
    }
}

#[test]
fn a_wrong_turn_counts_in_full_only_if_it_tempts() {
    let measure = |rows| wrong_turns(&crate::maze(rows), &Progress::default()).unwrap();
    assert_eq!(measure("S111E 00000"), 0);
    assert_eq!(measure("S111E 01000 01110"), 2);
    assert_eq!(measure("S11110E 1000001 1111111"), 4);
}
