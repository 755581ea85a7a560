use bevy::prelude::KeyCode::*;
use rules::random::seeded;
use rules::slider::Move::{Down, Left, Up};
use rules::slider::{Board, Size};

use super::{NEARLY, dealt, open, play, record, state, tiles};

#[test]
fn following_hints_finishes_and_sets_no_record() {
    let mut game = open();
    game.fill("Shuffles field", "40");
    game.press(&[Enter]);
    game.fill("Size field", "5");
    game.press(&[Enter]);
    for _ in 0..200 {
        if !state(&game).is_won() {
            game.press(&[KeyH]);
        }
    }
    game.assert_shows("Assisted");
    let statistics = record(&game).statistics(state(&game).category());
    assert_eq!((statistics.wins, statistics.best_time), (1, None));
}

#[test]
fn a_hint_names_the_move_and_makes_none() {
    let mut game = dealt(NEARLY);
    game.click("Hint");
    game.assert_shows("Slide 4 up  ·  3 moves to go, the shortest way");
    assert_eq!(tiles(&game), NEARLY);
}

#[test]
fn solve_plays_pauses_and_steps() {
    let mut game = dealt("8 6 7 2 5 4 3 0 1");
    game.click("Solve");
    game.wait_until(|game| state(game).move_count() > 1);
    game.click("Pause playback");
    let made = state(&game).move_count();
    game.frames(30);
    game.click("Step forward");
    assert_eq!(state(&game).move_count(), made + 1);
    game.click("Step back");
    assert_eq!(state(&game).move_count(), made);
    game.click("100/s");
    game.click("Play");
    game.frames(30);
    assert_eq!(
        (state(&game).is_won(), state(&game).move_count()),
        (true, 31)
    );
}

#[test]
fn a_4x4_hint_comes_at_once_and_turns_optimal() {
    let mut game = dealt(&Board::random(Size::square(4), &mut seeded(2)).to_string());
    game.press(&[KeyH]);
    game.assert_shows("to go, this way");
    game.wait_until(|game| game.shows("the shortest way"));
    assert_eq!(std::fs::read_dir(game.path("cache")).unwrap().count(), 3);
}

#[test]
fn an_oblong_gets_a_shortest_solution_and_a_large_board_a_quick_one() {
    let random = &mut seeded(3);
    for (width, height, route) in [(5, 2, "the shortest way"), (20, 6, "this way")] {
        let board = Board::shuffled(Size::new(width, height).unwrap(), 40, random);
        let mut game = dealt(&board.to_string());
        game.press(&[KeyH]);
        game.wait_until(|game| game.shows(route));
        game.press(&[ShiftLeft, KeyH]);
        game.press(&[End]);
        assert!(state(&game).is_won());
    }
}

#[test]
fn a_replay_marks_where_moves_were_lost() {
    let mut game = dealt(NEARLY);
    play(&mut game, &[Up, Left, Down, Up, Left]);
    game.wait_until(|game| game.shows("Optimum") && !game.shows("…"));
    game.frames(15);
    game.click("Replay");
    game.press(&[ArrowLeft, ArrowLeft]);
    game.press(&[PageDown]);
    game.assert_shows("Move 2 of 5  ·  the marked move leads away");
    game.press(&[ArrowRight]);
    game.assert_shows("Move 3 of 5  ·  2 moves from the goal");
    game.press(&[Escape]);
    game.assert_shows("Solved!");
}

#[test]
fn home_and_end_go_to_the_ends_of_a_solution_and_of_a_replay() {
    let mut game = dealt("8 6 7 2 5 4 3 0 1");
    game.click("Solve");
    game.press(&[ArrowRight, Home]);
    assert_eq!(state(&game).move_count(), 0);
    game.press(&[End]);
    assert_eq!(
        (state(&game).is_won(), state(&game).move_count()),
        (true, 31)
    );
    game.press(&[KeyV]);
    for (key, place) in [(End, "Move 31 of 31"), (Home, "Move 0 of 31")] {
        game.press(&[key]);
        game.assert_shows(place);
    }
}
