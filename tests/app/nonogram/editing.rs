use std::fs;

use bevy::prelude::KeyCode::*;
use bevy::prelude::MouseButton;
use pentacade::app::FilePicker;
use pentacade::scenes::nonogram::SCENE;
use rules::picture::{GrayImage, Luma, encode_png};

use super::{HOOK, click, drag, in_scene, playing, press_each, wait_for, write};
use crate::harness::Game;

fn editor() -> Game {
    let mut game = in_scene();
    game.click("Editor");
    game
}

#[test]
fn an_ambiguous_picture_is_marked_fixed_and_saved_into_the_library() {
    let mut game = editor();
    click(&mut game, 15, (0, 0));
    wait_for(&mut game, "One solution. Easy");
    click(&mut game, 15, (1, 1));
    wait_for(&mut game, "They differ in 4 cells");
    wait_for(&mut game, "Changing 1 cell");
    game.click("Make the changes");
    wait_for(&mut game, "One solution");

    game.fill("Title", "Specks");
    game.click("Save");
    let path = game.path("levels/nonograms/mine/specks.txt");
    game.pick(&path);
    assert!(
        fs::read_to_string(path)
            .unwrap()
            .starts_with("# title: Specks\n15 15\n")
    );
    game.click("Library");
    wait_for(&mut game, "Mine");
}

#[test]
fn unsaved_work_is_asked_about_and_survives_a_crash() {
    let mut game = editor();
    drag(&mut game, 15, (2, 2), (2, 5), MouseButton::Left);
    game.press(&[ControlLeft, KeyQ]);
    wait_for(&mut game, "is not saved yet");
    game.click("Cancel");

    let mut game = game.restart();
    game.go_to(SCENE);
    game.press(&[ControlLeft, KeyS]);
    game.pick(game.path("kept.txt"));
    assert_eq!(
        fs::read_to_string(game.path("kept.txt"))
            .unwrap()
            .lines()
            .nth(3),
        Some("001111000000000")
    );
    game.press(&[ControlLeft, KeyQ]);
    game.wait_until(|game| game.has_exited());
}

#[test]
fn a_png_imports_and_exports_as_pdf_and_png() {
    let mut game = editor();
    let corner = GrayImage::from_fn(3, 2, |x, y| Luma([if x == 0 || y == 1 { 20 } else { 240 }]));
    game.drop_file(write(&game, "corner.png", encode_png(corner).unwrap()));
    wait_for(&mut game, "Crop");
    game.click("Import");
    wait_for(&mut game, "One solution");

    for (item, name, start) in [
        ("PDF", "out.pdf", &b"%PDF"[..]),
        ("PNG", "out.png", b"\x89PNG"),
        ("Puzzle file", "out.id", b"3x2:2/1/1/1/3\n"),
    ] {
        game.press(&[ControlLeft, KeyE]);
        game.click(item);
        game.click("Export");
        game.pick(game.path(name));
        game.wait_until(|game| game.path(name).exists());
        assert!(fs::read(game.path(name)).unwrap().starts_with(start));
        game.settle();
    }
}

#[test]
fn a_failed_save_keeps_the_work_unsaved() {
    let mut game = editor();
    click(&mut game, 15, (0, 0));
    game.click("Save");
    game.pick(game.path("no such folder/lost.txt"));
    game.assert_shows("cannot be saved");
    game.click("OK");
    game.assert_shows("Not saved");
}

#[test]
fn saving_keeps_comments_and_never_replaces_a_file_of_clues() {
    let mut game = editor();
    let header = "# title: Bar\n# drawn on a train\n1 2\n";
    for (content, size, saved) in [
        (format!("{header}10\n"), "1 × 2", format!("{header}11\n")),
        ("3x1:1///1\n".to_owned(), "1 × 3", "3x1:1///1\n".to_owned()),
    ] {
        let path = write(&game, "opened.txt", content);
        game.drop_file(&path);
        wait_for(&mut game, size);
        click(&mut game, 1, (0, 1));
        game.press(&[ControlLeft, KeyS]);
        assert_eq!(fs::read_to_string(path).unwrap(), saved);
    }
    assert!(game.resource::<FilePicker>().is_open());
}

#[test]
fn the_keyboard_alone_sizes_draws_and_turns_a_picture() {
    let mut game = editor();
    game.press(&[ControlLeft, KeyN]);
    game.type_text("0");
    game.press(&[Enter]);
    game.assert_shows("Enter a whole number from 1 to 1024.");
    game.type_text("2");
    game.press(&[Tab]);
    game.type_text("3");
    game.press(&[Enter]);
    wait_for(&mut game, "2 × 3");
    press_each(&mut game, &[Space, KeyH, KeyV, KeyT, KeyI]);
    game.press(&[ControlLeft, KeyS]);
    game.pick(game.path("turned.txt"));
    assert_eq!(
        fs::read_to_string(game.path("turned.txt")).unwrap(),
        "3 2\n11\n11\n01\n"
    );
}

#[test]
fn a_change_made_outside_reloads_unchanged_work_and_is_not_overwritten_unasked() {
    let mut game = editor();
    let path = write(&game, "opened.txt", "1 2\n10\n");
    game.drop_file(&path);
    wait_for(&mut game, "1 × 2");
    write(&game, "opened.txt", "1 3\n100\n");
    wait_for(&mut game, "1 × 3");

    click(&mut game, 1, (0, 1));
    write(&game, "opened.txt", "1 1\n1\n");
    wait_for(&mut game, "Reload the changed file?");
    game.click("Keep mine");
    game.press(&[ControlLeft, KeyS]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "1 1\n1\n");
    game.click("Overwrite");
    assert_eq!(fs::read_to_string(&path).unwrap(), "1 3\n110\n");
}

#[test]
fn a_set_of_puzzles_is_not_exported_over_from_play_or_from_the_editor() {
    let set = include_str!("../../fixtures/cases/two-puzzles.xml");
    for mut game in [in_scene(), editor()] {
        let path = write(&game, "set.xml", set);
        game.drop_file(&path);
        wait_for(&mut game, "Only the first of its 2 puzzles");
        game.press(&[ControlLeft, KeyE]);
        game.click("Puzzle file");
        game.click("Export");
        game.pick(&path);
        game.assert_shows("holds more than was read");
        assert_eq!(fs::read_to_string(path).unwrap(), set);
    }
}

#[test]
fn a_puzzle_goes_from_play_to_the_editor_and_back() {
    let mut game = playing(HOOK);
    game.click("Puzzle");
    game.click("Open in the editor");
    game.click("Show it");
    wait_for(&mut game, "One solution");
    click(&mut game, 3, (2, 3));
    game.press(&[ControlLeft, KeyS]);
    let saved = fs::read_to_string(game.path("mystery.txt")).unwrap();
    assert_eq!(saved, HOOK.replace("0000", "0001"));

    game.press(&[ControlLeft, Enter]);
    wait_for(&mut game, "NOW PLAYING");
    click(&mut game, 3, (2, 3));
    game.assert_shows("20%");

    game.click("Puzzle");
    game.click("Open in the editor");
    wait_for(&mut game, "Not saved");
}
