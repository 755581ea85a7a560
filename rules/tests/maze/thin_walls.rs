//! Mazes with thin walls: their file, and all that reads or changes them.

use rand::RngExt;
use rules::document::Fidelity;
use rules::maze::*;
use rules::progress::Progress;
use rules::random::seeded;

use crate::{
    THIN_GRIDS, assert_is_a_way_through, distances, generated, maze, steps, thin, thin_noise,
};

const FIXTURE: &str = include_str!("../../../tests/fixtures/maze-v1.ron");

fn survey(maze: &Maze) -> Survey {
    Survey::of(maze, Overlays::default(), &Progress::default()).unwrap()
}

#[test]
fn the_first_version_of_the_file_opens_and_its_seed_still_gives_it() {
    let opened = read(FIXTURE.as_bytes()).unwrap();
    assert_eq!(
        (opened.fidelity(), opened.maze.to_text().as_str()),
        (Fidelity::Own, FIXTURE)
    );
    assert_eq!(opened.maze, thin(Grid::Hex, 3, 4, 1));
    assert_eq!(
        THIN_GRIDS.map(|grid| thin(grid, 9, 9, 1).fingerprint()),
        [3482240404, 859216765, 3139572965, 1302352606]
    );
}

#[test]
fn any_maze_reads_back_and_no_damage_causes_a_panic() {
    let mut random = seeded(1);
    for _ in 0..200 {
        let maze = thin_noise(&mut random);
        let mut text = maze.to_text().into_bytes();
        assert!(recognises(&text));
        assert_eq!(read(&text).unwrap().maze, maze);
        let place = random.random_range(0..text.len());
        text[place] = b"0179.,\"(]x "[random.random_range(0..11)];
        if let Ok(opened) = read(&text) {
            assert_eq!(
                read(opened.maze.to_text().as_bytes()).unwrap().maze,
                opened.maze
            );
        }
    }
}

#[test]
fn a_mistake_in_the_file_has_its_place_and_its_cause() {
    let file = "Maze(\n version: 1,\n grid: Square,\n entries: [(1, 1)],\n exits: [(2, 2)],\n gaps: [(1, 1, 1)],\n cells: [\n \"32\",\n \"00\",\n ],\n)";
    assert_eq!(steps(&read(file.as_bytes()).unwrap().maze), Some(2));
    for (from, to, message) in [
        (
            "\"32",
            "\"33",
            "8:4: this 3 opens a wall with no cell behind it",
        ),
        ("\"32", "\"3x", "8:4: unexpected character 'x'"),
        (
            "\"00",
            "\"000",
            "9:3: expected 2 cells in this row, found 3",
        ),
        (
            "[(2, 2)]",
            "[(0, 2)]",
            "5:10: there is no cell at row 0, column 2",
        ),
        (
            "[(2, 2)]",
            "[(1, 1)]",
            "5:10: row 1, column 1 is an entry already",
        ),
        (
            "1, 1, 1",
            "1, 1, 2",
            "6:9: side 2 of the cell at row 1, column 1 is no part of the outer wall",
        ),
        ("Square", "square", "3:8: "),
        ("Square", "Tiles", "3:8: "),
        (
            "Square",
            "Round",
            "8:3: expected 1 cell in this row, found 2",
        ),
        ("1,\n grid", "2,\n shape: 1, grid", "a newer Pentacade"),
    ] {
        let problems = read(file.replacen(from, to, 1).as_bytes()).unwrap_err();
        let shown = problems[0].clone().in_file("m").to_string();
        assert!(shown.contains(message), "{shown}");
    }
    let crowded = file.replace("[(2, 2)]", &format!("[{}]", "(2, 2),".repeat(30_000)));
    let problem = read(crowded.as_bytes()).unwrap_err().remove(0);
    assert_eq!((problem.line, problem.column), (Some(5), Some(2)));
    let with_comment = read(format!("// Mine\n{file}").as_bytes()).unwrap();
    assert_eq!(with_comment.fidelity(), Fidelity::Partial);
}

#[test]
fn every_solver_and_the_figures_agree_with_the_plainest_search() {
    let mut random = seeded(2);
    for _ in 0..200 {
        let maze = thin_noise(&mut random);
        let reached = distances(&maze);
        let shortest = reached
            .get(&maze.spots_of(Tile::Exit).next().unwrap())
            .copied();
        let figures = survey(&maze).figures;
        assert_eq!(
            (figures.steps, figures.unreachable),
            (shortest, maze.cells().count() - reached.len())
        );
        shortest_path(&maze, &Progress::default())
            .iter()
            .for_each(|route| assert_is_a_way_through(&maze, route));
        for solver in Solver::ALL {
            let route = solver.attempt(&maze, &Progress::default()).unwrap().route;
            route
                .iter()
                .for_each(|route| assert_is_a_way_through(&maze, route));
            match solver {
                Solver::BreadthFirst | Solver::AStar => {
                    assert_eq!(route.map(|it| it.len() - 1), shortest)
                }
                Solver::DepthFirst => assert_eq!(route.is_some(), shortest.is_some()),
                Solver::WallFollower => {}
            }
        }
    }
    for maze in THIN_GRIDS.map(|grid| thin(grid, 9, 9, 3)) {
        let followed = Solver::WallFollower
            .attempt(&maze, &Progress::default())
            .unwrap()
            .route;
        assert_eq!(
            (
                followed.map(|route| route.len() - 1),
                survey(&maze).figures.loops
            ),
            (steps(&maze), 0)
        );
    }
}

