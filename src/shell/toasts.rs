//! Short messages that appear at the bottom of the window and leave by themselves.

use std::fmt::Display;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use egui::{Align2, Area, Frame, Id, Margin, Order, Stroke};

use super::theme::palette;
use super::widgets::{self, Tone};
use super::{UiContext, UiSet};

const MOST_AT_ONCE: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Toasts>()
        .add_systems(EguiPrimaryContextPass, show.in_set(UiSet::End))
        .add_systems(Last, wake_for_new_toasts);
}

#[derive(Resource, Default)]
pub struct Toasts(Vec<Toast>);

struct Toast {
    tone: Tone,
    message: String,
    /// Names its egui area. egui never forgets an area, so the same few serve again and again.
    slot: usize,
    is_measured: bool,
    /// Set when the toast is next drawn.
    leaves_at: Option<f64>,
}

impl Toasts {
    pub fn info(&mut self, message: impl Display) {
        self.add(Tone::Info, message);
    }

    pub fn success(&mut self, message: impl Display) {
        self.add(Tone::Success, message);
    }

    pub fn warning(&mut self, message: impl Display) {
        self.add(Tone::Warning, message);
    }

    pub fn error(&mut self, message: impl Display) {
        self.add(Tone::Danger, message);
    }

    fn add(&mut self, tone: Tone, message: impl Display) {
        let message = message.to_string();
        if let Some(same) = self.0.iter_mut().find(|toast| toast.message == message) {
            same.leaves_at = None;
            return;
        }
        let is_free = |&slot: &usize| self.0.iter().all(|toast| toast.slot != slot);
        let free = (0..MOST_AT_ONCE).find(is_free);
        let slot = free.unwrap_or_else(|| self.0.remove(0).slot);
        self.0.push(Toast {
            tone,
            message,
            slot,
            is_measured: false,
            leaves_at: None,
        });
    }
}

impl Toast {
    fn seconds_to_read(&self) -> f64 {
        let least = if self.tone == Tone::Danger { 6.0 } else { 2.0 };
        least + self.message.len() as f64 / 25.0
    }
}

fn show(ctx: Res<UiContext>, mut toasts: ResMut<Toasts>) {
    let now = ctx.input(|input| input.time);
    toasts
        .0
        .retain(|toast| toast.leaves_at.is_none_or(|leaves_at| now < leaves_at));
    let mut bottom = -44.0;
    for toast in toasts.0.iter_mut().rev() {
        let leaves_at = *toast.leaves_at.get_or_insert(now + toast.seconds_to_read());
        ctx.request_repaint_after(Duration::from_secs_f64(leaves_at - now));
        let edge = Stroke::new(1.0, toast.tone.colour(palette(&ctx)));
        let frame = Frame::popup(&ctx.global_style())
            .fill(palette(&ctx).raised)
            .stroke(edge)
            .inner_margin(Margin::symmetric(14, 10));
        // Clicks pass through, so a toast never gets in the way of the board under it.
        let area = Area::new(Id::new(("toast", toast.slot)))
            .sizing_pass(!std::mem::replace(&mut toast.is_measured, true))
            .order(Order::Tooltip)
            .interactable(false);
        let shown = area
            .anchor(Align2::CENTER_BOTTOM, [0.0, bottom])
            .show(&ctx, |ui| {
                ui.set_max_width(520.0);
                frame.show(ui, |ui| {
                    widgets::icon_and_text(ui, toast.tone, &toast.message)
                });
            });
        bottom -= shown.response.rect.height() + 8.0;
    }
}

fn wake_for_new_toasts(ctx: Res<UiContext>, toasts: Res<Toasts>) {
    if toasts.0.iter().any(|toast| toast.leaves_at.is_none()) {
        ctx.request_repaint();
    }
}
