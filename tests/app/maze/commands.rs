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
            "use .txt, .ron, .png, .svg, .pdf, .tmx, .tmj, .csv or .json",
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

#[test]
fn every_grid_is_generated_solved_checked_and_converted() {
    let home = tempfile::tempdir().unwrap();
    let pentacade = |command: &str| run(home.path(), &Vec::from_iter(command.split(' ')), "");
    for (board, has_tiles) in [
        ("6 7 --grid square", true),
        ("6 7 --grid HEX", false),
        ("6 7 --grid triangle", false),
        ("4 --grid round", false),
        ("4 9 --grid round", false),
    ] {
        fs::write(
            home.path().join("m.ron"),
            pentacade(&format!("maze generate {board} --seed 2")).stdout,
        )
        .unwrap();
        let solved = pentacade("maze solve m.ron --path").stdout;
        assert!(
            solved.starts_with(&format!("steps {}\n", solved.lines().count() - 2)),
            "{solved}"
        );
        assert_eq!(pentacade("check m.ron").status, 0);
        for extension in ["pdf", "svg", "png", "json", "txt", "csv", "tmx", "tmj"] {
            let is_possible = has_tiles || ["pdf", "svg", "png", "json"].contains(&extension);
            let ran = pentacade(&format!("maze convert m.ron out.{extension}"));
            assert_eq!(
                (ran.status, ran.stderr.contains("only a square grid")),
                (i32::from(!is_possible), !is_possible)
            );
            assert_eq!(
                fs::remove_file(home.path().join(format!("out.{extension}"))).is_ok(),
                is_possible
            );
        }
    }
    for (command, status, cause) in [
        ("maze generate 9 --grid hex", 2, "give COLS"),
        (
            "maze generate 3000 --grid round",
            2,
            "rings must be a whole number from 2 to 2,048",
        ),
        (
            "maze generate 9 9 --shape cat --word cat",
            2,
            "cannot be used with",
        ),
        ("maze generate 9 9 --word amazing", 1, "make it at least"),
        (
            "maze convert m.ron out.svg --invert",
            1,
            "cannot be inverted",
        ),
        (
            "maze convert m.ron out.json --solution",
            2,
            "--solution is for",
        ),
        ("maze book out.png --count 2", 2, "ends in .pdf"),
    ] {
        let ran = pentacade(command);
        assert!(
            ran.status == status && ran.stderr.contains(cause),
            "{command}: {}",
            ran.stderr
        );
    }
}

#[test]
fn a_map_gets_its_tile_set_but_never_replaces_one() {
    let home = tempfile::tempdir().unwrap();
    let tile_set = home.path().join(rules::maze::tiled::TILE_SET);
    fs::write(home.path().join("m.txt"), "S10\n01E\n").unwrap();
    run(home.path(), &["maze", "convert", "m.txt", "m.tmx"], "");
    assert!(rules::picture::decode(&fs::read(&tile_set).unwrap()).is_ok());
    fs::write(&tile_set, "my own art").unwrap();
    assert_eq!(
        run(home.path(), &["maze", "convert", "m.tmx", "m.tmj"], "").status,
        0
    );
    assert_eq!(fs::read_to_string(&tile_set).unwrap(), "my own art");
}

#[test]
#[ignore = "needs pdftotext"]
fn poppler_a_book_runs_from_easy_to_expert_and_ends_with_the_solutions() {
    let home = tempfile::tempdir().unwrap();
    let command =
        "maze book b.pdf 6 6 --count 4 --per-page 2 --title (Zoë's) --grid hex,round --seed 1";
    assert_eq!(
        run(home.path(), &Vec::from_iter(command.split(' ')), "").status,
        0
    );
    let printed = std::process::Command::new("pdftotext")
        .arg(home.path().join("b.pdf"))
        .arg("-")
        .output()
        .unwrap();
    let text = String::from_utf8(printed.stdout).unwrap();
    let pages = Vec::from_iter(text.split_terminator('\u{c}'));
    let expected = [
        ["(Zoë's)", "4 mazes, from easy to expert"],
        ["Easy", "Medium"],
        ["Hard", "6 rings"],
        ["Solutions", "steps"],
    ];
    assert_eq!(pages.len(), expected.len());
    assert!(
        pages
            .iter()
            .zip(expected)
            .all(|(page, words)| words.iter().all(|word| page.contains(word))),
        "{text}"
    );
}
