//! The slider puzzle, through its window and its commands.

mod commands;
mod exchange;
mod play;
mod saved_game;
mod sessions;
mod solver;

use std::sync::Arc;

use bevy::prelude::KeyCode;
use pentacade::scenes::slider::{SCENE, Session};
use rules::slider::{self, Move};

use crate::harness::Game;

/// Three moves from the goal: up, left, left.
const NEARLY: &str = "1 2 3/0 5 6/4 7 8";

fn open() -> Game {
    enter(Game::new())
}

fn enter(mut game: Game) -> Game {
    game.go_to(SCENE);
    game
}

fn dealt(tiles: &str) -> Game {
    let mut game = open();
    deal(&mut game, tiles);
    game
}

fn deal(game: &mut Game, tiles: &str) {
    let path = game.path("board.txt");
    std::fs::write(&path, tiles).unwrap();
    game.drop_file(path);
    // Lets the tiles land, so that a click finds them.
    game.frames(25);
}

fn state(game: &Game) -> &slider::Game {
    &game.resource::<Session>().game
}

fn record(game: &Game) -> Arc<slider::Record> {
    game.profile().record()
}

fn tiles(game: &Game) -> String {
    format!("{:#}", state(game).board())
}

fn arrow(step: Move) -> KeyCode {
    match step {
        Move::Up => KeyCode::ArrowUp,
        Move::Down => KeyCode::ArrowDown,
        Move::Left => KeyCode::ArrowLeft,
        Move::Right => KeyCode::ArrowRight,
    }
}

fn play(game: &mut Game, moves: &[Move]) {
    moves.iter().for_each(|&step| game.press(&[arrow(step)]));
}

/// Solves the board with no help, making all the moves within one frame.
fn win(game: &mut Game) {
    let plan = slider::Plan::quick(state(game).board()).unwrap();
    game.press(&Vec::from_iter(plan.moves().iter().copied().map(arrow)));
    game.frames(15);
    assert!(state(game).is_won());
}
