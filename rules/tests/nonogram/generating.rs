use std::time::Duration;

use rules::nonogram::{Clues, Difficulty, Rating, Verdict, generate, rate, search};
use rules::progress::{Progress, Stopped};

use crate::solutions;

#[test]
fn a_random_puzzle_is_unique_and_as_hard_as_asked() {
    let progress = Progress::default();
    for (seed, (height, width)) in (0..).zip([(5, 5), (10, 10), (7, 18), (20, 15), (30, 30)]) {
        for wanted in Difficulty::ALL {
            let (picture, difficulty) =
                generate((height, width), 1, wanted, seed, &progress).unwrap();
            assert_eq!(
                (picture.height(), picture.width(), difficulty),
                (height, width, wanted)
            );
            let clues = Clues::of(&picture);
            assert_eq!(
                rate(&clues, Duration::MAX, &progress).unwrap().0,
                Rating::Unique(wanted)
            );
            assert_eq!(
                search::solve(&clues, &progress),
                Ok(Verdict::Unique(picture))
            );
        }
    }
}

#[test]
fn a_grid_too_small_for_the_difficulty_gets_the_nearest_and_says_so() {
    for (height, width) in [(1, 1), (1, 9), (2, 2)] {
        let (picture, difficulty) = generate(
            (height, width),
            1,
            Difficulty::Expert,
            7,
            &Progress::default(),
        )
        .unwrap();
        assert_eq!(difficulty, Difficulty::Easy);
        assert_eq!(solutions(&Clues::of(&picture)), [picture]);
    }
}

#[test]
fn a_seed_decides_the_puzzle() {
    let with_seed = |seed| generate((10, 10), 1, Difficulty::Medium, seed, &Progress::default());
    assert_eq!(with_seed(1), with_seed(1));
    assert_ne!(with_seed(1), with_seed(2));
}

#[test]
fn cancelling_stops_it() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(
        generate((30, 30), 1, Difficulty::Hard, 1, &progress),
        Err(Stopped)
    );
}
