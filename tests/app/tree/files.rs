use std::fs;

use bevy::prelude::KeyCode::*;
use pentacade::app::FilePicker;
use pentacade::scenes::tree::SCENE;

use super::{KENNEL, cursor, kennel, written};
use crate::harness::Game;

const EMPTY: &str = "0 AnchorPane\n";
const KENNEL_LESS_AREA: &str =
    "0 AnchorPane\n0-0 VBox\n0-0-0 HBox\n0-0-0-0 Button Bark\n0-0-0-1 Button Roll\n";

fn edited_kennel() -> Game {
    let mut game = kennel();
    game.press(&[End]);
    game.press(&[Delete]);
    game
}

fn read(game: &Game, name: &str) -> String {
    fs::read_to_string(game.path(name)).unwrap()
}

#[test]
fn save_and_export_write_their_formats() {
    let mut game = edited_kennel();
    game.press(&[KeyX]);
    game.pick(game.path("out.fxml"));
    assert!(read(&game, "out.fxml").contains(r#"text="Bark""#));
    game.assert_shows("Not saved");
    game.press(&[KeyS]);
    assert_eq!(read(&game, "kennel.txt"), KENNEL_LESS_AREA);
    assert!(!game.shows("Not saved"));
}

#[test]
fn the_extension_chooses_the_format_whichever_command_asked() {
    let mut game = edited_kennel();
    game.press(&[ControlLeft, ShiftLeft, KeyS]);
    game.pick(game.path("a.fxml"));
    game.wait_until(|game| game.shows("Exported a.fxml"));
    assert!(read(&game, "a.fxml").contains(r#"text="Bark""#));
    game.press(&[KeyX]);
    game.pick(game.path("b.txt"));
    assert_eq!(read(&game, "b.txt"), KENNEL_LESS_AREA);
}

#[test]
fn an_export_that_must_fail_names_the_node_and_goes_to_it() {
    let mut game = Game::new();
    fs::write(game.path("a.txt"), KENNEL.replace("Roll", "\u{1b}")).unwrap();
    game.drop_file(game.path("a.txt"));
    game.press(&[KeyX]);
    game.assert_shows("the Button at 0-0-0-1 holds U+001B");
    game.click("OK");
    assert!(cursor(&game).starts_with("0-0-0-1 "));
}

#[test]
fn a_title_is_reported_and_another_name_is_offered() {
    let mut game = Game::new();
    fs::write(game.path("a.txt"), format!("My kennel\n{KENNEL}")).unwrap();
    game.drop_file(game.path("a.txt"));
    game.assert_shows("the title \"My kennel\" is left out");
    game.press(&[Enter]);
    assert_eq!(written(&game), KENNEL);
    game.press(&[KeyS]);
    let (_, pick) = game.resource::<FilePicker>().request().unwrap();
    assert_eq!(pick.name, "a-copy.txt");
}

#[test]
fn a_reload_keeps_the_tab_and_the_cursor() {
    let mut game = kennel();
    game.press(&[End]);
    game.press(&[KeyP]);
    fs::write(game.path("kennel.txt"), KENNEL.replace("Name", "Age")).unwrap();
    game.wait_until(|game| game.shows("0-0-1 TextArea Age?"));
    assert_eq!(cursor(&game), "0-0-1 TextArea: Age?");
}

#[test]
fn a_failed_load_leaves_the_tree() {
    let mut game = kennel();
    fs::write(game.path("bad.txt"), "0 AnchorPane\n0-0 Slider").unwrap();
    game.press(&[KeyL]);
    game.pick(game.path("bad.txt"));
    game.settle();
    game.assert_shows("bad.txt:2:5: unknown type `Slider`");
    assert_eq!(written(&game), KENNEL);
}

#[test]
fn new_asks_about_changes_and_recent_files_reopen() {
    let mut game = edited_kennel();
    game.press(&[ControlLeft, KeyN]);
    game.click("Cancel");
    assert_eq!(written(&game), KENNEL_LESS_AREA);
    game.press(&[ControlLeft, KeyN]);
    game.click("Save");
    game.settle();
    assert_eq!(written(&game), EMPTY);
    game.click("File");
    let recent = game
        .texts()
        .into_iter()
        .find(|text| text.contains("Recent files"))
        .unwrap();
    game.click(&recent);
    game.click("kennel.txt");
    game.settle();
    assert_eq!(written(&game), KENNEL_LESS_AREA);
}

#[test]
fn unsaved_work_comes_back_after_a_crash_until_it_is_saved() {
    let mut game = edited_kennel().restart();
    game.go_to(SCENE);
    assert_eq!(written(&game), KENNEL_LESS_AREA);
    assert_eq!(read(&game, "kennel.txt"), KENNEL);
    game.press(&[ControlLeft, KeyS]);
    assert_eq!(read(&game, "kennel.txt"), KENNEL_LESS_AREA);
    let mut game = game.restart();
    game.go_to(SCENE);
    assert_eq!(written(&game), EMPTY);
}

#[test]
fn a_large_tree_opens_in_the_background() {
    let mut game = kennel();
    let labels = (0..10).map(|index| format!("0-0-{index} Label {}\n", "woof".repeat(10_000)));
    let large = format!("0 AnchorPane\n0-0 VBox\n{}", labels.collect::<String>());
    fs::write(game.path("large.txt"), &large).unwrap();
    game.drop_file(game.path("large.txt"));
    game.wait_until(|game| game.shows("12 nodes"));
    assert_eq!(written(&game), large);
}

#[test]
fn examples_open_and_the_home_adds_to_them() {
    let mut game = Game::new();
    fs::create_dir_all(game.path("levels/trees")).unwrap();
    for name in ["chat", "kennel"] {
        fs::write(game.path(&format!("levels/trees/{name}.txt")), KENNEL).unwrap();
    }
    game.resize(1280, 1400);
    game.go_to(SCENE);
    game.wait_until(|game| game.shows("kennel"));
    for (name, content) in [
        ("chat", KENNEL),
        ("notes", include_str!("../../../levels/trees/notes.txt")),
    ] {
        game.click(name);
        game.settle();
        assert_eq!(written(&game), content);
        game.press(&[ControlLeft, KeyN]);
        game.settle();
    }
}
