use std::fs;

use rules::slider::CACHE_FILES;

use crate::harness::{Ran, run};

fn slider(arguments: &str, stdin: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let arguments: Vec<&str> = ["slider"].into_iter().chain(arguments.split(' ')).collect();
    run(folder.path(), &arguments, stdin)
}

#[test]
fn solve_answers_each_line() {
    for arguments in ["solve", "solve --optimal"] {
        let ran = slider(arguments, "1,2,3/0,5,6/4,7,8\r\n\r\n2\t1\t3\t0\r1 2 3 0");
        assert_eq!(
            (ran.status, &*ran.stdout, &*ran.stderr),
            (0, "3 ULL\nunsolvable\n0 \n", "")
        );
    }
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_solved() {
    let five: Vec<String> = (0..25).map(|tile| tile.to_string()).collect();
    let ran = slider(
        "solve --optimal",
        &format!("1 1 2 0\n\n1 2 0\n{}\n1 2 0 3\n", five.join(" ")),
    );
    assert_eq!((ran.status, &*ran.stdout), (1, "1 L\n"));
    let problems: Vec<&str> = ran.stderr.lines().collect();
    assert_eq!(
        problems[0],
        "line 1, column 3: tile 1 is repeated, and 3 is missing"
    );
    assert!(problems[1].starts_with("line 3: the count of tiles, 3, is not a square"));
    assert!(problems[2].starts_with("line 4: --optimal solves boards up to 4x4"));
}

#[test]
fn scrambles_follow_the_seed_and_can_be_solved() {
    let boards = slider("scramble 5 --count 3 --seed 7", "").stdout;
    assert_eq!(boards, slider("scramble 5 --count 3 --seed 7", "").stdout);
    assert_ne!(boards, slider("scramble 5 --count 3 --seed 8", "").stdout);
    let answers = slider("solve", &boards).stdout;
    assert_eq!(answers.lines().count(), 3);
    for (count, moves) in answers.lines().map(|line| line.split_once(' ').unwrap()) {
        assert_eq!(count, moves.len().to_string());
    }
    for bad in ["scramble 1", "scramble 11", "scramble x"] {
        assert_eq!(slider(bad, "").status, 2);
    }
}

#[test]
fn solve_reads_titles_and_grids_and_names_an_oblong() {
    let ran = slider("solve", "My boards\n3x3\n1 2 3\n0 5 6\n4 7 8");
    assert_eq!((ran.status, &*ran.stdout, &*ran.stderr), (0, "3 ULL\n", ""));
    let ran = slider("solve", "1 2 3 0\n5 6 7 4\n");
    let refusal = "line 1: 2 rows of 4 tiles are not a square: oblong boards cannot be played\n";
    assert_eq!((ran.status, &*ran.stdout, &*ran.stderr), (1, "", refusal));
}

#[test]
fn the_cached_tables_are_used_again_and_a_damaged_one_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let solve = || {
        let board = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15";
        let ran = run(folder.path(), &["slider", "solve", "--optimal"], board);
        assert_eq!((ran.status, &*ran.stdout), (0, "1 L\n"));
    };
    solve();
    let [small, large, _] =
        CACHE_FILES.map(|name| folder.path().join("cache/pentacade").join(name));
    let written_at = || fs::metadata(&large).unwrap().modified().unwrap();
    let (sound, first_written) = (fs::read(&small).unwrap(), written_at());
    fs::write(&small, &sound[..10]).unwrap();
    solve();
    assert!(fs::read(&small).unwrap() == sound);
    assert_eq!(written_at(), first_written);
}
