use std::fs;

use rand::seq::IndexedRandom;
use rules::tree::shell::Shell;
use rules::tree::{Format, MAX_TEXT, Opened};

use crate::*;

/// The output without the menu, and the warnings, of a shell that starts from `KENNEL`.
fn converse(input: &[u8], on_terminal: bool) -> (String, String) {
    let (mut input, mut output, mut warnings) = (input, Vec::new(), Vec::new());
    let mut shell = Shell::new(&mut input, &mut output, &mut warnings, on_terminal);
    let opened = Opened {
        tree: parse(KENNEL),
        format: Format::Text,
        losses: Vec::new(),
    };
    shell.start_from(Path::new("kennel.txt"), opened).unwrap();
    shell.run().unwrap();
    let output = String::from_utf8(output).unwrap();
    let (_, after_menu) = output.split_once("this menu.\n").unwrap();
    (after_menu.to_owned(), String::from_utf8(warnings).unwrap())
}

/// What the shell says, questions aside, to a pipe of these `|`-separated lines.
fn replies(script: &str) -> Vec<String> {
    let (output, _) = converse(script.replace('|', "\n").as_bytes(), false);
    let lines = output.lines().filter(|line| !line.ends_with(':'));
    lines.map(str::to_owned).collect()
}

fn on_terminal(script: &str) -> String {
    converse(script.replace('|', "\n").as_bytes(), true).0
}

#[test]
fn a_whole_conversation() {
    assert_eq!(
        replies("c|1|A|b|Sit  |2|e|Stay|u|D|1|c|1|p|r|q|p"),
        [
            "Cursor Moved to VBox.",
            "Button: Sit   inserted.",
            "Text edited.",
            "Cursor Moved to VBox.",
            "HBox removed.",
            "Cursor Moved to Button: Stay.",
            "+--AnchorPane",
            "    +--VBox",
            "        ==>Button: Stay",
            "        +--TextArea: Name?",
            "        +--Label: Good dog",
            "Cursor Moved to AnchorPane.",
            "Goodbye.",
        ]
    );
}

#[test]
fn each_mistake_has_its_own_message_and_the_shell_goes_on() {
    let full = format!("c|1|{}a|h|1", "a|h|1|u|".repeat(7));
    let long = format!("c|1|c|3|e|{}", "x".repeat(5 * MAX_TEXT));
    for (script, message) in [
        ("c|one", "\"one\" is not a whole number."),
        ("c|-1", "\"-1\" is negative. Child numbers start at 1."),
        ("d|0", "Child numbers start at 1, not 0."),
        (
            "c|99999999999999999999",
            "\"99999999999999999999\" is too large for a child number.",
        ),
        (
            "c|2",
            "There is no child 2: the AnchorPane has only 1 child.",
        ),
        (
            "c|1|a|v|5",
            "That would leave a hole: the next free child number is 4.",
        ),
        (&full, "The VBox is full: it holds at most 10 children."),
        (
            "a|l|q|1",
            "The root is full: an AnchorPane holds only one child.",
        ),
        (
            "c|1|c|3|a|h|1",
            "A Label is a control, and cannot have children.",
        ),
        (
            "e|q",
            "The AnchorPane is a container, and cannot have text.",
        ),
        (&long, "Text is limited to 100,000 characters."),
        (
            "u",
            "The cursor is already at the root, which has no parent.",
        ),
        ("a|z", "Unknown type \"z\". Choose H, V, T, B or L."),
        (
            "\u{1b}[2J",
            "Unknown option \"\\u{1b}[2J\". Type ? for the menu.",
        ),
        ("l|no-such-tree.txt", "no-such-tree.txt not found."),
        ("s| ", "No file name was given."),
    ] {
        let replies = replies(&format!("{script}|q"));
        assert_eq!(replies[replies.len() - 2..], [message, "Goodbye."]);
    }
}

#[test]
fn files_are_saved_exported_and_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let (text, fxml, bad) = (path("a.txt"), path("a.fxml"), path("bad.txt"));
    fs::write(&bad, "0 AnchorPane\n0-0 Slider").unwrap();
    let nowhere = path("gone/a.txt");
    let replies = replies(&format!(
        "x|{fxml}|d|1|l|{fxml}|l|{bad}|s|{nowhere}|s|{text}"
    ));
    assert_eq!(replies[2], format!("{fxml} loaded."));
    assert!(replies[3].starts_with(&format!("{bad}:2:5: unknown type")));
    assert!(replies[5].starts_with(&format!("{nowhere}: cannot be saved")));
    assert_eq!(fs::read_to_string(text).unwrap(), KENNEL);
}

#[test]
fn an_import_warns_and_its_original_is_replaced_only_by_consent() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.fxml");
    let (name, original) = (path.display(), "<AnchorPane><Slider/></AnchorPane>");
    fs::write(&path, original).unwrap();

    let (output, warnings) = converse(format!("l\n{name}\nx\n{name}").as_bytes(), false);
    assert_eq!(warnings, format!("{name}:1:13: Slider is left out\n"));
    assert!(output.contains("It was not replaced"));
    assert!(on_terminal(&format!("l|{name}|n|p")).contains("Button: Bark"));
    on_terminal(&format!("l|{name}|y|x|{name}|n"));
    assert_eq!(fs::read_to_string(&path).unwrap(), original);

    on_terminal(&format!("l|{name}|y|x|{name}|y"));
    assert_eq!(tree::open(&path).unwrap().losses, []);
}

#[test]
fn the_wrong_key_does_not_replace_a_file_of_the_other_format() {
    let folder = tempfile::tempdir().unwrap();
    for (right, wrong, format) in [("s", "x", Format::Text), ("x", "s", Format::Fxml)] {
        let path = folder.path().join(right);
        let replies = replies(&format!(
            "{right}|{0}|{right}|{0}|{wrong}|{0}",
            path.display()
        ));
        assert_eq!(replies[0], replies[1]);
        assert!(replies[2].contains("It was not replaced"));
        assert_eq!(tree::open(&path).unwrap().format, format);
    }
}

#[test]
fn only_a_terminal_offers_to_save_and_a_failed_save_does_not_quit() {
    assert_eq!(replies("d|1|q"), ["VBox removed.", "Goodbye."]);
    assert!(!on_terminal("q").contains("Save changes"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    let output = on_terminal(&format!(
        "d|1|q|y|{}|q|what|y|{}",
        folder.path().display(),
        path.display()
    ));
    assert!(output.contains("cannot be saved") && output.ends_with("Goodbye.\n"));
    assert_eq!(fs::read_to_string(path).unwrap(), "0 AnchorPane\n");
}

#[test]
fn a_script_from_windows_runs() {
    let (output, _) = converse(b"\xef\xbb\xbfc\r\n1\r\na\r\nl\r\ncaf\xe9\r\n1\r\n", false);
    assert!(output.contains("Label: café inserted."));
}

#[test]
fn any_input_ends_cleanly_at_a_question() {
    let answers = [
        "a", "c", "d", "e", "u", "r", "p", "h", "v", "b", "1", "1", "2", "-3", "", "é",
    ];
    for seed in 0..200 {
        let mut random = seeded(seed);
        let script: Vec<_> = (0..seed)
            .map(|_| *answers.choose(&mut random).unwrap())
            .collect();
        assert!(
            converse(script.join("\n").as_bytes(), false)
                .0
                .ends_with(":\n")
        );
    }
}
