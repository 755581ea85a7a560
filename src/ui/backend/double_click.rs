//! Drops the second click of a double click when the first has closed what was clicked.

use bevy::prelude::*;
use bevy_egui::{EguiInput, EguiPreUpdateSet};
use egui::{Event, PointerButton, Pos2};

use super::repaint::drop_unchanged_modifiers;
use crate::ui::context::UiContext;
use crate::ui::keys;

/// The usual double-click time on desktops.
const DOUBLE_CLICK_SECONDS: f64 = 0.4;
const DOUBLE_CLICK_DISTANCE: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        drop_second_click
            .after(drop_unchanged_modifiers)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

pub(super) struct Press {
    place: Pos2,
    seconds: f64,
    handovers: u64,
    is_dropped: bool,
}

pub(super) fn drop_second_click(
    mut input: Single<&mut EguiInput>,
    ctx: Res<UiContext>,
    time: Res<Time<Real>>,
    mut last: Local<Option<Press>>,
) {
    let (seconds, handovers) = (time.elapsed_secs_f64(), keys::handovers(&ctx));
    input.events.retain(|event| {
        let &Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            ..
        } = event
        else {
            return true;
        };
        if pressed {
            let is_dropped = last.as_ref().is_some_and(|first| {
                !first.is_dropped
                    && first.handovers != handovers
                    && seconds - first.seconds < DOUBLE_CLICK_SECONDS
                    && first.place.distance(pos) < DOUBLE_CLICK_DISTANCE
            });
            *last = Some(Press {
                place: pos,
                seconds,
                handovers,
                is_dropped,
            });
        }
        last.as_ref().is_none_or(|press| !press.is_dropped)
    });
}
