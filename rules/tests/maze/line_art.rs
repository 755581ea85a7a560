//! What is written of mazes with thin walls: pictures, books and graphs.

use rules::job::Job;
use rules::maze::*;
use rules::pdf::book::Wishes;
use rules::progress::Progress;
use rules::random::seeded;

use crate::{THIN_GRIDS, generated, maze, steps, thin, thin_noise};

fn bytes(export: Export) -> Vec<u8> {
    export.to_bytes(&Progress::default()).unwrap()
}

/// Each straight piece of the SVG's group of this name.
fn pieces(svg: &roxmltree::Document, id: &str) -> Vec<(Point, Point)> {
    let group = svg
        .descendants()
        .find(|node| node.attribute("id") == Some(id))
        .unwrap();
    let lines = group
        .children()
        .filter_map(|path| path.attribute("d"))
        .flat_map(|path| path.split('M'));
    let points = |line: &str| {
        let numbers = Vec::from_iter(
            line.split_whitespace()
                .map(|number| number.parse().unwrap()),
        );
        Vec::from_iter(numbers.chunks(2).map(Point::from_slice))
    };
    lines
        .map(points)
        .flat_map(|line| line.clone().into_iter().zip(line.into_iter().skip(1)))
        .collect()
}

#[test]
fn every_wall_is_drawn_once_and_the_solution_crosses_none() {
    for maze in THIN_GRIDS.map(|grid| thin(grid, 8, 9, 2)) {
        let export = Export {
            title: "<Ada> & co".into(),
            solution: true,
            ..Export::new(maze.clone(), Output::Svg)
        };
        let source = String::from_utf8(bytes(export)).unwrap();
        let svg = roxmltree::Document::parse(&source).unwrap();
        assert!(
            svg.descendants()
                .any(|node| node.has_tag_name("text") && node.text() == Some("<Ada> & co"))
        );
        assert_eq!(
            [pieces(&svg, "entry").len(), pieces(&svg, "exit").len()],
            [3, 3]
        );

        let (walls, tiling) = (pieces(&svg, "walls"), maze.tiling());
        let mut expected = 0.0;
        for (spot, side) in maze
            .cells()
            .flat_map(|spot| tiling.sides(spot).map(move |side| (spot, side)))
        {
            let line = tiling.side_line(spot, side);
            let length: f32 = line
                .clone()
                .zip(line.skip(1))
                .map(|(from, to)| from.distance(to))
                .sum();
            let share = if maze.is_open(tiling.beyond(spot, side)) {
                0.5
            } else {
                1.0
            };
            expected += if maze.has_passage(spot, side) {
                0.0
            } else {
                length * share
            };
        }
        let drawn: f32 = walls.iter().map(|(from, to)| from.distance(*to)).sum();
        assert!((drawn - expected).abs() < 0.45, "{drawn} {expected}");

        let parts = |(from, to): (Point, Point), (one, other): (Point, Point)| {
            (to - from).perp_dot(one - from) * (to - from).perp_dot(other - from) < 0.0
        };
        let solution = pieces(&svg, "solution");
        assert!(solution.len() > 10);
        assert!(!solution.iter().any(|&piece| {
            walls
                .iter()
                .any(|&wall| parts(piece, wall) && parts(wall, piece))
        }));
    }
}

#[test]
fn a_png_of_line_art_is_mostly_paper_and_is_never_misread() {
    for (maze, title) in THIN_GRIDS
        .into_iter()
        .flat_map(|grid| [(thin(grid, 6, 7, 1), ""), (thin(grid, 5, 5, 2), "Week 3")])
    {
        let png = |solution| {
            bytes(Export {
                solution,
                title: title.into(),
                tile_size: Some(24),
                ..Export::new(maze.clone(), Output::Png)
            })
        };
        let count = |png: &[u8], colour| {
            rules::picture::decode(png)
                .unwrap()
                .pixels()
                .filter(|pixel| pixel.0 == colour)
                .count()
        };
        let (plain, solved) = (png(false), png(true));
        assert!(count(&plain, [255; 3]) > 6 * count(&plain, [0; 3]) && count(&plain, [0; 3]) > 500);
        assert!(count(&plain, [31, 111, 235]) == 0 && count(&solved, [31, 111, 235]) > 100);
        assert_eq!(read(&solved).unwrap().maze, maze);
        // A copy has only its pixels, and the arrows are not read.
        match read(&rules::picture::encode_png(rules::picture::decode(&plain).unwrap()).unwrap()) {
            Ok(copy) => {
                assert_eq!(Some(copy.maze), maze.as_tiles());
                assert!(copy.notes.iter().any(|note| matches!(note, Note::Ends(..))));
            }
            Err(_) => assert_ne!(maze.grid(), Grid::Square),
        }
    }
}

