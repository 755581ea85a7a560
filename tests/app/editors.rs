//! What the three editors must do alike.

use std::fs;

use bevy::prelude::KeyCode::*;
use pentacade::app::{Dialogs, FilePicker, Scene};
use pentacade::scenes::maze::SCENE as MAZE;
use pentacade::scenes::nonogram::SCENE as NONOGRAM;
use pentacade::scenes::tree::SCENE as TREE;
use rules::document::NOT_READ_WHOLE;

use crate::harness::Game;

const EDITORS: [Scene; 3] = [MAZE, NONOGRAM, TREE];
const RELOAD_QUESTION: &str = "Reload the changed file?";
const OVERWRITE_QUESTION: &str = "Overwrite the changed file?";

/// A file, and its size as the status bar gives it.
type Sample = (&'static str, &'static str);

fn original(scene: Scene) -> Sample {
    match scene {
        MAZE => ("2 3\nS10\n010\n", "2 × 3"),
        NONOGRAM => ("1 3\n100\n", "1 × 3"),
        _ => ("0 AnchorPane\n0-0 Label Gone\n", "2 nodes"),
    }
}

/// What another program puts in its place.
fn theirs(scene: Scene) -> Sample {
    match scene {
        MAZE => ("2 4\nS100\n000E\n", "2 × 4"),
        NONOGRAM => ("1 4\n1011\n", "1 × 4"),
        _ => ("0 AnchorPane\n0-0 VBox\n0-0-0 Label New\n", "3 nodes"),
    }
}

fn empty_editor(scene: Scene) -> Game {
    let mut game = Game::in_scene(scene);
    if scene == NONOGRAM {
        game.wait_until(|game| game.shows("No. 1"));
        game.press(&[ControlLeft, Digit3]);
    }
    game
}

/// An editor with `work.txt` open.
fn opened(scene: Scene) -> Game {
    let (mut game, (content, size)) = (empty_editor(scene), original(scene));
    fs::write(game.path("work.txt"), content).unwrap();
    game.drop_file(game.path("work.txt"));
    game.wait_until(|game| game.shows(size));
    game.settle();
    game
}

fn make_a_change(game: &mut Game) {
    game.press(&[End]);
    game.press(&[if game.scene() == TREE { Delete } else { KeyH }]);
    game.assert_shows("Not saved");
}

/// An editor with a change to `work.txt` that is not saved.
fn edited(scene: Scene) -> Game {
    let mut game = opened(scene);
    make_a_change(&mut game);
    game
}

fn change_outside(game: &Game, scene: Scene) {
    fs::write(game.path("work.txt"), theirs(scene).0).unwrap();
}

fn on_disk(game: &Game) -> String {
    fs::read_to_string(game.path("work.txt")).unwrap()
}

/// What Save As writes of the open document.
fn in_editor(game: &mut Game) -> String {
    game.press(&[ControlLeft, ShiftLeft, KeyS]);
    game.pick(game.path("shown.txt"));
    fs::read_to_string(game.path("shown.txt")).unwrap()
}

fn answer(game: &mut Game, question: &str, choice: &str) {
    game.wait_until(|game| game.shows(question));
    game.settle();
    game.click(choice);
}

fn has_draft(game: &Game) -> bool {
    let drafts = fs::read_dir(game.path("profiles/drafts"))
        .unwrap()
        .flatten();
    drafts
        .map(|draft| draft.path())
        .any(|path| rules::files::extension(&path) == "ron")
}

#[test]
fn the_menus_come_in_one_order() {
    for scene in EDITORS {
        let mut game = edited(scene);
        let bar = ["File", "Edit", "View", "Help"].map(|name| game.rect_of(name).left());
        assert!(bar.is_sorted(), "{scene:?}");
        game.click("File");
        let items = ["Open…", "Save as…"].map(|name| game.rect_of(name).top());
        assert!(items.is_sorted(), "{scene:?}");
        game.assert_shows("Recent files");
        game.assert_shows("Exit");
    }
}

