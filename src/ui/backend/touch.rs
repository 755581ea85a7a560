//! Keeps the first finger of a pinch from drawing: its press waits a moment for a second finger.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiInput;
use egui::{Event, Modifiers, PointerButton, TouchPhase};

use super::{double_click, repaint};
use crate::ui::context::UiContext;

const PATIENCE: Duration = Duration::from_millis(110);

pub(super) fn plugin(app: &mut App) {
    let system = hold_back.after(repaint::drop_unchanged_modifiers);
    app.add_systems(PreUpdate, system.before(double_click::drop_second_click));
}

#[derive(Default)]
struct Fingers {
    down: Vec<egui::TouchId>,
    /// What the first has done, until it is passed on, and when it came down.
    held: Option<(Vec<Event>, Duration)>,
    is_pinching: bool,
}

fn hold_back(
    mut input: Single<&mut EguiInput>,
    (ctx, time): (Res<UiContext>, Res<Time<Real>>),
    mut fingers: Local<Fingers>,
) {
    let Fingers {
        down,
        held,
        is_pinching,
    } = &mut *fingers;
    for event in std::mem::take(&mut input.events) {
        match event {
            Event::Touch {
                id,
                phase: TouchPhase::Start,
                pos,
                ..
            } => {
                down.push(id);
                *is_pinching = down.len() > 1;
                if !*is_pinching {
                    *held = Some((Vec::new(), time.elapsed()));
                } else if held.take().is_none() {
                    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
                    let pos = ctx.pointer_latest_pos().unwrap_or(pos);
                    input.events.push(Event::PointerButton {
                        pos,
                        button,
                        pressed: false,
                        modifiers,
                    });
                }
            }
            Event::Touch {
                id,
                phase: TouchPhase::End | TouchPhase::Cancel,
                ..
            } => {
                down.retain(|&other| other != id);
                input
                    .events
                    .extend(held.take().into_iter().flat_map(|it| it.0));
            }
            Event::PointerButton { .. } | Event::PointerGone if *is_pinching => continue,
            Event::PointerMoved(_) | Event::PointerButton { .. } => {
                if let Some((events, _)) = held {
                    events.push(event);
                    continue;
                }
            }
            _ => {}
        }
        input.events.push(event);
    }
    *is_pinching &= !down.is_empty();
    let due = held.take_if(|(_, since)| time.elapsed() > *since + PATIENCE);
    input.events.extend(due.into_iter().flat_map(|it| it.0));
    if held.is_some() {
        ctx.request_repaint();
    }
}
