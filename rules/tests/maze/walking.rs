use rules::maze::Direction::{Down, Left, Right, Up};
use rules::maze::*;
use rules::progress::Progress;

use crate::maze;

fn walk(rows: &str, fog: bool) -> Walk {
    Walk::new(maze(rows).into(), fog, &Progress::default()).unwrap()
}

#[test]
fn steps_count_and_bumps_do_not() {
    let mut walk = walk("0S00 0110 0E00", false);
    let moved = [Up, Left, Down, Right, Left, Down, Up].map(|way| walk.step(way));
    assert_eq!(moved, [false, false, true, true, true, true, false]);
    assert!(walk.is_finished());
    assert_eq!(walk.trail(), walk.shortest());
    let score = walk.score("Tiny", 1500);
    assert_eq!((score.steps, score.shortest, score.millis), (4, 2, 1500));
}

#[test]
fn running_stops_at_a_choice_and_pointing_sees_no_further_than_a_wall() {
    let mut walk = walk("S1000 01110 01000 0E000", false);
    assert_eq!(
        (walk.toward(Spot::new(3, 0)), walk.toward(Spot::new(3, 1))),
        (None, Some(Right))
    );
    walk.step(Right);
    assert_eq!(walk.onward(Right), Some(Down));
    walk.step(Down);
    assert_eq!(walk.onward(Down), None);
}

#[test]
fn fog_hides_what_is_behind_walls_and_remembers_what_was_seen() {
    let mut walk = walk("S1111111111111E 000000000000000 111111111111111", true);
    let shades = |walk: &Walk| {
        [(0, 0), (1, 1), (0, 12), (2, 1)]
            .map(|(row, col)| walk.shading().unwrap().get(Spot::new(row, col)))
    };
    assert_eq!(
        shades(&walk),
        [Shade::NONE, Shade::NONE, Shade::UNSEEN, Shade::UNSEEN]
    );
    (0..10).for_each(|_| assert!(walk.step(Right)));
    assert_eq!(
        shades(&walk),
        [
            Shade::REMEMBERED,
            Shade::REMEMBERED,
            Shade::NONE,
            Shade::UNSEEN
        ]
    );
}

#[test]
fn the_record_keeps_the_best_walk_of_each_maze() {
    let score = |fingerprint, steps, millis| Score {
        fingerprint,
        steps,
        millis,
        shortest: 10,
        ..Score::default()
    };
    let mut record = Record::default();
    for walk in [
        score(1, 14, 5),
        score(1, 10, 90),
        score(2, 12, 1),
        score(1, 10, 80),
        score(1, 12, 1),
    ] {
        record.add(walk);
    }
    assert_eq!((record.walks, record.perfect_walks), (5, 2));
    assert_eq!(record.best, [score(1, 10, 80), score(2, 12, 1)]);
    assert_eq!(record.best_for(1, true), None);
}
