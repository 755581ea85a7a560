//! Short messages that leave by themselves.

use std::fmt::Display;

use bevy::prelude::*;

use crate::ui::UiContext;
use crate::ui::widgets::Tone;

const MOST_AT_ONCE: usize = 3;

pub(super) fn plugin(app: &mut App) {
    // Of two toasts raised in one frame, it does not matter which comes first.
    app.init_resource::<Toasts>()
        .allow_ambiguous_resource::<Toasts>()
        .add_systems(Last, wake_for_new_toasts);
}

/// The toasts on show, oldest first.
#[derive(Resource, Default, Deref)]
pub struct Toasts(Vec<Toast>);

pub struct Toast {
    pub tone: Tone,
    pub message: String,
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

    /// Shows an error, or passes a value on.
    pub fn report<Value>(&mut self, result: Result<Value, impl Display>) -> Option<Value> {
        result.map_err(|error| self.error(error)).ok()
    }

    /// Drops those that have had their time by `now`, in seconds, and says when the next will have.
    pub fn expire(&mut self, now: f64) -> Option<f64> {
        self.0
            .retain(|toast| toast.leaves_at.is_none_or(|leaves_at| now < leaves_at));
        let leaves_at = |toast: &mut Toast| {
            let least = if toast.tone == Tone::Danger { 6.0 } else { 2.0 };
            let seconds_to_read = least + toast.message.len() as f64 / 25.0;
            *toast.leaves_at.get_or_insert(now + seconds_to_read)
        };
        self.0.iter_mut().map(leaves_at).reduce(f64::min)
    }

    fn add(&mut self, tone: Tone, message: impl Display) {
        let message = message.to_string();
        if let Some(same) = self.0.iter_mut().find(|toast| toast.message == message) {
            same.leaves_at = None;
            return;
        }
        if self.0.len() == MOST_AT_ONCE {
            self.0.remove(0);
        }
        self.0.push(Toast {
            tone,
            message,
            leaves_at: None,
        });
    }
}

fn wake_for_new_toasts(ctx: Res<UiContext>, toasts: Res<Toasts>) {
    if toasts.iter().any(|toast| toast.leaves_at.is_none()) {
        ctx.request_repaint();
    }
}