#[test]
fn open_asks_about_changes_only_once_a_file_is_chosen() {
    for scene in EDITORS {
        let mut game = edited(scene);
        game.press(&[ControlLeft, KeyO]);
        game.settle();
        assert!(game.resource::<FilePicker>().is_open(), "{scene:?}");
        game.pick(game.path("work.txt"));
        game.wait_until(|game| game.shows("Save your work?"));
    }
}

#[test]
fn saving_on_the_way_to_opening_the_same_file_shows_what_was_saved() {
    for scene in EDITORS {
        let mut game = edited(scene);
        let original = on_disk(&game);
        game.drop_file(game.path("work.txt"));
        game.wait_until(|game| game.shows("Save your work?"));
        game.settle();
        game.press(&[Enter]);
        let saved = on_disk(&game);
        assert_ne!(saved, original, "{scene:?}");

        game.frames(10);
        assert_eq!(in_editor(&mut game), saved, "{scene:?}");
    }
}

#[test]
fn ctrl_s_saves_from_within_a_text_field() {
    for (scene, field) in [
        (MAZE, "A new seed each time"),
        (NONOGRAM, "Title"),
        (TREE, "Find a type or a text"),
    ] {
        let mut game = edited(scene);
        if scene == MAZE {
            game.press(&[ControlLeft, Digit2]);
        }
        game.click(field);
        game.press(&[KeyS]);
        game.assert_shows("Not saved");
        game.press(&[ControlLeft, KeyS]);
        assert!(!game.shows("Not saved"), "{scene:?}");
        game.wait_until(|game| !has_draft(game));
    }
}

#[test]
fn work_discarded_at_exit_is_not_kept_by_a_late_frame() {
    for scene in EDITORS {
        let mut game = edited(scene);
        game.wait_until(|game| has_draft(game));
        game.press(&[ControlLeft, KeyQ]);
        game.wait_until(|game| game.shows("Discard"));
        game.settle();
        // Drafts are written at most once a second.
        std::thread::sleep(std::time::Duration::from_secs(1));
        game.click("Discard");
        game.frames(10);
        assert!(!has_draft(&game.restart()), "{scene:?}");
    }
}

#[test]
fn exit_waits_for_an_export() {
    for scene in [MAZE, NONOGRAM] {
        let mut game = edited(scene);
        game.press(&[ControlLeft, KeyE]);
        game.click("PNG");
        game.click("Export");
        let path = game.path("out.png");
        let world = game.app.world_mut();
        let then = world.resource_mut::<FilePicker>().answer(path.clone());
        then.unwrap()(world);
        game.terminate();
        assert!(fs::read(path).unwrap().starts_with(b"\x89PNG"), "{scene:?}");
    }
}

#[test]
fn an_unchanged_document_follows_its_file() {
    for scene in EDITORS {
        let mut game = opened(scene);
        change_outside(&game, scene);
        game.wait_until(|game| game.shows(theirs(scene).1));
        assert!(!game.resource::<Dialogs>().is_open() && !game.shows("Not saved"));

        // Many editors save by renaming a new file over the old one.
        fs::write(game.path("new.txt"), original(scene).0).unwrap();
        fs::rename(game.path("new.txt"), game.path("work.txt")).unwrap();
        game.wait_until(|game| game.shows(original(scene).1));
        assert_eq!(in_editor(&mut game), original(scene).0);
    }
}

#[test]
fn a_changed_document_reloads_only_by_consent() {
    for scene in EDITORS {
        let mine = in_editor(&mut edited(scene));
        for (choice, expected) in [("Reload", theirs(scene).0), ("Keep mine", &mine)] {
            let mut game = edited(scene);
            change_outside(&game, scene);
            answer(&mut game, RELOAD_QUESTION, choice);
            assert_eq!(in_editor(&mut game), expected, "{scene:?}");
            assert_eq!(on_disk(&game), theirs(scene).0);
        }
    }
}

#[test]
fn save_asks_about_a_change_that_has_not_been_noticed_yet() {
    for scene in EDITORS {
        let mut game = edited(scene);
        change_outside(&game, scene);
        game.press(&[ControlLeft, KeyS]);
        game.assert_shows(OVERWRITE_QUESTION);
        assert_eq!(on_disk(&game), theirs(scene).0);
    }
}

