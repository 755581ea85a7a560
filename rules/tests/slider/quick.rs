use rules::progress::Progress;
use rules::random::seeded;
use rules::slider::{Board, Plan, Size, solve_quickly};

use crate::{assert_solves, board};

fn length(board: &Board) -> usize {
    let moves = solve_quickly(board, 1, &Progress::default())
        .unwrap()
        .unwrap();
    assert_solves(board, &moves);
    moves.len()
}

#[test]
fn boards_of_every_size_and_depth_are_solved() {
    let random = &mut seeded(6);
    for size in 2..=10 {
        assert_eq!(length(&Board::solved(Size::square(size))), 0);
        assert!(length(&Board::shuffled(Size::square(size), 10, random)) <= 10);
        for shuffles in [60, 300, 1010] {
            length(&Board::shuffled(Size::square(size), shuffles, random));
        }
        length(&Board::random(Size::square(size), random));
    }
}

#[test]
fn tiles_swapped_far_from_the_gap_are_solved() {
    for size in 4..=10 {
        let mut tiles = Board::solved(Size::square(size)).tiles().to_vec();
        tiles.swap(size - 2, size - 1);
        tiles.swap(size * (size - 2), size * (size - 1));
        length(&board(&format!("{tiles:?}")));
    }
}

#[test]
fn solutions_of_random_boards_are_short() {
    let random = &mut seeded(7);
    for (size, limit) in [(5, 150), (10, 1700)] {
        let total: usize = (0..20)
            .map(|_| length(&Board::random(Size::square(size), random)))
            .sum();
        assert!(total < 20 * limit, "{size}x{size} takes {}", total / 20);
    }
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
