//! Asking for a later frame from outside the egui pass.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use egui::Id;

use crate::ui::context::{UiContext, UiSet};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, repeat_request.in_set(UiSet::End));
}

/// `request_repaint_after` for any schedule. egui forgets a request as its next pass begins, so
/// this one is made again inside that pass.
pub fn wake_after(ctx: &egui::Context, delay: Duration) {
    ctx.request_repaint_after(delay);
    ctx.data_mut(|data| {
        let soonest = data.get_temp_mut_or(id(), delay);
        *soonest = delay.min(*soonest);
    });
}

fn repeat_request(ctx: Res<UiContext>) {
    if let Some(delay) = ctx.data_mut(|data| data.remove_temp(id())) {
        ctx.request_repaint_after(delay);
    }
}

fn id() -> Id {
    Id::new("wake after")
}
