use std::f32::consts::FRAC_PI_2;

use bevy::input::gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent};
use bevy::input::keyboard::{Key, KeyboardInput};

use super::*;

#[test]
fn both_sets_of_keys_turn_and_thrust() {
    use KeyCode::*;
    for [left, right, thrust] in [[KeyA, KeyD, KeyW], [ArrowLeft, ArrowRight, ArrowUp]] {
        let mut game = quiet_game(1);
        game.press(&[left]);
        assert!((game.part::<Heading>(0).angle - 94.5_f32.to_radians()).abs() < 1e-4);
        game.press(&[right]);
        assert!((game.part::<Heading>(0).angle - FRAC_PI_2).abs() < 1e-4);
        game.hold(thrust);
        game.frames(20);
        let (place, _) = game.sprites(Layer::Ships)[0];
        assert!(place.y > 20.0 && place.x.abs() < 0.01, "{place}");
    }
}

#[test]
fn keys_go_by_position_and_prompts_name_the_letter() {
    let mut game = quiet_game(1);
    let window = game.window();
    // Where QWERTY has W, AZERTY has Z.
    game.app.world_mut().write_message(KeyboardInput {
        key_code: KeyCode::KeyW,
        logical_key: Key::Character("z".into()),
        state: ButtonState::Pressed,
        text: Some("z".into()),
        repeat: false,
        window,
    });
    game.settle();
    assert!(game.part::<Steering>(0).thrust_ticks > 0);
    assert!(game.texts().contains(&"Z".to_owned()));
}

#[test]
fn a_tap_of_one_frame_fires_exactly_once_at_any_frame_rate() {
    let mut game = quiet_game(1);
    let mut taps = 0;
    for rate in [20, 60, 240] {
        game.set_frame_rate(rate);
        // At 240 frames a second, each of these taps falls in another quarter of a tick.
        for is_within_a_frame in [false, false, false, false, true] {
            game.hold(KeyCode::Space);
            game.frames(usize::from(!is_within_a_frame));
            game.release(KeyCode::Space);
            game.frames(rate as usize / 4 + 4);
            taps += 1;
            assert_eq!(
                game.craft(0).torpedoes_fired,
                taps,
                "at {rate} frames a second"
            );
        }
    }
}

#[test]
fn losing_focus_pauses_and_lets_go_of_the_keys() {
    let mut game = quiet_game(1);
    game.hold(KeyCode::KeyW);
    game.settle();
    let tick = game.state().tick;
    game.set_focus(false);
    game.settle();
    game.assert_shows("Paused");
    assert_eq!(game.state().tick, tick);

    game.set_focus(true);
    game.click("Resume");
    assert!(game.state().tick > tick);
    assert_eq!(game.part::<Steering>(0).thrust_ticks, 0);
}

#[test]
fn pause_restart_and_menu_work_by_mouse() {
    let mut game = quiet_game(2);
    game.shoot_a_meteor();
    game.click("Pause");
    let tick = game.state().tick;
    game.frames(10);
    assert_eq!(game.state().tick, tick);
    game.click("Resume");
    game.click("Restart");
    assert_eq!(
        (
            game.craft(0).score,
            game.craft(0).torpedoes_fired,
            game.meteors().len()
        ),
        (0, 0, 2)
    );
    game.click("Menu");
    assert_eq!(game.scene(), Scene::MENU);
}

#[test]
fn the_keyboard_alone_starts_pauses_and_leaves() {
    let mut game = MeteorGame(Game::in_scene(SCENE));
    game.press(&[KeyCode::Enter]);
    assert!(game.is_playing());
    game.press(&[KeyCode::KeyP]);
    game.assert_shows("Paused");
    game.press(&[KeyCode::Enter]);
    assert!(!game.shows("Paused"));
    game.press(&[KeyCode::F1]);
    game.press(&[KeyCode::Escape]);
    game.assert_shows("Paused");
    game.press(&[KeyCode::KeyP]);
    game.press(&[KeyCode::Escape]);
    game.assert_shows("Paused");
    game.press(&[KeyCode::Escape]);
    assert_eq!(game.scene(), Scene::MENU);
}

