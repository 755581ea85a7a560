use std::fs;

use rules::slider::{Size, cache_files};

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
        assert_eq!((ran.status, &*ran.stdout), (0, "3 ULL\nunsolvable\n0 \n"));
        let advice = "line 3: this board is solvable with the gap first: use --goal gap-first\n";
        assert_eq!(ran.stderr, advice);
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
    assert!(problems[2].starts_with("line 4: --optimal solves boards of up to 16 cells"));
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
    for bad in [
        "scramble 1",
        "scramble 21",
        "scramble 4x1",
        "scramble x",
        "solve --effort 0",
    ] {
        assert_eq!(slider(bad, "").status, 2);
    }
}

#[test]
fn solve_reads_titles_and_grids_and_oblongs() {
    let ran = slider("solve", "My boards\n3x3\n1 2 3\n0 5 6\n4 7 8");
    assert_eq!((ran.status, &*ran.stdout, &*ran.stderr), (0, "3 ULL\n", ""));
    let ran = slider("solve", "1 2 3 0\n5 6 7 4\n");
    assert_eq!((ran.status, &*ran.stdout, &*ran.stderr), (0, "1 U\n", ""));
    let boards = slider("scramble 5x2 --count 2 --seed 1", "").stdout;
    assert_eq!(boards.matches('/').count(), 2);
    let ran = slider("solve --optimal", &boards);
    assert_eq!((ran.status, ran.stdout.lines().count()), (0, 2));
}

#[test]
fn solve_takes_a_file_a_goal_and_a_notation() {
    let folder = tempfile::tempdir().unwrap();
    let boards = "120345678\nMoves needed: 2\n\n3\n1 2 3\n4 4 6\n7 _ 8\n";
    fs::write(folder.path().join("a.txt"), boards).unwrap();
    let arguments = "slider solve a.txt --goal gap-first --notation short";
    let ran = run(folder.path(), &Vec::from_iter(arguments.split(' ')), "");
    let problem = "a.txt:6:3: tile 4 is repeated, and 5 is missing\n";
    assert_eq!(
        (ran.status, &*ran.stdout, &*ran.stderr),
        (1, "2 R2\n", problem)
    );

    let ran = slider("solve --goal gap-first", "1 2 0 3\n");
    assert_eq!((ran.status, &*ran.stdout), (0, "unsolvable\n"));
    assert!(ran.stderr.contains("--goal gap-last"), "{}", ran.stderr);
}

#[test]
fn a_board_that_times_out_has_its_line_and_the_rest_are_solved() {
    let large = slider("scramble 20 --seed 1", "").stdout;
    let hard = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1\n";
    for (options, board) in [("--effort 100", &*large), ("--optimal", hard)] {
        let boards = format!("{board}2 1 3/4 5 6/7 8 0\n");
        let ran = slider(&format!("solve {options} --timeout 0.05"), &boards);
        assert_eq!((ran.status, &*ran.stdout), (3, "timeout\nunsolvable\n"));
    }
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
    let names = cache_files(Size::square(4));
    let [small, large] = [0, 1].map(|at| folder.path().join("cache/pentacade").join(&names[at]));
    let written_at = || fs::metadata(&large).unwrap().modified().unwrap();
    let (sound, first_written) = (fs::read(&small).unwrap(), written_at());
    fs::write(&small, &sound[..10]).unwrap();
    solve();
    assert!(fs::read(&small).unwrap() == sound);
    assert_eq!(written_at(), first_written);
}
