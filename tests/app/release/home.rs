use std::fs;

use bevy::input::ButtonState;
use bevy::prelude::KeyCode::*;
use pentacade::app::{Launch, Players, SceneRegistry, Settings, Toasts};
use pentacade::ui::widgets::Tone;
use rules::meteor::Mode;
use rules::slider::{Deal, TileStyle};

use super::copy_of;
use crate::harness::{self, Game};

fn launch() -> Game {
    Game::launch(copy_of("home"), Launch::default())
}

/// The app in a scene, once that shows `text`, with no complaint.
#[track_caller]
fn open(scene: &str, text: &str) -> Game {
    let mut game = launch();
    game.go_to(game.resource::<SceneRegistry>().named(scene).unwrap());
    game.wait_until(|game| game.shows(text));
    game.settle();
    for toast in game.resource::<Toasts>().iter() {
        assert!(toast.tone != Tone::Danger, "{}", toast.message);
    }
    game
}

/// What the scene writes once `chord` has opened the file picker.
fn saved_by(game: &mut Game, chord: &[bevy::prelude::KeyCode]) -> String {
    let path = game.path("saved.txt");
    game.press(chord);
    game.pick(&path);
    game.wait_until(|_| path.exists());
    fs::read_to_string(path).unwrap()
}

#[test]
fn check_finds_no_problem_in_it() {
    let home = copy_of("home");
    let ran = harness::run(home.path(), &["check", "."], "");
    assert_eq!((ran.status, &*ran.stdout), (0, ""));
    assert_eq!(ran.stderr, "18 files checked, 0 problems\n");
}

#[test]
fn the_settings_are_as_they_were_left() {
    let game = launch();
    let settings = game.resource::<Settings>();
    let volumes = [
        settings.master_volume,
        settings.effects_volume,
        settings.music_volume,
    ];
    assert_eq!((volumes, settings.ui_scale), ([0.55, 0.35, 0.1], 0.85));
    assert!(settings.muted && settings.light_theme && settings.reduced_motion);
    assert!(settings.recent("nonogram")[0].ends_with("mine/corner.txt"));
    assert_eq!(game.profile().identity.gamer_id, "Ace");
}

#[test]
fn every_player_keeps_their_scores_and_replays() {
    let game = launch();
    let players = game.resource::<Players>();
    assert_eq!(players.problems().count(), 0);
    let mut found = Vec::new();
    for (key, profile) in players.everyone() {
        let record = profile.record::<rules::meteor::Record>();
        for (&mode, scores) in &record.best {
            for score in scores {
                let replay = score.replay.as_ref().unwrap();
                assert!(players.folder(key).join("replays").join(replay).is_file());
                found.push((&*profile.identity.gamer_id, mode, score.points, score.level));
            }
        }
    }
    found.sort();
    let expected = [
        ("Ace", Mode::Classic, 683, 2),
        ("Ace", Mode::Classic, 815, 1),
        ("Ace", Mode::Arcade, 783, 2),
        ("Ace", Mode::Daily, 316, 1),
        ("Ace", Mode::Swarm, 1625, 1),
        ("Guest", Mode::Arcade, 1099, 2),
        ("Zoë", Mode::Classic, 982, 2),
    ];
    assert_eq!(found, expected);
}

#[test]
fn the_players_page_lists_the_same_totals() {
    let mut game = launch();
    game.press(&[KeyP]);
    game.assert_shows("Ace,First,Player,5,1625,4222,2,609,86,1:28");
    game.assert_shows("Zoë,Second,Player,1,982,982,2,152,13,0:27");
}

#[test]
fn the_puzzles_keep_their_records() {
    let game = launch();
    let slider = game.profile().record::<rules::slider::Record>();
    let [win] = &slider.results[..] else {
        panic!("{:?}", slider.results);
    };
    assert_eq!((win.size.width(), win.moves, win.millis), (2, 4, 1757));
    assert_eq!((win.deal, win.finished), (Deal::Shuffles(100), 1798543504));
    assert!(slider.options.keys_move_gap && slider.options.tiles == TileStyle::Picture);

    let maze = game.profile().record::<rules::maze::Record>();
    assert_eq!((maze.walks, maze.perfect_walks), (1, 1));
    let walk = maze.best_for(1836545848, false).unwrap();
    assert_eq!((walk.steps, walk.shortest, walk.millis), (122, 122, 23320));

    let nonogram = game.profile().record::<rules::nonogram::Record>();
    let solved = nonogram.solved.values();
    let solved: Vec<_> = solved.map(|win| (win.best_seconds, win.assists)).collect();
    assert_eq!(solved, [(8, 1)]);
    let started = nonogram.started.values();
    let started: Vec<_> = started.map(|game| (game.percent, game.seconds)).collect();
    assert_eq!(started, [(9, 4), (62, 5)]);
}

#[test]
fn the_rebound_key_fires() {
    let mut game = open("meteor", "Play");
    game.click("Play");
    game.set_key(KeyF, ButtonState::Pressed);
    game.frames(30);
    game.terminate();
    let record = game.profile().record::<rules::meteor::Record>();
    assert!(record.torpedoes_fired > 609, "{record:?}");
}

#[test]
fn the_slider_game_comes_back_paused() {
    let mut game = open("slider", "Resume");
    let result = saved_by(&mut game, &[ControlLeft, KeyS]);
    for line in [
        "Time in seconds: 6.749",
        "Assisted: yes",
        "Starting board: 4 8 5/2 7 6/0 1 3",
        "Moves made: DDULD",
    ] {
        assert!(result.lines().any(|found| found == line), "{result}");
    }
}

#[test]
fn the_maze_draft_and_preferences_come_back() {
    let mut game = open("maze", "21 × 25");
    let maze = saved_by(&mut game, &[ControlLeft, ShiftLeft, KeyS]);
    assert!(
        maze.starts_with("21 25\n0S01100000000000000000000\n0111111111111101111111010\n"),
        "{maze}"
    );
    assert_eq!(maze.lines().count(), 22);

    // The shortest path was left on, so this turns it off.
    game.press(&[KeyP]);
    game.terminate();
    let preferences = fs::read_to_string(game.path("profiles/preferences/maze.ron")).unwrap();
    assert!(preferences.contains("route: false"), "{preferences}");
    assert!(preferences.contains("(34, 92, 62)"), "{preferences}");
}

#[test]
fn the_nonogram_draft_and_the_puzzle_in_play_come_back() {
    let mut game = open("nonogram", "Corner");
    let puzzle = saved_by(&mut game, &[ControlLeft, ShiftLeft, KeyS]);
    let top = "# title: Corner\n# author: Ace\n15 15\n111000000000000\n100000000000000\n";
    assert_eq!(puzzle, top.to_owned() + &"000000000000000\n".repeat(13));

    game.press(&[ControlLeft, Digit1]);
    game.wait_until(|game| game.shows("9%"));
    game.assert_shows("0:04");
}

#[test]
fn the_tree_draft_comes_back() {
    let mut game = open("tree", "4 nodes");
    assert_eq!(
        saved_by(&mut game, &[ControlLeft, ShiftLeft, KeyS]),
        "0 AnchorPane\n0-0 VBox\n0-0-0 Button Bark\n0-0-1 Label Good dog\n"
    );
}
