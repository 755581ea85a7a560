//! Passes the keyboard to egui, in place of bevy_egui's own system.
//!
//! That one gives every key the modifiers held at the end of the frame, so a quick Ctrl+Z arrives
//! as a plain Z. It also sends pasted text as if it were typed, and drops accents.

use std::collections::VecDeque;

use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::input::EguiInputEvent;
use bevy_egui::{
    EguiClipboard, EguiGlobalSettings, EguiInputSet, EguiPreUpdateSet, PrimaryEguiContext,
};
use egui::{Event, Modifiers};

use super::{UiContext, keys};

/// egui takes this long to hand the keyboard back once a dialog has closed.
const FRAMES_TO_CLOSE: u8 = 2;

pub(super) fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings
        .input_system_settings
        .run_write_keyboard_input_messages_system = false;
    app.init_resource::<KeyQueue>().add_systems(
        PreUpdate,
        (queue_keys, send_keys)
            .chain()
            .in_set(EguiPreUpdateSet::ProcessInput)
            .in_set(EguiInputSet::ReadBevyMessages),
    );
}

/// Keys wait here while a dialog closes, so that what is typed next reaches what lies under it
/// however slow the frames are.
#[derive(Resource, Default)]
struct KeyQueue {
    events: VecDeque<Event>,
    frames_to_wait: u8,
}

fn queue_keys(
    mut inputs: MessageReader<KeyboardInput>,
    mut focus_losses: MessageReader<KeyboardFocusLost>,
    mut queue: ResMut<KeyQueue>,
    mut clipboard: ResMut<EguiClipboard>,
    mut modifiers: Local<Modifiers>,
) {
    // A held key must not pile up behind the wait.
    let is_waiting = queue.frames_to_wait > 0 || !queue.events.is_empty();
    let mut send = |event| queue.events.push_back(event);
    for input in inputs.read().filter(|input| !(input.repeat && is_waiting)) {
        let pressed = input.state.is_pressed();
        track_modifier(&mut modifiers, input);

        let physical_key = bevy_to_egui_physical_key(&input.key_code);
        // The physical key stands in on layouts with no Latin letters.
        if let Some(key) = bevy_to_egui_key(&input.logical_key).or(physical_key) {
            send(Event::Key {
                key,
                physical_key,
                pressed,
                repeat: input.repeat,
                modifiers: *modifiers,
            });
            match key {
                _ if !pressed || !modifiers.command || modifiers.alt => {}
                egui::Key::C => send(Event::Copy),
                egui::Key::X => send(Event::Cut),
                egui::Key::V => clipboard
                    .get_text()
                    .map(Event::Paste)
                    .into_iter()
                    .for_each(&mut send),
                _ => {}
            }
        }

        // Windows reports AltGr, which types characters, as Ctrl with Alt.
        let is_shortcut = modifiers.mac_cmd || (modifiers.ctrl && !modifiers.alt);
        if let Some(text) = input
            .text
            .as_ref()
            .filter(|text| !text.contains(char::is_control))
            && pressed
            && !is_shortcut
        {
            send(Event::Text(text.to_string()));
        }
    }
    if focus_losses.read().count() > 0 {
        *modifiers = Modifiers::NONE;
    }
}

fn send_keys(
    mut queue: ResMut<KeyQueue>,
    ctx: Res<UiContext>,
    context: Single<Entity, With<PrimaryEguiContext>>,
    mut to_egui: MessageWriter<EguiInputEvent>,
) {
    if keys::click_may_have_closed(&ctx) {
        queue.frames_to_wait = FRAMES_TO_CLOSE;
    }
    if queue.frames_to_wait > 0 {
        queue.frames_to_wait -= 1;
        return ctx.request_repaint();
    }
    while let Some(event) = queue.events.pop_front() {
        let may_close = keys::may_close(&ctx, &event);
        to_egui.write(EguiInputEvent {
            context: *context,
            event,
        });
        if may_close {
            queue.frames_to_wait = FRAMES_TO_CLOSE;
            return ctx.request_repaint();
        }
    }
}

fn track_modifier(modifiers: &mut Modifiers, input: &KeyboardInput) {
    let pressed = input.state.is_pressed();
    // With Shift down, a modifier may be released under another name, so its place counts too.
    match (&input.logical_key, input.key_code) {
        (Key::AltGraph, _) => {}
        (Key::Shift, _) | (_, KeyCode::ShiftLeft | KeyCode::ShiftRight) => {
            modifiers.shift = pressed
        }
        (Key::Control, _) => modifiers.ctrl = pressed,
        (Key::Alt, _) | (_, KeyCode::AltLeft) => modifiers.alt = pressed,
        (Key::Super, _) => modifiers.mac_cmd = pressed && cfg!(target_os = "macos"),
        _ => {}
    }
    modifiers.command = if cfg!(target_os = "macos") {
        modifiers.mac_cmd
    } else {
        modifiers.ctrl
    };
}
