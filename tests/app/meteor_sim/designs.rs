//! What a designer can say: each movement, emitter, rule, formation and goal does what the manual says.

use bevy::math::Vec2;
use pentacade::scenes::meteor::sim::*;
use rules::meteor::Input;

use super::arena::*;

/// Thing "a" at (300, 0), in a level that goes on.
fn with(definition: &str, more: &str) -> Arena {
    Arena::designed(&format!(
        r#"things: {{"a": ({definition}), "dot": (side: Neutral, size: 2, speed: 2)}},
        place: (thing: "a", at: (300, 0)), goal: Survive(9999), counters: {{"n": ()}}, {more}"#
    ))
}

fn places(arena: &mut Arena, name: &str) -> Vec<[i32; 2]> {
    let all = arena.all(name).into_iter();
    all.map(|it| it.body.position.round().as_ivec2().into())
        .collect()
}

fn headings(arena: &mut Arena, name: &str) -> Vec<i32> {
    let degrees = |it: Entry| it.body.velocity.to_angle().to_degrees().round() as i32;
    arena
        .all(name)
        .into_iter()
        .map(|it| degrees(it).rem_euclid(360))
        .collect()
}

fn counter(arena: &Arena) -> f64 {
    arena.game().round.counters[0]
}

#[test]
fn each_movement_leads_where_it_should() {
    for (definition, more, ticks, place) in [
        ("speed: 2", "", 10, [300, -20]),
        ("speed: 2, heading: 0, acceleration: -0.5", "", 10, [303, 0]),
        (
            "speed: 2, movement: Chase(turn_rate: 180)",
            "",
            10,
            [280, 0],
        ),
        (
            "speed: 2, movement: Flee(turn_rate: 180, within: 900)",
            "",
            10,
            [320, 0],
        ),
        (
            "speed: 4.7124, movement: Orbit(around: Player)",
            "",
            100,
            [0, 300],
        ),
        (
            "speed: 10, movement: Path([(0, 50), (50, 50)], Stop)",
            "",
            30,
            [350, 50],
        ),
        ("speed: 10, movement: Path((0, 50), Back)", "", 8, [300, 20]),
        (
            "speed: 10, movement: Path((0, 50), Again)",
            "",
            8,
            [300, 80],
        ),
        (
            "speed: 20, size: 40, movement: March(drop: 30)",
            "wraps: false",
            20,
            [500, -30],
        ),
        ("", "gravity: (0, -1)", 10, [300, -55]),
        (
            "weight: -2, max_speed: 4",
            "gravity: (0, -1)",
            10,
            [300, 38],
        ),
        ("movement: Still", "gravity: (0, -1)", 10, [300, 0]),
        ("speed: 20, heading: 0, size: 40", "", 20, [-580, 0]),
        (
            "speed: 20, heading: 0, size: 40, edge: Stop",
            "",
            20,
            [620, 0],
        ),
        (
            "speed: 20, heading: 0, size: 40, edge: Bounce",
            "",
            20,
            [540, 0],
        ),
    ] {
        let mut arena = with(definition, more);
        arena.run(ticks, IDLE);
        assert_eq!(places(&mut arena, "a"), [place], "{definition}");
    }
    let mut arena = with(
        r#"speed: 20, heading: 0, rules: (on: Edge(Right), do: Count("n"))"#,
        "wraps: false",
    );
    arena.run(20, IDLE);
    assert_eq!((arena.all("a").len(), counter(&arena)), (0, 1.0));
}

#[test]
fn one_that_holds_its_place_follows_its_leader() {
    let mut arena = with("movement: Hold(Player)", "");
    arena.run(40, THRUST);
    assert!(arena.craft_body().position.y > 80.0);
    assert_near(
        arena.of::<Body>("a").position,
        arena.craft_body().position + Vec2::X * 300.0,
    );
}

#[test]
fn a_player_slides_or_moves_any_way_and_aims_apart() {
    let aim = Some(rules::meteor::Aim::from_radians(std::f32::consts::PI));
    let input = Input {
        right: true,
        thrust: true,
        aim,
        ..FIRE
    };
    for (ship, place, heading) in [("cannon", [60, 0], 90), ("hover", [32, 32], 180)] {
        let mut arena = with("", &format!("ship: \"{ship}\""));
        arena.run(10, input);
        assert_eq!(
            (places(&mut arena, ship)[0], headings(&mut arena, "bolt")[0]),
            (place, heading)
        );
    }
}

#[test]
fn a_well_pulls_by_the_inverse_square_and_a_current_evenly() {
    for (pull, velocity) in [
        ("0.9", Vec2::X * 0.1),
        ("(0.9, 200)", Vec2::ZERO),
        ("(0.9, 400, 90)", Vec2::Y * 0.9),
    ] {
        let mut arena = with(&format!("movement: Still, pull: {pull}"), "");
        arena.run(1, IDLE);
        assert_near(arena.craft_body().velocity, velocity);
    }
}