#[test]
fn paper_gets_thin_walls_wherever_it_can() {
    let pdf = |maze: &Maze, walls| {
        Export {
            walls,
            ..Export::new(maze.clone(), Output::Pdf)
        }
        .to_bytes(&Progress::default())
    };
    let (lattice, room) = (generated(Algorithm::Prim, 9, 9, 1), maze("S111 1111 111E"));
    assert_eq!(pdf(&lattice, None), pdf(&lattice, Some(Walls::Thin)));
    assert_ne!(pdf(&lattice, None), pdf(&lattice, Some(Walls::Blocks)));
    assert_eq!(pdf(&room, None), pdf(&room, Some(Walls::Blocks)));
    assert_eq!(pdf(&room, Some(Walls::Thin)), Err(ExportError::OffLattice));
    assert_eq!(
        pdf(&thin(Grid::Round, 3, 3, 1), Some(Walls::Blocks)),
        Err(ExportError::NoTiles)
    );
}

#[test]
fn a_game_finds_the_same_way_through_the_json() {
    #[derive(serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Graph {
        cells: Vec<[f32; 2]>,
        passages: Vec<[usize; 2]>,
        start: usize,
        end: usize,
    }
    let mut random = seeded(1);
    for maze in
        (0..40)
            .map(|_| thin_noise(&mut random))
            .chain([generated(Algorithm::Prim, 7, 9, 1)])
    {
        let graph: Graph =
            serde_json::from_slice(&bytes(Export::new(maze.clone(), Output::Json))).unwrap();
        let mut distances = vec![None; graph.cells.len()];
        distances[graph.start] = Some(0);
        for step in 0..graph.cells.len() {
            for [from, to] in graph.passages.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
                if distances[from] == Some(step) {
                    distances[to].get_or_insert(step + 1);
                }
            }
        }
        assert_eq!(
            (graph.cells.len(), distances[graph.end]),
            (maze.cells().count(), steps(&maze))
        );
        let length =
            |&[a, b]: &[usize; 2]| Point::from(graph.cells[a]).distance(graph.cells[b].into());
        assert!(
            graph
                .passages
                .iter()
                .all(|passage| (0.75..1.6).contains(&length(passage)))
        );
    }
}

#[test]
fn a_book_has_a_cover_its_mazes_and_their_solutions() {
    let book = |count, side| Book {
        recipe: Recipe::new(Tiling::clamped(Grid::Square, 2, 2), 1),
        grids: Grid::ALL.to_vec(),
        size: Some((side, side)),
        count,
        wishes: Wishes {
            title: None,
            per_page: Some(2),
        },
    };
    let pdf = book(5, 5).run(&Progress::default()).unwrap().bytes;
    assert!(String::from_utf8_lossy(&pdf).contains("/Count 5"));
    for (count, side, cause) in [
        (0, 5, "from 1 to 1,000"),
        (1001, 5, "from 1 to 1,000"),
        (1, 4096, "50,000 cells each"),
    ] {
        assert!(
            book(count, side)
                .run(&Progress::default())
                .is_err_and(|problem| problem.cause.contains(cause))
        );
    }
}

#[test]
fn a_book_of_words_is_sized_to_fit_them_and_stacks_them() {
    let book = Book {
        recipe: Recipe {
            shape: Shape::from_word("TILT").ok(),
            ..Recipe::new(Tiling::clamped(Grid::Square, 2, 2), 1)
        },
        grids: vec![Grid::Hex, Grid::Tiles],
        size: None,
        count: 2,
        wishes: Wishes::default(),
    };
    let pdf = book.run(&Progress::default()).unwrap().bytes;
    assert!(String::from_utf8_lossy(&pdf).contains("/Count 3"));
}
