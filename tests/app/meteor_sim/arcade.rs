//! The rules that a level has to switch on.

use bevy::math::Vec2;
use pentacade::scenes::meteor::sim::*;
use rules::meteor::{Input, Level, Setup};

use super::arena::*;

fn collect(arena: &mut Arena, power: &str) {
    let position = arena.craft_body().position;
    arena.add(power, position, Vec2::ZERO);
    arena.run(1, IDLE);
}

#[test]
fn meteors_come_in_the_levels_shares() {
    let mixed = level(|level| {
        level.meteors.count = 10_000;
        (
            level.armoured.share,
            level.explosive.share,
            level.homing.share,
        ) = (0.1, 0.2, 0.3);
    });
    let mut arena = Arena::start(&setup(1, mixed));
    let tenths = |name| (arena.all(name).len() + 200) / 1000;
    assert_eq!(
        ["armoured", "explosive", "homing", "meteor"].map(tenths),
        [1, 2, 3, 10]
    );
}

#[test]
fn armour_takes_its_hits_and_leaves_plain_pieces() {
    let mut arena = Arena::empty(|_| {});
    let meteor = arena.add_target("armoured", 2, 200.0);
    for stands in [true, true, false] {
        arena.shoot();
        assert_eq!(arena.has(meteor), stands);
    }
    assert_eq!((arena.craft().score, arena.meteors().len()), (150, 1));
    assert!(arena.all("armoured").is_empty());
}

#[test]
fn an_explosion_sets_off_others_and_hurts_a_near_craft_once() {
    for (distance, shield) in [(100.0, 90), (200.0, 100)] {
        let mut arena = Arena::empty(|level| level.meteors.max_multiple = 3);
        arena.add_target("explosive", 2, distance);
        let mut beside =
            |kind, multiple, x| arena.add_sized(kind, multiple, Vec2::new(x, distance), Vec2::ZERO);
        beside("explosive", 1, 140.0);
        beside("armoured", 3, 300.0);
        let out_of_reach = beside("meteor", 1, -146.0);
        arena.shoot();
        arena.run(40, IDLE);
        assert!(arena.has(out_of_reach) && arena.meteors().len() == 1);
        assert_eq!(
            (arena.craft().score, arena.craft().shield),
            (50 + 100 + 33, shield)
        );
        assert!(arena.all("blast").is_empty());
    }
}

#[test]
fn homing_meteors_find_a_still_craft() {
    let hits = |share| {
        let homing = level(|level| (level.homing.share, level.homing.turn_rate) = (share, 4.0));
        let mut arena = Arena::start(&setup(3, homing));
        arena.run(800, IDLE);
        arena
            .events
            .iter()
            .take_while(|kind| !matches!(kind, SimEventKind::LevelCleared { .. }))
            .filter(|kind| matches!(kind, SimEventKind::CraftHit { .. }))
            .count()
    };
    assert_eq!(hits(1.0), 4);
    assert!(hits(0.0) < 3);
}

#[test]
fn saucers_come_on_time_lead_a_moving_craft_and_must_be_destroyed() {
    let mut arena = Arena::empty(|level| {
        (
            level.saucers.count,
            level.saucers.interval,
            level.saucers.hits,
        ) = (1, 30, 2);
        (
            level.saucers.aim_error,
            level.saucers.speed,
            level.saucers.shot_speed,
        ) = (0.0, 0.1, 10.0);
        (level.craft.drag, level.craft.thrust, level.power_ups.chance) = (0.0, 1.0, 0.001);
    });
    arena.run(30, IDLE);
    assert!(arena.all("saucer").is_empty());
    arena.run(1, IDLE);
    arena.run(70, IDLE);
    arena.put("saucer", Vec2::X * 400.0);
    arena.run(2, THRUST);
    arena.run(60, IDLE);
    assert_eq!(arena.craft().shield, 90);

    arena.remove("meteor");
    for expected in [(1, 0), (0, 300)] {
        assert_eq!(arena.game().phase, Phase::Playing);
        arena.put("craft", Vec2::ZERO);
        arena.put("saucer", Vec2::Y * 200.0);
        arena.shoot();
        assert_eq!((arena.all("saucer").len(), arena.craft().score), expected);
    }
    assert!(matches!(arena.game().phase, Phase::Cleared { .. }));
    assert_eq!(arena.all("power-up").len(), 1);
}