#[test]
fn emitters_send_their_patterns_on_time() {
    for (emitter, ticks, expected) in [
        ("every: 10", 29, &[270, 270][..]),
        (
            "start: 1, aim: At(Player), count: 3, fan: 20",
            1,
            &[160, 180, 200],
        ),
        ("start: 1, aim: 0, count: 3, ring: true", 1, &[240, 0, 120]),
        ("every: 2, aim: 0, spiral: 15", 6, &[0, 15, 30]),
        ("start: 1, aim: 0, burst: 3, gap: 2", 30, &[0, 0, 0]),
        ("every: 1, aim: 0, limit: 2", 9, &[0, 0]),
        (
            "every: 1, sequence: [(aim: 10), (aim: 20, if: Is(Time, 99)), (aim: 30)]",
            3,
            &[10, 30, 10],
        ),
    ] {
        let mut arena = with(&format!(r#"emitters: (thing: "dot", {emitter})"#), "");
        arena.run(ticks, IDLE);
        assert_eq!(headings(&mut arena, "dot"), expected, "{emitter}");
    }
}

#[test]
fn a_beam_keeps_the_aim_of_its_warning() {
    for (input, shield) in [(IDLE, 90), (THRUST, 100)] {
        let beam = r#"emitters: (thing: "beam", aim: At(Player), start: 40, every: 999, warning: 39, attached: true)"#;
        let mut arena = with(beam, "wraps: false");
        arena.run(39, input);
        assert_eq!(arena.craft().shield, 100);
        arena.run(45, IDLE);
        assert_eq!(arena.craft().shield, shield);
    }
}

#[test]
fn armour_guards_its_owner_and_parts_end_with_it() {
    let mut arena = Arena::designed(
        r#"things: {"plate": (), "core": (parts: [(thing: "plate", at: (90, 0), armour: true), (thing: "coin", at: (-90, 0))])},
        place: (thing: "core", at: (0, 200))"#,
    );
    for (target, left) in [(0.0, [1, 1, 1]), (90.0, [1, 0, 1]), (0.0, [0, 0, 0])] {
        arena.add("torpedo", Vec2::new(target, 200.0), Vec2::Y);
        arena.run(2, IDLE);
        assert_eq!(
            ["core", "plate", "coin"].map(|it| arena.all(it).len()),
            left
        );
    }
}

#[test]
fn a_ball_rebounds_from_a_wall_at_any_speed_and_a_ship_stops_at_it() {
    for speed in [3, 40, 150] {
        let mut arena = Arena::designed(&format!(
            r#"things: {{"ball": (side: Neutral, size: 8, speed: {speed}, heading: 0, collides: (with: Wall, bounce: 1))}},
            place: [(thing: "ball", at: (50, 200)), (thing: "wall", at: (200, 200), heading: 90), (thing: "wall", at: (0, 80))]"#
        ));
        arena.run(150 / speed + 1, IDLE);
        assert_near(arena.of::<Body>("ball").velocity, Vec2::X * -(speed as f32));
        arena.run(100, THRUST);
        assert_eq!(
            (places(&mut arena, "craft")[0], arena.craft().shield),
            ([0, 56], 100)
        );
    }
}

#[test]
fn formations_have_their_shapes() {
    for (formation, expected) in [
        ("Line(10, 90)", [[0, -10], [0, 0], [0, 10]]),
        ("Grid(2, (10, 20))", [[-5, 10], [5, 10], [-5, -10]]),
        ("Ring(100)", [[0, 100], [-87, -50], [87, -50]]),
        ("V(10)", [[0, 0], [-10, 10], [10, 10]]),
        (
            r#"Pattern(["o.o", " o"], (10, 10))"#,
            [[-10, 5], [10, 5], [0, -5]],
        ),
    ] {
        let mut arena = Arena::designed(&format!(
            r#"place: (thing: "mine", count: 3, formation: {formation})"#
        ));
        assert_eq!(places(&mut arena, "mine"), expected, "{formation}");
    }
    let mut arena = Arena::designed(
        r#"wraps: false, place: (thing: "bullet", count: 20, formation: Edge(Left))"#,
    );
    assert!(
        places(&mut arena, "bullet")
            .iter()
            .all(|[x, y]| *x == -646 && y.abs() < 360)
    );
    assert_eq!(headings(&mut arena, "bullet"), [0; 20]);
}

#[test]
fn rules_act_on_their_events_within_their_counts_and_cooldowns() {
    for (rule, count) in [
        ("on: Start", 1),
        ("on: At(30)", 1),
        ("on: Every(30)", 3),
        ("on: Always, times: 4", 4),
        ("on: Always, cooldown: 25", 4),
        (r#"on: Always, if: Below("n", 7)"#, 7),
        ("on: Pressed(Fire)", 1),
        ("on: Held(Fire)", 95),
        ("on: Held(Special)", 0),
        ("on: Expired", 1),
        ("on: Fired", 4),
    ] {
        let definition = format!(
            r#"lifetime: 95, emitters: (thing: "dot", every: 20), rules: ({rule}, do: Count("n"))"#
        );
        let mut arena = with(&definition, "");
        arena.run(100, FIRE);
        assert_eq!(counter(&arena), f64::from(count), "{rule}");
    }
}

#[test]
fn a_thing_becomes_another_and_a_change_wears_off() {
    let mut arena = with(
        r#"speed: 2, heading: 0, rules: [(on: Start, do: Change(stat: Speed, times: 5, for: 11)), (on: At(21), do: Become("dot"))]"#,
        "",
    );
    arena.run(30, IDLE);
    assert_eq!(
        (arena.all("a").len(), places(&mut arena, "dot")),
        (0, vec![[440, 0]])
    );
}

#[test]
fn a_wave_comes_at_its_time_or_once_the_field_is_clear() {
    let mut arena = Arena::designed(
        r#"waves: [(thing: "turret", at: (0, 300), time: 10, every: 5, times: 2), (thing: "mine", at: (0, 300))]"#,
    );
    let counts = |arena: &mut Arena| ["turret", "mine"].map(|it| arena.all(it).len());
    for (ticks, expected) in [(10, [0, 0]), (1, [1, 0]), (30, [2, 0])] {
        arena.run(ticks, IDLE);
        assert_eq!(counts(&mut arena), expected);
    }
    arena.remove("turret");
    arena.run(2, IDLE);
    assert_eq!(
        (counts(&mut arena), arena.game().phase),
        ([0, 1], Phase::Playing)
    );
}

#[test]
fn the_autopilot_pursues_each_goal_and_an_idle_ship_does_not_get_there() {
    const RAID: &str = r#"things: {"barge": (side: Ally, size: 50), "pest": (speed: 1.5, movement: Chase("barge"))},
        place: (thing: "barge", at: (0, -150)), waves: (thing: "pest", formation: Edge(Top), every: 150, times: 5)"#;
    const HAIL: &str = r#"things: {"gun": (side: Neutral, emitters: (thing: "bullet", aim: At(Player), every: 90))},
        place: (thing: "gun", at: (400, 200)), craft: (damage_per_hit: 13)"#;
    let coins = r#"place: (thing: "coin", count: 4, formation: Ring(250))"#;
    let targets =
        r#"place: [(thing: "turret", at: (400, 100)), (thing: "mine", at: (-500, -200))]"#;
    for (goal, fields) in [
        ("Clear", targets),
        (r#"Destroy("turret")"#, targets),
        ("Survive(1500)", HAIL),
        (r#"Protect("barge")"#, RAID),
        (r#"Collect("coin", 3)"#, coins),
    ] {
        for (ship, flies) in [("craft", true), ("hover", true), ("craft", false)] {
            let mut arena = Arena::designed(&format!(
                r#"{fields}, ship: "{ship}", goal: {goal}, ending: "Done""#
            ));
            for _ in 0..3000 {
                match flies {
                    true => step_on_autopilot(&mut arena.world),
                    false => arena.run(1, IDLE),
                }
            }
            assert_eq!(arena.game().is_won, flies, "{goal} in a {ship}");
        }
    }
}

#[test]
fn a_ship_comes_back_while_it_has_lives_and_medals_go_by_their_conditions() {
    let lives = |count| {
        let mut arena = Arena::designed(&format!(
            r#"counters: {{"lives": (start: {count})}}, ship: "a", goal: Survive(200), ending: "Done",
            things: {{"a": (side: Player, rules: (on: Destroyed, if: Above("lives", 1), do: [Count("lives", -1), Revive(9, 0)]))}},
            waves: (thing: "bullet", every: 50, times: 2),
            medals: [("Untouched", Is(HitsTaken, 0)), ("Last life", Is("lives", 1))]"#
        ));
        arena.run(300, IDLE);
        (arena.game().is_won, arena.game().medals.get(&1).copied())
    };
    assert_eq!(
        [2, 3, 4].map(lives),
        [(false, None), (true, Some(2)), (true, Some(0))]
    );
}

#[test]
fn a_ship_with_less_agility_glides_and_is_carried_by_a_current() {
    let mut arena = Arena::designed(
        r#"ship: "raft", goal: Survive(999), gravity: (0, -1),
        things: {"raft": (side: Player, speed: 4, movement: Free(agility: 0.5))}"#,
    );
    arena.run(
        1,
        Input {
            right: true,
            ..IDLE
        },
    );
    assert_near(arena.craft_body().velocity, Vec2::new(2.0, -1.0));
    arena.run(30, IDLE);
    assert_near(arena.craft_body().velocity, Vec2::new(0.0, -2.0));
}

#[test]
fn things_on_a_grid_turn_only_at_its_cells_and_go_round_walls() {
    let mut arena = Arena::designed(
        r#"ship: "pac", goal: Survive(999), things: {
            "pac": (side: Player, size: 20, speed: 4, movement: Lanes),
            "ghost": (ignores: Player, size: 20, speed: 4, movement: Maze(wander: 0)),
        }, place: [(thing: "wall", at: (120, 0), heading: 90, length: 100), (thing: "ghost", at: (240, 0))]"#,
    );
    arena.run(
        3,
        Input {
            right: true,
            ..IDLE
        },
    );
    let mut nearest = f32::MAX;
    for _ in 0..200 {
        arena.run(1, IDLE);
        let [[x, y]] = places(&mut arena, "ghost")[..] else {
            panic!()
        };
        assert!(
            (x % 40 == 0 || y % 40 == 0) && (x != 120 || y.abs() > 60),
            "{x} {y}"
        );
        nearest = nearest.min(
            arena
                .of::<Body>("ghost")
                .position
                .distance(arena.craft_body().position),
        );
    }
    assert!(nearest < 5.0, "{nearest}");
    assert_eq!(places(&mut arena, "pac"), [[80, 0]]);
    arena.run(10, THRUST);
    assert_eq!(places(&mut arena, "pac"), [[80, 40]]);
}

#[test]
fn a_rule_can_ask_about_age_owner_and_overlap_and_move_a_thing_by_a_step() {
    let mut arena = with(
        r#"size: 100, rules: [
            (on: Every(1), if: AtLeast(Age, 8), do: MoveBy(-100, 0)),
            (on: Every(1), if: Above(Touching(Player), 0), do: [Set("n", X), Count("n", Players), Remove]),
        ], ignores: Player"#,
        "",
    );
    arena.run(9, IDLE);
    assert_eq!(places(&mut arena, "a"), [[100, 0]]);
    arena.run(3, IDLE);
    assert_eq!((arena.all("a").len(), counter(&arena)), (0, 1.0));
}

#[test]
fn a_rule_changes_damage_hits_and_the_shield_that_a_hit_costs() {
    let mut arena = Arena::designed(
        r#"things: {"a": (hits: 10, movement: Still)}, place: [(thing: "a", at: (0, 200)), "bullet"], rules: [
            (on: Start, of: Weapon, do: Change(stat: Damage, add: 2)),
            (on: Start, of: "a", do: Change(stat: Hits, times: 2)),
            (on: Start, of: Player, do: Change(stat: ShieldLoss, times: 3)),
        ]"#,
    );
    arena.run(2, IDLE);
    arena.shoot();
    assert_eq!(
        (arena.of::<Thing>("a").hits_left, arena.craft().shield),
        (17, 70)
    );
}

#[test]
fn a_wave_waits_until_few_enough_are_left_and_says_its_line() {
    let mut arena = with(
        "movement: Still",
        r#"waves: [(thing: "a", at: (0, 200)), (thing: "dot", left: 1, time: 10, say: "Now")]"#,
    );
    arena.run(20, IDLE);
    assert!(arena.all("dot").is_empty());
    arena.remove("a");
    arena.run(2, IDLE);
    let saying = arena.game().round.saying.clone().unwrap().0;
    assert_eq!((arena.all("dot").len(), &*saying), (1, "Now"));
}

#[test]
fn a_beam_fires_if_and_only_if_it_has_shown_its_line() {
    let mut arena = with(
        r#"movement: Still, emitters: (thing: "beam", aim: 0, every: 80, warning: 20, if: Chance(0.5))"#,
        "",
    );
    let mut fired = 0;
    for _ in 0..20 {
        arena.run(70, IDLE);
        let (thing, body, emitters) = (arena.of("a"), arena.of("a"), arena.of("a"));
        let stage = arena.world.resource::<Rules>().stage.clone();
        let has_warned =
            warnings(&stage, (&thing, &body, &emitters), 0.0).any(|it| it.line.is_some());
        arena.run(10, IDLE);
        assert_eq!(arena.all("beam").len(), usize::from(has_warned));
        fired += u32::from(has_warned);
    }
    assert!((4..17).contains(&fired), "{fired}");
}
