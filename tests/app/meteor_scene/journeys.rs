//! A pack with sectors, as Voyage is: the hangar, upgrades, saved runs and the map.

use bevy::input::gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent};
use pentacade::scenes::meteor::sim::Rules;
use rules::meteor::Checkpoint;

use super::*;

const SAVED_RUN: &str = "profiles/guest/runs/checkpoint-trip.ron";

/// Level 1 is won by waiting, and level 2 by Special.
fn with_trip() -> MeteorGame {
    let mut game = MeteorGame::new();
    for (name, text) in [
        (
            "pack.ron",
            r#"(version: 2, name: "Trip", ending: "Home at last.", sectors: ("Near", 2),
                difficulties: [(name: "Easy"), (name: "Fair"), (name: "Hard")])"#,
        ),
        (
            "all.ron",
            r#"(version: 2, ships: ["craft", "hover"], upgrades: [
                (name: "Purse", rules: (on: Start, do: Score(1000))),
                (name: "Wallet", rules: (on: Start, do: Score(2000))),
            ], rules: (on: Start, do: Score(Difficulty)))"#,
        ),
        (
            "levels/1.ron",
            r#"(version: 2, intermission: 5, goal: Survive(30), medals: (name: "Patient"))"#,
        ),
        (
            "levels/2.ron",
            r#"(version: 2, intermission: 5, place: (thing: "meteor", at: (0, 330), heading: 0),
                rules: (on: Pressed(Special), do: Win))"#,
        ),
    ] {
        let path = game.path("levels/meteor/packs/trip").join(name);
        storage::save_with_folders(&path, text).unwrap();
    }
    game.go_to(SCENE);
    game.click("Trip");
    game
}

/// In level 2 with 2,006 points.
fn under_way() -> MeteorGame {
    let mut game = with_trip();
    for name in ["Play", "Hard", "Hover"] {
        game.click(name);
    }
    game.wait_for("CHOOSE AN UPGRADE");
    game.settle();
    game.click("Wallet");
    assert_eq!((game.state().level, game.craft(0).score), (2, 2006));
    game
}

fn board(game: &MeteorGame) -> Record {
    let record = game.profile().record::<Record>();
    record.board(Some("pack trip")).clone()
}

fn finish(game: &mut MeteorGame) {
    game.go_to(SCENE);
    game.click("Continue");
    let kind = game.craft(0).kind;
    assert_eq!(game.resource::<Rules>().stage.thing(kind).name(), "hover");
    assert_eq!((game.state().level, game.craft(0).score), (2, 2006));
    game.click("Resume");
    game.hold(KeyCode::ShiftLeft);
    game.wait_for("Home at last.");
    let board = board(game);
    assert_eq!(
        [board.games_played, board.games_won, board.total_score],
        [1, 1, 2006]
    );
    assert!(!game.path(SAVED_RUN).exists());
}

#[test]
fn a_run_goes_on_after_a_quit_and_counts_once() {
    let mut game = under_way();
    game.terminate();
    finish(&mut game.restart());
}

#[test]
fn a_run_goes_on_after_a_crash() {
    let mut game = under_way();
    let file = game.path("profiles/meteor/checkpoint-1.ron");
    game.wait_until(|_| {
        let saved = storage::stored::load::<Checkpoint>(&file).unwrap();
        saved.is_some_and(|it| it.waypoint.is_some())
    });
    finish(&mut game.restart());
}

#[test]
fn practice_and_a_new_run_that_is_not_confirmed_leave_the_saved_run_alone() {
    let mut game = under_way();
    game.terminate();
    let mut game = game.restart();
    game.go_to(SCENE);
    for name in ["New run", "Craft", "Cancel", "Map", "Level 1"] {
        game.click(name);
    }
    game.click("Craft");
    game.wait_for("CHOOSE AN UPGRADE");
    game.terminate();
    finish(&mut game.restart());
}

#[test]
fn the_map_opens_only_the_levels_that_have_been_reached() {
    let mut game = with_trip();
    game.click("Map");
    game.assert_shows("Patient");
    assert!(game.shows("Level 1") && !game.shows("Level 2"));
}

#[test]
fn a_guest_who_registers_can_take_the_records_and_the_saved_run() {
    for takes in [true, false] {
        let mut game = under_way();
        game.terminate();
        let mut game = game.restart();
        game.click("Players");
        game.fill("Gamer ID", "Vega");
        game.click("Register");
        game.click(if takes { "Take them" } else { "Leave them" });
        assert_eq!(board(&game).medal_count(), u32::from(takes));
        assert_eq!(game.guest_on_disk().has_records(), !takes);
        assert_eq!(game.path(SAVED_RUN).exists(), !takes);
        if takes {
            assert_eq!(game.replay_files().len(), 1);
            finish(&mut game.restart());
        }
    }
}

#[test]
fn a_gamepad_alone_chooses_a_game_a_ship_and_an_upgrade() {
    let mut game = with_trip();
    let pad = game.app.world_mut().spawn(Gamepad::default()).id();
    let press = |game: &mut MeteorGame, buttons: &[GamepadButton]| {
        for (button, value) in buttons.iter().flat_map(|&it| [(it, 1.0), (it, 0.0)]) {
            let change = RawGamepadButtonChangedEvent::new(pad, button, value);
            game.app
                .world_mut()
                .write_message(RawGamepadEvent::Button(change));
            game.settle();
        }
    };
    use GamepadButton::{DPadLeft, DPadRight, South};
    press(&mut game, &[DPadLeft]);
    game.assert_shows("VOYAGE");
    press(&mut game, &[DPadRight, South, DPadRight, South]);
    assert_eq!(game.state().ships[0], 1);
    game.wait_for("CHOOSE AN UPGRADE");
    game.frames(90);
    press(&mut game, &[South]);
    assert_eq!((game.state().level, game.state().upgrades.len()), (2, 1));
}

#[test]
fn a_stored_run_goes_on() {
    let game = with_trip();
    let fixture = crate::harness::in_checkout("tests/fixtures/meteor-run-v2.ron");
    storage::save_with_folders(&game.path(SAVED_RUN), fs::read(fixture).unwrap()).unwrap();
    let mut game = game.restart();
    game.go_to(SCENE);
    game.click("Continue");
    assert_eq!((game.state().level, game.craft(0).score), (2, 2006));
}