/// Ctrl+S asks each time, until the answer is to overwrite.
#[track_caller]
fn assert_overwrites_only_by_consent(game: &mut Game) {
    let before = on_disk(game);
    game.press(&[ControlLeft, KeyS]);
    answer(game, OVERWRITE_QUESTION, "Cancel");
    assert_eq!(on_disk(game), before);
    game.press(&[ControlLeft, KeyS]);
    answer(game, OVERWRITE_QUESTION, "Overwrite");
    assert_ne!(on_disk(game), before);
    assert_eq!(on_disk(game), in_editor(game));
}

#[test]
fn keeping_ones_own_changes_is_no_consent_to_overwrite() {
    for scene in EDITORS {
        let mut game = edited(scene);
        change_outside(&game, scene);
        answer(&mut game, RELOAD_QUESTION, "Keep mine");
        assert_overwrites_only_by_consent(&mut game);
    }
}

#[test]
fn a_faulty_outside_change_leaves_the_document_and_is_not_overwritten() {
    for scene in EDITORS {
        let mut game = opened(scene);
        fs::write(game.path("work.txt"), "half typed").unwrap();
        game.wait_until(|game| game.shows("cannot be reloaded"));
        game.assert_shows(original(scene).1);
        make_a_change(&mut game);
        assert_overwrites_only_by_consent(&mut game);
    }
}

#[test]
fn a_recovered_draft_does_not_overwrite_what_changed_meanwhile() {
    for scene in EDITORS {
        let mut game = edited(scene);
        game.terminate();
        let mut game = game.restart();
        change_outside(&game, scene);
        game.go_to(scene);
        answer(&mut game, RELOAD_QUESTION, "Keep mine");
        assert_overwrites_only_by_consent(&mut game);
    }
}

#[test]
fn a_file_that_was_not_read_whole_is_never_written_over() {
    for scene in EDITORS {
        let (mut game, (content, size)) = (empty_editor(scene), original(scene));
        // A nonogram keeps its title and comments, but not a second puzzle.
        let (whole, size) = match scene {
            NONOGRAM => (
                include_str!("../fixtures/cases/two-puzzles.xml").into(),
                "3 × 3",
            ),
            _ => (
                format!("My first attempt\n# Do not lose this\n{content}"),
                size,
            ),
        };
        fs::write(game.path("work.txt"), &whole).unwrap();
        game.drop_file(game.path("work.txt"));
        if scene == TREE {
            answer(&mut game, "Import this file?", "Import the rest");
        }
        game.wait_until(|game| game.shows(size));
        game.settle();
        make_a_change(&mut game);

        game.press(&[ControlLeft, KeyS]);
        game.type_text(&game.path("work.txt").to_string_lossy());
        game.press(&[Enter]);
        game.assert_shows(NOT_READ_WHOLE);
        assert!(game.resource::<FilePicker>().is_open(), "{scene:?}");
        game.pick(game.path("./work.txt"));
        game.assert_shows(NOT_READ_WHOLE);
        assert_eq!(on_disk(&game), whole);
    }
}

#[test]
fn a_file_that_was_read_in_part_is_still_guarded_after_a_restart() {
    const DRAWING: &str = "#####\nS  ##\n### E\n#####\n";
    let mut game = empty_editor(MAZE);
    fs::write(game.path("work.txt"), DRAWING).unwrap();
    game.drop_file(game.path("work.txt"));
    game.wait_until(|game| game.shows("4 × 5"));
    make_a_change(&mut game);
    game.press(&[ControlLeft, KeyS]);
    let (_, pick) = game.resource::<FilePicker>().request().unwrap();
    assert_eq!(pick.name, "work-copy.txt");
    game.terminate();

    let mut game = game.restart();
    game.go_to(MAZE);
    game.press(&[ControlLeft, KeyS]);
    game.pick(game.path("work.txt"));
    game.assert_shows(NOT_READ_WHOLE);
    assert_eq!(on_disk(&game), DRAWING);
}
