use bevy::input::ButtonState::{Pressed, Released};
use bevy::prelude::KeyCode::*;
use bevy::prelude::MouseButton;
use pentacade::app::Scene;
use pentacade::scenes::nonogram::SCENE;

use super::{HOOK, click, drag, in_scene, playing, press_each, record, wait_for};

#[test]
fn the_mouse_solves_a_puzzle_and_only_then_is_it_named() {
    let mut game = playing(HOOK);
    drag(&mut game, 3, (0, 3), (0, 3), MouseButton::Right);
    // The drag strays into the next row and over the cross, and fills neither.
    drag(&mut game, 3, (0, 0), (1, 3), MouseButton::Left);
    game.assert_shows("75%");
    assert!(!game.shows("Hook"));
    game.frames(130);
    click(&mut game, 3, (1, 0));
    game.assert_shows("Solved in 0:02 with no help");
    game.assert_shows("Hook");
    let times: Vec<_> = record(&game)
        .solved
        .values()
        .map(|solved| solved.best_seconds)
        .collect();
    assert_eq!(times, [2]);
}

#[test]
fn the_keys_solve_a_puzzle_with_undo_and_redo() {
    let mut game = playing(HOOK);
    game.set_key(Space, Pressed);
    press_each(&mut game, &[ArrowRight, ArrowRight]);
    game.set_key(Space, Released);
    game.settle();
    game.press(&[ControlLeft, KeyZ]);
    assert!(game.texts().contains(&"0%".to_owned()));
    game.press(&[ControlLeft, KeyY]);
    game.assert_shows("75%");
    press_each(&mut game, &[Home, ArrowDown, KeyM, Space]);
    game.assert_shows("Solved in");
}

#[test]
fn the_other_diagonal_wins_too() {
    let mut game = playing("10\n01\n");
    wait_for(&mut game, "several solutions");
    click(&mut game, 2, (0, 1));
    game.press(&[KeyK]);
    wait_for(&mut game, "No mistakes so far");
    click(&mut game, 2, (1, 0));
    game.assert_shows("with 1 hint or check");
}

#[test]
fn a_hint_tells_of_a_mistake_first_and_gives_its_reason_before_its_cells() {
    let mut game = playing(HOOK);
    click(&mut game, 3, (2, 2));
    game.click("Check");
    wait_for(&mut game, "1 mistake, marked");
    game.click("Hint");
    wait_for(&mut game, "There is a mistake in row 3");
    game.click("Show me");
    game.click("Erase");
    game.click("Hint");
    wait_for(&mut game, "The clue of row 3 is 0");
    assert!(!game.shows("Mark them"));
    while !game.shows("Solved in") {
        game.press(&[KeyH]);
        game.wait_until(|game| !game.shows("Thinking"));
    }
}

#[test]
fn a_pause_covers_the_grid_and_stops_the_clock() {
    let mut game = playing(HOOK);
    press_each(&mut game, &[Space, KeyP]);
    game.frames(200);
    assert!(!game.shows("Grid"));
    game.assert_shows("0:00");
    game.click("Resume");
    game.frames(70);
    game.assert_shows("0:01");
}

#[test]
fn each_player_has_their_own_progress() {
    use pentacade::app::Players;
    use rules::profile::{Identity, PlayerKey};

    let mut game = in_scene();
    game.press(&[KeyN]);
    wait_for(&mut game, "No. 2");
    game.press(&[KeyX]);
    game.go_to(Scene::MENU);
    assert_eq!(record(&game).started.len(), 1);

    let identity = Identity {
        gamer_id: "second".into(),
        first_name: "Second".into(),
        last_name: "Player".into(),
    };
    game.app
        .world_mut()
        .resource_mut::<Players>()
        .register(identity)
        .unwrap();
    game.go_to(SCENE);
    wait_for(&mut game, "No. 1");
    game.go_to(Scene::MENU);
    assert!(record(&game).started.is_empty());

    game.app
        .world_mut()
        .resource_mut::<Players>()
        .choose(PlayerKey::Guest);
    game.go_to(SCENE);
    wait_for(&mut game, "No. 2");
}

#[test]
fn a_random_puzzle_has_the_chosen_difficulty() {
    let mut game = in_scene();
    game.press(&[ControlLeft, KeyR]);
    game.click("Hard");
    game.press(&[Enter]);
    wait_for(&mut game, "15 × 15  ·  Hard");
    assert!(game.texts().contains(&"0%".to_owned()));
}

#[test]
fn a_game_id_plays_and_a_seed_is_refused() {
    let mut game = in_scene();
    for (id, outcome) in [
        ("3x2:1/2/1/3/1", "2 × 3  ·  Easy"),
        ("10x10#77", "holds no clues"),
    ] {
        game.press(&[ControlLeft, KeyG]);
        game.type_text(id);
        game.press(&[Enter]);
        wait_for(&mut game, outcome);
    }
}

#[test]
fn a_zoomed_board_follows_the_cursor() {
    let mut game = playing(&format!(
        "{}1\n{}",
        "0".repeat(59),
        format!("{}\n", "0".repeat(60)).repeat(59)
    ));
    press_each(&mut game, &[Equal; 8]);
    press_each(&mut game, &[ArrowRight, End]);
    let corner = game.rect_of("Grid").right_top() + egui::vec2(-4.0, 4.0);
    game.click_at(corner, MouseButton::Left);
    game.assert_shows("Solved in");
}
