//! Works menus and dialogs with a gamepad, by turning its buttons into the keys that do the same.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::input::EguiInputEvent;
use bevy_egui::{EguiInputSet, EguiPreUpdateSet, PrimaryEguiContext};
use egui::{Key, Modifiers};

use super::keyboard::send_keys;
use super::wake::wake_after;
use crate::ui::context::UiContext;
use crate::ui::keys;

const POLL_INTERVAL: Duration = Duration::from_millis(50);
const PLUG_IN_INTERVAL: Duration = Duration::from_secs(2);
const STICK_THRESHOLD: f32 = 0.6;

const BUTTONS: [(GamepadButton, Key, Modifiers); 8] = [
    (GamepadButton::DPadUp, Key::ArrowUp, Modifiers::NONE),
    (GamepadButton::DPadDown, Key::ArrowDown, Modifiers::NONE),
    (GamepadButton::DPadLeft, Key::ArrowLeft, Modifiers::NONE),
    (GamepadButton::DPadRight, Key::ArrowRight, Modifiers::NONE),
    (GamepadButton::South, Key::Enter, Modifiers::NONE),
    (GamepadButton::East, Key::Escape, Modifiers::NONE),
    (GamepadButton::RightTrigger, Key::Tab, Modifiers::NONE),
    (GamepadButton::LeftTrigger, Key::Tab, Modifiers::SHIFT),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GamepadInPlay>()
        .init_resource::<LooksForGamepads>()
        .add_systems(Last, poll)
        .add_systems(
            PreUpdate,
            press_keys
                .after(send_keys)
                .in_set(EguiPreUpdateSet::ProcessInput)
                .in_set(EguiInputSet::ReadBevyMessages),
        );
}

/// A scene sets this while it reads gamepads itself, so that they do not work the menus too.
#[derive(Resource, Default)]
pub struct GamepadInPlay(pub bool);

/// Whether to wake now and then to see if a gamepad has been plugged in.
#[derive(Resource, Default)]
pub struct LooksForGamepads(pub bool);

/// A gamepad does not wake the window, so it is polled.
fn poll(
    gamepads: Query<&Gamepad>,
    looks: Res<LooksForGamepads>,
    window: Single<&Window, With<PrimaryWindow>>,
    ctx: Res<UiContext>,
) {
    if window.focused && !gamepads.is_empty() {
        wake_after(&ctx, POLL_INTERVAL);
    } else if window.focused && looks.0 {
        wake_after(&ctx, PLUG_IN_INTERVAL);
    }
}

fn press_keys(
    gamepads: Query<&Gamepad>,
    in_play: Res<GamepadInPlay>,
    window: Single<&Window, With<PrimaryWindow>>,
    ctx: Res<UiContext>,
    context: Single<Entity, With<PrimaryEguiContext>>,
    mut to_egui: MessageWriter<EguiInputEvent>,
    (mut last_lean, mut had_focus): (Local<Option<Key>>, Local<bool>),
) {
    let lean = gamepads
        .iter()
        .find_map(|gamepad| arrow_for(gamepad.left_stick()));
    let new_lean = lean
        .filter(|_| lean != *last_lean)
        .map(|key| (key, Modifiers::NONE));
    *last_lean = lean;
    // A gamepad ignores the focus, and presses meant for another program arrive as we regain it.
    let is_ours = std::mem::replace(&mut *had_focus, window.focused) && window.focused;
    if !is_ours || in_play.0 && !keys::covered(&ctx) {
        return;
    }

    let pressed = BUTTONS
        .into_iter()
        .filter(|&(button, ..)| gamepads.iter().any(|gamepad| gamepad.just_pressed(button)))
        .map(|(_, key, modifiers)| (key, modifiers));
    for (key, modifiers) in pressed.chain(new_lean) {
        for pressed in [true, false] {
            let event = egui::Event::Key {
                key,
                physical_key: Some(key),
                pressed,
                repeat: false,
                modifiers,
            };
            to_egui.write(EguiInputEvent {
                context: *context,
                event,
            });
        }
    }
}

fn arrow_for(stick: Vec2) -> Option<Key> {
    let leans = [
        (stick.y, Key::ArrowUp),
        (-stick.y, Key::ArrowDown),
        (-stick.x, Key::ArrowLeft),
        (stick.x, Key::ArrowRight),
    ];
    leans
        .into_iter()
        .find(|&(lean, _)| lean > STICK_THRESHOLD)
        .map(|(_, key)| key)
}