#[test]
fn a_click_fires_and_aims_until_a_key_turns() {
    let mut game = quiet_game(1);
    let window = game.window();
    let mut window = game.app.world_mut().get_mut::<Window>(window).unwrap();
    window.set_cursor_position(Some(Vec2::new(200.0, 360.0)));
    game.click_at(egui::pos2(200.0, 360.0), MouseButton::Left);
    game.frames(10);
    assert_eq!(game.craft(0).torpedoes_fired, 1);
    assert!((game.part::<Heading>(0).angle.to_degrees() - 180.0).abs() < 0.1);

    game.press(&[KeyCode::KeyD]);
    game.frames(10);
    assert!((game.part::<Heading>(0).angle.to_degrees() - 175.5).abs() < 0.1);
}

#[test]
fn a_gamepad_can_be_plugged_in_and_pulled_out_during_play() {
    let mut game = quiet_game(1);
    let mut pad = Gamepad::default();
    pad.analog_mut().set(GamepadAxis::LeftStickX, 1.0);
    pad.digital_mut().press(GamepadButton::South);
    let pad = game.app.world_mut().spawn(pad).id();
    game.frames(15);
    assert!(game.part::<Heading>(0).angle.cos() > 0.9999);
    assert_eq!(game.craft(0).torpedoes_fired, 2);

    game.app.world_mut().despawn(pad);
    game.settle();
    game.assert_shows("Paused");
}

#[test]
fn a_new_binding_shows_its_conflict_works_and_is_remembered() {
    let mut game = Game::in_scene(SCENE);
    game.click("Controls");
    game.click("Player 1, Fire: Space");
    game.press(&[KeyCode::KeyW]);
    game.assert_shows("W is bound to both Thrust (Player 1) and Fire (Player 1).");
    game.click("Player 1, Fire: W");
    game.press(&[KeyCode::Escape]);
    game.click("Player 1, Fire: W");
    game.press(&[KeyCode::KeyK]);
    assert!(!game.shows("bound to both"));

    let mut game = MeteorGame(game.restart());
    game.start_playing();
    assert!(
        game.texts().contains(&"K".to_owned()),
        "the prompt shows the new key"
    );
    game.press(&[KeyCode::Space]);
    assert_eq!(game.craft(0).torpedoes_fired, 0);
    game.press(&[KeyCode::KeyK]);
    assert_eq!(game.craft(0).torpedoes_fired, 1);
}

fn with_preferences(text: &str) -> MeteorGame {
    let game = Game::new();
    storage::save_with_folders(&game.path("profiles/preferences/meteor.ron"), text).unwrap();
    MeteorGame(game.restart())
}

const PREFERENCES: &str = include_str!("../../fixtures/meteor-preferences-v1.ron");

#[test]
fn the_first_version_of_the_preferences_opens() {
    let mut game = with_preferences(PREFERENCES);
    game.start_playing();
    game.assert_shows("Arcade  ·  Level 1");
    game.press(&[KeyCode::ShiftLeft]);
    assert_eq!(game.craft(0).torpedoes_fired, 1);
}

#[test]
fn an_unknown_control_in_the_preferences_is_reported() {
    for name in ["Key Banana", "Key Unidentified", "Pad Other", "KeyJ"] {
        let mut game = with_preferences(&PREFERENCES.replace("Key KeyJ", name));
        game.assert_shows("there is no control called");
    }
}

#[test]
fn a_held_enter_presses_one_button_and_not_the_next_screens() {
    let mut game = MeteorGame(Game::in_scene(SCENE));
    game.press(&[KeyCode::F1]);
    game.hold(KeyCode::Enter);
    game.settle();
    game.repeat_key(KeyCode::Enter);
    game.settle();
    assert!(!game.is_playing() && !game.shows("Meteor Blaster help"));
    game.release(KeyCode::Enter);
    game.press(&[KeyCode::Enter]);
    assert!(game.is_playing());
}

