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
