//! Commands print only text, and end quietly when nobody reads it.

use std::fs::{self, File};
use std::io;

use tempfile::tempdir;

use super::{pentacade, write};
use crate::harness::{binary, run};

/// Would retitle the window, ring its bell and clear it, the last in an 8-bit form.
const SEQUENCES: &str = "\u{1b}]0;x\u{7}\u{9b}2J";

#[test]
fn no_name_title_label_or_quoted_line_reaches_the_terminal_raw() {
    let folder = tempdir().unwrap();
    let with_sequences = |text: &str| text.replace('@', SEQUENCES);
    for (name, content) in [
        ("p/@.txt", "# title: @\n1"),
        ("p/@.non", "rows\n@\ncolumns\n1"),
        ("maze", "2 2\nS@\n0E"),
        ("@.maze", "111\n101\n111"),
        ("tree", "0 AnchorPane\n0-0 Label @"),
        ("bad-tree", "0 AnchorPane\n0-0 @"),
        ("fxml", "<VBox><Slider text='\u{9b}2J'/></VBox>"),
        ("boards", "1 2 0 3\n1 2 @ 3"),
        ("levels/meteor/@.ron", "(version: 1, first: \"@\")"),
        (
            "profile.ron",
            "(version: 1, content: (meteor: (best: {r#@: []})), @)",
        ),
    ] {
        write(
            folder.path(),
            &with_sequences(name),
            with_sequences(content),
        );
    }
    for (command, stdin) in [
        ("@", ""),
        ("--size @", ""),
        ("check @", ""),
        ("check .", ""),
        ("maze solve maze", ""),
        ("maze solve maze @", ""),
        ("maze convert @.maze out.txt", ""),
        ("maze convert maze out.@", ""),
        ("maze generate 9 9 --algorithm @", ""),
        ("nonogram list p", ""),
        ("nonogram solve p/@.non", ""),
        ("nonogram convert p/@.txt gone/@.png", ""),
        ("tree convert bad-tree out.txt", ""),
        ("tree convert fxml out.txt", ""),
        (
            "tree shell tree",
            "p\nc\n1\n@\nl\n@\ns\n@.txt\nr\nc\n@\na\n@\n",
        ),
        ("slider solve", "1 2 @ 3"),
        ("meteor simulate --ticks 1", ""),
        ("meteor replay @", ""),
    ] {
        let arguments = with_sequences(command);
        let ran = run(
            folder.path(),
            &Vec::from_iter(arguments.split(' ')),
            &with_sequences(stdin),
        );
        let said = ran.stdout + &ran.stderr;
        let is_raw = |character: char| character.is_control() && character != '\n';
        assert!(!said.contains(is_raw), "{command}: {said:?}");
        assert!(said.contains("\\u{"), "{command} quoted nothing: {said:?}");
    }
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let folder = tempdir().unwrap();
    write(folder.path(), "maze", "2 2\nS1\n0E\n");
    write(folder.path(), "p/dot.txt", "1");
    write(folder.path(), "boards", "1 2 0 3\n");
    pentacade(folder.path(), "meteor simulate --ticks 1 --record game");
    for (command, status) in [
        ("--help", 0),
        ("--version", 0),
        ("check missing", 1),
        ("maze generate 201 201", 0),
        ("maze solve maze --path", 0),
        ("meteor simulate --ticks 1", 0),
        ("meteor replay game", 0),
        ("nonogram generate 3 3", 0),
        ("nonogram list p", 0),
        ("nonogram solve p/dot.txt", 0),
        ("slider scramble 4 --count 9999999999", 0),
        ("slider solve", 0),
        ("tree shell", 0),
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let ran = binary(folder.path())
            .args(command.split(' '))
            .stdin(File::open(folder.path().join("boards")).unwrap())
            .stdout(writer)
            .output()
            .unwrap();
        let stderr = String::from_utf8_lossy(&ran.stderr);
        assert_eq!(
            (ran.status.code(), &*stderr),
            (Some(status), ""),
            "{command}"
        );
    }
}

#[test]
fn a_closed_stderr_changes_no_outcome() {
    let folder = tempdir().unwrap();
    write(folder.path(), "lossy", "<VBox><Slider/></VBox>");
    for (command, status) in [
        ("tree convert lossy out.txt", 0),
        ("maze solve missing", 1),
        ("maze", 2),
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let ended = binary(folder.path())
            .args(command.split(' '))
            .stderr(writer)
            .status();
        assert_eq!(ended.unwrap().code(), Some(status), "{command}");
    }
    assert!(fs::exists(folder.path().join("out.txt")).unwrap());
}
