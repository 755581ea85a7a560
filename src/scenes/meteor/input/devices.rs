//! The keyboard, the mouse and the gamepads as one set of buttons, and how the player uses them.

use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::thumbs::Thumbs;
use crate::scenes::meteor::preferences::bindings::{Bindings, Layout, PlayerAction};
use crate::scenes::meteor::preferences::control::Control;
use crate::scenes::meteor::state::Play;
use crate::ui::UiContext;

/// Unlike keys, a gamepad's presses reach every program, whichever has the focus.
#[derive(Resource, Default)]
pub struct ListensToPads(bool);

pub(super) fn note_focus(
    window: Single<&Window, With<PrimaryWindow>>,
    mut listens: ResMut<ListensToPads>,
    mut had_focus: Local<bool>,
) {
    // Presses that were meant for another program arrive in the frame that regains the focus.
    listens.0 = std::mem::replace(&mut *had_focus, window.focused) && window.focused;
}

#[derive(SystemParam)]
pub struct Buttons<'w, 's> {
    keyboard: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    gamepads: Query<'w, 's, (Entity, &'static Gamepad)>,
    listens_to_pads: Res<'w, ListensToPads>,
}

impl Buttons<'_, '_> {
    /// The gamepads, in an order that stays the same from frame to frame.
    pub(super) fn pads(&self) -> Vec<&Gamepad> {
        let mut pads: Vec<_> = self.gamepads.iter().collect();
        pads.retain(|_| self.listens_to_pads.0);
        pads.sort_by_key(|(entity, _)| entity.index_u32());
        pads.into_iter().map(|(_, pad)| pad).collect()
    }

    pub(super) fn is_held(&self, control: Control, pad: Option<&Gamepad>) -> bool {
        match control {
            Control::Key(key) => self.keyboard.pressed(key),
            Control::Mouse(button) => self.mouse.pressed(button),
            Control::Pad(button) => pad.is_some_and(|pad| pad.pressed(button)),
        }
    }

    pub(super) fn is_held_anywhere(&self, control: Control) -> bool {
        self.is_held(control, None)
            || self
                .pads()
                .into_iter()
                .any(|pad| self.is_held(control, Some(pad)))
    }

    pub(super) fn was_pressed(&self, control: Control, pad: Option<&Gamepad>) -> bool {
        match control {
            Control::Key(key) => self.keyboard.just_pressed(key),
            Control::Mouse(button) => self.mouse.just_pressed(button),
            Control::Pad(button) => pad.is_some_and(|pad| pad.just_pressed(button)),
        }
    }

    /// Everything that went down in this frame.
    pub fn just_pressed(&self) -> impl Iterator<Item = Control> {
        let keys = self.keyboard.get_just_pressed().copied().map(Control::Key);
        let clicks = self.mouse.get_just_pressed().copied().map(Control::Mouse);
        let pads = self
            .pads()
            .into_iter()
            .flat_map(Gamepad::get_just_pressed)
            .copied()
            .map(Control::Pad);
        keys.chain(clicks).chain(pads)
    }

    pub(super) fn pressed_for(&self, bindings: &Bindings, action: PlayerAction) -> bool {
        self.just_pressed()
            .any(|control| bindings.does(control, action))
    }
}

/// What the game has noticed of the player's devices.
#[derive(Resource, Default)]
pub struct DeviceUse {
    pub aims_with_mouse: bool,
    /// The pointer is over the field of a game in flight, and not over a button.
    pub pointer_on_field: bool,
    /// While the player is using a touch screen.
    pub thumbs: Option<Thumbs>,
    last_pressed: Option<Control>,
    /// The letter on each key that has been pressed, as this keyboard's layout has it.
    letters: HashMap<KeyCode, String>,
}

impl DeviceUse {
    pub fn name(&self, control: Control) -> String {
        let letter = match control {
            Control::Key(key) => self.letters.get(&key).cloned(),
            _ => None,
        };
        letter.unwrap_or_else(|| control.name())
    }

    /// The layout that a lone player is using.
    pub fn layout(&self) -> Layout {
        match self.last_pressed {
            Some(Control::Pad(_)) => Layout::Gamepad,
            _ if self.aims_with_mouse => Layout::Mouse,
            _ => Layout::PlayerOne,
        }
    }

    /// What to press for `action`, from `layout` if that has a control for it.
    pub fn prompt(
        &self,
        bindings: &Bindings,
        layout: Layout,
        action: PlayerAction,
    ) -> Option<String> {
        if self.thumbs.is_some() {
            return match action {
                PlayerAction::Fire => Some("Right thumb".into()),
                PlayerAction::Special | PlayerAction::Hyperspace => Some("The bolt".into()),
                PlayerAction::Thrust => Some("Push far".into()),
                _ => None,
            };
        }
        let mut layouts = [layout].into_iter().chain(Layout::ALL);
        layouts
            .find_map(|layout| bindings.get(layout, action))
            .map(|control| self.name(control))
    }
}

pub(super) fn note_use(
    buttons: Buttons,
    mut typed: MessageReader<KeyboardInput>,
    (ctx, play): (Res<UiContext>, Option<Res<State<Play>>>),
    (touches, window): (Res<Touches>, Single<&Window, With<PrimaryWindow>>),
    mut devices: ResMut<DeviceUse>,
    mut has_started: Local<bool>,
) {
    // The tap that opened the scene counts too.
    let began_by_touch =
        !std::mem::replace(&mut *has_started, true) && ctx.input(|it| it.has_touch_screen());
    let uses_touch = began_by_touch
        || touches.any_just_pressed()
        || devices.thumbs.is_some() && buttons.just_pressed().next().is_none();
    devices.thumbs = uses_touch.then(|| Thumbs::read(&touches, window.size()));
    let is_on_field = |place| {
        ctx.layer_id_at(place)
            .is_none_or(|layer| layer.order == egui::Order::Background)
    };
    devices.pointer_on_field = play.is_some_and(|play| play.is_in_control())
        && ctx.pointer_latest_pos().is_some_and(is_on_field);
    devices.last_pressed = buttons.just_pressed().last().or(devices.last_pressed);
    for input in typed.read() {
        if let Key::Character(letter) = &input.logical_key
            && letter.chars().all(char::is_alphabetic)
        {
            devices
                .letters
                .insert(input.key_code, letter.to_uppercase());
        }
    }
}
