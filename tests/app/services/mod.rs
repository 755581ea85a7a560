//! The services and the shell, tried on the example scene, which has nothing else in it.

mod documents;
mod file_picker;
mod input;
mod jobs;
#[path = "../../../examples/sixth_scene/notes/mod.rs"]
mod notes;
mod profiles;
mod storage;
mod two_copies;

use std::fs;

use pentacade::app::Launch;
use pentacade::scenes;

use crate::harness::{Game, HomeFolder};

fn notepad_in(home: impl Into<HomeFolder>) -> Game {
    let mut scenes = scenes::registry();
    scenes.push(notes::INFO);
    let mut game = Game::with_scenes(home, Launch::default(), scenes);
    game.go_to(notes::state::SCENE);
    game
}

fn notepad() -> Game {
    notepad_in(tempfile::tempdir().unwrap())
}

/// With `a.note` open.
fn notepad_with(text: &str) -> Game {
    let mut game = notepad();
    fs::write(game.path("a.note"), text).unwrap();
    game.drop_file(game.path("a.note"));
    assert_eq!(note(&game), text);
    game
}

fn note(game: &Game) -> &str {
    &game.resource::<notes::state::Notepad>().note.0
}

fn append(game: &mut Game, text: &str) {
    game.click_at(egui::pos2(900.0, 600.0), bevy::prelude::MouseButton::Left);
    game.type_text(text);
    game.press(&[bevy::prelude::KeyCode::Escape]);
}

fn read(game: &Game, name: &str) -> String {
    fs::read_to_string(game.path(name)).unwrap()
}
