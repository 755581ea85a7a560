//! What is wrong with the level files, over the lobby or a game.

use bevy::prelude::{Res, State};
use egui::{Align2, Area};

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
    let mut lines: Vec<_> = live
        .problems
        .iter()
        .take(MOST_SHOWN)
        .map(ToString::to_string)
        .collect();
    lines.extend(
        (live.problems.len() > MOST_SHOWN)
            .then(|| format!("…and {} more.", live.problems.len() - MOST_SHOWN)),
    );
    lines.push("Play goes on with the last good levels.".to_owned());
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
            widgets::notice(ui, Tone::Danger, lines.join("\n"));
        });
}
