//! The sticks and the button of a touch screen.

use bevy::prelude::Res;
use egui::{Align2, Stroke};

use super::layout::to_points;
use super::overlay::{faded, overlay};
use crate::scenes::meteor::input::devices::DeviceUse;
use crate::scenes::meteor::input::thumbs::{BUTTON_RADIUS, REACH};
use crate::ui::theme::{self, DARK};
use crate::ui::{UiContext, icon};

pub(super) fn show(ctx: Res<UiContext>, devices: Res<DeviceUse>) {
    let Some(thumbs) = devices.thumbs else { return };
    let (ui, scale) = (
        overlay(&ctx, "thumbs", ctx.viewport_rect()),
        ctx.zoom_factor().recip(),
    );
    let (painter, edge) = (
        ui.painter(),
        Stroke::new(2.0 * scale, faded(DARK.text, 0.35)),
    );
    let knob = |at, radius: f32, symbol, is_down| {
        let (at, fill) = (
            to_points(&ctx, at),
            faded(DARK.accent, if is_down { 0.7 } else { 0.2 }),
        );
        painter.circle(at, radius * scale, fill, edge);
        let font = theme::regular((radius * scale).round());
        painter.text(
            at,
            Align2::CENTER_CENTER,
            symbol,
            font,
            faded(DARK.text, 0.8),
        );
    };
    for (stick, symbol) in [
        (thumbs.left, icon::ARROWS_OUT_CARDINAL),
        (thumbs.right, icon::CROSSHAIR),
    ] {
        painter.circle_stroke(to_points(&ctx, stick.centre), (REACH + 14.0) * scale, edge);
        knob(
            stick.centre + stick.lean.unwrap_or_default() * REACH,
            26.0,
            symbol,
            stick.lean.is_some(),
        );
    }
    knob(
        thumbs.button,
        BUTTON_RADIUS,
        icon::LIGHTNING,
        thumbs.is_button_down,
    );
}
