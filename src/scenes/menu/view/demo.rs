//! What is written over a demo.

use bevy::prelude::*;
use egui::Align2;

use super::front_page;
use crate::ui::{UiContext, theme};

pub fn show_caption(ctx: Res<UiContext>) {
    ctx.request_repaint();
    let painter = ctx.layer_painter(egui::LayerId::background());
    let window = ctx.viewport_rect();
    front_page::wordmark(&painter, window.center_top() + egui::vec2(0.0, 70.0), 44.0);
    let foot = window.center_bottom() - egui::vec2(0.0, 48.0);
    painter.text(
        foot,
        Align2::CENTER_CENTER,
        "DEMO  ·  PRESS ANY KEY",
        theme::display(18.0),
        theme::DARK.text,
    );
}
