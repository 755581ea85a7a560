use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::KeyCode::*;
use bevy::prelude::MouseButton;
use pentacade::app::{Players, Scene};
use pentacade::scenes::slider::SCENE;
use pentacade::ui::KeyboardEvent;
use rules::profile::{Identity, PlayerKey};
use rules::slider::Deal;
use rules::slider::Move::{Down, Left, Right, Up};

use super::{NEARLY, deal, dealt, enter, open, play, record, state, tiles, win};

#[test]
fn a_click_slides_a_run_and_undo_takes_it_back() {
    let mut game = dealt(NEARLY);
    game.click("Tile 2");
    assert_eq!(tiles(&game), NEARLY);
    game.click("Tile 6");
    assert_eq!(
        (tiles(&game).as_str(), state(&game).move_count()),
        ("1 2 3/5 6 0/4 7 8", 2)
    );
    game.press(&[ControlLeft, KeyZ]);
    assert_eq!(
        (tiles(&game).as_str(), state(&game).move_count()),
        (NEARLY, 0)
    );
    game.click("Redo");
    assert_eq!(state(&game).move_count(), 2);
}

#[test]
fn keys_in_one_frame_all_count_in_their_order() {
    let mut game = dealt(NEARLY);
    game.press(&[KeyA, ArrowDown, KeyD, KeyW, ArrowUp, KeyS]);
    assert_eq!(rules::slider::letters(&state(&game).moves()), "LDRUUD");
}

#[test]
fn hovering_moves_tiles_only_when_asked_to_and_never_on_the_way_in() {
    let mut game = dealt(NEARLY);
    let (five, six) = (
        game.rect_of("Tile 5").center(),
        game.rect_of("Tile 6").center(),
    );
    let gap = five - (six - five);
    for (is_on, rest, moves) in [(false, 60, 0), (true, 0, 0), (true, 60, 2)] {
        if record(&game).options.hover_moves != is_on {
            game.click("Hover to move");
        }
        game.move_pointer(gap);
        game.frames(rest);
        game.move_pointer(five);
        game.move_pointer(six);
        assert_eq!(state(&game).move_count(), moves);
        assert_eq!(state(&game).elapsed().is_zero(), moves == 0);
    }
}

#[test]
fn each_win_deals_the_next_size_until_ten() {
    let mut game = open();
    game.fill("Shuffles field", "10");
    game.press(&[Enter]);
    for size in [2, 3] {
        assert_eq!(
            (
                state(&game).board().size().width(),
                state(&game).move_count()
            ),
            (size, 0)
        );
        win(&mut game);
        game.assert_shows("Fewest moves");
        game.wait_until(|game| !state(game).is_won());
    }
    game.fill("Size field", "9");
    game.press(&[Enter]);
    for _ in 0..2 {
        win(&mut game);
        game.click("Next: 10×10");
        assert_eq!(
            (state(&game).board().size().width(), state(&game).is_won()),
            (10, false)
        );
    }
    let record = record(&game);
    let sizes = record.results.iter().map(|result| result.size.width());
    assert!(sizes.eq([2, 3, 9, 10]));
    game.click("Reshuffle");
    assert_eq!(state(&game).board().size().width(), 10);
    game.click("Restart");
    assert_eq!(state(&game).board().size().width(), 2);
}

#[test]
fn a_bad_number_gets_a_message_and_changes_nothing() {
    let mut game = dealt(NEARLY);
    for (field, text, message) in [
        ("Shuffles field", "was", "from 10 to 1010"),
        ("Shuffles field", "9", "from 10 to 1010"),
        ("Shuffles field", "1011", "from 10 to 1010"),
        ("Size field", "21", "from 2 to 20"),
    ] {
        game.fill(field, text);
        game.press(&[Enter]);
        game.assert_shows(message);
        assert_eq!(tiles(&game), NEARLY);
    }
    game.fill("Shuffles field", "1010");
    game.press(&[Enter]);
    assert_eq!(state(&game).deal(), Deal::Shuffles(1010));
    game.click("Fully random board");
    assert_eq!(state(&game).deal(), Deal::Random);
}

