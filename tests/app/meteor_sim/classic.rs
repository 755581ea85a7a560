//! The rules that every mode has.

use std::collections::BTreeSet;

use bevy::math::Vec2;
use pentacade::scenes::meteor::sim::*;
use rules::meteor::{Aim, Campaign, Input, Level, Mode, Setup};

use super::arena::*;

#[test]
fn the_craft_turns_at_its_rate_and_an_aim_turns_it_the_short_way() {
    let mut arena = Arena::empty(|level| level.craft.turn_rate = 5.0);
    let mut heading_after = |ticks, input| {
        arena.run(ticks, input);
        arena.of::<Heading>("craft").angle.to_degrees().round()
    };
    assert_eq!(heading_after(4, Input { left: true, ..IDLE }), 110.0);
    assert_eq!(
        heading_after(
            10,
            Input {
                right: true,
                ..IDLE
            }
        ),
        60.0
    );
    assert_eq!(
        heading_after(
            3,
            Input {
                left: true,
                right: true,
                ..IDLE
            }
        ),
        60.0
    );
    let aim = Input {
        aim: Some(Aim::from_radians(333_f32.to_radians())),
        ..IDLE
    };
    assert_eq!(heading_after(2, aim), 40.0);
    assert_eq!(heading_after(20, aim), 333.0);
}

#[test]
fn thrust_pushes_along_the_heading_up_to_the_top_speed_and_drag_slows() {
    let mut arena = Arena::empty(|level| (level.craft.thrust, level.craft.drag) = (1.0, 0.1));
    arena.run(2, THRUST);
    assert_near(arena.craft_body().velocity, Vec2::Y * 1.71);
    assert_near(arena.craft_body().position, Vec2::Y * 2.61);
    assert_eq!(arena.of::<Steering>("craft").thrust_ticks, 2);
    arena.run(100, THRUST);
    assert_near(arena.craft_body().velocity, Vec2::Y * 8.0);
    arena.run(1, IDLE);
    assert_near(arena.craft_body().velocity, Vec2::Y * 7.2);
    assert_eq!(arena.of::<Steering>("craft").thrust_ticks, 0);
}

#[test]
fn bodies_wrap_at_every_edge_and_keep_their_direction() {
    for (start, velocity, end) in [
        ((639.0, 100.0), (2.0, 0.0), (-639.0, 100.0)),
        ((-639.5, 100.0), (-1.0, 1.0), (639.5, 101.0)),
        ((200.0, 359.0), (0.0, 2.0), (200.0, -359.0)),
        ((639.5, -359.5), (1.0, -1.0), (-639.5, 359.5)),
    ] {
        let mut arena = Arena::empty(|_| {});
        let meteor = arena.add("meteor", start.into(), velocity.into());
        arena.run(1, IDLE);
        let body = arena.get::<Body>(meteor).unwrap();
        assert_near(body.position, end.into());
        assert_eq!(body.velocity, velocity.into());
        // It is drawn coming in at the new edge, not sweeping back across the field.
        assert!(body.position_at(0.0).distance(body.position) <= 2.0);
    }
}

#[test]
fn a_torpedo_leaves_the_nose_along_the_heading_and_expires_at_its_range() {
    let mut arena = Arena::empty(|level| level.torpedoes.range = 120.0);
    arena.run(
        20,
        Input {
            right: true,
            ..IDLE
        },
    );
    arena.run(1, FIRE);
    let body = arena.of::<Body>("torpedo");
    assert_near(body.velocity, Vec2::X * 12.0);
    assert_near(body.position_at(0.0), Vec2::X * 16.0);
    arena.run(8, IDLE);
    assert_eq!(arena.all("torpedo").len(), 1);
    arena.run(1, IDLE);
    assert!(arena.all("torpedo").is_empty());
}

