use std::fs;

use super::{KENNEL, LOSSY_FXML};
use crate::harness::run;

#[test]
fn convert_goes_both_ways() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a"), KENNEL).unwrap();
    for (from, to) in [("a", "b.FXML"), ("b.FXML", "c.txt")] {
        let ran = run(folder.path(), &["tree", "convert", from, to], "");
        assert_eq!(
            (ran.status, ran.stdout, ran.stderr),
            (0, String::new(), String::new())
        );
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("c.txt")).unwrap(),
        KENNEL
    );
    assert_eq!(
        run(folder.path(), &["tree", "convert", "a", "b.png"], "").status,
        2
    );
    assert_eq!(run(folder.path(), &["check", "a", "b.FXML"], "").status, 0);
}

#[test]
fn convert_lists_what_text_loses_and_keeps_fxml_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.fxml"), LOSSY_FXML).unwrap();
    let ran = run(folder.path(), &["tree", "convert", "a.fxml", "a.txt"], "");
    assert_eq!(ran.status, 0);
    assert!(ran.stderr.contains("a.fxml:1:19: Slider is left out"));
    let ran = run(folder.path(), &["tree", "convert", "a.fxml", "b.fxml"], "");
    assert_eq!((ran.status, ran.stderr), (0, String::new()));
    assert_eq!(
        fs::read_to_string(folder.path().join("b.fxml")).unwrap(),
        LOSSY_FXML
    );
}

#[test]
fn a_title_and_an_fx_root_are_converted_and_never_lost() {
    let titled = include_str!("../../fixtures/cases/tree-title.txt");
    let own_root = include_str!("../../fixtures/cases/own-root.fxml");
    for (name, source, nodes) in [
        ("a.txt", titled, "0-0 VBox\n0-0-0 Button OK\n"),
        ("a.fxml", own_root, "0-0 Button OK\n"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        let convert = |from, to| run(folder.path(), &["tree", "convert", from, to], "");
        fs::write(folder.path().join(name), source).unwrap();
        assert_eq!(convert(name, "b.fxml").status, 0);
        assert_eq!(convert("b.fxml", "b.txt").status, 0);
        assert_eq!(read("b.txt"), format!("0 AnchorPane\n{nodes}"));

        let refused = convert(name, name);
        assert_eq!(
            refused.stderr.contains(rules::document::NOT_READ_WHOLE),
            name == "a.txt"
        );
        let script = format!("s\n{name}\nx\n./{name}\n");
        let shell = run(folder.path(), &["tree", "shell", name], &script);
        assert_eq!(shell.stdout.matches("It was not replaced").count(), 2);
        assert_eq!(read(name), source);
    }
}

#[test]
fn a_bad_file_is_named_by_every_command() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("a.txt"),
        KENNEL.replace("0-0-1 ", "0-0-2 "),
    )
    .unwrap();
    for arguments in [
        &["tree", "convert", "a.txt", "b.fxml"][..],
        &["tree", "shell", "a.txt"],
        &["check", "a.txt"],
    ] {
        let ran = run(folder.path(), arguments, "");
        assert_eq!(ran.status, 1);
        assert!((ran.stdout + &ran.stderr).contains("a.txt:6:1: a hole before this node"));
    }
    assert!(!folder.path().join("b.fxml").exists());
}

#[test]
fn the_shell_reads_a_pipe_to_its_end() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), KENNEL).unwrap();
    let ran = run(
        folder.path(),
        &["tree", "shell", "a.txt"],
        "c\n1\nd\n1\np\ns\nb.txt\na\nb",
    );
    assert_eq!(ran.status, 0);
    assert!(
        ran.stdout
            .contains("\n+--AnchorPane\n    ==>VBox\n        +--TextArea: Name?\n")
    );
    let saved = fs::read_to_string(folder.path().join("b.txt")).unwrap();
    assert_eq!(saved, "0 AnchorPane\n0-0 VBox\n0-0-0 TextArea Name?\n");
}

#[test]
fn set_changes_one_property_in_place_or_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let form = |button: &str| {
        format!("<?import javafx.scene.control.*?><Button xmlns:fx='f' fx:id='ok'{button}/>")
    };
    for (arguments, status, expected) in [
        (&["ok", "text", "%5"][..], 0, " text=\"\\%5\""),
        (&["ok", "text", "%key", "--raw"], 0, " text=\"%key\""),
        (
            &["ok", "minWidth", "-Infinity"],
            0,
            " minWidth=\"-Infinity\"",
        ),
        (&["ok", "minWidth", "wide"], 1, ""),
        (&["no", "text", "a"], 1, ""),
    ] {
        fs::write(folder.path().join("a"), form("")).unwrap();
        let ran = run(
            folder.path(),
            &[&["tree", "set", "a"], arguments].concat(),
            "",
        );
        assert_eq!(
            (
                ran.status,
                fs::read_to_string(folder.path().join("a")).unwrap()
            ),
            (status, form(expected))
        );
    }
    let java = run(folder.path(), &["tree", "controller", "a"], "").stdout;
    assert!(java.contains("public class AController {") && java.contains("private Button ok;"));
}
