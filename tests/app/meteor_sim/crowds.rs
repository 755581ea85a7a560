//! Where many bodies touch at once, the simulation skips most pairs. No outcome may depend on it.

use std::fs;
use std::path::Path;

use bevy::math::Vec2;
use pentacade::scenes::meteor::sim::{self, *};
use rules::meteor::Level;

use super::arena::*;

/// Clear of the craft.
const SPOT: Vec2 = Vec2::new(300.0, 0.0);

/// The release tried every pair, and its autopilot weighed every body in sight.
#[test]
fn crowded_levels_end_as_they_did_in_the_release() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-1");
    let read = |name: &str| fs::read_to_string(fixtures.join(name)).unwrap();
    let ends = read("crowd-ends.tsv");
    assert_eq!(ends.lines().count(), 5);
    for row in ends.lines().skip(1) {
        let file = row.split('\t').next().unwrap();
        let mut arena = Arena::start(&setup(1, Level::parse(&read(file)).unwrap()));
        (0..200).for_each(|_| sim::step_on_autopilot(&mut arena.world));
        let end = arena.snapshot().summary();
        let (ticks, level, score, meteors) = (end.ticks, end.level, end.score, end.meteors);
        assert_eq!(format!("{file}\t{ticks}\t{level}\t{score}\t{meteors}"), row);
    }
}

fn contact_count(arena: &Arena) -> usize {
    arena.world.resource::<Contacts>().0.len()
}

#[test]
fn a_heap_of_torpedoes_meets_a_heap_of_meteors_oldest_first_without_listing_every_pair() {
    for (kind, hits, destroyed) in [("meteor", 1, 1000), ("armoured", 20, 50)] {
        let mut arena = Arena::empty(|level| level.armoured.hits = 20);
        let meteors = [(); 1500].map(|()| arena.add(kind, SPOT, Vec2::ZERO));
        for _ in 0..destroyed * hits {
            arena.add("torpedo", SPOT, Vec2::ZERO);
        }
        arena.run(1, IDLE);

        let gone = Vec::from_iter((0..1500).filter(|&index| !arena.has(meteors[index])));
        assert_eq!(gone, Vec::from_iter(0..destroyed));
        assert!(arena.all("torpedo").is_empty());
        assert!(contact_count(&arena) < 1000 * 1500 / 10);
    }
}

#[test]
fn a_meteor_among_many_piercing_torpedoes_is_listed_with_only_a_few() {
    let mut arena = Arena::empty(|_| {});
    for _ in 0..300 {
        arena.add("armoured", SPOT, Vec2::ZERO);
        arena.add("piercing-torpedo", SPOT, Vec2::ZERO);
    }
    arena.run(1, IDLE);
    assert!(arena.meteors().is_empty());
    assert!(contact_count(&arena) <= 3 * 300);
    assert_eq!(arena.all("torpedo").len(), 300);
}