fn boss_level() -> Level {
    level(|level| {
        (level.boss.every, level.boss.hits, level.boss.speed) = (10, 4, 0.1);
        level.craft.damage_per_hit = 1;
    })
}

#[test]
fn a_boss_guards_each_tenth_level_and_varies_its_attacks() {
    let at = |level| {
        Arena::start(&Setup {
            level,
            ..setup(1, boss_level())
        })
        .emptied()
    };
    assert_eq!(
        [9, 10, 11, 20].map(|level| at(level).all("saucer").len()),
        [0, 1, 0, 1]
    );

    let mut arena = at(10);
    let mut attack = |wait: u32| {
        arena.run(wait - 1, IDLE);
        arena.remove("shot");
        arena.run(1, IDLE);
        (arena.all("shot").len(), arena.meteors().len())
    };
    assert_eq!(
        [75, 110, 110, 110].map(&mut attack),
        [(3, 0), (12, 0), (3, 0), (0, 2)]
    );
}

#[test]
fn a_boss_is_enraged_at_half_health_and_falls_at_its_last_hit() {
    let mut arena = Arena::start(&Setup {
        level: 10,
        ..setup(1, boss_level())
    })
    .emptied();
    arena.put("saucer", Vec2::Y * 200.0);
    for expected in [Some(false), Some(true), Some(true), None] {
        arena.run(10, IDLE);
        arena.shoot();
        let boss = arena.all("boss").pop();
        let is_enraged = boss.map(|boss| arena.get::<Boosts>(boss.id).is_some());
        assert_eq!(is_enraged, expected);
    }
    assert_eq!(arena.craft().score, 3000);
}

#[test]
fn touching_the_boss_costs_one_hit_and_throws_the_craft_clear() {
    let mut arena = Arena::start(&Setup {
        level: 10,
        ..setup(1, boss_level())
    })
    .emptied();
    arena.put("saucer", Vec2::Y * 200.0);
    while arena.craft().shield == 100 {
        arena.run(1, THRUST);
    }
    arena.run(35, IDLE);
    assert_eq!(arena.craft().shield, 99);
    assert!(arena.craft_body().position.y < 0.0);
}

#[test]
fn power_ups_drop_by_their_weights_and_expire() {
    let mut arena = Arena::empty(|level| {
        let rules = &mut level.power_ups;
        (
            rules.chance,
            rules.lifetime,
            rules.repair,
            rules.spread,
            rules.bomb,
        ) = (1.0, 20, 0, 0, 0);
    });
    for _ in 0..20 {
        arena.add_target("meteor", 1, 200.0);
        arena.shoot();
    }
    let stage = &arena.world.resource::<Rules>().stage;
    let drops = |name| arena.game().round.tallies[stage.kind_named(name).unwrap().index()].appeared;
    let (rapid, piercing) = (drops("rapid-fire"), drops("piercing"));
    assert!(rapid > 3 && piercing > 3 && rapid + piercing == 20);
    arena.run(20, IDLE);
    assert!(arena.all("power-up").is_empty());
}

#[test]
fn repair_mends_the_shield_up_to_full() {
    let mut arena = Arena::empty(|_| {});
    (0..3).for_each(|_| arena.strike(0));
    for shield in [90, 100] {
        collect(&mut arena, "repair");
        assert_eq!(arena.craft().shield, shield);
    }
}

