use std::fs;
use std::path::Path;

use rules::document::NOT_READ_WHOLE;

use crate::harness::run;

#[test]
fn generate_solve_and_convert_work_together() {
    let home = tempfile::tempdir().unwrap();
    let maze = |arguments: &str| {
        let arguments: Vec<_> = ["maze"].into_iter().chain(arguments.split(' ')).collect();
        let ran = run(home.path(), &arguments, "");
        assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
        ran.stdout
    };
    let generated = maze("generate 10 17 --algorithm hunt-and-kill --seed 3 --braid 20");
    assert!(generated.starts_with("10 17\n0S000000000000000\n") && generated.lines().count() == 11);
    fs::write(home.path().join("a.txt"), &generated).unwrap();
    maze("convert a.txt b.png --solution");
    maze("convert b.png c.txt");
    assert_eq!(
        fs::read_to_string(home.path().join("c.txt")).unwrap(),
        generated
    );
    assert_eq!(maze("solve a.txt"), maze("solve b.png"));
}

#[test]
fn results_and_failures_have_their_own_streams_and_statuses() {
    let home = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("open", "2 3 S10 01E"),
        ("shut", "2 3 S00 00E"),
        ("bare", "2 3 110 011"),
        ("bad", "2 3\nS10\n0E\n"),
    ] {
        fs::write(home.path().join(name), text).unwrap();
    }
    for (command, status, stdout, stderr) in [
        ("maze solve open", 0, "steps 3\n", ""),
        (
            "maze solve open --path",
            0,
            "steps 3\n1 1\n1 2\n2 2\n2 3\n",
            "",
        ),
        ("maze solve shut", 0, "no path\n", ""),
        (
            "maze solve bare",
            1,
            "",
            "bare: the maze has no entry (S) and no exit (E)",
        ),
        (
            "maze solve bad",
            1,
            "",
            "bad:3: expected 3 tiles in this row, found 2",
        ),
        ("maze solve missing", 1, "", "missing: no such file"),
        ("maze convert bare out.txt", 0, "", ""),
        (
            "maze convert shut out.pdf --solution",
            1,
            "",
            "no path leads",
        ),
        (
            "maze convert open out.gif",
            2,
            "",
            "use .txt, .png, .svg or .pdf",
        ),
        ("maze generate 1 9", 2, "", "2..=4096"),
        ("maze generate 9 9 --algorithm best", 2, "", "hunt-and-kill"),
        ("maze generate --complete shut", 1, "", "shut: draw a path"),
        ("check shut", 0, "", "0 problems"),
        (
            "check bad",
            1,
            "bad:3: expected 3 tiles in this row, found 2\n",
            "1 problem",
        ),
    ] {
        let ran = run(home.path(), &command.split(' ').collect::<Vec<_>>(), "");
        assert_eq!(
            (ran.status, ran.stdout.as_str()),
            (status, stdout),
            "{command}"
        );
        assert!(ran.stderr.contains(stderr), "{command}: {}", ran.stderr);
    }
}

#[test]
fn a_title_and_a_size_with_an_x_are_read() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/cases");
    for name in ["maze-title.txt", "maze-size-with-x.txt"] {
        let ran = run(&cases, &["maze", "solve", name], "");
        assert_eq!(
            (ran.stdout.as_str(), ran.stderr.as_str()),
            ("steps 4\n", "")
        );
    }
}

#[test]
fn convert_writes_over_its_input_only_if_that_was_read_whole() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("m.txt");
    for (before, written) in [
        (include_str!("../../fixtures/cases/drawn-maze.txt"), None),
        (include_str!("../../fixtures/cases/maze-title.txt"), None),
        ("S10\n# the way out\n01E\n", None),
        ("+---+---+\n| S   G |\n+---+---+\n", None),
        ("s,1,0\n0,1,e\n", Some("2 3\nS10\n01E\n")),
    ] {
        fs::write(&file, before).unwrap();
        let ran = run(home.path(), &["maze", "convert", "m.txt", "./m.txt"], "");
        assert_eq!(
            fs::read_to_string(&file).unwrap(),
            written.unwrap_or(before)
        );
        assert_eq!(ran.status, written.map_or(1, |_| 0), "{before}");
        assert_eq!(ran.stderr.contains(NOT_READ_WHOLE), written.is_none());
    }
}
