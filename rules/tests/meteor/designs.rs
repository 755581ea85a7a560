//! Things, rules and goals: what a file means, and what its mistakes are called.

use rand::RngExt;
use rules::meteor::design::{Damage, Movement, Stage};
use rules::meteor::{Source, Sources};
use rules::random::seeded;

use crate::{in_checkout, mangled};

/// A level with these fields, which start on its second line, and its warnings.
pub fn compile(fields: &str) -> Result<(Stage, Vec<String>), Vec<String>> {
    let text = format!("(version: 2,\n{fields}\n)");
    let sources = Sources::of_one(Source::new("a.ron", text.into()).unwrap());
    let lines = |all: rules::meteor::Problems| all.iter().map(ToString::to_string).collect();
    let checked = sources.check_alone("a.ron").map_err(lines)?;
    Ok((
        Stage::clone(&checked.content.stage(1)),
        lines(checked.warnings),
    ))
}

fn with_thing(definition: &str) -> String {
    format!("things: {{\"a\": {definition}}}, place: [\"a\", \"mine\"]")
}

#[test]
fn each_mistake_has_its_place_its_cause_and_the_nearest_name() {
    for (fields, place, words) in [
        (r#"place: (thing: "turet")"#, "2:16", r#""turret""#),
        (
            r#"things: {"a": (extends: "b"), "b": (extends: "a")}, place: "a""#,
            "2:46",
            "a → b → a",
        ),
        (r#"place: "mine", goal: Destroy("turret")"#, "2:30", "level"),
        (
            r#"place: "mine", music: "harbor.ogg""#,
            "2:23",
            "harbour.ogg",
        ),
        (
            r#"counters: {"fuel": ()}, goal: Reach("feul", 3)"#,
            "2:37",
            r#""fuel""#,
        ),
        (
            r#"place: (thing: "mine", fromation: Ring)"#,
            "2:24",
            "`formation`",
        ),
        (r#"place: (thing: "mine", formation: Rign)"#, "2:35", "Ring"),
        (r#"place: "mine", ship: "mine""#, "2:22", "side: Player"),
        (
            r#"place: "mine", rules: (on: Hit, do: Win)"#,
            "2:28",
            "say which",
        ),
        (
            r#"place: (thing: "mine", count: 9), budget: 5"#,
            "2:8",
            "budget",
        ),
        (
            &with_thing(r#"(sprite: "alens.png")"#),
            "2:24",
            "aliens.png",
        ),
        (
            &with_thing(r#"(sprite: ("ships.png", 8))"#),
            "2:24",
            "cell 8",
        ),
        (&with_thing("(size: -1)"), "2:22", "`size`"),
        (&with_thing("(emitters: (count: 2))"), "2:26", "`thing`"),
        (
            &with_thing("(rules: (on: Start, do: Remove(Other)))"),
            "2:39",
            "`Other`",
        ),
    ] {
        let problems = compile(fields).unwrap_err();
        let is_right = problems[0].starts_with(&format!("a.ron:{place}: "));
        assert!(
            is_right && problems[0].contains(words),
            "{fields}\n{problems:?}"
        );
        assert_eq!(problems.len(), 1, "{problems:?}");
    }
}

#[test]
fn a_setting_with_no_effect_gets_a_warning() {
    for (fields, name) in [
        (&*with_thing("(movement: Chase)"), "`movement`"),
        (&with_thing("(movement: Still, speed: 3)"), "`speed`"),
        (&with_thing("(tilt: 3)"), "`tilt`"),
        (
            &with_thing(r#"(emitters: (thing: "bullet", gap: 3))"#),
            "`gap`",
        ),
        (r#"place: "mine", boss: (hits: 5)"#, "`hits`"),
        (r#"waves: (thing: "mine", times: 3)"#, "`times`"),
        (r#"place: "coin""#, "nothing wins"),
    ] {
        let warnings = compile(fields).unwrap().1;
        assert!(
            warnings.len() == 1 && warnings[0].contains(name),
            "{fields}\n{warnings:?}"
        );
    }
}

#[test]
fn a_thing_inherits_what_it_does_not_give() {
    let (stage, _) = compile(
        r##"things: {
            "a": (size: 50, speed: 2, lifetime: 9, movement: Chase, sprite: ("aliens.png", 2, "#ff0000"),
                  rules: [(name: "x", on: Start, do: Win), (on: Hit, do: Win)]),
            "b": (extends: "a", lifetime: None, sprite: (cell: 4), rules: (name: "x", on: Expired, do: Win)),
            "torpedo": (extends: "torpedo", size: 20),
        }, place: ["a", "b"]"##,
    )
    .unwrap();
    let [a, b, torpedo] =
        ["a", "b", "torpedo"].map(|it| stage.thing(stage.kind_named(it).unwrap()));
    assert_eq!(
        (b.size, b.lifetime, b.sprite.tint),
        (50.0, None, a.sprite.tint)
    );
    assert!(matches!(b.movement, Movement::Chase { .. }) && b.sprite.cell != a.sprite.cell);
    assert!(b.rules.len() == 2 && b.rules[0] != a.rules[0] && b.rules[1] == a.rules[1]);
    assert_eq!((torpedo.size, torpedo.speed.greatest), (20.0, 12.0));
}

#[test]
fn values_in_order_and_lists_of_one_mean_the_same_as_written_out() {
    let things = |definition| compile(&with_thing(definition)).unwrap().0.things;
    assert_eq!(
        things(r#"(speed: 1, movement: Chase(Enemy, 5), emitters: "bullet", sprite: "ships.png")"#),
        things(
            r#"(speed: 1.0, movement: Chase(turn_rate: 5, target: Enemy),
                emitters: [(thing: "bullet")], sprite: (image: "ships.png", cell: 0))"#
        )
    );
}

#[test]
fn sides_decide_who_hurts_whom_unless_a_thing_says_otherwise() {
    let (stage, _) = compile(
        r#"things: {"ghost": (ignores: Weapon), "flak": (side: Hazard, collides: (with: Weapon))},
        place: ["mine", "coin", "wall", "ghost", "flak"]"#,
    )
    .unwrap();
    let kind = |name| stage.kind_named(name).unwrap();
    let hits = |hits| Some(Damage::Hits { hits });
    for (thing, other, takes) in [
        ("mine", "torpedo", hits(1)),
        ("torpedo", "wall", hits(1)),
        ("wall", "torpedo", hits(0)),
        ("craft", "bullet", hits(1)),
        ("coin", "craft", Some(Damage::All)),
        ("craft", "coin", hits(0)),
        ("flak", "torpedo", hits(1)),
        ("bullet", "torpedo", None),
        ("craft", "torpedo", None),
        ("ghost", "torpedo", None),
    ] {
        let meeting = stage.meeting(kind(thing), kind(other));
        assert_eq!(meeting.map(|it| it.takes), takes, "{thing} by {other}");
    }
}

#[test]
fn a_design_past_a_limit_is_refused() {
    let things = |count: usize, definition: fn(usize) -> String| {
        let all = (0..count).map(|it| format!("\"t{it}\": {},", definition(it)));
        format!(
            "things: {{{} \"t{count}\": ()}}, place: \"t0\"",
            String::from_iter(all)
        )
    };
    for (fields, words) in [
        (things(1000, |_| "()".into()), "1000 things"),
        (
            things(20, |it| format!("(extends: \"t{}\")", it + 1)),
            "16 deep",
        ),
        (
            things(250, |it| format!("(emitters: \"t{}\")", it + 1)),
            "250 kinds",
        ),
        (r#"place: (thing: "mine", count: 250001)"#.into(), "250,000"),
    ] {
        let problems = compile(&fields).unwrap_err();
        assert!(problems[0].contains(words), "{problems:?}");
    }
}

#[test]
fn a_mangled_design_compiles_or_has_mistakes_with_places() {
    let (mut random, mut compiled) = (seeded(11), 0);
    let read = |pack| {
        let path = in_checkout(&format!("levels/meteor/packs/{pack}/things.ron"));
        let text = std::fs::read_to_string(path).unwrap();
        let fields = text.split_once("version: 2,").unwrap().1.trim_end();
        fields
            .strip_suffix(')')
            .unwrap()
            .replace("goal: Collect", "place: ")
    };
    let samples = ["invaders", "bullet-garden", "gravity", "convoy"].map(read);
    for _ in 0..400 {
        let bytes = mangled(
            samples[random.random_range(..4usize)].as_bytes(),
            &mut random,
        );
        match compile(&String::from_utf8_lossy(&bytes)) {
            Ok(_) => compiled += 1,
            Err(problems) => assert!(
                problems.iter().all(|it| it.split(':').count() > 3),
                "{problems:?}"
            ),
        }
    }
    assert!((20..380).contains(&compiled), "{compiled}");
}
