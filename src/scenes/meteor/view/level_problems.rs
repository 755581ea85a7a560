//! What is wrong with the level files, over the lobby or a game.

use bevy::prelude::{Res, State};
use egui::{Align2, Area, pos2};

use super::hud;
use super::layout::board;
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::scenes::meteor::state::{Play, Screen};
use crate::ui::UiContext;
use crate::ui::widgets::{self, Tone};

const SCORE_HEIGHT: f32 = 80.0;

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
    let board = board(&viewport, &ctx);
    let (pivot, height) = match (**screen, play.map(|play| **play)) {
        (Screen::Lobby, _) | (_, Some(Play::Paused)) => {
            (Align2::CENTER_BOTTOM, board.bottom() - 12.0)
        }
        // The meters and the key hints are at the bottom.
        (_, Some(Play::Waiting | Play::Flying | Play::GameOver)) => (
            Align2::CENTER_TOP,
            hud::area(&viewport, &ctx).top() + SCORE_HEIGHT,
        ),
        _ => return,
    };
    let more = match others.len() {
        0 => String::new(),
        count => format!("…and {count} more. "),
    };
    let remark = match live.is_playable() {
        true => more + "Play goes on with the last good levels.",
        false => more + "The pack can be played once it is mended.",
    };
    Area::new("level problems".into())
        .order(egui::Order::Foreground)
        .interactable(false)
        .pivot(pivot)
        .fixed_pos(pos2(board.center().x, height))
        .show(&ctx, |ui| {
            ui.set_width((board.width() - 32.0).clamp(0.0, 720.0));
            widgets::problem_notice(ui, Tone::Danger, &[first.clone().erase()], &remark);
        });
}
