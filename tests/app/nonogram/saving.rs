//! No mark is lost, and none rewrites the profile.

use std::fs;
use std::path::PathBuf;

use bevy::prelude::KeyCode::*;
use pentacade::app::{Launch, Players, Scene};
use pentacade::platform::storage;
use pentacade::scenes::nonogram::SCENE;

use super::{HOOK, click, playing, record, wait_for};
use crate::harness::{Game, HomeFolder};

fn players_file(game: &Game, name: &str) -> PathBuf {
    let players = game.resource::<Players>();
    players.folder(players.key()).join(name)
}

/// Waits, with the game's clock stopped, until the checkpoint has the game that far.
fn wait_for_checkpoint(game: &mut Game, percent: u8) {
    let path = players_file(game, "nonogram-game-1.ron");
    game.press(&[KeyP]);
    game.wait_until(|_| {
        fs::read_to_string(&path).is_ok_and(|text| text.contains(&format!("percent: {percent},")))
    });
    game.press(&[KeyP]);
}

fn resumed(game: Game) -> Game {
    let mut game = game.restart();
    game.go_to(SCENE);
    wait_for(&mut game, "mystery");
    game
}

#[test]
fn a_game_survives_a_crash_even_when_its_file_has_gone() {
    let mut game = playing(HOOK);
    click(&mut game, 3, (0, 0));
    game.frames(130);
    click(&mut game, 3, (0, 1));
    wait_for_checkpoint(&mut game, 50);
    fs::remove_file(game.path("mystery.txt")).unwrap();
    let mut game = resumed(game);
    game.assert_shows("50%");
    game.assert_shows("0:02");
    assert!(!players_file(&game, "nonogram-game-1.ron").exists());
}

#[test]
fn marks_leave_the_profile_alone_until_a_signal_which_loses_none() {
    let mut game = playing(HOOK);
    let profile = players_file(&game, "profile.ron");
    let before = fs::read(&profile).ok();
    for column in 0..2 {
        click(&mut game, 3, (0, column));
        wait_for_checkpoint(&mut game, 25 + 25 * column as u8);
        game.frames(70);
    }
    click(&mut game, 3, (0, 2));
    assert_eq!(fs::read(&profile).ok(), before);
    game.terminate();
    assert!(!players_file(&game, "nonogram-game-1.ron").exists());
    resumed(game).assert_shows("75%");
}

#[test]
fn a_game_that_the_profile_cannot_take_is_still_kept() {
    let mut game = playing(HOOK);
    let profile = players_file(&game, "profile.ron");
    fs::create_dir_all(&profile).unwrap();
    click(&mut game, 3, (0, 0));
    click(&mut game, 3, (0, 1));
    game.terminate();
    fs::remove_dir(profile).unwrap();
    resumed(game).assert_shows("50%");
}

#[test]
fn two_copies_keep_each_others_games_and_marks() {
    let mut first = playing(HOOK);
    let mut second = Game::launch(HomeFolder::Borrowed(first.path("")), Launch::default());
    second.go_to(SCENE);
    wait_for(&mut second, "No. 1");
    second.press(&[KeyX]);
    second.drop_file(first.path("mystery.txt"));
    wait_for(&mut second, "mystery");

    click(&mut first, 3, (0, 0));
    click(&mut second, 3, (1, 0));
    second.go_to(Scene::MENU);
    first.terminate();
    let mut game = resumed(first);
    game.assert_shows("50%");
    assert_eq!(record(&game).started.len(), 2);
}

#[test]
fn a_stored_checkpoint_opens_whole() {
    let game = Game::new();
    let path = players_file(&game, "nonogram-game-1.ron");
    let stored = include_str!("../../fixtures/nonogram-checkpoint-v1.ron");
    storage::save_with_folders(&path, stored).unwrap();
    let mut game = resumed(game);
    game.assert_shows("50%");
    game.assert_shows("0:02");
    click(&mut game, 3, (0, 2));
    click(&mut game, 3, (1, 0));
    game.assert_shows("Hook");
}
