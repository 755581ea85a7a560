//! No design grows without bound, or makes a tick that never ends.

use pentacade::scenes::meteor::sim::*;

use super::arena::*;

#[test]
fn things_and_rules_that_feed_themselves_stop_at_the_budget() {
    for definition in [
        r#"emitters: (thing: "a", count: 360, every: 1)"#,
        r#"rules: (on: Start, do: Spawn("a", 1000000))"#,
        r#"rules: (on: Start, do: Become("a"))"#,
        r#"rules: (on: Start, do: [Spawn("a", 2), Destroy])"#,
        r#"rules: [(on: At(1), do: Destroy("a")), (on: Destroyed, do: [Spawn("a", 9), Destroy("a")])]"#,
        r#"parts: ["a", "a", "a", "a"]"#,
        r#"hits: 1000000, rules: [(on: Always, do: Hurt), (on: Hit, do: [Hurt, Hurt, Hurt, Repair(9)])]"#,
        r#"rules: [(on: Always, do: Spawn("a", 40)), (on: Touch("a"), do: Push(Any, 1))]"#,
    ] {
        let mut arena = Arena::designed(&format!(
            r#"things: {{"a": (side: Neutral, {definition})}}, place: "a", budget: 2000, goal: Survive(6)"#
        ));
        for _ in 0..6 {
            arena.run(1, IDLE);
            assert!(
                arena.world.resource::<Census>().total <= 2000,
                "{definition}"
            );
        }
        assert!(arena.game().round.is_over_budget, "{definition}");
        assert!(
            matches!(arena.game().phase, Phase::Cleared { .. }),
            "{definition}"
        );
    }
}

#[test]
fn no_number_within_its_limits_leaves_a_body_nowhere() {
    use rand::RngExt;
    use rand::seq::IndexedRandom;
    const FIELDS: [&[&str]; 7] = [
        &[
            "side: Enemy",
            "side: Wall",
            "side: Weapon",
            "side: Prize",
            "side: Ally",
            "side: Hazard",
        ],
        &[
            "size: 0",
            "size: 10000",
            "size: 20, length: 200000",
            "length: 0",
            "size: 30",
        ],
        &[
            "speed: 0",
            "speed: 2000",
            "speed: 3, acceleration: 50",
            "speed: (0, 9), curve: 90",
            "speed: 1, weight: -100",
        ],
        &[
            "movement: Drift",
            "movement: Chase(\"a\", 180)",
            "movement: Flee",
            "movement: Orbit(\"b\")",
            "movement: Keep(0)",
            "movement: Path([(0.001, 0)], Loop, true)",
            "movement: Hold(\"a\")",
            "movement: March(1000, 50)",
            "movement: Free",
            "movement: Thrust(10, 90)",
        ],
        &["edge: Wrap", "edge: Bounce", "edge: Stop", "edge: Leave"],
        &[
            "pull: 50",
            "grows: true, lifetime: 1",
            "range: 1",
            "parts: (thing: \"b\", orbit: 90)",
            "facing: At(\"a\")",
            "collides: [(with: \"a\", bounce: 2), (with: Player, bounce: 2, deflect: 89)]",
        ],
        &[
            "emitters: (thing: \"b\", every: 3, aim: Lead(\"a\"), attached: true)",
            "emitters: (thing: \"a\", every: 5, aim: Lead, rim: 100)",
            "rules: (on: Always, do: [Change(Speed, 10000, 100), Change(Size, -10000), Change(Rate, 0, 100)])",
            "rules: (on: Every(2), do: [Push(Away, -2000, Player), Jump, Launch(At(\"b\"))])",
            "rules: (on: Touch(\"b\"), do: [Become(\"b\"), MoveTo(Other), Become(\"a\", Other), Split(\"a\")])",
            "rules: (on: Every(3), do: [Become(\"craft\"), Arm(thing: \"a\", whom: Player), Change(stat: Length, times: 100, for: 2)])",
        ],
    ];
    let mut random = rules::random::seeded(13);
    for _ in 0..150 {
        let [a, b] = [(); 2].map(|()| FIELDS.map(|it| *it.choose(&mut random).unwrap()).join(", "));
        let level = format!(
            r#"things: {{"a": ({a}), "b": ({b})}}, budget: 60, wraps: {}, goal: Survive(15), intermission: 1,
            place: [("a", 3), (thing: "b", count: 3, formation: Scatter)]"#,
            random.random::<bool>()
        );
        let mut arena = Arena::designed(&level);
        for _ in 0..20 {
            step_on_autopilot(&mut arena.world);
            for Entry { body, .. } in arena.snapshot().entries {
                let is_sound = body.position.is_finite() && body.velocity.is_finite();
                assert!(is_sound && body.radius >= 0.0, "{body:?} in {level}");
            }
        }
    }
}
