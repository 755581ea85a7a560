//! The controls that stop and restart a run.

use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::devices::Buttons;
use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::preferences::Preferences;
use crate::scenes::meteor::preferences::bindings::PlayerAction;
use crate::scenes::meteor::state::Play;
use crate::ui::{UiContext, keys};

/// Pauses when the window loses focus, a dialog opens or a gamepad is unplugged.
pub fn when_away(
    mut focus_changes: MessageReader<WindowFocused>,
    mut unplugged: RemovedComponents<Gamepad>,
    mut keyboard: ResMut<ButtonInput<KeyCode>>,
    mut mouse: ResMut<ButtonInput<MouseButton>>,
    ctx: Res<UiContext>,
    play: Option<Res<State<Play>>>,
    mut actions: MessageWriter<Action>,
) {
    let lost_focus = focus_changes
        .read()
        .filter(|change| !change.focused)
        .count()
        > 0;
    if lost_focus {
        // Their releases will go to another window.
        keyboard.reset_all();
        mouse.reset_all();
    }
    let is_away = unplugged.read().count() > 0 || lost_focus || keys::covered(&ctx);
    if is_away && play.is_some_and(|play| play.is_in_control()) {
        actions.write(Action::Pause);
    }
}

pub fn on_keys(
    buttons: Buttons,
    preferences: Res<Preferences>,
    ctx: Res<UiContext>,
    play: Res<State<Play>>,
    mut actions: MessageWriter<Action>,
) {
    let pressed =
        |action| !keys::covered(&ctx) && buttons.pressed_for(&preferences.bindings, action);
    if pressed(PlayerAction::Pause) {
        actions.write(if **play == Play::Paused {
            Action::Resume
        } else {
            Action::Pause
        });
    }
    if pressed(PlayerAction::Restart) {
        actions.write(Action::Restart);
    }
}