#[test]
fn held_fire_keeps_to_the_rate_and_each_tap_fires_once() {
    for rate in [0.5, 6.0, 25.0, 60.0] {
        let mut arena = Arena::empty(|level| level.torpedoes.rate = rate);
        arena.run(239, FIRE);
        assert_eq!(
            arena.craft().torpedoes_fired,
            (239.0 / 60.0 * rate).ceil() as u64,
            "{rate}"
        );
    }
    let mut arena = Arena::empty(|_| {});
    for (ticks, input) in [(3, FIRE), (1, IDLE), (1, FIRE), (100, IDLE)] {
        arena.run(ticks, input);
    }
    assert_eq!(
        arena.count(|kind| matches!(kind, SimEventKind::Fired { .. })),
        2
    );
}

#[test]
fn meteors_start_with_every_size_cell_and_direction_and_speeds_in_range() {
    let crowded = level(|level| (level.meteors.count, level.meteors.max_speed) = (5000, 4.0));
    let meteors = Arena::start(&setup(1, crowded)).meteors();
    let distinct = |value: fn(&(Body, Thing)) -> i32| {
        Vec::from_iter(BTreeSet::from_iter(meteors.iter().map(value)))
    };
    assert_eq!(meteors.len(), 5000);
    assert_eq!(
        distinct(|(body, _)| (body.radius * 2.0) as i32),
        [30, 60, 90]
    );
    assert_eq!(
        distinct(|(_, meteor)| meteor.cell.into()),
        Vec::from_iter(0..16)
    );
    assert_eq!(
        distinct(|(body, _)| (body.velocity.length() * 10.0).round() as i32),
        Vec::from_iter(10..=40)
    );
    let degrees = distinct(|(body, _)| {
        (body.velocity.to_angle().to_degrees().round() as i32).rem_euclid(360)
    });
    assert_eq!(degrees, Vec::from_iter(0..360));
}

#[test]
fn no_meteor_starts_on_a_craft_even_in_the_tightest_field() {
    let tight = level(|level| {
        (level.field.width, level.field.height) = (200.0, 200.0);
        (level.meteors.min_size, level.meteors.max_multiple) = (168.0, 1);
    });
    for (mut level, least_gap) in [(Level::default(), 100.0), (tight, 0.0)] {
        level.meteors.count = 2000;
        assert!(level.conflicts().is_empty());
        let field = Field::of(&level);
        let snapshot = Arena::start(&Setup {
            players: 2,
            ..setup(2, level)
        })
        .snapshot();
        for meteor in snapshot.all("meteor").map(|it| it.body) {
            for craft in snapshot.all("craft").map(|it| it.body) {
                let distance = field.offset(craft.position, meteor.position).length();
                assert!(distance - craft.radius - meteor.radius >= least_gap);
            }
        }
    }
}

#[test]
fn a_hit_removes_both_scores_by_size_and_splits_within_thirty_degrees() {
    let (mut swerves, mut speeds) = (Vec::new(), Vec::new());
    for (multiple, points) in [(1, 100), (2, 50), (3, 33), (4, 25), (7, 14), (20, 5)] {
        let mut arena =
            Arena::empty(|level| (level.meteors.min_size, level.meteors.max_multiple) = (20.0, 20));
        let heading = Vec2::new(0.06, 0.08);
        let meteor = arena.add_sized("meteor", multiple, Vec2::Y * 300.0, heading);
        arena.shoot();
        assert!(!arena.has(meteor));
        assert_eq!(
            (arena.craft().score, arena.craft().meteors_hit),
            (points, 1)
        );
        assert_eq!(arena.meteors().len(), usize::from(multiple) - 1);
        for (body, piece) in arena.meteors() {
            assert_eq!((piece.multiple, body.radius), (1, 10.0));
            swerves.push(heading.angle_to(body.velocity).to_degrees());
            speeds.push(body.velocity.length());
        }
    }
    let span = |values: Vec<f32>| {
        values
            .into_iter()
            .fold((f32::MAX, f32::MIN), |(low, high), value| {
                (low.min(value), high.max(value))
            })
    };
    assert!(matches!(span(swerves), (-30.0..-20.0, 20.0..=30.0)));
    assert!(matches!(span(speeds), (1.0..1.2, 1.8..=2.0)));
}

