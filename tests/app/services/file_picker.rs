use std::fs;

use bevy::input::ButtonState::{Pressed, Released};
use bevy::prelude::KeyCode::{
    AltLeft, ArrowDown, ArrowUp, ControlLeft, Enter, Escape, KeyO, KeyS, ShiftLeft,
};
use pentacade::app::FilePicker;

use super::{note, notepad, notepad_with, read};
use crate::harness::Game;

fn save_as(game: &mut Game, typed: &str) {
    game.press(&[ControlLeft, ShiftLeft, KeyS]);
    game.type_text(typed);
    game.press(&[Enter]);
}

#[test]
fn a_name_with_no_extension_gets_one() {
    let mut game = notepad_with("one");
    for (typed, saved) in [
        ("b", "b.note"),
        ("part 1.5", "part 1.5.note"),
        ("Mr. B", "Mr. B.note"),
        ("c.txt", "c.txt"),
    ] {
        save_as(&mut game, typed);
        assert_eq!(read(&game, saved), "one");
    }
}

#[test]
fn replacing_is_confirmed_for_the_name_with_its_extension() {
    let mut game = notepad_with("one");
    fs::write(game.path("b.note"), "other").unwrap();
    save_as(&mut game, "b");
    game.assert_shows("b.note is already there");
    game.press(&[Enter]);
    assert_eq!(read(&game, "b.note"), "other");
    game.press(&[Enter]);
    game.click("Replace");
    assert_eq!(read(&game, "b.note"), "one");
}

#[test]
fn folders_come_first_and_numbers_sort_by_value() {
    let mut game = notepad_with("one");
    fs::create_dir(game.path("z")).unwrap();
    for name in ["B10.note", "b2.note", "b1.other", ".hidden.note"] {
        fs::write(game.path(name), name).unwrap();
    }
    game.press(&[ControlLeft, KeyO]);
    let tops = ["z", "a.note", "b2.note", "B10.note"].map(|name| game.rect_of(name).top());
    assert!(tops.is_sorted(), "{tops:?}");
    assert!(!game.shows("b1.other") && !game.shows("hidden"));

    for key in [ArrowDown; 6].into_iter().chain([ArrowUp, Enter]) {
        game.press(&[key]);
    }
    game.wait_until(|game| note(game) == "b2.note");
}

#[test]
fn a_typed_path_opens_a_file_or_a_folder_and_a_wrong_one_says_so() {
    let mut game = notepad();
    fs::create_dir_all(game.path("far/away")).unwrap();
    fs::write(game.path("far/a.note"), "found").unwrap();
    game.press(&[ControlLeft, KeyO]);
    game.type_text(&format!("\"{}\"", game.path("far/away").display()));
    game.press(&[Enter]);
    game.type_text("a.note");
    game.press(&[Enter]);
    game.assert_shows("There is no file");
    game.press(&[AltLeft, ArrowUp]);
    game.type_text("away/../a.note");
    game.press(&[Enter]);
    game.wait_until(|game| note(game) == "found");
}

#[test]
fn a_folder_can_be_made_and_is_offered_again() {
    let mut game = notepad_with("one");
    game.press(&[ControlLeft, ShiftLeft, KeyS]);
    game.click("New folder");
    game.type_text("shelf");
    game.press(&[Enter]);
    game.press(&[Enter]);
    assert_eq!(read(&game, "shelf/a.note"), "one");

    fs::write(game.path("shelf/b.note"), "").unwrap();
    game.drop_file(game.path("a.note"));
    game.press(&[ControlLeft, KeyO]);
    assert!(!game.shows("b.note"));
    let recent = game.rect_of("RECENT").center_bottom() + egui::vec2(0.0, 16.0);
    game.click_at(recent, bevy::prelude::MouseButton::Left);
    game.assert_shows("b.note");
    game.press(&[Escape]);
    assert!(!game.resource::<FilePicker>().is_open());
}

#[test]
fn a_name_typed_in_the_same_frame_as_the_shortcut_reaches_the_picker() {
    let mut game = notepad_with("one");
    for (state, keys) in [
        (Pressed, [ControlLeft, ShiftLeft, KeyS]),
        (Released, [KeyS, ShiftLeft, ControlLeft]),
    ] {
        keys.into_iter().for_each(|key| game.set_key(key, state));
    }
    game.send_text("quick");
    game.press(&[Enter]);
    game.settle();
    assert_eq!(read(&game, "quick.note"), "one");
}

#[test]
fn a_folder_that_is_not_there_is_not_taken_for_a_file_name() {
    let mut game = notepad_with("one");
    save_as(&mut game, "later/");
    game.assert_shows("There is no folder");
    assert!(!game.path("later.note").exists());
}
