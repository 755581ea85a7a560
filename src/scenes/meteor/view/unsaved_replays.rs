//! Offers to save again a record's replay that the disk has refused.

use bevy::prelude::{MessageWriter, Res};
use egui::{Align2, Area, Frame, Order, vec2};
use rules::text::thousands;

use super::layout::board;
use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::commands::{SAVE_ELSEWHERE, TRY_AGAIN};
use crate::scenes::meteor::replay_files::UnsavedReplays;
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::ui::widgets::{self, Tone};
use crate::ui::{UiContext, keys};

pub(super) fn show(
    (ctx, viewport): (Res<UiContext>, Res<Viewport>),
    unsaved: Res<UnsavedReplays>,
    mut actions: MessageWriter<Action>,
) {
    let Some(first) = unsaved.0.first().filter(|_| !keys::covered(&ctx)) else {
        return;
    };
    let (points, board) = (thousands(first.score.points), board(&viewport, &ctx));
    let message = format!(
        "The replay of a game of {points} points is not saved. {}",
        first.failure
    );
    let content = |ui: &mut egui::Ui| {
        ui.set_width((board.width() - 32.0).clamp(0.0, 720.0));
        widgets::notice(ui, Tone::Danger, message);
        ui.horizontal_wrapped(|ui| {
            actions.write_batch(TRY_AGAIN.button(ui, true).then_some(Action::RetrySaves));
            actions.write_batch(
                SAVE_ELSEWHERE
                    .button(ui, true)
                    .then_some(Action::AskToSaveElsewhere),
            );
        });
    };
    Area::new("unsaved replays".into())
        .order(Order::Foreground)
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(board.center_top() + vec2(0.0, 6.0))
        .show(&ctx, |ui| {
            Frame::window(ui.style()).inner_margin(6).show(ui, content)
        });
}