#[test]
fn the_key_that_presses_play_or_resume_fires_no_shot() {
    for key in [KeyCode::Enter, KeyCode::Space] {
        let mut game = MeteorGame(Game::in_scene(SCENE));
        for _play_then_resume in 0..2 {
            game.hold(key);
            game.frames(20);
            game.release(key);
            game.frames(2);
            assert_eq!(**game.resource::<State<Play>>(), Play::Flying);
            assert_eq!(game.craft(0).torpedoes_fired, 0);
            game.press(&[KeyCode::KeyP]);
        }
        game.press(&[KeyCode::KeyP]);
        game.press(&[key]);
        assert_eq!(game.craft(0).torpedoes_fired, 1);
    }
}

#[test]
fn tapping_fire_does_not_skip_the_results() {
    for key in [KeyCode::Space, KeyCode::Enter] {
        let mut game = playing(DEADLY);
        game.set_frame_rate(10);
        let tap = |game: &mut MeteorGame| {
            game.hold(key);
            game.frames(1);
            game.release(key);
            game.frames(2);
        };
        while !game.state().is_over() {
            tap(&mut game);
        }
        for _ in 0..15 {
            tap(&mut game);
            assert!(game.state().is_over());
        }
        game.assert_shows("Game over");
        game.frames(12);
        tap(&mut game);
        assert!(!game.state().is_over(), "after a pause, it is Play again");
    }
}

#[test]
fn a_gamepad_does_nothing_while_another_program_has_the_focus() {
    let mut game = quiet_game(1);
    let pad = game.app.world_mut().spawn(Gamepad::default()).id();
    let press = |game: &mut MeteorGame, button| {
        for value in [1.0, 0.0] {
            let change = RawGamepadButtonChangedEvent::new(pad, button, value);
            let world = game.app.world_mut();
            world.write_message(RawGamepadEvent::Button(change));
            game.settle();
        }
    };
    game.set_focus(false);
    game.settle();
    let hash = game.hash();
    for button in [
        GamepadButton::Start,
        GamepadButton::Select,
        GamepadButton::South,
    ] {
        press(&mut game, button);
        assert_eq!(game.hash(), hash, "{button:?}");
    }
    game.set_focus(true);
    press(&mut game, GamepadButton::Select);
    assert_eq!(
        game.hash(),
        hash,
        "this press waited while the window slept"
    );
    press(&mut game, GamepadButton::Start);
    assert_ne!(game.hash(), hash);
}

#[test]
fn two_copies_keep_each_others_bindings_and_mode() {
    let mut one = MeteorGame(Game::in_scene(SCENE));
    let mut other = one.second_copy();
    other.go_to(SCENE);
    other.click("Arcade");
    for (game, binding, key) in [
        (&mut one, "Player 1, Fire: Space", KeyCode::KeyK),
        (&mut other, "Player 1, Thrust: W", KeyCode::KeyI),
    ] {
        game.click("Controls");
        game.click(binding);
        game.press(&[key]);
        game.click("Done");
    }
    drop(other);

    let mut game = one.restart();
    game.go_to(SCENE);
    game.assert_shows("ARCADE LEADERBOARD");
    game.click("Controls");
    game.assert_shows("Player 1, Fire: K");
    game.assert_shows("Player 1, Thrust: I");
}

#[test]
fn a_ship_that_aims_apart_faces_a_mouse_that_has_moved() {
    let mut game = MeteorGame::new();
    let level = r#"(version: 2, ship: "hover", goal: Survive(9999))"#;
    storage::save_with_folders(&game.path(LEVEL_FILE), level).unwrap();
    game.start_playing();
    let mut heading_after = |x, y| {
        game.move_pointer(egui::pos2(x, y));
        let (window, world) = (game.window(), game.app.world_mut());
        let mut window = world.get_mut::<Window>(window).unwrap();
        window.set_cursor_position(Some(Vec2::new(x, y)));
        game.frames(5);
        game.part::<Heading>(0).angle.to_degrees().round()
    };
    heading_after(900.0, 360.0);
    assert_eq!(heading_after(200.0, 360.0), 180.0);
}
