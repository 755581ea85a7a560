use std::path::PathBuf;

use pentacade::app::Launch;
use pentacade::scenes::meteor::packs;
use pentacade::scenes::meteor::sim::Rules;

use super::*;

/// Its one level is won by waiting, for 500 points and a medal.
const SHORT: &str = r#"(version: 2, intermission: 5, goal: Survive(30), place: "coin", counters: {"fuel": (start: 42)},
    rules: (on: Start, do: [Score(400), Say("Hold on")]), medals: ("Untouched", Is(HitsTaken, 0)))"#;

fn write_pack(game: &Game, folder: &str, level: &str) -> PathBuf {
    let (folder, manifest) = (
        game.path(folder),
        r#"(version: 2, name: "Short", ending: "That was all.")"#,
    );
    storage::save_with_folders(&folder.join("pack.ron"), manifest).unwrap();
    storage::save_with_folders(&folder.join("levels/1.ron"), level).unwrap();
    folder
}

fn zipped(game: &Game, level: &str) -> PathBuf {
    let (files, zip) = (
        packs::sources(&write_pack(game, "work", level)).unwrap(),
        game.path("short.zip"),
    );
    fs::write(&zip, files.pack.unwrap().zip().unwrap()).unwrap();
    zip
}

#[test]
fn a_dropped_pack_is_installed_and_has_its_own_progress_and_leaderboard() {
    let mut game = MeteorGame::new();
    let zip = zipped(&game, SHORT);
    game.drop_file(&zip);
    fs::remove_file(zip).unwrap();
    game.click("Play");
    for text in ["Hold on", "42"] {
        game.assert_shows(text);
    }
    game.wait_for("That was all.");

    let mut game = game.restart();
    game.go_to(SCENE);
    game.assert_shows("1. Guest 500");
    let record = game.resource::<Players>().profile().record::<Record>();
    assert_eq!(
        (
            record.total_score,
            record.board(Some("pack short")).games_won
        ),
        (0, 1)
    );
    game.click("Classic");
    assert!(!game.shows("1. Guest"));
}

#[test]
fn a_namesake_replaces_an_installed_pack_only_when_asked_to() {
    for (answer, files) in [("Cancel", 1), ("Keep both", 2), ("Replace", 1)] {
        let mut game = MeteorGame::new();
        for level in [SHORT, &SHORT.replace("400", "900")] {
            let zip = zipped(&game, level);
            game.drop_file(zip);
        }
        game.click(answer);
        let installed = packs::sources(&game.path("levels/meteor/packs/short.zip")).unwrap();
        assert_eq!(installed.files[0].text == SHORT, answer != "Replace");
        assert_eq!(
            fs::read_dir(game.path("levels/meteor/packs"))
                .unwrap()
                .count(),
            files
        );
    }
}

#[test]
fn a_pack_with_a_mistake_is_not_installed() {
    let mut game = MeteorGame::new();
    let zip = zipped(&game, &SHORT.replace("coin", "cion"));
    game.drop_file(zip);
    game.assert_shows("levels/1.ron:1:57: ");
    assert!(!game.path("levels/meteor/packs").exists());
}

#[test]
fn a_pack_on_the_command_line_plays_where_it_lies_and_follows_its_art_and_sound() {
    let first = Game::new();
    let level = r#"(version: 2, things: {"a": (sprite: "art/a.png")}, place: (thing: "a", at: (0, 200)), music: "a.wav")"#;
    let folder = write_pack(&first, "work", level);
    let sound = |name: &str| {
        fs::copy(
            crate::harness::in_checkout("assets/sounds").join(name),
            folder.join("a.wav"),
        )
        .unwrap()
    };
    let picture = |width| {
        image::RgbaImage::new(width, 8)
            .save(folder.join("art/a.png"))
            .unwrap()
    };
    fs::create_dir(folder.join("art")).unwrap();
    picture(8);
    sound("click.wav");
    let launch = Launch {
        scene: Some(SCENE),
        file: Some(folder.clone()),
        ..default()
    };
    let mut game = MeteorGame(Game::launch(tempfile::tempdir().unwrap(), launch));
    game.wait_for("no record");
    assert!(game.is_playing() && !game.path("levels/meteor/packs").exists());

    picture(16);
    game.wait_until(|game| {
        let mut images = game.resource::<Assets<Image>>().iter();
        images.any(|(_, image)| image.size() == UVec2::new(16, 8))
    });
    let length = sound("win.wav") as usize;
    game.wait_until(|game| {
        game.resource::<Rules>()
            .campaign
            .media()
            .get("a.wav")
            .unwrap()
            .len()
            == length
    });
}

#[test]
fn each_of_our_packs_plays_from_the_lobby_and_its_replay_in_any_home() {
    let mut game = MeteorGame(Game::in_scene(SCENE));
    for name in ["Bullet Garden", "Convoy", "Gravity", "Invaders"] {
        game.click(name);
        game.click("Play");
        game.frames(150);
        game.assert_shows(&format!("{name}  ·  Level 1"));
        game.press(&[KeyCode::Escape]);
        let (hash, file) = (game.hash(), game.path("a.replay"));
        game.save_replay(&file);
        game.drop_file(&file);
        game.press(&[KeyCode::End]);
        game.wait_until(|game| Snapshot::take(game.app.world_mut()).hash() == hash);
        game.click("Back");
    }
}
