//! Steers menus and dialogs with a gamepad, by turning its buttons into the keys that do the same.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::input::EguiInputEvent;
use bevy_egui::{EguiInputSet, EguiPreUpdateSet, PrimaryEguiContext};
use egui::{Key, Modifiers};

use super::{UiContext, keys, wake_after};
use crate::app::Scene;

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
        .add_systems(Update, poll)
        .add_systems(
            PreUpdate,
            press_keys
                .in_set(EguiPreUpdateSet::ProcessInput)
                .in_set(EguiInputSet::ReadBevyMessages),
        );
}

/// A scene sets this while it reads gamepads itself, so that they do not steer the interface too.
#[derive(Resource, Default)]
pub struct GamepadInPlay(pub bool);

/// A gamepad does not wake the window, so frames must go and look. Only the menu and the game
/// look for a new one; the other scenes sleep.
fn poll(gamepads: Query<&Gamepad>, scene: Res<State<Scene>>, ctx: Res<UiContext>) {
    if !gamepads.is_empty() {
        wake_after(&ctx, POLL_INTERVAL);
    } else if matches!(scene.get(), Scene::Menu | Scene::Meteor) {
        wake_after(&ctx, PLUG_IN_INTERVAL);
    }
}

fn press_keys(
    gamepads: Query<&Gamepad>,
    in_play: Res<GamepadInPlay>,
    ctx: Res<UiContext>,
    context: Single<Entity, With<PrimaryEguiContext>>,
    mut to_egui: MessageWriter<EguiInputEvent>,
    mut last_lean: Local<Option<Key>>,
) {
    let lean = gamepads
        .iter()
        .find_map(|gamepad| arrow_for(gamepad.left_stick()));
    let new_lean = lean
        .filter(|_| lean != *last_lean)
        .map(|key| (key, Modifiers::NONE));
    *last_lean = lean;
    if in_play.0 && !keys::covered(&ctx) {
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