#[test]
fn the_clock_waits_for_the_first_move_and_stops_with_the_tiles_hidden() {
    let mut game = dealt(NEARLY);
    assert_eq!(state(&game).elapsed(), Duration::ZERO);
    play(&mut game, &[Up]);
    for (stop, go_on) in [("Pause", "Resume"), ("Quick help", "Close")] {
        game.click(stop);
        let stopped_at = state(&game).elapsed();
        play(&mut game, &[Left]);
        assert_eq!(
            (state(&game).elapsed(), state(&game).move_count()),
            (stopped_at, 1)
        );
        assert!(!game.shows("Tile 1"));
        game.click(go_on);
        assert!(state(&game).elapsed() > stopped_at && game.shows("Tile 1"));
    }
    game.click("Hide timing");
    game.assert_shows("Hidden");
    game.click("Show timing");
    assert!(!game.shows("Hidden"));
}

#[test]
fn a_game_survives_a_restart_with_its_undo() {
    let mut game = dealt(NEARLY);
    play(&mut game, &[Up, Left]);
    game.press(&[Escape]);
    assert_eq!(game.scene(), Scene::MENU);
    let before = state(&game).clone();
    let mut game = enter(game.restart());
    assert_eq!(*state(&game), before);
    game.click("Resume");
    game.click("Undo");
    assert_eq!(state(&game).moves(), [Up]);

    win(&mut game);
    let game = enter(game.restart());
    assert_eq!(
        (
            state(&game).board().size().width(),
            record(&game).results.len()
        ),
        (4, 1)
    );
}

#[test]
fn exit_quits_and_keeps_the_game() {
    let mut game = dealt(NEARLY);
    play(&mut game, &[Up]);
    let exit = game.rect_of("Exit").center();
    game.move_pointer(exit);
    game.set_button(MouseButton::Left, ButtonState::Pressed);
    game.set_button(MouseButton::Left, ButtonState::Released);
    game.wait_until(|game| game.has_exited());
    assert_eq!(state(&enter(game.restart())).moves(), [Up]);
}

#[test]
fn undo_brings_back_a_game_that_a_deal_replaced() {
    let mut game = dealt(NEARLY);
    play(&mut game, &[Up]);
    game.press(&[KeyN]);
    game.press(&[KeyN]);
    assert_eq!(state(&game).move_count(), 0);
    play(&mut game, &[Up, Down]);
    (0..=state(&game).move_count()).for_each(|_| game.click("Undo"));
    assert_eq!(tiles(&game), "1 2 3/4 5 6/0 7 8");
}

#[test]
fn each_player_has_a_game_of_their_own() {
    let mut game = dealt(NEARLY);
    game.go_to(Scene::MENU);
    let identity = Identity {
        gamer_id: "second".into(),
        first_name: "A".into(),
        last_name: "B".into(),
    };
    game.app
        .world_mut()
        .resource_mut::<Players>()
        .register(identity)
        .unwrap();
    game.go_to(SCENE);
    assert_eq!(state(&game).board().size().width(), 2);
    game.go_to(Scene::MENU);
    game.app
        .world_mut()
        .resource_mut::<Players>()
        .choose(PlayerKey::Guest);
    game.go_to(SCENE);
    assert_eq!(tiles(&game), NEARLY);
}

#[test]
fn the_keys_of_wasd_go_by_place_where_a_layout_has_moved_their_letters() {
    let mut game = dealt("1 2 3/4 0 6/7 5 8");
    let window = game.window();
    // Where QWERTY has D, Colemak has S.
    game.app
        .world_mut()
        .write_message(KeyboardEvent::Key(KeyboardInput {
            key_code: KeyD,
            logical_key: Key::Character("s".into()),
            state: ButtonState::Pressed,
            text: Some("s".into()),
            repeat: false,
            window,
        }));
    game.settle();
    assert_eq!(state(&game).moves(), [Right]);
}

#[test]
fn a_game_that_the_disk_refused_is_written_at_exit_if_it_then_can_be() {
    let mut game = open();
    let file = game.path("profiles/guest/slider.ron");
    pentacade::platform::storage::save_with_folders(&file, "(version: 999, content: ())").unwrap();
    deal(&mut game, NEARLY);
    game.wait_until(|game| game.shows("will not survive a restart"));
    std::fs::remove_file(file).unwrap();
    assert_eq!(tiles(&enter(game.restart())), NEARLY);
}

#[test]
fn the_results_open_on_the_last_win_while_the_new_size_has_none() {
    let mut game = dealt(NEARLY);
    win(&mut game);
    game.click("Next: 4×4");
    game.press(&[KeyL]);
    game.assert_shows("Average of last 12");
    assert!(!game.shows("No wins here yet."));
}
