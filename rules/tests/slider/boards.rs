use std::collections::HashMap;

use rules::random::seeded;
use rules::slider::{Board, Move, Run, Size};

use crate::{board, reachable};

#[test]
fn a_move_is_the_way_that_the_tile_slides() {
    let moved = |step| {
        let mut board = board("1 2 3/4 0 5/6 7 8");
        assert!(board.slide(step));
        format!("{board:#}")
    };
    assert_eq!(moved(Move::Up), "1 2 3/4 7 5/6 0 8");
    assert_eq!(moved(Move::Down), "1 0 3/4 2 5/6 7 8");
    assert_eq!(moved(Move::Left), "1 2 3/4 5 0/6 7 8");
    assert_eq!(moved(Move::Right), "1 2 3/0 4 5/6 7 8");
}

#[test]
fn a_click_slides_the_run_between_it_and_the_gap() {
    let mut board = Board::solved(Size::square(4));
    assert_eq!(board.run_from(12), Some(Run(Move::Right, 3)));
    assert_eq!(board.run_from(7), Some(Run(Move::Down, 2)));
    assert_eq!([10, 15, 16].map(|cell| board.run_from(cell)), [None; 3]);
    for impossible in [Run(Move::Right, 4), Run(Move::Left, 1), Run(Move::Down, 0)] {
        assert!(!board.slide_run(impossible));
        assert!(board.is_solved());
    }
    assert!(board.slide_run(Run(Move::Right, 3)));
    assert_eq!(board.tiles()[12..], [0, 13, 14, 15]);
}

#[test]
fn solvable_means_reachable() {
    let boards = reachable(Size::square(2));
    assert_eq!(boards.len(), 12);
    let orders = (0..256).map(|n| format!("{} {} {} {}", n / 64, n / 16 % 4, n / 4 % 4, n % 4));
    for board in orders.filter_map(|tiles| tiles.parse::<Board>().ok()) {
        let is_reachable = boards.iter().any(|(other, _)| *other == board);
        assert_eq!(board.is_solvable(), is_reachable, "{board}");
    }
    assert!(!board("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0").is_solvable());
}

#[test]
fn a_deal_is_solvable_and_not_solved() {
    let random = &mut seeded(1);
    for size in 2..=10 {
        for shuffles in (10..40).chain([1008, 1010]) {
            for board in [
                Board::shuffled(Size::square(size), shuffles, random),
                Board::random(Size::square(size), random),
            ] {
                assert_eq!(board.size(), Size::square(size));
                assert!(board.is_solvable() && !board.is_solved(), "{board}");
            }
        }
    }
}

#[test]
fn random_boards_are_equally_likely() {
    let random = &mut seeded(2);
    let mut counts = HashMap::new();
    for _ in 0..11_000 {
        *counts
            .entry(Board::random(Size::square(2), random))
            .or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 11);
    assert!(
        counts.values().all(|count| (880..1120).contains(count)),
        "{counts:?}"
    );
}