#[test]
fn spread_and_rapid_fire_add_torpedoes_while_they_last() {
    for (power, fired) in [("spread", 18), ("rapid-fire", 12)] {
        let mut arena = Arena::empty(|level| level.power_ups.duration = 61);
        collect(&mut arena, power);
        arena.run(60, FIRE);
        assert_eq!(arena.craft().torpedoes_fired, fired);
        arena.run(60, FIRE);
        assert_eq!(arena.craft().torpedoes_fired, fired + 6);
    }
}

#[test]
fn a_piercing_torpedo_goes_through_meteors_and_armour() {
    let mut arena = Arena::empty(|_| {});
    collect(&mut arena, "piercing");
    for (kind, distance) in [("meteor", 100.0), ("armoured", 200.0), ("meteor", 300.0)] {
        arena.add_target(kind, 1, distance);
    }
    arena.shoot();
    assert_eq!((arena.meteors().len(), arena.craft().score), (0, 300));
}

#[test]
fn a_bomb_clears_meteors_and_shots_in_its_radius_and_spares_the_craft() {
    let mut arena = Arena::empty(|level| level.power_ups.bomb_radius = 200.0);
    let near = arena.add_target("meteor", 3, 240.0);
    let far = arena.add_target("meteor", 1, -220.0);
    let shot = arena.add("shot", Vec2::X * 100.0, Vec2::ZERO);
    collect(&mut arena, "bomb");
    arena.run(40, IDLE);
    assert_eq!(
        [near, far, shot].map(|entity| arena.has(entity)),
        [false, true, false]
    );
    assert_eq!((arena.meteors().len(), arena.craft().shield), (1, 100));
}

#[test]
fn hyperspace_needs_enabling_stops_the_craft_and_has_a_cooldown() {
    const JUMP: Input = Input {
        hyperspace: true,
        ..IDLE
    };
    let jumps = |arena: &Arena| arena.count(|kind| matches!(kind, SimEventKind::Jumped { .. }));
    let mut arena = Arena::empty(|_| {});
    arena.run(5, JUMP);
    assert_eq!(jumps(&arena), 0);

    let mut arena = Arena::empty(|level| level.hyperspace.enabled = true);
    arena.run(5, THRUST);
    arena.run(1, JUMP);
    assert!(
        arena.craft_body().position.length() > 20.0 && arena.craft_body().velocity == Vec2::ZERO
    );
    arena.run(179, JUMP);
    assert_eq!(jumps(&arena), 1);
    arena.run(1, JUMP);
    assert_eq!(jumps(&arena), 2);
}

#[test]
fn a_combo_multiplies_scores_until_a_pause_or_a_hit() {
    let mut arena =
        Arena::empty(|level| (level.combo.max_multiplier, level.combo.hits_per_step) = (3, 2));
    let score_one = |arena: &mut Arena| {
        let before = arena.craft().score;
        arena.add_target("meteor", 1, 200.0);
        arena.shoot();
        arena.craft().score - before
    };
    assert_eq!(
        [(); 7].map(|()| score_one(&mut arena)),
        [100, 100, 200, 200, 300, 300, 300]
    );
    arena.run(120, IDLE);
    assert_eq!([(); 3].map(|()| score_one(&mut arena)), [100, 100, 200]);
    arena.strike(0);
    assert_eq!(score_one(&mut arena), 100);
}

#[test]
fn a_quota_clears_the_level_and_what_is_left_is_harmless() {
    let mut arena = Arena::empty(|level| level.quota = 2);
    for is_playing in [true, false] {
        arena.add_target("meteor", 1, 200.0);
        arena.shoot();
        assert_eq!(arena.game().phase == Phase::Playing, is_playing);
    }
    arena.strike(0);
    arena.run(89, IDLE);
    assert_eq!(
        (
            arena.game().level,
            arena.meteors().len(),
            arena.craft().shield
        ),
        (2, 4, 100)
    );
}
