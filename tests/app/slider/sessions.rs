//! What speed solvers use: shapes, DNFs, modes, and the list of results.

use std::fs;
use std::time::Duration;

use bevy::input::ButtonState;
use bevy::prelude::KeyCode::*;
use pentacade::scenes::slider::Session;
use rules::slider::Move::{Left, Up};
use rules::slider::{Contest, Move, Record, Size, TileStyle};

use super::{NEARLY, arrow, deal, dealt, enter, open, play, record, state, tiles, win};
use crate::harness::Game;

/// A dealt 3x3, after one move.
fn begun() -> Game {
    let mut game = open();
    game.press(&[Equal]);
    make_a_move(&mut game);
    game
}

fn make_a_move(game: &mut Game) {
    let can_slide = |&step: &Move| state(game).board().source(step).is_some();
    let step = Move::ALL.into_iter().find(can_slide).unwrap();
    play(game, &[step]);
}

fn dnfs(game: &Game) -> Vec<bool> {
    record(game)
        .results
        .iter()
        .map(|result| result.dnf)
        .collect()
}

#[test]
fn an_oblong_is_dealt_won_and_dealt_again() {
    let mut game = open();
    game.click("Oblong board");
    game.fill("Width field", "4");
    game.press(&[Enter]);
    let size = Size::new(4, 2).unwrap();
    assert_eq!(state(&game).board().size(), size);
    win(&mut game);
    game.click("Next: 4×2");
    assert_eq!(record(&game).results[0].size, size);
    game.assert_shows("4 × 2, 100 shuffles");
    game.click("Oblong board");
    assert_eq!(state(&game).board().size(), Size::square(4));

    deal(&mut game, "1 2/0 4/3 5");
    game.click("Tile 3");
    game.click("Tile 5");
    assert!(state(&game).is_won());
}

#[test]
fn a_game_given_up_is_a_dnf_until_undo_brings_it_back() {
    let mut game = begun();
    game.press(&[KeyN]);
    game.press(&[KeyN]);
    assert_eq!(dnfs(&game), [true]);
    game.press(&[ControlLeft, KeyZ]);
    assert_eq!((dnfs(&game), state(&game).move_count()), (vec![], 1));
    win(&mut game);
    assert_eq!(dnfs(&game), [false]);
}

#[test]
fn a_game_whose_board_was_seen_off_the_clock_comes_back_assisted_and_keeps_its_dnf() {
    let ways: [fn(&mut Game); 3] = [
        |game| game.press(&[ShiftLeft, KeyN]),
        |game| deal(game, &state(game).start().to_string()),
        |game| deal(game, &state(game).board().to_string()),
    ];
    for look_again in ways {
        let mut game = begun();
        look_again(&mut game);
        game.press(&[ControlLeft, KeyZ]);
        assert_eq!(
            (
                state(&game).move_count(),
                state(&game).is_assisted(),
                dnfs(&game)
            ),
            (1, true, vec![true])
        );
    }
}

#[test]
fn a_game_given_up_earlier_does_not_come_back_after_a_given_board() {
    let mut game = begun();
    game.press(&[KeyN]);
    deal(&mut game, NEARLY);
    win(&mut game);
    game.press(&[Space]);
    assert_eq!(
        (state(&game).move_count(), dnfs(&game)),
        (0, vec![true, false])
    );
}

#[test]
fn two_dnfs_spoil_an_average_of_five_and_a_hint_is_no_way_out() {
    let mut game = begun();
    game.click("Stay at this size");
    game.press(&[KeyH]);
    win(&mut game);
    for _ in 0..3 {
        game.press(&[Space]);
        win(&mut game);
    }
    game.press(&[Space]);
    make_a_move(&mut game);
    let has_spoilt_average = |game: &mut Game| game.texts().contains(&"DNF".to_owned());
    assert!(!has_spoilt_average(&mut game));
    game.click("Reshuffle");
    assert_eq!(dnfs(&game), [true, false, false, false, false, true]);
    assert!(has_spoilt_average(&mut game));
}

#[test]
fn solve_is_never_a_win() {
    let mut game = dealt(NEARLY);
    game.press(&[ShiftLeft, KeyH]);
    game.press(&[End]);
    game.frames(15);
    game.assert_shows("not a win");
    game.click("Next: 3×3");
    // Not even if the player takes over.
    game.press(&[ShiftLeft, KeyH]);
    game.press(&[Escape]);
    win(&mut game);
    assert_eq!(record(&game).results, []);
}

