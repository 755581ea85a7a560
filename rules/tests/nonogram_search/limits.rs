//! Large, impossible and endless puzzles.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rules::nonogram::{Cell, Clues, Grid, MAX_SIDE, Run, Verdict, search};
use rules::progress::{Progress, Stopped};
use rules::random;

use crate::{noise, verdict};

fn clues(rows: Vec<Vec<usize>>, columns: Vec<Vec<usize>>) -> Clues {
    let plain = |side: Vec<Vec<usize>>| {
        side.into_iter()
            .map(|clue| clue.into_iter().map(Run::plain).collect())
            .collect()
    };
    Clues {
        rows: plain(rows),
        columns: plain(columns),
        givens: Vec::new(),
    }
}

#[test]
fn lines_on_either_side_of_every_word_boundary() {
    let mut random = random::seeded(5);
    for length in [
        62, 63, 64, 65, 126, 127, 128, 254, 255, 574, 575, 1023, MAX_SIDE,
    ] {
        for density in [0.0, 0.5, 0.99, 1.0] {
            for (height, width) in [(1, length), (length, 1)] {
                let picture = noise(height, width, density, &mut random);
                let verdict = search::solve(&Clues::of(&picture), &Progress::default());
                assert_eq!(verdict, Ok(Verdict::Unique(picture)));
            }
        }
        assert_ne!(
            verdict(&Clues::of(&noise(4, length, 0.6, &mut random))),
            "none"
        );
    }
}

#[test]
fn the_largest_picture() {
    let disc = Grid::from_fn(MAX_SIDE, MAX_SIDE, |Cell { row, column }| {
        u8::from(row.abs_diff(500).pow(2) + column.abs_diff(520).pow(2) < 490 * 490)
    });
    let verdict = search::solve(&Clues::of(&disc), &Progress::default());
    assert!(verdict == Ok(Verdict::Unique(disc)));
}

#[test]
fn a_puzzle_too_large_for_clauses_is_still_answered() {
    let ones = vec![vec![1]; 700];
    assert_eq!(verdict(&clues(ones.clone(), ones)), "multiple");
}

#[test]
fn clues_that_cannot_be_met() {
    assert_eq!(
        verdict(&clues(vec![vec![MAX_SIDE, 2]], vec![vec![1]])),
        "none"
    );
    assert_eq!(verdict(&clues(vec![vec![1, 1]], vec![vec![1]; 2])), "none");
    assert_eq!(
        verdict(&clues(vec![vec![1; 5000]], vec![vec![1; 5000]])),
        "none"
    );
    // One cell too many, which search alone would take for ever to prove.
    assert_eq!(
        verdict(&clues(vec![vec![1]; 41], vec![vec![1]; 40])),
        "none"
    );
}

#[test]
fn the_same_clues_give_the_same_solutions() {
    let clues = Clues::of(&noise(22, 22, 0.35, &mut random::seeded(6)));
    let solve = || search::solve(&clues, &Progress::default());
    assert_eq!(solve(), solve());
}

#[test]
fn hopeless_puzzles_stop_with_no_verdict() {
    // This clock moves on a millisecond each time that it is read.
    static READINGS: AtomicU64 = AtomicU64::new(0);
    let clock = || Duration::from_millis(READINGS.fetch_add(1, Relaxed));
    for side in [300, MAX_SIDE] {
        let clues = Clues::of(&noise(side, side, 0.35, &mut random::seeded(7)));
        let hurried = Progress::with_clock(clock).with_timeout(Duration::from_millis(300));
        assert!(search::solve(&clues, &hurried) == Err(Stopped));
        let cancelled = Progress::default();
        cancelled.cancel();
        assert!(search::solve(&clues, &cancelled) == Err(Stopped));
    }
}
