//! The syntax tree of RON, apart from any format that is written in it.

use std::collections::BTreeMap;

use proptest::prelude::*;
use rules::ron_syntax::{self, Node};
use serde::Deserialize;
use serde::de::IgnoredAny;

const ATOMS: [&str; 22] = [
    "0",
    "-1_000",
    ".5",
    "2.",
    "1e-3",
    "0x1e",
    "7u8",
    "-inf",
    "NaN",
    "true",
    "None",
    "Unit",
    "r#a.b",
    "1..=5",
    "'('",
    "'\\''",
    "b'\"'",
    "\"\"",
    "\"a\n\\\"(: #\"",
    "r#\"a \" b\"#",
    "br\"x\"",
    "\"“星” // no\"",
];
const BLANKS: [&str; 6] = [
    "",
    " ",
    "\n",
    "\r\n\t",
    " // ( \" '\n",
    "/* ) /* \" */ # */",
];

fn any_ron() -> impl Strategy<Value = String> {
    let blank = || prop::sample::select(&BLANKS[..]);
    let atom = prop::sample::select(&ATOMS[..]).prop_map(String::from);
    atom.prop_recursive(6, 60, 4, move |inner| {
        let items = prop::collection::vec((blank(), inner, blank()), 0..4);
        (0..6usize, items, any::<bool>()).prop_map(|(form, items, has_last_comma)| {
            let (open, close) = [("(", ")"), ("Name (", ")"), ("[", "]"), ("{", "}")][form % 4];
            let items = items
                .iter()
                .enumerate()
                .map(|(index, (a, value, b))| match form {
                    3 => format!("{a}\"{index}\"{b}:{a}{value}{b}"),
                    4 | 5 => format!("{a}field_{index}{b}:{a}{value}{b}"),
                    _ => format!("{a}{value}{b}"),
                });
            let items = Vec::from_iter(items).join(",");
            let comma = if has_last_comma && !items.is_empty() {
                ","
            } else {
                ""
            };
            format!("{open}{items}{comma}{close}")
        })
    })
}

fn paths(node: &Node) -> Vec<String> {
    let steps = node.items.iter().enumerate().flat_map(|(index, item)| {
        let step = item
            .key
            .as_ref()
            .map_or(index.to_string(), |_| item.name().into());
        let deeper = paths(&item.value).into_iter();
        let deeper: Vec<_> = deeper.map(|rest| format!("{step}.{rest}")).collect();
        deeper.into_iter().chain([step])
    });
    steps.collect()
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn all_that_ron_reads_has_a_tree_and_an_edit_changes_only_its_own_bytes(value in any_ron()) {
        let source = format!("#![enable(implicit_some)] // a\n#![type = \"]\"]\n{value} // z");
        prop_assume!(ron::from_str::<IgnoredAny>(&source).is_ok());
        let file = ron_syntax::parse(&source).unwrap();
        prop_assert_eq!(file.text(), value);
        for path in paths(&file) {
            let node = file.find(&path).unwrap();
            prop_assert!(ron::from_str::<IgnoredAny>(node.text()).is_ok(), "{}", node.text());
            let (before, after) = (&source[..node.span().start], &source[node.span().end..]);
            prop_assert_eq!(file.with(&path, "New"), Some(format!("{before}New{after}")));
            if node.has_fields() {
                let path = format!("{path}.added.deeper");
                let edited = file.with(&path, "5").unwrap();
                prop_assert!(ron::from_str::<IgnoredAny>(&edited).is_ok(), "{edited}");
                let found = ron_syntax::parse(&edited).unwrap().find(&path).map(Node::text);
                prop_assert_eq!(found, Some("5"));
                let mut kept = edited.chars();
                prop_assert!(source.chars().all(|old| kept.any(|new| new == old)));
            }
        }
    }

    #[test]
    fn no_text_causes_a_panic(source in r#"([(){}\[\],:;="'#/*\\ \n\ra1.%“é]|r#|b"|x: |\(version: ){0,24}"#) {
        if let Err(problem) = ron_syntax::from_str::<Options>(&source) {
            prop_assert!(problem.column.is_some() && format!("{problem:#}").contains('^'), "{problem}");
        }
    }
}

#[derive(Debug, PartialEq, Deserialize)]
enum Theme {
    Dark,
    Light,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    theme: Theme,
    volume: f32,
    last_player: Option<String>,
    windows: BTreeMap<String, Vec<(u32, bool)>>,
}

const OPTIONS: &str = r#"(
    theme: Dark,
    volume: 0.5,
    last_player: Some("Ada"),
    windows: {
        "a": [(800, true), (600, false)],
    },
)"#;

#[test]
fn slips_in_any_type_are_explained_at_any_depth() {
    for (old, new, expected) in [
        (
            "Dark",
            "dark",
            "line 2, column 12: `theme` must be one of Dark, Light, not dark",
        ),
        (
            "Dark",
            "\"Dark\"",
            "line 2, column 12: only text goes in quotes; write Dark",
        ),
        (
            "0.5",
            "0,5",
            "line 3, column 13: decimals follow a point, not a comma; write 0.5",
        ),
        (
            "0.5",
            "50%",
            "line 3, column 13: this is a share of 1, not a percentage; write 0.5",
        ),
        (
            "0.5",
            "loud",
            "line 3, column 13: `volume` must be a number, not loud",
        ),
        (
            "volume",
            "volum",
            "line 3, column 5: unknown field `volum`; the nearest known name is `volume`",
        ),
        (
            "volume: 0.5,",
            "",
            "line 1, column 1: the field `volume` is missing",
        ),
        (
            "0.5,",
            "0.5, volume: 1,",
            "line 3, column 18: `volume` is given twice; keep one of them",
        ),
        (
            "last_player",
            "last-player",
            "line 4, column 5: unknown field `last-player`; the nearest known name is `last_player`",
        ),
        (
            "Some(\"Ada\")",
            "\"Ada\"",
            "line 4, column 18: an optional value is None or Some(..); write Some(\"Ada\")",
        ),
        (
            "\"Ada\"",
            "'Ada'",
            "line 4, column 23: text goes in \"double quotes\"; write \"Ada\"",
        ),
        (
            "\"a\"",
            "a",
            "line 6, column 9: text goes in \"double quotes\"; write \"a\"",
        ),
        (
            "false",
            "False",
            "line 6, column 34: a switch is true or false, in small letters; write false",
        ),
        (
            "600",
            "1.5",
            "line 6, column 29: this must be a whole number, not 1.5",
        ),
        (
            "true),",
            "true)",
            "line 6, column 26: a comma is missing; write one here",
        ),
        (
            ")],",
            "),",
            "line 6, column 40: the bracket after `\"a\"` is never closed; write ] here",
        ),
    ] {
        let problem = ron_syntax::from_str::<Options>(&OPTIONS.replace(old, new)).unwrap_err();
        assert_eq!(problem.to_string(), expected);
    }
}