#[test]
fn random_boards_and_fewest_moves_have_records_of_their_own() {
    let mut game = open();
    game.click("Stay at this size");
    for switch in [
        "Fully random board",
        "Play for fewest moves",
        "Fully random board",
    ] {
        game.click(switch);
        win(&mut game);
        let records = &game
            .resource::<Session>()
            .last_win
            .as_ref()
            .unwrap()
            .records;
        assert!(records.contains(&"Fewest moves".to_owned()), "{switch}");
        let is_timed = state(&game).contest() == Contest::Speed;
        assert_eq!(game.shows("Best time"), is_timed);
    }
    assert_eq!(record(&game).categories().len(), 3);
}

#[test]
fn a_result_replays_from_the_list_after_a_restart_and_the_list_exports() {
    let mut game = dealt(NEARLY);
    play(&mut game, &[Up, Left, Left]);
    let millis = state(&game).millis();
    let mut game = enter(game.restart());
    game.press(&[KeyL]);
    game.click("Export as CSV…");
    game.pick(game.path("all.csv"));
    let csv = fs::read_to_string(game.path("all.csv")).unwrap();
    assert!(csv.ends_with(",1 2 3/0 5 6/4 7 8,UL2\n"), "{csv}");

    game.click(&format!("Game 1: {}", rules::slider::stopwatch(millis)));
    game.press(&[Home]);
    game.assert_shows("Move 0 of 3");
    let half = millis / 2;
    game.click(&format!("Last corner: 0.{:02} s  ·  1 move", half / 10));
    game.assert_shows("Move 2 of 3");
    game.press(&[Escape]);
    assert_eq!(state(&game).board().size(), Size::square(4));
}

#[test]
fn a_board_with_its_moves_plays_back_and_leaves_the_game_alone() {
    let mut game = begun();
    let before = tiles(&game);
    game.press(&[ControlLeft, KeyE]);
    game.type_text("1 2 3/0 4 5 L2");
    game.assert_shows("3 × 2 board, solved in 2 moves");
    game.press(&[Enter]);
    game.wait_until(|game| game.shows("Move 2 of 2"));
    game.assert_shows("Column 1: 1 move");
    game.press(&[Escape]);
    assert_eq!((tiles(&game), dnfs(&game)), (before, vec![]));
}

#[test]
fn a_game_that_a_given_board_replaced_outlives_a_restart_and_goes_on() {
    let mut game = begun();
    let before = tiles(&game);
    deal(&mut game, NEARLY);
    let mut game = enter(game.restart());
    assert_eq!(tiles(&game), NEARLY);
    win(&mut game);
    game.click("Your game");
    game.click("Resume");
    assert_eq!((tiles(&game), dnfs(&game)), (before, vec![false]));
}

#[test]
fn no_key_is_lost_at_thirty_moves_a_second_with_instant_moves() {
    let mut game = dealt(NEARLY);
    game.click("Instant moves");
    let gap = game
        .rect_of("Tile 5")
        .translate(egui::vec2(-game.rect_of("Tile 5").width(), 0.0));
    game.set_key(ArrowLeft, ButtonState::Pressed);
    game.set_key(ArrowLeft, ButtonState::Released);
    game.frames(2);
    assert!(game.rect_of("Tile 5").center().distance(gap.center()) < 1.0);

    // Three keys to a frame, each going down before the last is up.
    game.set_frame_length(Duration::from_millis(100));
    let round = [Move::Down, Move::Right, Move::Up, Move::Left];
    let moves = Vec::from_iter(round.into_iter().cycle().take(90));
    for frame in moves.chunks(3) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            frame
                .iter()
                .for_each(|&step| game.set_key(arrow(step), state));
        }
        game.frames(1);
    }
    game.settle();
    assert_eq!(state(&game).moves()[1..], moves);
}

#[test]
fn the_colour_scheme_is_kept() {
    let mut game = open();
    game.click("Fringe");
    game.click("Numbers on the tiles");
    let options = game.guest_on_disk().record::<Record>().options;
    assert_eq!(
        (options.tiles, options.numbers_on_colours),
        (TileStyle::Fringe, false)
    );
}

#[test]
fn the_menus_are_within_reach_on_a_phone() {
    let mut game = open();
    game.resize(360, 740);
    game.settle();
    game.click("Menu");
    assert!(game.rect_of("Print puzzle ⏵").right() <= 360.0);
    game.click("Quick help");
    game.assert_shows("Stuck?");
}
