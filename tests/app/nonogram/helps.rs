use bevy::prelude::KeyCode::*;
use bevy::prelude::MouseButton;

use super::{HOOK, cell, click, drag, in_scene, playing, press_each, record, wait_for, write};
use crate::harness::Game;

const FLAG: &str = "# title: Flag\ncolour nonogram 1\nink 1 red\nink 2 blue\n2 3\n112\n100\n";

fn turn_on(game: &mut Game, help: &str) {
    game.press(&[KeyO]);
    game.click(help);
    game.click("Done");
}

fn percent(game: &mut Game) -> String {
    game.texts()
        .into_iter()
        .find(|text| text.ends_with('%'))
        .unwrap()
}

#[test]
fn a_number_key_or_a_clue_chooses_the_ink() {
    let mut game = playing(FLAG);
    drag(&mut game, 2, (0, 0), (0, 2), MouseButton::Left);
    click(&mut game, 2, (1, 0));
    assert!(!game.shows("Solved in"));
    game.press(&[Digit2]);
    click(&mut game, 2, (0, 2));
    game.assert_shows("Solved in");

    game.click("Play again");
    click(&mut game, 2, (0, 2));
    let grid = game.rect_of("Grid");
    let last_of_second_row = egui::pos2(grid.left() - 15.0, cell(&mut game, 2, (1, 0)).y);
    game.click_at(last_of_second_row, MouseButton::Left);
    [(0, 0), (0, 1), (1, 0)]
        .into_iter()
        .for_each(|at| click(&mut game, 2, at));
    game.assert_shows("Solved in");
}

#[test]
fn a_finished_line_is_crossed_out_if_that_is_wished() {
    let mut game = playing(HOOK);
    turn_on(&mut game, "Cross out finished lines");
    drag(&mut game, 3, (0, 0), (0, 2), MouseButton::Left);
    // A drag fills only blank cells, and the second column's are crossed now.
    drag(&mut game, 3, (2, 1), (2, 2), MouseButton::Left);
    assert_eq!(percent(&mut game), "75%");
    let mut game = game.restart();
    game.go_to(pentacade::scenes::nonogram::SCENE);
    let stored = std::fs::read_to_string(game.path("profiles/preferences/nonogram.ron")).unwrap();
    assert!(stored.contains("crosses_finished_lines: true"));
}

#[test]
fn a_counted_mistake_is_help_and_a_trial_is_not_judged_until_it_is_kept() {
    let mut game = playing(HOOK);
    wait_for(&mut game, "Easy");
    turn_on(&mut game, "Count mistakes");
    game.press(&[KeyT]);
    click(&mut game, 3, (2, 3));
    assert!(!game.shows("marked on the grid"));
    game.click("Keep");
    game.assert_shows("1 mistake, marked on the grid");
    click(&mut game, 3, (2, 3));
    drag(&mut game, 3, (0, 0), (0, 2), MouseButton::Left);
    click(&mut game, 3, (1, 0));
    game.assert_shows("sets no best time");
    assert!(
        record(&game)
            .solved
            .values()
            .all(|solved| solved.best_time().is_none())
    );
}

#[test]
fn a_trial_is_thrown_away_as_one() {
    let mut game = playing(HOOK);
    click(&mut game, 3, (0, 0));
    press_each(&mut game, &[KeyT, ArrowRight, Space, ArrowRight, Space]);
    assert_eq!(percent(&mut game), "75%");
    game.press(&[ShiftLeft, KeyT]);
    assert_eq!(percent(&mut game), "25%");
}

#[test]
fn the_editor_paints_in_several_inks_and_saves_them() {
    let mut game = in_scene();
    game.press(&[ControlLeft, Digit3]);
    click(&mut game, 15, (0, 0));
    game.click("Add a colour");
    click(&mut game, 15, (0, 1));
    game.press(&[ControlLeft, KeyS]);
    let path = game.path("two.txt");
    game.pick(&path);
    let puzzle = rules::nonogram::parse(&std::fs::read_to_string(path).unwrap()).unwrap();
    assert_eq!(puzzle.picture.unwrap().values()[..3], [1, 2, 0]);
    assert_eq!(puzzle.palette, rules::nonogram::Palette::standard(2));
}

#[test]
fn the_library_lists_a_set_filters_it_and_makes_a_book_of_it() {
    let mut game = in_scene();
    write(
        &game,
        "levels/nonograms/aaa/cup.txt",
        "$1\n1\n1\n$2\n2\n2\n2\n2\n",
    );
    write(&game, "levels/nonograms/aaa/flag.txt", FLAG);
    game.press(&[ControlLeft, Digit2]);
    game.press(&[F5]);
    wait_for(&mut game, "cup 2");
    game.click("Aaa");
    game.click("Any colours");
    game.click("Plain");
    assert!(game.shows("cup 1") && !game.shows("flag"));
    game.click("Make a book…");
    game.assert_shows("the 2 puzzles");
    game.click("Save");
    let path = game.path("book.pdf");
    game.pick(&path);
    game.wait_until(|_| path.exists());
    game.click("cup 2");
    wait_for(&mut game, "2 × 2  ·  Easy");
}
