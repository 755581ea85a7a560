//! What is wrong with the level files, over the lobby or a game.

use bevy::prelude::{Res, State};
use egui::{Align2, Area};
use rules::problem::Problem;

use super::layout::board;
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::scenes::meteor::state::Screen;
use crate::ui::UiContext;
use crate::ui::widgets::{self, Tone};

pub fn show(
    ctx: Res<UiContext>,
    live: Res<LiveLevels>,
    screen: Res<State<Screen>>,
    viewport: Res<Viewport>,
) {
    const MOST_SHOWN: usize = 3;
    if live.problems.is_empty() || !matches!(**screen, Screen::Lobby | Screen::Play) {
        return;
    }
    let shown = live.problems.iter().take(MOST_SHOWN).cloned();
    let mut shown: Vec<_> = shown.map(Problem::erase).collect();
    // More than one excerpt would hide the game in the smallest window.
    shown[1..].iter_mut().for_each(|it| it.excerpt = None);
    let more = match live.problems.len() - shown.len() {
        0 => String::new(),
        count => format!("…and {count} more. "),
    };
    let remark = more + "Play goes on with the last good levels.";
    let board = board(&viewport, &ctx);
    Area::new("level problems".into())
        .order(egui::Order::Foreground)
        .interactable(false)
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(
            board.center_bottom()
                - egui::vec2(0.0, if screen.is_autopilot() { 12.0 } else { 64.0 }),
        )
        .show(&ctx, |ui| {
            ui.set_width((board.width() - 32.0).clamp(0.0, 720.0));
            widgets::problem_notice(ui, Tone::Danger, &shown, &remark);
        });
}
