//! The slider puzzle's rules.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod boards;
mod files;
mod games;
mod notation;
mod optimal;
mod quick;
mod sessions;

use std::path::{Path, PathBuf};

use rules::slider::{Board, Move, Size};

fn board(tiles: &str) -> Board {
    tiles.parse().unwrap()
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

#[track_caller]
fn assert_solves(start: &Board, moves: &[Move]) {
    let mut board = start.clone();
    assert!(moves.iter().all(|&step| board.slide(step)), "{start}");
    assert!(board.is_solved(), "{start}");
}

/// Every board that sliding can reach, with its distance, by breadth-first search.
fn reachable(size: Size) -> Vec<(Board, usize)> {
    let mut found = vec![(Board::solved(size), 0)];
    let mut seen = std::collections::HashSet::from([Board::solved(size)]);
    for next in 0.. {
        let Some((board, distance)) = found.get(next).cloned() else {
            break;
        };
        for step in Move::ALL {
            let mut board = board.clone();
            if board.slide(step) && seen.insert(board.clone()) {
                found.push((board, distance + 1));
            }
        }
    }
    found
}
