use std::fs;
use std::time::Duration;

use bevy::prelude::default;
use pentacade::app::{Players, Scene};
use rules::profile::Identity;
use rules::slider::Move::{Down, Left, Up};
use rules::slider::Record;

use super::{NEARLY, deal, dealt, enter, play, state, tiles, win};
use crate::harness::{Game, HomeFolder};

fn another_copy(first: &Game) -> Game {
    let home = HomeFolder::Borrowed(first.home.path().to_owned());
    enter(Game::launch(home, default()))
}

#[test]
fn a_signal_keeps_the_last_move_and_the_clock() {
    let mut game = dealt(NEARLY);
    play(&mut game, &[Up, Left]);
    game.frames(30);
    let elapsed = state(&game).elapsed();
    game.terminate();
    // The app is still in memory, so only its exit can have written this.
    let resumed = another_copy(&game);
    assert_eq!(state(&resumed).moves(), [Up, Left]);
    assert!(elapsed > Duration::ZERO && state(&resumed).elapsed() >= elapsed);
}

#[test]
fn two_copies_keep_a_game_each_and_both_come_back() {
    let mut first = dealt(NEARLY);
    let mut second = another_copy(&first);
    deal(&mut second, "1 2 3/4 5 6/0 7 8");
    play(&mut first, &[Up]);
    play(&mut second, &[Down]);
    first.terminate();
    second.terminate();

    let mut game = enter(first.restart());
    assert_eq!(state(&game).moves(), [Up]);
    game.click("Resume");
    win(&mut game);
    assert_eq!(tiles(&enter(game.restart())), "1 2 3/0 5 6/4 7 8");
}

#[test]
fn two_copies_keep_each_others_options_and_wins() {
    let mut first = dealt(NEARLY);
    let mut second = another_copy(&first);
    deal(&mut second, NEARLY);
    for (game, option) in [
        (&mut first, "Hover to move"),
        (&mut second, "Keys move the gap"),
    ] {
        win(game);
        game.click(option);
    }
    let record = first.guest_on_disk().record::<Record>();
    assert!(record.options.hover_moves && record.options.keys_move_gap);
    assert_eq!(record.results.len(), 2);
}

#[test]
fn a_game_that_cannot_be_played_is_set_aside() {
    let game = dealt(NEARLY).restart();
    let file = game.path("profiles/guest/slider.ron");
    let edited = fs::read_to_string(&file).unwrap().replace("1 2 3", "2 1 3");
    fs::write(&file, &edited).unwrap();
    let mut game = enter(game);
    game.assert_shows("its game cannot be played");
    let aside = game.path("profiles/guest/slider.ron.damaged-1");
    assert_eq!(fs::read_to_string(aside).unwrap(), edited);
}

#[test]
fn a_deleted_players_game_is_not_written_again() {
    let mut game = Game::new();
    let mut players = game.app.world_mut().resource_mut::<Players>();
    players
        .register(Identity::new("gone", "", "").unwrap())
        .unwrap();
    let (key, folder) = (players.key().clone(), players.folder(players.key()));
    // The disk refuses the game, so that it is still unwritten when its player goes.
    fs::write(folder.join("slider.ron"), "(version: 999, content: ())").unwrap();
    let mut game = enter(game);
    deal(&mut game, NEARLY);
    game.wait_until(|game| game.shows("will not survive a restart"));
    game.go_to(Scene::MENU);
    let mut players = game.app.world_mut().resource_mut::<Players>();
    players.delete(&key).unwrap();
    game.settle();
    game.terminate();
    assert!(!folder.exists());
}
