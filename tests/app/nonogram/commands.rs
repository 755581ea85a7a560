use std::fs;

use pentacade::platform::storage;
use tempfile::TempDir;

use super::HOOK;
use crate::harness::{Ran, run};

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        storage::save_with_folders(&folder.path().join(name), content).unwrap();
    }
    folder
}

fn nonogram(folder: &TempDir, arguments: &str) -> Ran {
    let arguments: Vec<_> = ["nonogram"]
        .into_iter()
        .chain(arguments.split(' '))
        .collect();
    run(folder.path(), &arguments, "")
}

#[test]
fn solve_prints_the_verdict_and_one_solution() {
    let folder = folder(&[("hook", HOOK), ("two", "10\n01"), ("none", "2x2:2/0/2/0")]);
    let solve = |name| nonogram(&folder, &format!("solve {name}"));
    assert_eq!(solve("hook").stdout, "unique\n1110\n1000\n0000\n");
    assert!(["multiple\n10\n01\n", "multiple\n01\n10\n"].contains(&solve("two").stdout.as_str()));
    let none = solve("none");
    assert_eq!((none.status, none.stdout.as_str()), (0, "none\n"));
}

#[test]
fn each_failure_has_its_status_and_prints_no_result() {
    let folder = folder(&[
        ("bad.txt", "11\n1"),
        ("two.txt", "10\n01"),
        ("red.g", ":\n1r 1g\n:\n1r\n1g\n"),
    ]);
    for (arguments, status, message) in [
        (
            "solve bad.txt",
            1,
            "bad.txt:2: too few columns: expected 2, found 1",
        ),
        ("solve red.g", 1, "colour"),
        ("solve absent.txt", 1, "no such file"),
        ("solve two.txt --timeout 0", 3, "timeout"),
        ("solve two.txt --timeout soon", 2, "seconds"),
        ("list absent", 1, "cannot be read"),
        ("generate 31 5", 2, "1..=30"),
        ("convert two.txt two.doc", 2, ".non"),
    ] {
        let ran = nonogram(&folder, arguments);
        assert_eq!(
            (ran.status, ran.stdout.as_str()),
            (status, ""),
            "{arguments}"
        );
        assert!(ran.stderr.contains(message), "{arguments}: {}", ran.stderr);
    }
}

#[cfg(unix)]
#[test]
fn list_sorts_the_valid_and_reports_the_rest() {
    let folder = folder(&[
        ("p/b.TXT", "1"),
        ("p/a/c.id", "1x1:1/1"),
        ("p/empty.txt", ""),
        ("p/notes.md", "hi"),
    ]);
    let ran = nonogram(&folder, "list p");
    assert_eq!(
        (ran.status, ran.stdout.as_str()),
        (0, "p/a/c.id\np/b.TXT\n")
    );
    assert_eq!(ran.stderr, "p/empty.txt: empty file: it holds no puzzle\n");
}

#[test]
fn a_generated_puzzle_repeats_with_its_seed_and_converts_without_loss() {
    let folder = folder(&[]);
    let generate = || nonogram(&folder, "generate 7 12 --seed 5 --difficulty hard").stdout;
    let puzzle = generate();
    assert!(puzzle.starts_with("7 12\n") && puzzle == generate());
    fs::write(folder.path().join("a.txt"), &puzzle).unwrap();
    for step in [
        "a.txt a.non",
        "a.non a.xml",
        "a.xml a.g",
        "a.g a.cwd",
        "a.cwd a.id",
        "a.id b.txt",
    ] {
        assert_eq!(nonogram(&folder, &format!("convert {step}")).status, 0);
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("b.txt")).unwrap(),
        puzzle
    );
}

fn cases() -> TempDir {
    let folder = folder(&[]);
    let cases = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/cases");
    for case in fs::read_dir(cases).unwrap().map(Result::unwrap) {
        fs::copy(case.path(), folder.path().join(case.file_name())).unwrap();
    }
    folder
}

#[test]
fn files_as_people_write_them_are_solved_or_refused_with_the_cause() {
    let folder = cases();
    for name in [
        "comment-in-image.xml",
        "title-line.txt",
        "sep-line.txt",
        "size-with-x.txt",
        "goal-below.non",
    ] {
        let ran = nonogram(&folder, &format!("solve {name}"));
        assert_eq!(
            ran.stdout + &ran.stderr,
            "unique\n100\n110\n111\n",
            "{name}"
        );
    }
    for (name, cause) in [
        ("short-first-row.txt", ":1: too few columns"),
        ("shopping.txt", "not a nonogram"),
    ] {
        let ran = nonogram(&folder, &format!("solve {name}"));
        assert!(
            ran.status == 1 && ran.stderr.contains(cause),
            "{}",
            ran.stderr
        );
    }
    assert_eq!(nonogram(&folder, "convert latin2.xml out.non").status, 0);
    let converted = fs::read_to_string(folder.path().join("out.non")).unwrap();
    assert!(converted.starts_with("title \"Kočka\""));
}