#[test]
fn the_fixes_make_any_maze_proper() {
    let mut random = seeded(3);
    for _ in 0..200 {
        let mut maze = thin_noise(&mut random);
        let spare = maze.spots_of(Tile::Path).next();
        spare
            .into_iter()
            .for_each(|spot| maze.mark(spot, Tile::Exit));
        for _ in 0..4 {
            if let Some(fix) = survey(&maze)
                .checklist
                .items
                .iter()
                .find_map(|item| item.fix)
            {
                maze = fix.apply(&maze, &Progress::default()).unwrap();
            }
        }
        let filled = Fix::FillUnreachable
            .apply(&maze, &Progress::default())
            .unwrap();
        let after = survey(&filled);
        assert!(
            after.checklist.items.iter().all(|item| item.holds),
            "{filled:?}"
        );
        assert_eq!(
            (after.figures.unreachable, after.figures.steps),
            (0, steps(&maze))
        );
    }
}

#[test]
fn digging_opens_one_wall_where_one_will_do() {
    for maze in THIN_GRIDS.map(|grid| thin(grid, 8, 8, 5)) {
        let route = shortest_path(&maze, &Progress::default()).unwrap();
        let mut cut = maze.clone();
        cut.set_passage(
            route[3],
            maze.tiling().side_between(route[3], route[4]).unwrap(),
            false,
        );
        let dug = survey(&Fix::Dig.apply(&cut, &Progress::default()).unwrap()).figures;
        assert_eq!(
            (steps(&cut), dug.steps.is_some(), dug.loops),
            (None, true, 0)
        );
    }
}

#[test]
fn every_stroke_is_undone_and_redone_exactly() {
    let mut random = seeded(4);
    for _ in 0..40 {
        let mut editor = Editor::new(thin_noise(&mut random));
        let mut states = vec![Maze::clone(editor.maze())];
        for _ in 0..12 {
            let revision = editor.revision();
            for _ in 0..random.random_range(1..5) {
                let spot = Spot::new(random.random_range(0..6), random.random_range(0..8));
                match random.random_bool(0.6) {
                    true => {
                        editor.set_passage(spot, random.random_range(0..6), random.random_bool(0.5))
                    }
                    false => editor.paint([spot], Tile::ALL[random.random_range(0..4)]),
                }
            }
            if random.random_bool(0.2) {
                editor.cancel_stroke();
                assert_eq!(&**editor.maze(), states.last().unwrap());
            } else if editor.revision() != revision {
                editor.end_stroke();
                states.push(read(editor.maze().to_text().as_bytes()).unwrap().maze);
            }
        }
        for state in states.iter().rev() {
            assert_eq!(&**editor.maze(), state);
            editor.undo();
        }
        for state in &states {
            assert_eq!(&**editor.maze(), state);
            editor.redo();
        }
    }
}

#[test]
fn resizing_keeps_the_walls_that_stay_and_opens_no_gap() {
    for maze in THIN_GRIDS.map(|grid| thin(grid, 8, 8, 6)) {
        let smaller = maze.resized(Tiling::clamped(maze.grid(), 5, 6));
        assert_eq!(read(smaller.to_text().as_bytes()).unwrap().maze, smaller);
        assert!(survey(&smaller).checklist.items[2].holds);
        let kept = |spot| {
            maze.ways_from(spot)
                .filter(|&(_, next)| smaller.is_open(next))
        };
        assert!(
            smaller
                .cells()
                .all(|spot| smaller.ways_from(spot).eq(kept(spot)))
        );
        assert_eq!(
            steps(&maze.resized(Tiling::clamped(maze.grid(), 13, 9))),
            steps(&maze)
        );
    }
}

#[test]
fn tiles_on_a_lattice_become_thin_walls_and_back() {
    for (seed, algorithm) in (0..).zip(Algorithm::ALL) {
        let odd = generated(algorithm, 11, 15, seed);
        let square = odd.with_thin_walls().unwrap();
        assert_eq!(
            (square.rows(), square.cols(), steps(&square)),
            (5, 7, steps(&odd).map(|steps| steps / 2 - 1))
        );
        assert_eq!(square.as_tiles(), Some(odd));
        assert_eq!(
            generated(algorithm, 12, 16, seed).with_thin_walls(),
            Some(square)
        );
    }
    let mut random = seeded(5);
    for _ in 0..300 {
        let mut tiles = generated(Algorithm::Prim, random.random_range(5..9), 8, 1);
        tiles.set(
            Spot::new(random.random_range(0..8), random.random_range(0..8)),
            Tile::ALL[random.random_range(0..4)],
        );
        if let Some(thin) = tiles.with_thin_walls() {
            assert_eq!(steps(&thin).is_some(), steps(&tiles).is_some(), "{tiles:?}");
        }
    }
    for off_lattice in [
        "0S000 01110 01110 01110 000E0",
        "00000 0S100 01000 011E0 00000",
        "0S0 010 0E0",
    ] {
        assert_eq!(maze(off_lattice).with_thin_walls(), None);
    }
    assert_eq!(thin(Grid::Hex, 4, 4, 1).as_tiles(), None);
}

#[test]
fn the_ladder_has_twenty_proper_mazes_across_the_grids_and_gets_harder() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../levels/ladder");
    let files = list(
        &[],
        &folder,
        std::fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().path()),
    );
    let mazes = Vec::from_iter(
        files
            .iter()
            .map(|file| load(std::fs::read(file.path()).unwrap()).unwrap().maze),
    );
    assert_eq!(
        THIN_GRIDS.map(|grid| mazes.iter().filter(|maze| maze.grid() == grid).count()),
        [5; 4]
    );
    assert!(
        mazes
            .iter()
            .all(|maze| survey(maze).checklist.items.iter().all(|item| item.holds))
    );
    let measures = Vec::from_iter(
        mazes
            .iter()
            .map(|maze| wrong_turns(maze, &Progress::default()).unwrap()),
    );
    assert!(measures.is_sorted(), "{measures:?}");
}
