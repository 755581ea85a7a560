use std::fs;

use bevy::prelude::KeyCode::{ControlLeft, Enter, Escape, KeyQ, KeyS};
use pentacade::app::{FilePicker, Scene};

use super::notes::model::NotesRecord;
use super::notes::state::SCENE;
use super::{append, note, notepad, notepad_in, notepad_with, read};
use crate::harness::Game;

fn restart(game: Game) -> Game {
    drop(game.app);
    notepad_in(game.home)
}

#[test]
fn a_sixth_scene_has_its_card_its_files_and_its_record() {
    let mut game = notepad();
    game.go_to(Scene::MENU);
    fs::write(game.path("odd.name"), "Note: milk").unwrap();
    game.drop_file(game.path("odd.name"));
    assert_eq!((game.scene(), note(&game)), (SCENE, "Note: milk"));
    game.press(&[ControlLeft, KeyS]);

    // A program without the scene keeps the record that it cannot read.
    let mut without = game.restart();
    without.change_record(|record: &mut rules::maze::Record| record.walks += 1);
    let mut game = restart(without);
    assert_eq!(game.profile().record::<NotesRecord>().saves, 1);
    assert_eq!(game.profile().record::<rules::maze::Record>().walks, 1);
    game.go_to(Scene::MENU);
    game.click("Notes");
    assert_eq!(game.scene(), SCENE);
}

#[test]
fn unchanged_work_follows_its_file_however_that_is_written() {
    let mut game = notepad_with("one");
    let (file, other) = (game.path("a.note"), game.path("other"));
    fs::write(&file, "two").unwrap();
    game.wait_until(|game| note(game) == "two");

    fs::write(&other, "by rename").unwrap();
    fs::rename(&other, &file).unwrap();
    game.wait_until(|game| note(game) == "by rename");

    fs::remove_file(&file).unwrap();
    game.wait_until(|game| game.shows("has been deleted"));
    fs::write(&file, "\0").unwrap();
    game.wait_until(|game| game.shows("cannot be reloaded"));
    assert_eq!(note(&game), "by rename");
    fs::write(&file, "mended").unwrap();
    game.wait_until(|game| note(game) == "mended");
}

#[test]
fn changed_work_asks_before_either_side_is_lost() {
    let mut game = notepad_with("one");
    append(&mut game, " mine");
    fs::write(game.path("a.note"), "theirs").unwrap();
    game.wait_until(|game| game.shows("Reload the changed file?"));
    game.settle();
    game.press(&[Enter]);
    assert_eq!(note(&game), "one mine");

    game.press(&[ControlLeft, KeyS]);
    game.assert_shows("Overwrite the changed file?");
    game.press(&[Escape]);
    assert_eq!(read(&game, "a.note"), "theirs");
    game.press(&[ControlLeft, KeyS]);
    game.click("Overwrite");
    assert_eq!(read(&game, "a.note"), "one mine");

    append(&mut game, "!");
    fs::write(game.path("a.note"), "theirs again").unwrap();
    game.wait_until(|game| game.shows("Reload the changed file?"));
    game.settle();
    game.click("Reload");
    assert_eq!(note(&game), "theirs again");
}

#[test]
fn work_whose_file_is_deleted_is_asked_about_at_exit() {
    let mut game = notepad_with("one");
    fs::remove_file(game.path("a.note")).unwrap();
    game.wait_until(|game| game.shows("has been deleted"));
    game.press(&[ControlLeft, KeyQ]);
    game.settle();
    game.press(&[Enter]);
    assert_eq!(read(&game, "a.note"), "one");
}

#[test]
fn a_signal_keeps_the_last_edit_and_its_draft_knows_its_file() {
    for (outside, expected) in [("one", "one two three"), ("theirs", "theirs")] {
        let mut game = notepad_with("one");
        append(&mut game, " two");
        append(&mut game, " three");
        game.terminate();
        fs::write(game.path("a.note"), outside).unwrap();

        let mut game = restart(game);
        assert_eq!(note(&game), "one two three");
        game.press(&[ControlLeft, KeyS]);
        assert_eq!(read(&game, "a.note"), expected);
    }
}

#[test]
fn a_draft_goes_once_its_work_is_saved_or_discarded() {
    let mut game = notepad_with("one");
    let draft = game.path("profiles/drafts/notes-1.ron");
    append(&mut game, "!");
    game.wait_until(|_| draft.exists());
    game.press(&[ControlLeft, KeyS]);
    game.wait_until(|_| !draft.exists());

    append(&mut game, "?");
    game.wait_until(|_| draft.exists());
    game.press(&[ControlLeft, KeyQ]);
    game.settle();
    game.click("Discard");
    assert!(!draft.exists());
    assert_eq!(read(&game, "a.note"), "one!");
}

#[test]
fn a_draft_that_cannot_be_recovered_is_kept_aside() {
    let home = tempfile::tempdir().unwrap();
    let (drafts, draft) = (
        home.path().join("profiles/drafts"),
        r#"(version: 1, content: (origin: None, text: "a\0"))"#,
    );
    fs::create_dir_all(&drafts).unwrap();
    fs::write(drafts.join("notes-1.ron"), draft).unwrap();
    let mut game = notepad_in(home);
    game.assert_shows("the file is damaged");
    assert_eq!(read(&game, "profiles/drafts/notes-1.ron.damaged-1"), draft);
}

#[test]
fn a_protected_file_is_not_saved_over() {
    let mut game = notepad();
    let set = game.path("set.note");
    fs::write(&set, "more than was read").unwrap();
    game.app
        .world_mut()
        .resource_mut::<FilePicker>()
        .protect(&set);
    game.press(&[ControlLeft, KeyS]);
    game.type_text(set.to_str().unwrap());
    game.press(&[Enter]);
    game.assert_shows("holds more than was read");
    game.pick(&set);
    game.assert_shows("Cannot save the note");
    assert_eq!(read(&game, "set.note"), "more than was read");
}
