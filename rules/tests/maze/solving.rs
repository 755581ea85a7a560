use rules::maze::*;
use rules::progress::Progress;
use rules::random::seeded;

use crate::{EXAMPLE, assert_is_a_way_through, distances, generated, maze, noise, steps};

#[test]
fn small_cases() {
    assert_eq!(steps(&read(EXAMPLE.as_bytes()).unwrap().maze), Some(13));
    assert_eq!(steps(&maze("SE 00")), Some(1));
    assert_eq!(steps(&maze("S1111 11111 1111E")), Some(6));
    assert_eq!(steps(&maze("S11E1S 000000")), Some(2));
    let error = |rows| shortest_path(&maze(rows), &Progress::default()).unwrap_err();
    assert_eq!(error("S01 011 11E"), SolveError::NoPath);
    assert_eq!(error("111 11E"), SolveError::NoEntry);
    assert_eq!(error("S11 111"), SolveError::NoExit);
    assert_eq!(error("010 010"), SolveError::NoEntryOrExit);
}

#[test]
fn a_row_does_not_wrap_into_the_next() {
    for cols in [63, 64, 65, 127, 128] {
        let mut maze = Maze::filled(Size::new(2, cols).unwrap(), Tile::Wall);
        maze.set(Spot::new(0, cols - 1), Tile::Entry);
        maze.set(Spot::new(1, 0), Tile::Exit);
        assert_eq!(steps(&maze), None);
    }
}

#[test]
fn every_solver_agrees_with_a_plain_search() {
    let (mut random, progress) = (seeded(3), Progress::default());
    for _ in 0..600 {
        let maze = noise(&mut random);
        let exit = maze.spots_of(Tile::Exit).next().unwrap();
        let expected = distances(&maze).get(&exit).copied();
        assert_eq!(steps(&maze), expected, "{maze:?}");
        if let Ok(route) = shortest_path(&maze, &progress) {
            assert_is_a_way_through(&maze, &route);
        }
        for solver in Solver::ALL {
            let mut attempt = solver.attempt(&maze, &progress).unwrap();
            attempt
                .route
                .iter()
                .for_each(|route| assert_is_a_way_through(&maze, route));
            let found = attempt.route.map(|route| route.len() - 1);
            match solver {
                Solver::BreadthFirst | Solver::AStar => assert_eq!(found, expected),
                Solver::DepthFirst => assert_eq!(found.is_some(), expected.is_some()),
                Solver::WallFollower => assert!(found.is_none() || found >= expected),
            }
            attempt.trace.seek(usize::MAX);
            assert_eq!(attempt.trace.visited(), attempt.visited);
        }
    }
}

#[test]
fn the_wall_follower_solves_perfect_mazes_and_gives_up_on_an_island() {
    let follow = |maze: &Maze| {
        Solver::WallFollower
            .attempt(maze, &Progress::default())
            .unwrap()
            .route
    };
    for algorithm in Algorithm::ALL {
        let maze = generated(algorithm, 21, 34, 1);
        assert_eq!(follow(&maze).map(|route| route.len() - 1), steps(&maze));
    }
    assert_eq!(follow(&maze("0S000 01110 01E10 01110 00000")), None);
}

#[test]
fn a_star_crosses_a_room_without_searching_it() {
    let room = maze("S111111 1111111 1111111 111111E");
    let visited = |solver: Solver| solver.attempt(&room, &Progress::default()).unwrap().visited;
    assert_eq!(
        (visited(Solver::AStar), visited(Solver::BreadthFirst)),
        (10, 28)
    );
}

#[test]
fn a_trace_can_be_wound_back() {
    let maze = generated(Algorithm::Prim, 15, 15, 1);
    let mut trace = Solver::DepthFirst
        .attempt(&maze, &Progress::default())
        .unwrap()
        .trace;
    trace.seek(20);
    let early = (trace.shading().clone(), trace.visited());
    trace.seek(usize::MAX);
    assert!(trace.is_over() && trace.visited() > early.1);
    trace.seek(20);
    assert_eq!((trace.shading().clone(), trace.visited()), early);
}

#[test]
fn the_longest_corridor_needs_no_stack() {
    let mut maze = Maze::filled(Size::new(1023, 4096).unwrap(), Tile::Path);
    for row in (1..1023).step_by(2) {
        let gap = if row % 4 == 1 { 4095 } else { 0 };
        (0..4096)
            .filter(|&col| col != gap)
            .for_each(|col| maze.set(Spot::new(row, col), Tile::Wall));
    }
    maze.set(Spot::new(0, 0), Tile::Entry);
    maze.set(Spot::new(1022, 0), Tile::Exit);
    assert_eq!(steps(&maze), Some(512 * 4095 + 1022));
    let mut editor = Editor::new(maze);
    editor.fill(Spot::new(0, 1), Tile::Wall);
    assert_eq!(editor.maze().spots_of(Tile::Path).count(), 0);
    let refusal = Solver::AStar
        .attempt(editor.maze(), &Progress::default())
        .unwrap_err();
    assert_eq!(refusal, TooLargeToWatch.into());
}