#[test]
fn convert_writes_over_its_input_only_if_it_read_all_of_it() {
    let folder = cases();
    let content = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let set = content("two-puzzles.xml");
    let ran = nonogram(&folder, "convert two-puzzles.xml ./two-puzzles.xml");
    assert!(ran.status == 1 && ran.stderr.contains("holds more than was read"));
    assert_eq!(content("two-puzzles.xml"), set);

    let ran = nonogram(&folder, "convert two-puzzles.xml first.txt");
    assert!(ran.status == 0 && ran.stderr.contains("only the first of its 2 puzzles"));
    assert_eq!(
        nonogram(&folder, "convert title-line.txt title-line.txt").status,
        0
    );
    assert_eq!(
        content("title-line.txt"),
        "# title: My staircase\n3 3\n100\n110\n111\n"
    );
}

#[cfg(unix)]
#[test]
fn a_list_follows_links_once_and_passes_over_strays() {
    let folder = folder(&[
        ("pool/real/a/b/deep.TXT", "1"),
        ("pool/real/._deep.txt", "junk"),
        ("pool/.git/hidden.txt", "1"),
        ("pool/folder.txt/README.md", "junk"),
        ("elsewhere/two.txt", "1"),
    ]);
    for (target, link) in [
        ("..", "real/loop"),
        ("real", "alias"),
        ("../elsewhere", "linked"),
        ("nowhere", "broken.txt"),
    ] {
        std::os::unix::fs::symlink(target, folder.path().join("pool").join(link)).unwrap();
    }
    let ran = nonogram(&folder, "list pool");
    let names = Vec::from_iter(
        ran.stdout
            .lines()
            .filter_map(|line| line.split("pool/").last()),
    );
    assert_eq!(names, ["linked/two.txt", "real/a/b/deep.TXT"]);
    assert!(ran.stderr.lines().count() == 1 && ran.stderr.contains("broken.txt"));
}

#[test]
fn solve_prints_inks_grades_and_every_verdict_of_a_set() {
    let colour = "rows\n1a,1b\ncolumns\n1a\n1b\n";
    let folder = folder(&[
        ("colour", colour),
        ("set", "$1\n1\n1\n$2\n1\n1\n1\n1\n$3\n1\n$4\n1\n0\n"),
    ]);
    assert_eq!(
        nonogram(&folder, "solve colour --grade").stdout,
        "unique\n12\neasy: no guessing\n"
    );
    let all = nonogram(&folder, "solve set --all");
    assert_eq!(
        (all.status, all.stdout.as_str()),
        (1, "unique\nmultiple\nrefused\nnone\n")
    );
    assert!(all.stderr.starts_with("set:9: "), "{}", all.stderr);
}

#[test]
fn a_generated_colour_puzzle_survives_a_round_through_pictures_and_a_book() {
    let folder = folder(&[]);
    let made = nonogram(&folder, "generate 8 9 --colours 3 --seed 1").stdout;
    fs::write(folder.path().join("made.txt"), &made).unwrap();
    let puzzle = rules::nonogram::parse(&made).unwrap();
    let (grid, palette) = puzzle.as_revealed().unwrap();
    let pixel =
        |x: u32, y: u32| image::Rgb(palette.colour(grid.values()[(y / 9 * 9 + x / 9) as usize]));
    image::RgbImage::from_fn(81, 72, pixel)
        .save(folder.path().join("made.png"))
        .unwrap();

    assert_eq!(
        nonogram(
            &folder,
            "convert made.png traced.xml --size 8x9 --colours 3"
        )
        .status,
        0
    );
    let traced = nonogram(&folder, "solve traced.xml --grade").stdout;
    assert!(
        traced.starts_with("unique\n") && traced.ends_with("no guessing\n") && traced.contains('3'),
        "{traced}"
    );
    assert_eq!(
        nonogram(&folder, "book all.pdf . --per-page 2 --title Ours").status,
        0
    );
    assert!(
        fs::read(folder.path().join("all.pdf"))
            .unwrap()
            .starts_with(b"%PDF")
    );
    assert_eq!(nonogram(&folder, "book all.png .").status, 2);
    assert_eq!(nonogram(&folder, "convert made.txt made.cwd").status, 1);
}
