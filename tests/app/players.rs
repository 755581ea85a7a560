//! The Players page.

use std::fs;

use bevy::prelude::*;
use pentacade::app::Players;
use pentacade::platform::storage;
use rules::meteor;
use rules::profile::Identity;

use crate::harness::Game;

fn on_players_page() -> Game {
    let mut game = Game::new();
    game.click("Players");
    game
}

fn register(game: &mut Game, id: &str, first: &str, last: &str) {
    game.fill("Gamer ID", id);
    game.fill("First name", first);
    game.fill("Last name", last);
    game.click("Register");
}

#[test]
fn the_status_line_reports_each_outcome() {
    let mut game = on_players_page();
    game.fill("Gamer ID", "Νέφη");
    game.click("Search");
    game.assert_shows("not found");

    register(&mut game, "Νέφη", "Один", "二, 三");
    game.assert_shows("Registered");
    game.assert_shows("Νέφη,Один,\"二, 三\",0,0,0,0,0,0,0:00");

    register(&mut game, "ΝΈΦΗ", "", "");
    game.assert_shows("already in use");
    assert_eq!(game.resource::<Players>().registered().len(), 1);

    game.click("Guest");
    assert_eq!(game.profile().identity.gamer_id, "Guest");
    game.click("Search");
    game.assert_shows("Found Νέφη");
    assert_eq!(game.profile().identity.gamer_id, "Νέφη");
}

#[test]
fn a_newcomer_registers_by_keyboard_and_is_remembered() {
    let mut game = Game::new();
    game.press(&[KeyCode::KeyP]);
    game.type_text("p1");
    game.press(&[KeyCode::Enter]);
    assert_eq!(game.restart().profile().identity.gamer_id, "p1");
}

#[test]
fn renaming_refuses_a_taken_id_and_keeps_the_records() {
    let mut game = on_players_page();
    register(&mut game, "one", "", "");
    register(&mut game, "two", "", "");
    let mut players = game.app.world_mut().resource_mut::<Players>();
    let key = players.key().clone();
    players.change(&key, |record: &mut meteor::Record| record.high_score = 70);

    game.click("Rename…");
    game.fill("Gamer ID", "ONE");
    game.click("Rename");
    game.assert_shows("already in use");
    game.fill("Gamer ID", "three");
    game.press(&[KeyCode::Enter]);

    let game = game.restart();
    assert_eq!(
        (
            game.profile().identity.gamer_id.as_str(),
            game.profile().record::<meteor::Record>().high_score
        ),
        ("three", 70)
    );
}

#[test]
fn deleting_waits_for_confirmation() {
    let mut game = on_players_page();
    register(&mut game, "one", "", "");
    game.click("Delete…");
    game.press(&[KeyCode::Enter]);
    assert_eq!(
        game.resource::<Players>().registered().len(),
        1,
        "Enter must mean Cancel"
    );

    game.click("Delete…");
    game.click("Delete player");
    assert_eq!(game.profile().identity.gamer_id, "Guest");
    assert!(game.restart().resource::<Players>().registered().is_empty());
}

#[test]
fn a_damaged_profile_is_reported_and_kept_and_the_others_load() {
    let mut game = on_players_page();
    register(&mut game, "one", "", "");
    register(&mut game, "two", "", "");
    let players = game.resource::<Players>();
    let damaged = players.folder(players.key()).join("profile.ron");
    fs::write(&damaged, "(version: 1, content: (\n  identity: oops").unwrap();

    let mut game = game.restart();
    game.click("Players");
    game.assert_shows("profile.ron:2:");
    game.click("one");
    assert_eq!(game.profile().identity.gamer_id, "one");
    assert!(fs::read_to_string(damaged).unwrap().ends_with("oops"));
}

#[test]
fn a_regular_picks_from_a_long_list_by_keyboard_and_leaves_with_one_esc() {
    let mut game = Game::new();
    game.resize(800, 600);
    let mut players = game.app.world_mut().resource_mut::<Players>();
    for number in (0..16).rev() {
        let identity = Identity::new(&format!("p{number:02}"), "", "").unwrap();
        players.register(identity).unwrap();
    }
    game.press(&[KeyCode::KeyP]);
    (0..15).for_each(|_| game.press(&[KeyCode::ArrowDown]));
    game.frames(30);
    assert!(game.rect_of("p15").bottom() < 600.0);
    game.press(&[KeyCode::Enter]);
    assert_eq!(game.profile().identity.gamer_id, "p15");
    game.press(&[KeyCode::Escape]);
    game.assert_shows("About");
}

#[test]
fn the_page_shows_the_records_of_every_scene_within_its_width() {
    let home = tempfile::tempdir().unwrap();
    let profile = include_str!("../fixtures/profile-v1.ron").replace("The garden", &"W".repeat(60));
    storage::save_with_folders(&home.path().join("profiles/guest/profile.ron"), profile).unwrap();
    let mut game = Game::launch(home, default());
    game.click("Players");
    for record in [
        "Games played",
        "Best at 4 × 4, random",
        "Mazes walked",
        "Solved without help",
    ] {
        game.assert_shows(record);
    }
    let texts = game.texts();
    let walk = texts
        .iter()
        .find(|text| text.starts_with("52 steps"))
        .unwrap();
    let window = game.resource::<pentacade::ui::UiContext>().viewport_rect();
    assert!(game.rect_of(walk).right() < window.right() - 16.0);
}
