//! Reading one level file.

use std::fs;
use std::path::Path;

use rules::meteor::{self, FIELDS, Kind, Level, Value};
use rules::random::seeded;

use crate::{SAMPLE, in_checkout, mangled, sample, shaken};

fn check(bytes: &[u8]) -> Vec<rules::problem::Problem> {
    meteor::check(Path::new("a.ron"), bytes, |_| meteor::Media::default())
}

/// The problems of the sample once `old` is replaced with `new`.
fn problems(old: &str, new: &str) -> Vec<String> {
    assert!(SAMPLE.contains(old));
    let problems = check(SAMPLE.replace(old, new).as_bytes());
    problems.iter().map(ToString::to_string).collect()
}

#[test]
fn the_smallest_file_gets_classic_rules() {
    let level = sample();
    assert_eq!((level.first, level.last, level.points), (1, 3, 100));
    assert_eq!(
        [1, 2, 3, 10].map(|number| level.meteor_count(number)),
        [4, 5, 6, 13]
    );
    assert_eq!(level.meteor_count(u32::MAX), 1_000_000);
    assert_eq!((level.field.width, level.field.height), (1280.0, 720.0));
    assert_eq!((level.craft.damage_per_hit, level.shield_repair), (10, 0));
    let chances = [
        level.armoured.share,
        level.explosive.share,
        level.homing.share,
        level.power_ups.chance,
    ];
    assert_eq!(chances, [0.0; 4]);
    assert_eq!(
        (level.saucers.count, level.boss.every, level.quota),
        (0, 0, 0)
    );
    assert_eq!(
        (level.hyperspace.enabled, level.combo.max_multiplier),
        (false, 1)
    );
}

#[test]
fn each_mistake_has_its_place_and_cause() {
    for (old, new, expected) in [
        (
            "last: 3,",
            "last: 3",
            "4:12: a comma is missing; write one here",
        ),
        (
            "count: 4,",
            "count: 4",
            "6:23: a comma is missing; write one here",
        ),
        ("first: 1", "first = 1", "3:11: write a colon, not `=`"),
        (
            "max_speed",
            "max_sped",
            "6:76: unknown field `max_sped`; the nearest known name is `max_speed`",
        ),
        (
            "meteors",
            "Meteor",
            "6:5: unknown field `Meteor`; the nearest known name is `meteors`",
        ),
        (
            "last: 3,",
            "last: 3, thrust: 1,",
            "4:14: `thrust` belongs in `craft`; write craft: (thrust: 1)",
        ),
        (
            "last: 3,",
            "last: 3, last: 4,",
            "4:14: `last` is given twice; keep one of them",
        ),
        (
            "count: 4, ",
            "",
            "6:5: the field `meteors.count` is missing; add one, such as count: 4",
        ),
        (
            "version: 1,",
            "",
            "1:1: the field `version` is missing; add one, such as version: 2",
        ),
        (
            "count: 4",
            "count: -4",
            "6:22: `meteors.count` must be a whole number from 1 to 1000000, not -4",
        ),
        (
            "count: 4",
            "count: 4.5",
            "6:22: `meteors.count` must be a whole number from 1 to 1000000, not 4.5",
        ),
        (
            "2.0",
            "0.5",
            "6:87: `meteors.max_speed` must be a number from 1 to 1000, not 0.5",
        ),
        (
            "2.0",
            "/* é */ \"x\"",
            "6:95: `meteors.max_speed` must be a number from 1 to 1000, not \"x\"",
        ),
        (
            "2.0",
            "NaN",
            "6:87: `meteors.max_speed` must be a finite number, not NaN",
        ),
        (
            "2.0",
            "-inf",
            "6:87: `meteors.max_speed` must be a finite number, not -inf",
        ),
        (
            "last: 3,",
            "last: 3, points: Some(5),",
            "4:22: this value takes no brackets or Some(..); write 5",
        ),
        (
            "last: 3,",
            "last: 3, craft: 5,",
            "4:21: `craft` must be a group of fields, written as (name: value, ...)",
        ),
        (
            "first: 1",
            "first: 5",
            "4:11: `last` (3) is less than `first` (5)",
        ),
        (
            "min_size: 30",
            "min_size: 300",
            "6:55: the largest meteor is 900 pixels across; beside the craft, this field has room for 688",
        ),
        (
            "last: 3,",
            "last: 3, armoured: (share: 0.6), homing: (share: 0.6),",
            "4:54: the armoured, explosive and homing shares add up to more than 1",
        ),
        (
            "nebula-blue",
            "nowhere",
            "5:17: the image \"nowhere.png\" is missing: it is neither beside this file nor one of Pentacade's; the nearest name is \"flowers.png\"",
        ),
        (
            "version: 1,",
            "version: 3, comets: 3,",
            "2:14: this file needs a newer Pentacade (version 3; this one reads up to 2)",
        ),
    ] {
        assert_eq!(problems(old, new), [format!("a.ron:{expected}")]);
    }
}

#[test]
fn all_mistakes_are_reported_up_to_twenty() {
    assert_eq!(
        problems("count: 4, extra_per_level: 1", "count: 0, extra: 1").len(),
        2
    );
    assert_eq!(problems("last: 3,", &"x: 1, ".repeat(5000)).len(), 20);
}

#[test]
fn files_past_the_limits_are_refused() {
    let deep = format!("last: {}1{},", "(a: ".repeat(5000), ")".repeat(5000));
    assert!(problems("last: 3,", &deep)[0].contains("nested more than 128 deep"));
    assert!(
        problems("last: 3,", &" ".repeat(200_000))[0].contains("over the limit of 131,072 bytes")
    );
}