#[test]
fn points_and_splitting_follow_the_level() {
    let mut arena = Arena::empty(|level| (level.points, level.splitting.enabled) = (900, false));
    arena.add_target("meteor", 3, 200.0);
    arena.shoot();
    assert_eq!((arena.craft().score, arena.meteors().len()), (300, 0));
}

#[test]
fn a_craft_survives_ten_hits_and_dies_on_the_eleventh_with_one_warning() {
    let mut arena = Arena::empty(|_| {});
    for hits in 1..=10 {
        arena.strike(0);
        assert_eq!(
            (arena.craft().shield, arena.game().is_over()),
            (100 - 10 * hits, false)
        );
        assert_eq!(
            arena.count(|kind| matches!(kind, SimEventKind::ShieldTurnedRed { .. })),
            usize::from(hits >= 8)
        );
    }
    assert_eq!((arena.meteors().len(), arena.craft().score), (0, 0));
    arena.strike(0);
    assert!(arena.game().is_over() && !arena.craft().alive);

    let hash = arena.snapshot().hash();
    arena.run(5, FIRE);
    assert_eq!(arena.snapshot().hash(), hash);
    assert_eq!(arena.count(|kind| *kind == SimEventKind::GameOver), 1);
}

#[test]
fn the_shield_is_green_above_fifty_and_red_from_twenty() {
    use ShieldBand::*;
    assert_eq!(
        [100, 51, 50, 21, 20, 0].map(ShieldBand::of),
        [Green, Green, Yellow, Yellow, Red, Red]
    );
}

#[test]
fn clearing_the_field_starts_the_next_level_with_the_shield_as_it_was() {
    let first = level(|level| (level.last, level.meteors.extra_per_level) = (2, 3));
    let later = level(|level| {
        (
            level.first,
            level.last,
            level.shield_repair,
            level.intermission,
        ) = (3, 3, 5, 0);
        (level.meteors.count, level.meteors.extra_per_level) = (20, 1);
    });
    let campaign = Campaign::new(vec![first, later]).unwrap();
    let mut arena = Arena::start(&Setup::new(Mode::Classic, 1, campaign));
    arena.strike(0);
    for (ticks, expected) in [(91, (2, 7, 90)), (91, (3, 20, 90)), (1, (4, 21, 95))] {
        arena.remove("meteor");
        arena.run(ticks, IDLE);
        assert_eq!(
            (
                arena.game().level,
                arena.meteors().len(),
                arena.craft().shield
            ),
            expected
        );
        assert_eq!(arena.game().round.ticks, 0);
    }
}

#[test]
fn two_players_have_their_own_controls_scores_and_shields() {
    let mut arena = Arena::start(&Setup {
        players: 2,
        ..setup(1, Level::default())
    })
    .emptied();
    let second = arena.crafts()[1].0.position;
    arena.add("meteor", second + Vec2::Y * 100.0, Vec2::ZERO);
    (0..10).for_each(|_| arena.step([IDLE, FIRE]));
    (0..11).for_each(|_| arena.strike(0));
    let state = |arena: &mut Arena| {
        Vec::from_iter(
            arena
                .crafts()
                .iter()
                .map(|(.., craft)| (craft.alive, craft.shield, craft.score)),
        )
    };
    assert_eq!(state(&mut arena), [(false, 0, 0), (true, 100, 100)]);

    arena.run(5, FIRE);
    assert_eq!(arena.craft().torpedoes_fired, 0);
    arena.remove("meteor");
    arena.run(91, IDLE);
    assert_eq!(state(&mut arena), [(true, 30, 0), (true, 100, 100)]);

    (0..11).for_each(|_| arena.strike(1));
    assert!(!arena.game().is_over());
    (0..4).for_each(|_| arena.strike(0));
    assert!(arena.game().is_over());
}
