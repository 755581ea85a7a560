//! What is wrong with the level files, over the lobby or a game.

use bevy::prelude::{Res, State};
use egui::{Align2, Area, vec2};

use super::layout::board;
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::scenes::meteor::state::{Play, Screen};
use crate::ui::UiContext;
use crate::ui::widgets::{self, Tone};

/// Shows one problem, as more would cover the pause card's buttons in the smallest window.
pub fn show(
    ctx: Res<UiContext>,
    live: Res<LiveLevels>,
    (screen, play): (Res<State<Screen>>, Option<Res<State<Play>>>),
    viewport: Res<Viewport>,
) {
    let Some((first, others)) = live.problems.split_first() else {
        return;
    };
    let gap_below = match (**screen, play.map(|play| **play)) {
        (Screen::Lobby, _) | (_, Some(Play::Paused)) => 12.0,
        // The shield's bar stays in sight.
        (_, Some(Play::Waiting | Play::Flying | Play::GameOver)) => 64.0,
        _ => return,
    };
    let more = match others.len() {
        0 => String::new(),
        count => format!("…and {count} more. "),
    };
    let remark = more + "Play goes on with the last good levels.";
    let board = board(&viewport, &ctx);
    Area::new("level problems".into())
        .order(egui::Order::Foreground)
        .interactable(false)
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(board.center_bottom() - vec2(0.0, gap_below))
        .show(&ctx, |ui| {
            ui.set_width((board.width() - 32.0).clamp(0.0, 720.0));
            widgets::problem_notice(ui, Tone::Danger, &[first.clone().erase()], &remark);
        });
}
