use std::fs;

use KeyCode::*;
use bevy::prelude::*;
use pentacade::app::{Launch, Scene};
use pentacade::platform::storage::stored;
use pentacade::scenes::maze::Library;
use rules::maze::{Preferences, SCHEMES, Source, title_of};

use super::*;

const SIZE_QUESTION: &str = "The board starts as all wall.";

#[test]
fn entering_asks_for_rows_and_columns_until_there_is_a_maze_of_ones_own() {
    let mut game = Game::in_scene(SCENE);
    game.assert_shows(SIZE_QUESTION);
    game.click("Cancel");
    game.go_to(Scene::MENU);
    game.go_to(SCENE);
    game.fill("Rows", "2");
    game.fill("Columns", "3");
    game.click("Create");
    assert_eq!(board(&game), "000 000");
    game.go_to(Scene::MENU);
    game.go_to(SCENE);
    assert!(!game.shows(SIZE_QUESTION));
}

#[test]
fn a_file_to_open_is_not_asked_a_size() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("mine.txt");
    fs::write(&file, "S10\n01E").unwrap();
    let launch = Launch {
        scene: Some(SCENE),
        file: Some(file),
        ..default()
    };
    let mut game = Game::launch(home, launch);
    wait_for(&mut game, "S10 01E");
    assert!(!game.shows(SIZE_QUESTION));
    assert!(!editing("S10 01E").shows(SIZE_QUESTION));
}

#[test]
fn exit_offers_to_save_an_unchanged_maze_that_is_in_no_file() {
    for answer in ["Create", "Cancel"] {
        let mut game = Game::in_scene(SCENE);
        game.click(answer);
        let text = game.resource::<OpenMaze>().maze().to_text();
        game.click("Exit");
        wait_to_see(&mut game, "Discard");
        game.click("Save");
        game.pick(game.path("kept.txt"));
        game.wait_until(|game| game.has_exited());
        assert_eq!(fs::read_to_string(game.path("kept.txt")).unwrap(), text);
    }
    let mut game = editing("S10 01E");
    game.click("Exit");
    game.wait_until(|game| game.has_exited());
}

#[test]
fn a_change_made_outside_is_reloaded() {
    let mut game = editing("S10 01E");
    fs::write(game.path("maze.txt"), "S11\n00E").unwrap();
    wait_for(&mut game, "S11 00E");
}

#[test]
fn a_drawing_is_not_saved_over_even_by_choice() {
    let (mut game, drawing) = (editing("S10 01E"), "#S#\n# #\n#E#\n");
    fs::write(game.path("drawn.txt"), drawing).unwrap();
    game.drop_file(game.path("drawn.txt"));
    wait_for(&mut game, "0S0 010 0E0");
    ctrl(&mut game, KeyS);
    game.pick(game.path("drawn.txt"));
    game.assert_shows("holds more than was read");
    assert_eq!(fs::read_to_string(game.path("drawn.txt")).unwrap(), drawing);
}

#[test]
fn a_piece_in_mid_air_is_back_in_the_draft_after_a_signal() {
    let mut game = editing("S10 010");
    click_tile(&mut game, (1, 2));
    ctrl(&mut game, KeyA);
    game.set_button(MouseButton::Left, ButtonState::Pressed);
    assert_eq!(board(&game), "000 000");
    game.terminate();
    let mut game = game.restart();
    game.go_to(SCENE);
    assert_eq!(board(&game), "S10 011");
}

#[test]
fn a_home_adds_to_the_built_in_mazes_and_wins_by_name() {
    let mut game = Game::new();
    let (built_in, _) = pentacade::platform::embedded::levels_under("mazes")[0];
    let folder = game.path("levels/mazes");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(built_in), "SE0\n000").unwrap();
    fs::write(folder.join("my_own.txt"), "?").unwrap();
    fs::write(folder.join("._hidden.txt"), "what macOS leaves").unwrap();
    game.go_to(SCENE);
    game.wait_until(|game| game.resource::<Library>().summaries.len() == 11);
    let Library {
        sources, summaries, ..
    } = game.resource::<Library>();
    assert_eq!(sources.len(), 11);
    assert_eq!(sources[0], Source::File(folder.join(built_in)));
    assert!(matches!(sources[1], Source::BuiltIn(..)));
    assert_eq!(title_of(sources[10].path()), "My own");
    assert_eq!(summaries[0].map(|maze| maze.tiling.cols()), Some(3));
    assert_eq!(summaries[10], None);
}

#[test]
fn save_and_exit_sit_centred_under_the_board() {
    let mut game = editing("S10 01E");
    let buttons = game.rect_of("Save").union(game.rect_of("Exit"));
    let board = game.resource::<BoardView>().grid().visible_rect();
    assert!((buttons.center().x - board.center().x).abs() < 2.0 && buttons.top() > board.bottom());
}

#[test]
fn save_asks_where_and_writes_the_fixed_form_even_of_an_unfinished_maze() {
    let mut game = editing("S10 010");
    game.click("Save");
    game.pick(game.path("copy.txt"));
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
    wait_to_see(&mut game, "Save your work?");
    game.click("Save");
    game.assert_shows("Cannot save the maze");
    game.click("OK");
    game.frames(10);
    assert!(!game.has_exited());

    fs::create_dir(game.path("gone")).unwrap();
    game.click("Exit");
    wait_to_see(&mut game, "Save your work?");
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
    game.go_to(SCENE);
    assert_eq!(board(&game), "S10 011");
    assert!(!game.shows(SIZE_QUESTION));
    let stored: Option<Preferences> =
        stored::load(&game.path("profiles/preferences/maze.ron")).unwrap();
    assert_eq!(stored.unwrap().colours, SCHEMES[2].1);
    ctrl(&mut game, KeyS);
    assert_eq!(
        fs::read_to_string(game.path("maze.txt")).unwrap(),
        "2 3\nS10\n011\n"
    );
    let mut game = game.restart();
    game.go_to(SCENE);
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
    game.pick(game.path("out.svg"));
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

#[test]
fn the_enter_that_answers_the_export_form_does_not_answer_its_picker() {
    let mut game = editing("0S0 010 0E0");
    game.press(&[KeyCode::ControlLeft, KeyCode::KeyE]);
    game.set_key(KeyCode::Enter, bevy::input::ButtonState::Pressed);
    for _ in 0..30 {
        game.frames(1);
        game.repeat_key(KeyCode::Enter);
    }
    game.settle();
    assert!(game.resource::<pentacade::app::FilePicker>().is_open());
    assert!(!game.path("maze.pdf").exists());
}
