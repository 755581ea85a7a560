use std::fs;

use KeyCode::*;
use bevy::prelude::*;
use pentacade::app::Scene;

use rules::maze::{Preferences, SCHEMES};

use super::*;

#[test]
fn save_and_exit_sit_centred_under_the_board() {
    let mut game = editing("S10 01E");
    let buttons = game.rect_of("Save").union(game.rect_of("Exit"));
    let board = game.resource::<Studio>().grid().visible_rect();
    assert!((buttons.center().x - board.center().x).abs() < 2.0 && buttons.top() > board.bottom());
}

#[test]
fn save_asks_where_and_writes_the_fixed_form_even_of_an_unfinished_maze() {
    let mut game = editing("S10 010");
    game.click("Save");
    game.pick(game.path("copy"));
    assert_eq!(
        fs::read_to_string(game.path("copy.txt")).unwrap(),
        "2 3\nS10\n010\n"
    );
    click_tile(&mut game, (1, 2));
    ctrl(&mut game, KeyS);
    assert_eq!(
        fs::read_to_string(game.path("copy.txt")).unwrap(),
        "2 3\nS10\n011\n"
    );
}

#[test]
fn exit_asks_whether_to_save_and_a_failed_save_does_not_exit() {
    let mut game = editing("S10 010");
    fs::create_dir(game.path("gone")).unwrap();
    game.click("Save");
    game.pick(game.path("gone/maze.txt"));
    fs::remove_dir_all(game.path("gone")).unwrap();
    click_tile(&mut game, (1, 2));
    game.click("Exit");
    wait_to_see(&mut game, "Save your changes?");
    game.click("Save");
    game.assert_shows("Cannot save the maze");
    game.click("OK");
    game.frames(10);
    assert!(!game.has_exited());

    fs::create_dir(game.path("gone")).unwrap();
    game.click("Exit");
    wait_to_see(&mut game, "Save your changes?");
    game.set_key(Enter, ButtonState::Pressed);
    game.wait_until(|game| game.has_exited());
    assert_eq!(
        fs::read_to_string(game.path("gone/maze.txt")).unwrap(),
        "2 3\nS10\n011\n"
    );
}

#[test]
fn unsaved_work_and_colours_come_back_after_a_crash() {
    let mut game = editing("S10 010");
    click_tile(&mut game, (1, 2));
    game.click("Hedge");
    let mut game = game.restart();
    game.go_to(Scene::Maze);
    assert_eq!(board(&game), "S10 011");
    let stored: Option<Preferences> =
        rules::store::load(&game.path("profiles/preferences/maze.ron")).unwrap();
    assert_eq!(stored.unwrap().colours, SCHEMES[2].1);
    ctrl(&mut game, KeyS);
    assert_eq!(
        fs::read_to_string(game.path("maze.txt")).unwrap(),
        "2 3\nS10\n011\n"
    );
    let mut game = game.restart();
    game.go_to(Scene::Maze);
    assert!(!game.shows("Not saved"));
}

#[test]
fn a_faulty_file_is_named_and_leaves_the_board_alone() {
    let mut game = editing("S10 01E");
    fs::write(game.path("bad.txt"), "2 3\nS10\n0?E\n").unwrap();
    game.drop_file(game.path("bad.txt"));
    wait_to_see(&mut game, "bad.txt:3:2: unexpected character '?'");
    assert_eq!(board(&game), "S10 01E");
}

#[test]
fn an_import_is_offered_invert_and_is_never_saved_over() {
    let mut game = editing("S10 01E");
    fs::write(game.path("other.txt"), "1111\n1001\n1111\n").unwrap();
    game.drop_file(game.path("other.txt"));
    wait_to_see(&mut game, "1 may mean wall");
    game.click("Invert");
    assert_eq!(board(&game), "0000 0110 0000");
    ctrl(&mut game, KeyS);
    game.pick(game.path("ours.txt"));
    assert_eq!(
        fs::read_to_string(game.path("other.txt")).unwrap(),
        "1111\n1001\n1111\n"
    );
}

#[test]
fn export_writes_the_chosen_format() {
    let mut game = editing("S10 01E");
    ctrl(&mut game, KeyE);
    game.click("SVG");
    game.click("With the solution");
    game.click("Export");
    game.pick(game.path("out"));
    game.wait_until(|game| game.path("out.svg").exists());
    assert!(
        fs::read_to_string(game.path("out.svg"))
            .unwrap()
            .contains("id=\"solution\"")
    );
}

#[test]
fn save_offers_a_long_name_whole() {
    let (mut game, name) = (editing("S10 01E"), "long-".repeat(30) + "name.txt");
    game.click("Save");
    game.pick(game.path(&name));
    game.click("Save");
    game.assert_shows(&name);
}