#[test]
fn a_million_meteors_are_allowed_unless_each_volley_would_sweep_them_all() {
    assert!(problems("count: 4", "count: 1000000").is_empty());
    let sweeping = "torpedoes: (barrels: 36, speed: 2000),\n meteors: (count: 100000";
    let expected = "a.ron:7:19: at these speeds the game could not keep up with so many meteors in so small a field";
    assert_eq!(problems("meteors: (count: 4", sweeping), [expected]);
}

#[test]
fn other_spellings_mean_the_same() {
    for (old, new) in [
        ("(\n", "#![enable(implicit_some)]\nLevel(\n"),
        ("meteors: (", "meteors: Meteors ("),
        ("count: 4", "count /* a */ : /* b */ 4.0 /* c */"),
        ("min_size: 30", "min_size: 0x1e"),
        ("2.0", "2"),
        (
            "last: 3,",
            "last: 3, craft: (), splitting: (enabled: true // yes\n),",
        ),
        (",\n)\n", "\n) // the end"),
    ] {
        assert_eq!(
            Level::parse(&SAMPLE.replace(old, new)),
            Ok(sample()),
            "{new}"
        );
    }
    let windows = format!("\u{feff}{}", SAMPLE.replace('\n', " \r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(meteor::recognises(&utf16));
    assert_eq!(check(&utf16), []);
}

#[test]
fn only_our_files_are_recognised() {
    assert!(meteor::recognises(SAMPLE.replace(',', "").as_bytes()));
    assert!(meteor::recognises(
        &fs::read(in_checkout("levels/ranks.ron")).unwrap()
    ));
    for other in [
        "",
        "0 1\n1 0\n",
        "(version: 1, content: (first: 1))",
        "background: blue",
        "// meteors: 3\n()",
        "<?xml version=\"1.0\"?>\n<VBox background=\"red\" first=\"1\"/>",
    ] {
        assert!(!meteor::recognises(other.as_bytes()), "{other}");
    }
}

#[test]
fn a_level_is_known_whatever_its_slip_and_whatever_its_text_says() {
    for faulty in [
        format!("# Mine\n{SAMPLE}"),
        format!("My level\n\n{SAMPLE}"),
        SAMPLE.replace(':', " ="),
        SAMPLE.replacen('(', "{", 1),
    ] {
        assert!(meteor::recognises(faulty.as_bytes()), "{faulty}");
    }
    for extra in ["name: \"New content: ranks: 1\",", "/* content: ranks: */"] {
        let level = SAMPLE.replace("first", &format!("{extra} first"));
        assert!(meteor::recognises(level.as_bytes()), "{level}");
        assert_eq!(check(level.as_bytes()), []);
    }
}

#[test]
fn any_level_survives_writing_and_reading() {
    let mut random = seeded(1);
    for _ in 0..200 {
        let level = shaken(sample(), 60, &mut random);
        assert_eq!(Level::parse_fields(&level.to_ron()), Ok(level));
    }
}

#[test]
fn each_field_holds_its_kind_and_has_a_default_in_range() {
    for field in FIELDS {
        let fits = match (field.kind, field.get(&Level::default())) {
            (Kind::Whole(least, greatest), Value::Whole(number)) => {
                (least..=greatest).contains(&number)
            }
            (Kind::Real(least, greatest), Value::Real(number)) => {
                (least..=greatest).contains(&number)
            }
            (Kind::Image(names), Value::Text(name)) => names.contains(&name.as_str()),
            (Kind::Flag, Value::Flag(_)) | (Kind::Text, Value::Text(_)) => true,
            _ => false,
        };
        assert!(fits, "{}", field.path);
    }
}

#[test]
fn mangled_files_get_a_place_for_each_problem_and_no_panic() {
    let mut random = seeded(2);
    let ranks = fs::read(in_checkout("levels/ranks.ron")).unwrap();
    for original in [SAMPLE.as_bytes(), &ranks] {
        for _ in 0..2000 {
            for problem in check(&mangled(original, &mut random)) {
                assert!(
                    problem.line.is_some() && problem.column.is_some(),
                    "{problem}"
                );
            }
        }
    }
}

#[test]
fn the_manual_lists_every_field_as_it_is() {
    let manual = fs::read_to_string(in_checkout("docs/levels.md")).unwrap();
    for field in FIELDS {
        let default = if field.is_required() {
            "required".into()
        } else {
            format!("`{}`", field.get(&Level::default()))
        };
        let range = match field.kind {
            Kind::Whole(least, u32::MAX) => format!("from {least}"),
            Kind::Whole(least, greatest) => format!("{least} to {greatest}"),
            Kind::Real(least, greatest) => format!("{least:?} to {greatest:?}"),
            Kind::Flag => "true, false".into(),
            Kind::Text => "text".into(),
            Kind::Image(_) => "image".into(),
        };
        let row = format!(
            "| `{}` | {default} | {range} | {} |",
            field.path, field.help
        );
        assert!(
            manual.contains(&row),
            "docs/levels.md lacks this row:\n{row}"
        );
    }
}

/// The fixture spells out every default, so this fails if one of them changes.
#[test]
fn a_version_1_file_keeps_its_meaning() {
    let source = fs::read_to_string(in_checkout("tests/fixtures/meteor-level-v1.ron")).unwrap();
    assert_eq!(Level::parse(&source), Ok(sample()));
}
