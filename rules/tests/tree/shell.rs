use std::collections::HashMap;

use rand::seq::IndexedRandom;
use rules::files::FileError;
use rules::problem::Problem;
use rules::tree::shell::{Files, Shell};
use rules::tree::{Format, MAX_TEXT};

use crate::*;

/// Files in memory, with no folders.
#[derive(Default)]
struct Disk {
    files: HashMap<PathBuf, String>,
    /// Another program writes this to `kennel.txt` as soon as the shell saves any file.
    outside_edit: Option<&'static str>,
}

impl Files for Disk {
    fn exists(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.exists(path)
    }

    fn same_file(&self, one: &Path, other: &Path) -> bool {
        one == other
    }

    fn read(&self, path: &Path, _: u64) -> Result<Vec<u8>, Problem<FileError>> {
        Ok(self.files[path].clone().into_bytes())
    }

    fn save(&mut self, path: &Path, text: &str) -> Result<(), Problem<FileError>> {
        if path.iter().count() > 1 {
            return Err(Problem::new(FileError::Unwritable("no folder".into())).in_file(path));
        }
        self.files.insert(path.into(), text.into());
        let edit = self.outside_edit.take();
        self.files
            .extend(edit.map(|text| ("kennel.txt".into(), text.into())));
        Ok(())
    }
}

impl Disk {
    fn with(name: &str, text: &str) -> Self {
        let mut disk = Self::default();
        disk.files.insert(name.into(), text.into());
        disk
    }

    fn text(&self, name: &str) -> &str {
        &self.files[Path::new(name)]
    }

    /// The output without the menu, and the warnings, of a shell that starts from `KENNEL`.
    fn converse(&mut self, input: &[u8], on_terminal: bool) -> (String, String) {
        self.files.insert("kennel.txt".into(), KENNEL.into());
        let (mut input, mut output, mut warnings) = (input, Vec::new(), Vec::new());
        let mut shell = Shell::new(self, &mut input, &mut output, &mut warnings, on_terminal);
        shell.start_from(Path::new("kennel.txt")).unwrap();
        shell.run().unwrap();
        let output = String::from_utf8(output).unwrap();
        let (_, after_menu) = output.split_once("this menu.\n").unwrap();
        (after_menu.to_owned(), String::from_utf8(warnings).unwrap())
    }

    /// What the shell says, questions aside, to a pipe of these `|`-separated lines.
    fn replies(&mut self, script: &str) -> Vec<String> {
        let (output, _) = self.converse(script.replace('|', "\n").as_bytes(), false);
        let lines = output.lines().filter(|line| !line.ends_with(':'));
        lines.map(str::to_owned).collect()
    }

    fn on_terminal(&mut self, script: &str) -> String {
        self.converse(script.replace('|', "\n").as_bytes(), true).0
    }
}

fn replies(script: &str) -> Vec<String> {
    Disk::default().replies(script)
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
        ("c|1|c|3|e|a\0b", "Text cannot hold the character U+0000."),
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
    let mut disk = Disk::with("bad.txt", "0 AnchorPane\n0-0 Slider");
    let replies = disk.replies("x|a.fxml|d|1|l|a.fxml|l|bad.txt|s|gone/a.txt|s|a.txt|s|bad.txt");
    assert_eq!(replies[2], "a.fxml loaded.");
    assert!(replies[3].starts_with("bad.txt:2:5: unknown type"));
    assert!(replies[5].starts_with("gone/a.txt: cannot be saved"));
    assert_eq!(disk.text("a.txt"), KENNEL);
    assert!(replies[7].starts_with("bad.txt could not be read. It was not replaced"));
}

#[test]
fn a_file_that_was_not_read_whole_is_never_replaced() {
    for (original, key, loss) in [
        ("<AnchorPane><Slider/></AnchorPane>", "x", "1:13: Slider"),
        ("# Mine\n0 AnchorPane", "s", "1: the comment"),
    ] {
        let mut disk = Disk::with("a", original);
        let (output, warnings) = disk.converse(format!("l\na\n{key}\na").as_bytes(), false);
        assert_eq!(warnings, format!("a:{loss} is left out\n"));
        assert!(output.contains("It was not replaced"));
        assert!(disk.on_terminal("l|a|n|p").contains("Button: Bark"));
        assert!(
            disk.on_terminal(&format!("l|a|y|{key}|a|y"))
                .contains("It was not replaced")
        );
        assert_eq!(disk.text("a"), original);
    }
}

#[test]
fn a_file_that_changed_since_it_was_read_or_saved_is_replaced_only_by_consent() {
    const THEIRS: &str = "0 AnchorPane\n0-0 Label Theirs\n";
    for first_save in ["other.txt", "kennel.txt"] {
        let mut disk = Disk::default();
        for (answers, on_terminal, left) in [
            ("", false, THEIRS),
            ("n", true, THEIRS),
            ("y", true, KENNEL),
        ] {
            disk.outside_edit = Some(THEIRS);
            let script = format!("s\n{first_save}\ns\nkennel.txt\n{answers}");
            let (output, _) = disk.converse(script.as_bytes(), on_terminal);
            assert!(output.contains("kennel.txt has been changed by another program."));
            assert_eq!(disk.text("kennel.txt"), left);
        }
    }
}

#[test]
fn the_wrong_key_does_not_replace_a_file_of_the_other_format() {
    for (right, wrong, format) in [("s", "x", Format::Text), ("x", "s", Format::Fxml)] {
        let mut disk = Disk::default();
        let replies = disk.replies(&format!("{right}|a|{right}|a|{wrong}|a"));
        assert_eq!(replies[0], replies[1]);
        assert!(replies[2].contains("It was not replaced"));
        assert_eq!(Format::of_content(disk.text("a").as_bytes()), Some(format));
    }
}

#[test]
fn only_a_terminal_offers_to_save_and_a_failed_save_does_not_quit() {
    assert_eq!(replies("d|1|q"), ["VBox removed.", "Goodbye."]);
    let mut disk = Disk::default();
    assert!(!disk.on_terminal("q").contains("Save changes"));
    let output = disk.on_terminal("d|1|q|y|gone/a.txt|q|what|y|a.txt");
    assert!(output.contains("cannot be saved") && output.ends_with("Goodbye.\n"));
    assert_eq!(disk.text("a.txt"), "0 AnchorPane\n");
}

#[test]
fn a_script_from_windows_runs() {
    let (output, _) =
        Disk::default().converse(b"\xef\xbb\xbfc\r\n1\r\na\r\nl\r\ncaf\xe9\r\n1\r\n", false);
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
            Disk::default()
                .converse(script.join("\n").as_bytes(), false)
                .0
                .ends_with(":\n")
        );
    }
}
