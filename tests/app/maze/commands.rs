use std::fs;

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
