//! Passes the keyboard to egui, in place of bevy_egui's own system.
//!
//! That one guesses the modifiers from key presses, which Sticky Keys defeats, and gives every key
//! those held at the end of the frame, so a quick Ctrl+Z arrives as a plain Z. It also sends pasted
//! text as if it were typed, and drops accents.

use std::collections::{HashMap, VecDeque};

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy::winit::RawWinitWindowEvent;
use bevy::winit::converters::convert_keyboard_input;
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::input::{EguiInputEvent, ModifierKeysState};
use bevy_egui::{
    EguiClipboard, EguiGlobalSettings, EguiInputSet, EguiPreUpdateSet, PrimaryEguiContext,
};
use egui::{Event, Modifiers};
use winit::event::WindowEvent;
use winit::keyboard::ModifiersState;

use crate::platform::IS_BROWSER;
use crate::ui::context::UiContext;
use crate::ui::keys;

/// egui takes this long to pass the keyboard on once a dialog has opened or closed.
const FRAMES_TO_HAND_OVER: u8 = 2;

pub(super) fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    let systems = &mut settings.input_system_settings;
    systems.run_write_keyboard_input_messages_system = false;
    systems.run_write_modifiers_keys_state_system = false;
    app.init_resource::<KeyQueue>()
        .add_message::<RawWinitWindowEvent>()
        .add_message::<KeyboardEvent>()
        .add_systems(
            PreUpdate,
            (
                (read_window_system, queue_keys)
                    .chain()
                    .in_set(EguiInputSet::InitReading),
                send_keys.in_set(EguiInputSet::ReadBevyMessages),
            )
                .chain()
                .in_set(EguiPreUpdateSet::ProcessInput),
        );
}

/// What the window system says of the keyboard, in the order that it happened.
#[derive(Message, Debug, Clone)]
pub enum KeyboardEvent {
    Modifiers(ModifiersState),
    Key(KeyboardInput),
}

/// Keys wait here while a dialog opens or closes, so that what is typed next reaches the right
/// place however slow the frames are.
#[derive(Resource, Default)]
pub(super) struct KeyQueue {
    events: VecDeque<Event>,
    frames_to_wait: u8,
    /// [`keys::handovers`] as each key went down.
    pressed_at: HashMap<KeyCode, u64>,
}

/// Bevy passes on no modifiers, so they come from winit's own events.
fn read_window_system(
    mut raw_events: MessageReader<RawWinitWindowEvent>,
    window: Single<Entity, With<PrimaryWindow>>,
    mut keyboard: MessageWriter<KeyboardEvent>,
) {
    keyboard.write_batch(raw_events.read().filter_map(|raw| match &raw.event {
        WindowEvent::ModifiersChanged(modifiers) => {
            Some(KeyboardEvent::Modifiers(modifiers.state()))
        }
        // A synthetic press is of a key that went down in another window.
        WindowEvent::KeyboardInput {
            event,
            is_synthetic,
            ..
        } if !(*is_synthetic && event.state.is_pressed()) => {
            Some(KeyboardEvent::Key(convert_keyboard_input(event, *window)))
        }
        _ => None,
    }));
}

fn queue_keys(
    mut keyboard: MessageReader<KeyboardEvent>,
    mut queue: ResMut<KeyQueue>,
    mut held: ResMut<ModifierKeysState>,
    mut clipboard: ResMut<EguiClipboard>,
    ctx: Res<UiContext>,
) {
    let is_waiting = queue.frames_to_wait > 0 || !queue.events.is_empty();
    let handovers = keys::handovers(&ctx);
    for event in keyboard.read() {
        match event {
            KeyboardEvent::Modifiers(state) => {
                (held.shift, held.ctrl) = (state.shift_key(), state.control_key());
                (held.alt, held.win) = (state.alt_key(), state.super_key());
            }
            // Repeats are dropped while keys are queued, and once another dialog has the keyboard.
            KeyboardEvent::Key(input) if input.repeat => {
                if !is_waiting && queue.pressed_at.get(&input.key_code) == Some(&handovers) {
                    queue.push(input, held.to_egui_modifiers(), &mut clipboard);
                }
            }
            KeyboardEvent::Key(input) => {
                queue.pressed_at.insert(input.key_code, handovers);
                queue.push(input, held.to_egui_modifiers(), &mut clipboard);
            }
        }
    }
}

impl KeyQueue {
    fn push(&mut self, input: &KeyboardInput, modifiers: Modifiers, clipboard: &mut EguiClipboard) {
        let pressed = input.state.is_pressed();
        let physical_key = bevy_to_egui_physical_key(&input.key_code);
        // The physical key is used on layouts with no Latin letters.
        if let Some(key) = bevy_to_egui_key(&input.logical_key).or(physical_key) {
            self.events.push_back(Event::Key {
                key,
                physical_key,
                pressed,
                repeat: input.repeat,
                modifiers,
            });
            self.events.extend(match key {
                // A browser has events of its own for these, which bevy_egui passes on.
                _ if !pressed || !modifiers.command || modifiers.alt || IS_BROWSER => None,
                egui::Key::C => Some(Event::Copy),
                egui::Key::X => Some(Event::Cut),
                egui::Key::V => clipboard.get_text().map(Event::Paste),
                _ => None,
            });
        }
        // Windows reports AltGr, which types characters, as Ctrl with Alt.
        let is_shortcut = modifiers.mac_cmd || (modifiers.ctrl && !modifiers.alt);
        if let Some(text) = &input.text
            && pressed
            && !is_shortcut
            && !text.contains(char::is_control)
        {
            self.events.push_back(Event::Text(text.to_string()));
        }
    }
}

pub(super) fn send_keys(
    mut queue: ResMut<KeyQueue>,
    ctx: Res<UiContext>,
    context: Single<Entity, With<PrimaryEguiContext>>,
    mut to_egui: MessageWriter<EguiInputEvent>,
) {
    if keys::click_may_have_closed(&ctx) {
        queue.frames_to_wait = FRAMES_TO_HAND_OVER;
    }
    if queue.frames_to_wait > 0 {
        queue.frames_to_wait -= 1;
        return ctx.request_repaint();
    }
    while let Some(event) = queue.events.pop_front() {
        let may_hand_over = keys::may_hand_over(&ctx, &event);
        to_egui.write(EguiInputEvent {
            context: *context,
            event,
        });
        if may_hand_over {
            queue.frames_to_wait = FRAMES_TO_HAND_OVER;
            return ctx.request_repaint();
        }
    }
}
