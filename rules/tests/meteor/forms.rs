//! The edits that the workshop's forms make to a design's text.

use rules::meteor::design::forms::{self, Fields, Names};
use rules::meteor::design::{Action, Definition, Group, Movement, Spawn};
use rules::ron_syntax::{self, Clash, merge};

use crate::SAMPLE;
use crate::designs::compile;

const LEVEL: &str = r#"// Mine.
(
    version: 2,
    things: {"a": (size: 9, title: "a")}, // The only one.
    place: [
        (thing: "a", at: (1, 2)), // Left.
        ("a", 3),
    ],
)
"#;

#[test]
fn an_edit_changes_only_its_own_place() {
    let (file, known) = (ron_syntax::parse(LEVEL).unwrap(), Spawn::fields());
    let [named, ordered] =
        ["place.0", "place.1"].map(|it| Fields::of_group(file.find(it).unwrap(), &known));
    for (edited, old, new) in [
        (named.with("at", "(5, 6)"), "(1, 2)", "(5, 6)"),
        (named.with("count", "4"), "(1, 2)", "(1, 2), count: 4"),
        (named.without(1), ", at: (1, 2)", ""),
        (
            ordered.with("speed", "2"),
            r#"("a", 3)"#,
            r#"(thing: "a", count: 3, speed: 2)"#,
        ),
        (
            forms::added(LEVEL, "place", "[]", "\"b\"").unwrap(),
            "3),\n",
            "3),\n        \"b\",\n",
        ),
        (
            forms::removed(file.find("place").unwrap(), 1),
            "        (\"a\", 3),\n",
            "",
        ),
    ] {
        assert_eq!(edited, LEVEL.replace(old, new));
    }
    let renamed = LEVEL
        .replace("\"a\"", "\"b\"")
        .replace("title: \"b\"", "title: \"a\"");
    assert_eq!(forms::renamed(LEVEL, "a", "b"), Some(renamed));
}

#[test]
fn a_file_of_dials_becomes_a_design_with_its_first_placement() {
    let expected = SAMPLE
        .replace("version: 1", "version: 2")
        .replace("\n)", "\n    place: [\"mine\"],\n)");
    assert_eq!(
        forms::added(SAMPLE, "place", "[]", "\"mine\""),
        Some(expected)
    );
}

#[test]
fn every_field_and_choice_starts_with_a_value_that_reads() {
    let names = Names {
        counters: vec!["fuel".into()],
        ..Names::default()
    };
    let fields = Definition::fields()
        .into_iter()
        .map(|it| format!("{}: {}", it.name, it.starter(&names)));
    let movements = Movement::variants()
        .into_iter()
        .map(|it| format!("movement: {}", it.starter(&names)));
    let actions = Action::variants()
        .into_iter()
        .map(|it| format!("rules: (on: Start, do: {})", it.starter(&names)));
    for field in fields.chain(movements).chain(actions) {
        let level = format!(r#"counters: {{"fuel": ()}}, things: {{"a": ({field})}}, place: "a""#);
        assert_eq!(compile(&level).err(), None, "{field}");
    }
}

#[test]
fn two_edits_merge_unless_they_change_one_value_or_shift_a_list() {
    let ours = LEVEL.replace("(1, 2)", "(5, 6)");
    let resize = |text: &str| text.replace("size: 9", "size: 20 /* big */");
    assert_eq!(
        merge(LEVEL, &ours, &resize(LEVEL), false),
        Ok(resize(&ours))
    );

    let moved = LEVEL.replace("(1, 2)", "(7, 7)");
    assert!(matches!(
        merge(LEVEL, &ours, &moved, false),
        Err(Clash::At { .. })
    ));
    let longer = LEVEL.replace("place: [", "place: [(thing: \"a\", at: (1, 2)),");
    assert_eq!(merge(LEVEL, &ours, &longer, false), Err(Clash::Whole));
    let remarked = LEVEL.replace("Left", "Far left");
    assert_eq!(
        merge(LEVEL, &remarked, &resize(LEVEL), false),
        Err(Clash::Whole)
    );
}
