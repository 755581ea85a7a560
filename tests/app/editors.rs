//! What the three editors must do alike.

use std::fs;

use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use pentacade::app::Scene;
use pentacade::ui::FilePicker;

use crate::harness::Game;

const EDITORS: [Scene; 3] = [Scene::Maze, Scene::Nonogram, Scene::Tree];

/// An editor with a change to `work.txt` that is not saved.
fn edited(scene: Scene) -> Game {
    let (content, size, key) = match scene {
        Scene::Maze => ("2 3\nS10\n010\n", "2 × 3", KeyH),
        Scene::Nonogram => ("1 3\n100\n", "1 × 3", KeyH),
        _ => ("0 AnchorPane\n0-0 Label Gone\n", "2 nodes", Delete),
    };
    let mut game = Game::in_scene(scene);
    if scene == Scene::Nonogram {
        game.wait_until(|game| game.shows("No. 1"));
        game.press(&[ControlLeft, Digit3]);
    }
    fs::write(game.path("work.txt"), content).unwrap();
    game.drop_file(game.path("work.txt"));
    game.wait_until(|game| game.shows(size));
    game.settle();
    game.press(&[End]);
    game.press(&[key]);
    game.assert_shows("Not saved");
    game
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
        game.wait_until(|game| game.shows("Save your changes?"));
    }
}

#[test]
fn saving_on_the_way_to_opening_the_same_file_shows_what_was_saved() {
    for scene in EDITORS {
        let mut game = edited(scene);
        let original = fs::read_to_string(game.path("work.txt")).unwrap();
        game.drop_file(game.path("work.txt"));
        game.wait_until(|game| game.shows("Save your changes?"));
        game.settle();
        game.press(&[Enter]);
        let saved = fs::read_to_string(game.path("work.txt")).unwrap();
        assert_ne!(saved, original, "{scene:?}");

        game.frames(10);
        game.press(&[ControlLeft, ShiftLeft, KeyS]);
        game.pick(game.path("shown.txt"));
        assert_eq!(
            fs::read_to_string(game.path("shown.txt")).unwrap(),
            saved,
            "{scene:?}"
        );
    }
}

#[test]
fn ctrl_s_saves_from_within_a_text_field() {
    for (scene, field) in [
        (Scene::Maze, "A new seed each time"),
        (Scene::Nonogram, "Title"),
        (Scene::Tree, "Find a type or a text"),
    ] {
        let mut game = edited(scene);
        if scene == Scene::Maze {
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
    for scene in [Scene::Maze, Scene::Nonogram] {
        let mut game = edited(scene);
        game.press(&[ControlLeft, KeyE]);
        game.click("PNG");
        game.click("Export");
        let path = game.path("out.png");
        FilePicker::answer(game.app.world_mut(), path.clone());
        game.app.world_mut().write_message(AppExit::Success);
        game.frames(1);
        assert!(fs::read(path).unwrap().starts_with(b"\x89PNG"), "{scene:?}");
    }
}
