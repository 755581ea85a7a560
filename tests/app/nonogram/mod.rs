//! The nonogram scene and commands.

mod commands;
mod editing;
mod helps;
mod library;
mod playing;
mod saving;

use bevy::input::ButtonState::{Pressed, Released};
use bevy::prelude::*;
use pentacade::platform::storage;
use pentacade::scenes::nonogram::SCENE;
use rules::nonogram::Record;

use crate::harness::Game;

/// Rows `3`, `1` and `0`; columns `2`, `1`, `1` and `0`.
const HOOK: &str = "# title: Hook\n3 4\n1110\n1000\n0000\n";

fn write(game: &Game, path: &str, content: impl AsRef<[u8]>) -> std::path::PathBuf {
    let path = game.path(path);
    storage::save_with_folders(&path, content).unwrap();
    path
}

fn record(game: &Game) -> std::sync::Arc<Record> {
    game.profile().record()
}

fn wait_for(game: &mut Game, text: &str) {
    game.wait_until(|game| game.shows(text));
    game.settle();
}

fn in_scene() -> Game {
    let mut game = Game::in_scene(SCENE);
    wait_for(&mut game, "No. 1");
    game
}

/// The scene, playing a file that is not in the library.
fn playing(content: &str) -> Game {
    let mut game = in_scene();
    game.drop_file(write(&game, "mystery.txt", content));
    wait_for(&mut game, "mystery");
    game
}

/// The middle of a cell of a grid that has `rows` rows and shows whole.
fn cell(game: &mut Game, rows: usize, (row, column): (usize, usize)) -> egui::Pos2 {
    let grid = game.rect_of("Grid");
    grid.min + egui::vec2(column as f32 + 0.5, row as f32 + 0.5) * grid.height() / rows as f32
}

fn drag(
    game: &mut Game,
    rows: usize,
    from: (usize, usize),
    to: (usize, usize),
    button: MouseButton,
) {
    let (from, to) = (cell(game, rows, from), cell(game, rows, to));
    game.move_pointer(from);
    game.set_button(button, Pressed);
    game.move_pointer(to);
    game.set_button(button, Released);
    game.settle();
}

fn click(game: &mut Game, rows: usize, cell: (usize, usize)) {
    drag(game, rows, cell, cell, MouseButton::Left);
}

fn press_each(game: &mut Game, keys: &[KeyCode]) {
    keys.iter().for_each(|&key| game.press(&[key]));
}
