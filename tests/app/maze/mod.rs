//! The maze editor, driven as a user drives it, and its commands.

mod commands;
mod drawing;
mod files;
mod running;
mod thin_walls;

use std::fs;

use bevy::input::ButtonState;
use bevy::prelude::*;
use pentacade::scenes::maze::{BoardView, OpenMaze, SCENE};

use crate::harness::Game;

/// The editor with a maze opened from `maze.txt`; `rows` has spaces between its rows.
fn editing(rows: &str) -> Game {
    let mut game = Game::in_scene(SCENE);
    fs::write(game.path("maze.txt"), rows.replace(' ', "\n")).unwrap();
    game.drop_file(game.path("maze.txt"));
    wait_for(&mut game, rows);
    game
}

/// The maze's rows, with spaces between them.
fn board(game: &Game) -> String {
    let text = game.resource::<OpenMaze>().maze().to_text();
    text.lines().skip(1).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn wait_for(game: &mut Game, rows: &str) {
    game.wait_until(|game| board(game) == rows);
    game.settle();
}

#[track_caller]
fn wait_to_see(game: &mut Game, text: &str) {
    game.wait_until(|game| game.shows(text));
    game.settle();
}

fn tile(game: &Game, (row, col): (usize, usize)) -> egui::Pos2 {
    game.resource::<BoardView>()
        .grid()
        .cell_rect(row, col)
        .center()
}

fn click_tile(game: &mut Game, place: (usize, usize)) {
    game.click_at(tile(game, place), MouseButton::Left);
}

fn drag(game: &mut Game, button: MouseButton, places: &[(usize, usize)]) {
    game.move_pointer(tile(game, places[0]));
    game.set_button(button, ButtonState::Pressed);
    for &place in &places[1..] {
        game.move_pointer(tile(game, place));
    }
    game.set_button(button, ButtonState::Released);
    game.settle();
}

fn keys(game: &mut Game, keys: &[KeyCode]) {
    keys.iter().for_each(|&key| game.press(&[key]));
}

fn ctrl(game: &mut Game, key: KeyCode) {
    game.press(&[KeyCode::ControlLeft, key]);
}
