//! Keeps fast typing in order.
//!
//! A dialog or a field takes a frame or two to open. Without this, the keys that follow `E`, `A`
//! or a click on the palette within that time would be lost, or run as shortcuts.

use std::collections::VecDeque;

use egui::{Context, Event, Key};

const FRAMES_TO_OPEN: u8 = 2;
/// A longer pause than this ends a text.
const PAUSE_SECONDS: f64 = 1.5;

#[derive(Default)]
pub struct Typeahead {
    waiting: VecDeque<Event>,
    frames_left: u8,
    /// Until this time, letters are meant as text.
    text_expected_until: f64,
}

impl Typeahead {
    /// The user will go on to type a new node's text, even if it is refused or is a box.
    pub fn expect_text(&mut self, ctx: &Context) {
        self.text_expected_until = ctx.input(|input| input.time) + PAUSE_SECONDS;
    }

    /// Call this before anything reads keys. It lets them through up to the first that may move
    /// the keyboard elsewhere, and keeps the rest for later frames.
    pub fn pace(&mut self, ctx: &Context) {
        let is_typing = ctx.text_edit_focused();
        ctx.input_mut(|input| {
            // egui has already acted on these two, so keys queued before them would be out of order.
            if input.key_pressed(Key::Escape) || input.key_pressed(Key::Tab) {
                *self = Self::default();
                return;
            }
            let is_keystroke = |event: &mut Event| {
                matches!(
                    event,
                    Event::Key { .. } | Event::Text(_) | Event::Paste(_) | Event::Copy | Event::Cut
                )
            };
            self.waiting
                .extend(input.events.extract_if(.., is_keystroke));
            self.frames_left = self.frames_left.saturating_sub(1);
            let is_click = input.pointer.primary_released();
            if is_click || is_typing {
                self.text_expected_until = 0.0;
            }
            // In a field, the keys of this frame may have come before its click.
            while self.frames_left == 0
                && (is_typing || !is_click)
                && let Some(event) = self.waiting.pop_front()
            {
                if input.time < self.text_expected_until && is_part_of_text(&event) {
                    self.text_expected_until = input.time + PAUSE_SECONDS;
                    continue;
                }
                if moves_the_keyboard(&event, is_typing) {
                    self.frames_left = FRAMES_TO_OPEN + 1;
                    // The letter of a shortcut is not text for the field that it opens.
                    self.waiting
                        .pop_front_if(|next| matches!(next, Event::Text(_)));
                }
                input.events.push(event);
            }
            if is_click {
                self.frames_left = FRAMES_TO_OPEN + 1;
            }
        });
        if self.frames_left > 0 {
            ctx.request_repaint();
        }
    }
}

fn is_part_of_text(event: &Event) -> bool {
    let &Event::Key { key, modifiers, .. } = event else {
        return false;
    };
    let is_typed = key.symbol_or_name().len() == 1 || key == Key::Backspace;
    is_typed && !modifiers.command && !modifiers.alt
}

fn moves_the_keyboard(event: &Event, is_typing: bool) -> bool {
    let &Event::Key {
        key,
        pressed: true,
        repeat: false,
        modifiers,
        ..
    } = event
    else {
        return false;
    };
    match key {
        Key::Enter => true,
        _ if is_typing => false,
        Key::F | Key::F2 => true,
        _ => modifiers.is_none() && key.name().len() == 1,
    }
}
