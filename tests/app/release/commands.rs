use std::fs;
use std::path::Path;

use rules::slider::{Board, Move};
use serde_json::Value;

use super::{copy_of, fixture};
use crate::harness;

/// The state that `meteor simulate` or `meteor replay` printed, less its hash and what is newer.
fn game_state(json: &str) -> Value {
    let mut state: Value = serde_json::from_str(json).unwrap();
    let fields = state.as_object_mut().unwrap();
    fields.remove("hash");
    assert_ne!(fields.remove("won"), Some(true.into()));
    state
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn every_replay_ends_as_it_did() {
    let home = tempfile::tempdir().unwrap();
    let ends = text(&fixture("replay-ends.tsv"));
    assert_eq!(ends.lines().count(), 12);
    for line in ends.lines() {
        let (replay, end) = line.split_once('\t').unwrap();
        let path = fixture(replay);
        let arguments = ["meteor", "replay", path.to_str().unwrap()];
        let ran = harness::run(home.path(), &arguments, "");
        assert_eq!(ran.status, 0, "{replay}: {}", ran.stderr);
        assert_eq!(game_state(&ran.stdout), game_state(end), "{replay}");
    }
}

/// Runs the `count` lines of `commands.txt` in a group, each on the release's own files.
fn assert_results_match(group: &str, count: usize) {
    let listed = text(&fixture("commands.txt"));
    let lines = listed.lines();
    let lines: Vec<_> = lines
        .filter(|line| line.trim_start_matches("! ").starts_with(group))
        .collect();
    assert_eq!(lines.len(), count);
    for line in lines {
        let folder = copy_of("commands");
        let name = line.rsplit(' ').next().unwrap();
        let (old, new) = (fixture("commands").join(name), folder.path().join(name));
        fs::remove_file(&new).unwrap();
        let stdin = run(line, folder.path());

        if name.ends_with(".png") {
            let pixels = |path| image::open(path).unwrap().into_rgb8();
            assert!(pixels(&new) == pixels(&old), "{line}");
        } else if name.ends_with(".json") {
            assert_eq!(game_state(&text(&new)), game_state(&text(&old)), "{line}");
        } else if line.starts_with("slider solve") {
            assert_solved_in_no_more_moves(&stdin, &text(&new), &text(&old));
        } else {
            assert_eq!(text(&new), text(&old), "{line}");
        }
    }
}

/// Runs a line as a shell would, and returns what it was given on stdin.
fn run(line: &str, folder: &Path) -> String {
    let (status, rest) = line.strip_prefix("! ").map_or((0, line), |rest| (1, rest));
    let (rest, output) = rest.split_once(" > ").unwrap_or((rest, "stdout"));
    let (command, stdin) = match rest.split_once(" < ") {
        Some((command, input)) => (command, text(&folder.join(input))),
        None => (rest, String::new()),
    };
    let ran = harness::run(folder, &command.split(' ').collect::<Vec<_>>(), &stdin);
    assert_eq!(ran.status, status, "{line}: {}", ran.stderr);
    fs::write(folder.join(output), ran.stdout).unwrap();
    stdin
}

/// A later solver may find another solution, as long as it is no longer.
fn assert_solved_in_no_more_moves(boards: &str, answers: &str, old_answers: &str) {
    assert_eq!(answers.lines().count(), boards.lines().count());
    for ((tiles, answer), old) in boards.lines().zip(answers.lines()).zip(old_answers.lines()) {
        let Some((_, old_moves)) = old.split_once(' ') else {
            assert_eq!(answer, old, "{tiles}");
            continue;
        };
        let (count, moves) = answer.split_once(' ').unwrap();
        assert_eq!(count, moves.len().to_string(), "{tiles}");
        assert!(moves.len() <= old_moves.len(), "{tiles}: {answer}");
        let mut board: Board = tiles.parse().unwrap();
        for letter in moves.chars() {
            let step = match letter {
                'U' => Move::Up,
                'D' => Move::Down,
                'L' => Move::Left,
                'R' => Move::Right,
                _ => panic!("{tiles}: {answer}"),
            };
            assert!(board.slide(step), "{tiles}: {answer}");
        }
        assert!(board.is_solved(), "{tiles}: {answer}");
    }
}

#[test]
fn meteor_commands_give_what_they_gave() {
    assert_results_match("meteor", 9);
}

#[test]
fn slider_commands_give_what_they_gave() {
    assert_results_match("slider", 11);
}

#[test]
fn maze_commands_give_what_they_gave() {
    assert_results_match("maze", 23);
}

#[test]
fn nonogram_commands_give_what_they_gave() {
    assert_results_match("nonogram", 15);
}

#[test]
fn tree_commands_give_what_they_gave() {
    assert_results_match("tree", 3);
}

#[test]
fn check_commands_give_what_they_gave() {
    assert_results_match("check", 2);
}
