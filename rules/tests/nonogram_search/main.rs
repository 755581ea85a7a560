//! The exact nonogram solver.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod brute_force;
mod limits;
mod real_puzzles;

use rand::RngExt;
use rules::nonogram::{Clues, Grid, Verdict, search};
use rules::progress::Progress;
use rules::random::Random;

/// The verdict's word, once its solutions have been checked against the clues.
fn verdict(clues: &Clues) -> &'static str {
    let verdict = search::solve(clues, &Progress::default()).unwrap();
    match &verdict {
        Verdict::None => {}
        Verdict::Unique(only) => assert!(clues.are_met_by(only), "{clues:?}"),
        Verdict::Multiple(first, second) => {
            assert!(
                clues.are_met_by(first) && clues.are_met_by(second),
                "{clues:?}"
            );
            assert_ne!(first, second);
        }
    }
    verdict.word()
}

fn noise(height: usize, width: usize, density: f64, random: &mut Random) -> Grid {
    Grid::from_fn(height, width, |_| random.random_bool(density).into())
}
