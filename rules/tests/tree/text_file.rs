use std::fs;
use std::path::Path;

use rand::seq::SliceRandom;
use rules::random::seeded;
use rules::tree::text_file::{self, ParseError};
use rules::tree::{self, Kind, MAX_DEPTH, MAX_NODES, MAX_TEXT, Refusal, Tree};

use crate::*;

fn errors(source: &str) -> Vec<(usize, ParseError)> {
    let problems = text_file::parse(source).unwrap_err().into_iter();
    problems
        .map(|problem| (problem.line.unwrap_or(0), problem.cause))
        .collect()
}

#[test]
fn a_new_tree_is_the_root_alone() {
    assert_eq!(written(&Tree::default()), "0 AnchorPane\n");
}

#[test]
fn clean_files_save_back_byte_for_byte() {
    let mut paths = files_in(&in_checkout("levels/trees"), "txt");
    assert_eq!(paths.len(), 5);
    paths.push(in_checkout("tests/javafx/awkward.txt"));
    paths.iter().for_each(|path| assert_saves_back(path));
}

fn assert_saves_back(path: &Path) {
    let opened = open(path);
    assert_eq!(opened.fidelity, Fidelity::Own);
    assert_eq!(
        written(&opened.content).into_bytes(),
        fs::read(path).unwrap()
    );
}

#[test]
#[ignore = "needs ../shared/tree"]
fn shared_files_that_people_saved_open() {
    assert_saves_back(&shared("sampletree.txt"));
    let count = |path: &PathBuf| open(path).content.nodes().len();
    let counts: Vec<_> = files_in(&shared("saved"), "txt")
        .iter()
        .map(count)
        .collect();
    assert_eq!(counts, [2, 16, 16, 12]);
}

#[test]
fn spacing_case_and_order_are_forgiven() {
    let untidy = "\n0 anchorpane \n\n  0-0\tVBOX\n0-0-2  label Good dog\n0-0-0 hbox  \n\
        0-0-1 textarea Name?\n \t\n0-0-0-1 BUTTON Roll over\n0-0-0-0 Button\tBark";
    assert_eq!(written(&parse(untidy)), KENNEL);
}

#[test]
fn windows_encodings_open() {
    let source = "0 AnchorPane\r\n0-0 Label café\r\n";
    let utf16 = "\u{feff}".encode_utf16().chain(source.encode_utf16());
    let utf16: Vec<_> = utf16.flat_map(u16::to_le_bytes).collect();
    let windows_1252: Vec<_> = source.chars().map(|character| character as u8).collect();
    for bytes in [utf16, windows_1252] {
        assert!(tree::recognises(&bytes));
        let tree = tree::read_plain(Path::new("t"), &bytes).unwrap().content;
        assert_eq!(written(&tree), "0 AnchorPane\n0-0 Label café\n");
    }
}

#[test]
fn titles_and_comments_are_read_past_and_listed() {
    let fxml = tree::fxml::export(&parse(KENNEL)).unwrap();
    let title = "t:1: the title \"My Button\" is left out";
    for data in [KENNEL, &fxml] {
        for (above, losses) in [
            ("My Button\n\n", &[title][..]),
            (
                "My Button\n// 0 AnchorPane\n",
                &[title, "t:2: the comment is left out"],
            ),
            ("\n#1 Label\n", &["t:2: the comment is left out"]),
            ("sep=;\n;;\n", &[]),
        ] {
            let source = format!("{above}{data}");
            assert!(tree::recognises(source.as_bytes()));
            let opened = tree::read_plain(Path::new("t"), source.as_bytes()).unwrap();
            assert_eq!(written(&opened.content), KENNEL);
            assert_eq!(
                Vec::from_iter(opened.notes.iter().map(ToString::to_string)),
                losses
            );
            assert_eq!(opened.fidelity == Fidelity::Partial, !losses.is_empty());
        }
    }
    let below =
        tree::read_plain(Path::new("t"), b"0 AnchorPane\n  # 0-0 VBox\n0-0 Label # 1").unwrap();
    assert_eq!(written(&below.content), "0 AnchorPane\n0-0 Label # 1\n");
    assert_eq!(
        (below.fidelity, below.notes[0].line),
        (Fidelity::Partial, Some(2))
    );
}

#[test]
fn a_faulty_first_line_is_not_taken_for_a_title() {
    for first in [
        "O AnchorPane",
        "AnchorPane",
        "0 Anchor",
        "0.0 VBox",
        "0-0 Label Early",
    ] {
        assert_eq!(
            errors(&format!("Title\n{first}\n{KENNEL}"))[0].0,
            2,
            "{first}"
        );
    }
    let with_semicolons = KENNEL.replace(' ', ";");
    assert!(tree::recognises(with_semicolons.as_bytes()));
    assert_eq!(
        errors(&with_semicolons)[0],
        (1, ParseError::Separator(";".into()))
    );
}

#[test]
fn utf16_with_no_mark_is_refused_with_the_step_to_take() {
    let bytes = Vec::from_iter(KENNEL.encode_utf16().flat_map(u16::to_le_bytes));
    let cause = &tree::check(Path::new("t"), &bytes)[0].cause;
    assert!(cause.contains("UTF-16") && cause.ends_with("save it as UTF-8"));
}

