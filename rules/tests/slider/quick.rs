use std::fs;

use rules::progress::{Progress, Stopped};
use rules::random::seeded;
use rules::slider::{Board, DEFAULT_EFFORT, EFFORTS, Move, Plan, Size, Tile, solve_quickly};

use crate::{assert_solves, board, in_repository};

fn solution(board: &Board, effort: u32) -> Vec<Move> {
    let moves = solve_quickly(board, effort, &Progress::default());
    let moves = moves.unwrap().unwrap();
    assert_solves(board, &moves);
    moves
}

fn length(board: &Board) -> usize {
    solution(board, DEFAULT_EFFORT).len()
}

/// Each pair of some sides, from the least to the most.
fn shapes() -> impl Iterator<Item = Size> {
    const SIDES: [usize; 6] = [2, 3, 4, 5, 9, 20];
    Size::all().filter(|size| SIDES.contains(&size.width()) && SIDES.contains(&size.height()))
}

#[test]
fn boards_of_every_shape_and_depth_are_solved() {
    let random = &mut seeded(6);
    for size in Size::all() {
        assert_eq!(length(&Board::solved(size)), 0);
        assert!(length(&Board::shuffled(size, 10, random)) <= 10, "{size}");
    }
    for size in shapes() {
        length(&Board::shuffled(size, 300, random));
        length(&Board::random(size, random));
    }
}

/// On these the beam stalls: every first step makes the board look worse.
#[test]
fn tiles_swapped_far_from_the_gap_are_solved() {
    for size in shapes().filter(|size| size.cells() > 4) {
        let mut tiles = Board::solved(size).tiles().to_vec();
        tiles.swap(0, 1);
        tiles.swap(size.width() - 1, size.cells() - size.width());
        let row = |row: &[Tile]| Vec::from_iter(row.iter().map(Tile::to_string)).join(" ");
        let rows = Vec::from_iter(tiles.chunks(size.width()).map(row));
        length(&board(&rows.join("/")));
    }
}

#[test]
fn solutions_of_random_boards_are_short() {
    let random = &mut seeded(7);
    for (shape, count, limit) in [
        ("5", 20, 115),
        ("10", 10, 1150),
        ("20x3", 5, 1050),
        ("20", 2, 9800),
    ] {
        let lengths = (0..count).map(|_| length(&Board::random(shape.parse().unwrap(), random)));
        let average = lengths.sum::<usize>() / count;
        assert!(average < limit, "{shape} takes {average}");
    }
}

#[test]
fn more_effort_shortens_solutions() {
    let random = &mut seeded(15);
    let boards = Vec::from_iter((0..8).map(|_| Board::random(Size::square(7), random)));
    let total = |effort| -> usize {
        boards
            .iter()
            .map(|board| solution(board, effort).len())
            .sum()
    };
    assert!(total(10) < total(1));
}

#[test]
fn an_effort_out_of_range_counts_as_the_nearest() {
    let board = Board::shuffled(Size::square(6), 12, &mut seeded(16));
    assert_eq!(solution(&board, 0), solution(&board, *EFFORTS.start()));
    assert_eq!(solution(&board, u32::MAX), solution(&board, *EFFORTS.end()));
}

#[test]
#[ignore = "needs ../shared/slider"]
fn shared_korf_and_felners_boards_come_within_8_percent_of_optimal() {
    let table = fs::read_to_string(in_repository("../shared/slider/korf-felner50.tsv")).unwrap();
    let (mut optimal, mut total) = (0, 0);
    for row in table.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        optimal += fields[1].parse::<usize>().unwrap();
        total += solution(&board(fields[2]), 5).len();
    }
    assert_eq!(optimal, 5039);
    assert!(100 * total <= 108 * optimal, "{total}");
}

#[test]
fn a_search_reports_its_progress_and_can_be_cancelled() {
    let board = Board::random(Size::square(6), &mut seeded(17));
    let progress = Progress::default();
    assert_eq!(
        solve_quickly(&board, 1, &progress),
        Ok(Some(solution(&board, 1)))
    );
    assert!(progress.fraction() > 0.5);
    progress.cancel();
    assert_eq!(solve_quickly(&board, 1, &progress), Err(Stopped));
}

#[test]
fn an_unsolvable_board_has_no_solution() {
    for tiles in ["2 1 3 0", "2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0"] {
        assert_eq!(
            solve_quickly(&board(tiles), 1, &Progress::default()),
            Ok(None)
        );
    }
}

#[test]
fn a_plan_leads_from_any_board_on_it_to_the_goal() {
    let mut board = Board::random(Size::square(6), &mut seeded(8));
    let plan = Plan::quick(&board).unwrap();
    let mut left = usize::MAX;
    while let [next, later @ ..] = plan.remaining(&board).unwrap() {
        assert!(later.len() < left && board.slide(*next));
        left = later.len();
    }
    assert!(board.is_solved());
    assert_eq!(
        plan.remaining(&Board::random(Size::square(6), &mut seeded(9))),
        None
    );
}
