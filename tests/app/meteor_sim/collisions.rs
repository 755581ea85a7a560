//! Collisions at the seams, at speed, and against a brute-force reference.

use std::collections::{HashMap, HashSet};

use bevy::math::{DVec2, Vec2};
use pentacade::scenes::meteor::sim::*;
use rand::RngExt;
use rules::random::seeded;

use super::arena::*;

#[test]
fn bodies_collide_across_the_edges_and_the_corner() {
    for (here, there) in [
        ((635.0, 0.0), (-635.0, 0.0)),
        ((90.0, -355.0), (90.0, 355.0)),
        ((636.0, -356.0), (-636.0, 356.0)),
    ] {
        let mut arena = Arena::empty(|_| {});
        arena.add("meteor", there.into(), Vec2::ZERO);
        arena.add("torpedo", here.into(), Vec2::ZERO);
        arena.run(1, IDLE);
        assert_eq!(arena.craft().score, 100);

        arena.put("craft", here.into());
        arena.add("meteor", there.into(), Vec2::ZERO);
        arena.run(1, IDLE);
        assert_eq!(arena.craft().shield, 90);
    }
}

#[test]
fn a_torpedo_at_any_speed_stops_at_the_first_meteor_in_its_way() {
    for speed in [1.0, 12.0, 47.0, 333.0, 719.0, 2000.0] {
        let mut arena =
            Arena::empty(|level| (level.torpedoes.speed, level.meteors.min_size) = (speed, 1.0));
        // The one behind the craft is nearer, but is reached later, round the edge.
        let meteors =
            [-100.0, 310.0, 300.0].map(|distance| arena.add_target("meteor", 1, distance));
        arena.shoot();
        assert_eq!(
            meteors.map(|meteor| arena.has(meteor)),
            [true, true, false],
            "{speed}"
        );
    }
}

#[test]
fn two_torpedoes_at_one_meteor_score_once_and_the_later_flies_on() {
    let mut arena = Arena::empty(|_| {});
    arena.add_target("meteor", 1, 200.0);
    let later = arena.add("torpedo", Vec2::new(-28.0, 200.0), Vec2::X * 12.0);
    let sooner = arena.add("torpedo", Vec2::new(22.0, 200.0), Vec2::X * -12.0);
    arena.run(1, IDLE);
    assert_eq!(
        (arena.has(sooner), arena.has(later), arena.craft().score),
        (false, true, 100)
    );
}

/// The least gap between two bodies by the fraction `until` of a move, over copies of the field.
fn least_gap(a: &Body, b: &Body, until: f32, field: Vec2, copies: i32) -> f64 {
    let motion = (b.velocity - a.velocity).as_dvec2();
    let shifts = (-copies..=copies)
        .flat_map(|x| (-copies..=copies).map(move |y| DVec2::new(x.into(), y.into())));
    let distances = shifts.map(|shift| {
        let start = b.position.as_dvec2() - a.position.as_dvec2() + shift * field.as_dvec2();
        let closest = (-start.dot(motion) / motion.length_squared()).clamp(0.0, until.into());
        (start + motion * closest).length()
    });
    distances.fold(f64::MAX, f64::min) - f64::from(a.radius + b.radius)
}

#[test]
fn contacts_are_those_that_trying_every_pair_finds() {
    // Field, meteors, their smallest size and top speed, the torpedoes' speed, and copies to try.
    let fields = [
        ((1280.0, 720.0), 150, 30.0, 6.0, 12.0, 1),
        ((1280.0, 720.0), 150, 2.0, 80.0, 300.0, 1),
        ((200.0, 333.0), 30, 50.0, 2.0, 5.0, 1),
        ((210.0, 200.0), 20, 3.0, 200.0, 500.0, 4),
        ((200_000.0, 200.0), 400, 40.0, 9.0, 90.0, 1),
        ((48_000.0, 27_000.0), 400, 500.0, 3.0, 1500.0, 1),
        // So many cells that blocks of them share a tree node.
        ((15_000.0, 9_000.0), 4000, 12.0, 3.0, 50.0, 1),
    ];
    for (seed, (field, count, min_size, max_speed, speed, copies)) in
        (0..3).flat_map(|seed| fields.map(|field| (seed, field)))
    {
        let rules = level(|level| {
            (level.field.width, level.field.height) = field;
            (
                level.meteors.count,
                level.meteors.min_size,
                level.meteors.max_speed,
            ) = (count, min_size, max_speed);
            level.torpedoes.speed = speed;
        });
        let (mut arena, mut random, field) = (
            Arena::start(&setup(seed, rules)),
            seeded(seed),
            Vec2::from(field),
        );
        for _ in 0..100 {
            let position = (Vec2::from_array(random.random()) - 0.5) * field;
            let velocity = Vec2::from_angle(random.random_range(0.0..7.0)) * speed;
            arena.add("torpedo", position, velocity);
        }
        let mut touching = 0;
        for _ in 0..2 {
            let before = arena.snapshot();
            arena.run(1, IDLE);
            let contacts = arena.world.resource::<Contacts>().0.clone();
            let found: HashSet<_> = contacts
                .iter()
                .map(|contact| (contact.striker.0, contact.target.0))
                .collect();
            assert!(
                found.len() == contacts.len() && contacts.is_sorted_by_key(|contact| contact.time)
            );

            // A destroyed body's list may stop early, but has no holes.
            let mut list_ends = HashMap::new();
            for contact in &contacts {
                for (id, entity) in [contact.striker, contact.target] {
                    if arena.world.get::<Thing>(entity).is_none() {
                        list_ends.insert(id, contact.time.fraction());
                    }
                }
            }
            let list_end = |id| list_ends.get(id).copied().unwrap_or(1.0);

            let bodies = |name| before.all(name).map(|it| (&it.id, &it.body));
            for (striker, a) in bodies("torpedo").chain(bodies("craft")) {
                for (target, b) in bodies("meteor") {
                    let gap_by = |until| least_gap(a, b, until, field, copies);
                    // A graze within rounding may go either way.
                    if found.contains(&(*striker, *target)) {
                        assert!(gap_by(1.0) < 0.02, "{a:?} {b:?} do not touch");
                        touching += 1;
                    } else {
                        let until = f32::min(list_end(striker), list_end(target));
                        assert!(until == 0.0 || gap_by(until) > -0.02, "{a:?} {b:?} touch");
                    }
                }
            }
        }
        assert!(touching > 0, "nothing touches on the field of {field}");
    }
}

#[test]
fn every_meteor_of_a_crowd_moves_and_wraps_as_it_would_alone() {
    let rules = level(|level| (level.meteors.count, level.meteors.max_speed) = (700, 40.0));
    let mut arena = Arena::start(&setup(1, rules));
    let field = arena.world.resource::<Rules>().field;
    let before = arena.all("meteor");
    arena.run(1, IDLE);

    let mut wrapped = 0;
    for Entry { id, body, .. } in arena.all("meteor") {
        let was = before.iter().find(|old| old.id == id).unwrap().body;
        assert_eq!(body.position, field.wrap(was.position + was.velocity));
        wrapped += usize::from(body.position != was.position + was.velocity);
    }
    assert!(wrapped > 10, "only {wrapped} crossed an edge");
}
