//! The key or click that answers one thing never acts on the next.

use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent};
use bevy::prelude::*;
use pentacade::app::{Dialogs, FilePicker, Scene, Toasts};
use pentacade::ui::UiContext;
use winit::keyboard::ModifiersState;

use super::{append, notepad, notepad_with, read};
use crate::harness::Game;

fn raise_two_alerts(game: &mut Game) {
    let mut dialogs = game.app.world_mut().resource_mut::<Dialogs>();
    dialogs.alert("Alert", "first");
    dialogs.alert("Alert", "second");
    game.settle();
}

#[test]
fn a_held_enter_answers_one_dialog() {
    let mut game = notepad();
    append(&mut game, "unsaved");
    game.press(&[KeyCode::ControlLeft, KeyCode::KeyQ]);
    game.settle();
    let hold_enter = |game: &mut Game| {
        game.set_key(KeyCode::Enter, Pressed);
        for _ in 0..30 {
            game.frames(1);
            game.repeat_key(KeyCode::Enter);
        }
        game.set_key(KeyCode::Enter, Released);
        game.settle();
    };
    hold_enter(&mut game);
    assert!(game.resource::<FilePicker>().is_open());
    game.press(&[KeyCode::Escape]);

    raise_two_alerts(&mut game);
    hold_enter(&mut game);
    game.assert_shows("second");
    game.press(&[KeyCode::Enter]);
    assert!(!game.resource::<Dialogs>().is_open());
}

#[test]
fn a_double_click_answers_one_dialog() {
    let mut game = notepad();
    raise_two_alerts(&mut game);
    let button = game.rect_of("OK").center();
    game.move_pointer(button);
    for state in [Pressed, Released, Pressed, Released] {
        game.set_button(MouseButton::Left, state);
        game.frames(4);
    }
    game.assert_shows("second");
    game.click("OK");
    assert!(!game.resource::<Dialogs>().is_open());
}

#[test]
fn a_modifier_counts_when_the_window_system_says_so_and_not_when_its_key_is_down() {
    let mut game = notepad_with("one");
    append(&mut game, "!");
    game.set_key(KeyCode::ControlLeft, Pressed);
    game.set_modifiers(ModifiersState::empty());
    game.press(&[KeyCode::KeyS]);
    assert_eq!(read(&game, "a.note"), "one");

    // Sticky Keys: the key is up again, and the modifier is latched.
    game.set_key(KeyCode::ControlLeft, Released);
    game.set_modifiers(ModifiersState::CONTROL);
    game.press(&[KeyCode::KeyS]);
    assert_eq!(read(&game, "a.note"), "one!");
}

#[test]
fn a_gamepad_does_nothing_while_another_program_has_the_focus() {
    let mut game = notepad();
    let (pad, window) = (
        game.app.world_mut().spawn(Gamepad::default()).id(),
        game.window(),
    );
    for has_focus in [false, true] {
        game.app
            .world_mut()
            .get_mut::<Window>(window)
            .unwrap()
            .focused = has_focus;
        game.settle();
        for value in [1.0, 0.0] {
            let change = RawGamepadButtonChangedEvent::new(pad, GamepadButton::East, value);
            game.app
                .world_mut()
                .write_message(RawGamepadEvent::Button(change));
            game.settle();
        }
        assert_eq!(game.scene() == Scene::MENU, has_focus);
    }
}

#[test]
fn a_toast_covers_no_control_and_no_label_in_any_scene() {
    const MESSAGE: &str = "Saved something with a rather long name.txt";
    let mut game = Game::new();
    for (width, height) in [(1280, 720), (800, 600)] {
        game.resize(width, height);
        for scene in pentacade::scenes::registry().iter().map(|info| info.scene) {
            game.go_to(scene);
            game.app.world_mut().resource_mut::<Toasts>().info(MESSAGE);
            game.frames(20);
            let toast = game.rect_of(MESSAGE).expand(8.0);
            let controls = game.resource::<UiContext>().interactive_rects_last_pass();
            let mut controls = controls.into_iter().filter(|rect| rect.height() < 64.0);
            assert_eq!(
                controls.find(|rect| rect.intersects(toast)),
                None,
                "{scene:?} at {width}"
            );
        }
    }
}
