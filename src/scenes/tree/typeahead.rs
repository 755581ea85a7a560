//! Keeps fast typing in order.
//!
//! A dialog or a field takes a frame or two to open. Without this, the keys that follow `E` or
//! `A` within that time would be lost, or run as shortcuts.

use std::collections::VecDeque;

use egui::{Context, Event, Key};

const FRAMES_TO_OPEN: u8 = 2;

#[derive(Default)]
pub struct Typeahead {
    waiting: VecDeque<Event>,
    frames_left: u8,
}

impl Typeahead {
    /// Call this before anything reads keys. It lets them through up to the first that may move
    /// the keyboard elsewhere, and keeps the rest for later frames.
    pub fn pace(&mut self, ctx: &Context) {
        let is_typing = ctx.text_edit_focused();
        ctx.input_mut(|input| {
            // egui has already acted on these two, so what they overtook has lost its place.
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
            while self.frames_left == 0
                && let Some(event) = self.waiting.pop_front()
            {
                if moves_the_keyboard(&event, is_typing) {
                    self.frames_left = FRAMES_TO_OPEN + 1;
                    // The letter of a shortcut is not text for the field that it opens.
                    self.waiting
                        .pop_front_if(|next| matches!(next, Event::Text(_)));
                }
                input.events.push(event);
            }
        });
        if self.frames_left > 0 {
            ctx.request_repaint();
        }
    }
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