#[test]
fn a_tree_survives_the_trip_to_a_job() {
    let tree = random_tree(1, 80, &AWKWARD);
    assert_eq!(ron::from_str(&ron::to_string(&tree).unwrap()), Ok(tree));
}

#[test]
fn each_fault_has_its_own_error_and_line() {
    use ParseError::*;
    let repeated = Repeated {
        position: "0-0-1".into(),
        first_line: 6,
    };
    let long_text = format!("0-0-3 Label {}", "x".repeat(MAX_TEXT + 1));
    let faults = [
        ("0-0-3 Slider", UnknownType("Slider".into())),
        ("0-0-3-0 Label", MissingParent("0-0-3".into())),
        ("0-0-4 Label", Hole("0-0-3".into())),
        ("0-0-1 Label", repeated),
        ("0-0-10 Label", Rule(Refusal::Full(Kind::VBox))),
        (
            "0-0-99999999999999999999 Label",
            Rule(Refusal::Full(Kind::VBox)),
        ),
        ("0-1 Label", Rule(Refusal::SecondChildOfRoot)),
        ("0-0-2-0 Label", Rule(Refusal::ChildOfControl(Kind::Label))),
        (
            "0-0-3 HBox hello",
            Rule(Refusal::TextOnContainer(Kind::HBox)),
        ),
        ("0-0-3 AnchorPane", Rule(Refusal::NestedAnchorPane)),
        (&long_text, Rule(Refusal::TextTooLong)),
        ("0-0-3", NoType),
        ("0--1 Label", BadPosition("0--1".into())),
        ("1 Label", BadPosition("1".into())),
    ];
    for (line, expected) in faults {
        assert_eq!(errors(&format!("{KENNEL}{line}")), [(8, expected)]);
    }
    assert_eq!(errors("0 VBox"), [(1, Rule(Refusal::RootKind))]);
    assert_eq!(errors(" \n"), [(0, Empty)]);
}

#[test]
fn one_mistake_makes_one_error_with_its_column() {
    let problems = tree::check(
        Path::new("dog.txt"),
        KENNEL.replace("VBox", "Box").as_bytes(),
    );
    assert_eq!(problems.len(), 1);
    assert_eq!(
        errors(&KENNEL.replace("0-0-1 TextArea", "O-0-1 TextArea")).len(),
        1
    );
    assert!(
        problems[0]
            .to_string()
            .starts_with("dog.txt:2:5: unknown type `Box`")
    );
}

#[test]
fn errors_stop_at_twenty() {
    assert_eq!(errors(&"nonsense\n".repeat(100)).len(), 20);
}

#[test]
fn depth_and_size_are_limited() {
    assert_eq!(written(&deepest_tree()), chain(MAX_DEPTH));
    let too_deep = ParseError::Rule(Refusal::TooDeep);
    assert_eq!(
        errors(&chain(MAX_DEPTH + 1)),
        [(MAX_DEPTH + 1, too_deep.clone())]
    );
    assert_eq!(
        errors(&format!("0{} VBox", "-0".repeat(1_000_000))),
        [(1, too_deep)]
    );

    let mut source = chain(2);
    let positions =
        (1..7).flat_map(|width| (0..10_u32.pow(width)).map(move |n| (n, width as usize)));
    for (number, width) in positions.take(MAX_NODES - 1) {
        source += "0-0";
        source.extend(
            format!("{number:0width$}")
                .chars()
                .flat_map(|digit| ['-', digit]),
        );
        source += " HBox\n";
    }
    assert_eq!(
        errors(&source),
        [(MAX_NODES + 1, Refusal::TooManyNodes.into())]
    );
}

#[test]
fn random_trees_read_back_in_any_order_with_parents_first() {
    for seed in 0..100 {
        let tree = random_tree(seed, 80, &AWKWARD);
        let source = written(&tree);
        let mut lines: Vec<_> = source.lines().collect();
        lines.shuffle(&mut seeded(seed));
        lines.sort_by_key(|line| line.find(' '));
        let opened = tree::read_plain(Path::new("t"), lines.join("\r\n").as_bytes()).unwrap();
        assert_eq!(opened.content, tree, "seed {seed}");
    }
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_sound_tree() {
    let mut random = seeded(1);
    let fxml = tree::fxml::export(&parse(KENNEL)).unwrap();
    for source in [KENNEL, &fxml].repeat(3000) {
        match tree::read_plain(Path::new("t"), &damaged(source, &mut random)) {
            Ok(opened) => assert_eq!(parse(&written(&opened.content)), opened.content),
            Err(problems) => assert!((1..=20).contains(&problems.len())),
        }
    }
}

#[test]
fn only_our_formats_are_recognised() {
    for ours in [
        KENNEL,
        "0 Slider",
        "oops\n0-0 VBox",
        "<?import javafx.scene.*?><Pane",
    ] {
        assert!(tree::recognises(ours.as_bytes()), "{ours}");
    }
    for other in [
        "",
        "0 1\n1 0",
        "0 S 1\n0 0 E",
        "0110",
        "eggs\nmilk\nflour",
        "Shopping\n0 eggs",
        "2 apples\n0 eggs",
        "<?xml version=\"1.0\"?><puzzleset/>",
    ] {
        assert!(!tree::recognises(other.as_bytes()), "{other}");
    }
}
