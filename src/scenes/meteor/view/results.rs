//! Game over: how each player did, and where that puts them.

use bevy::prelude::{MessageWriter, Query, Res};
use egui::{RichText, Ui};
use rules::meteor::{LEADERBOARD_LENGTH, Ranks};
use rules::text::thousands;

use super::layout::{card, clock, main_button};
use super::leaderboard;
use crate::app::{Players, Scene};
use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::commands::{BACK, MENU, MODES, WATCH, WORKSHOP};
use crate::scenes::meteor::input::results_lock::ResultsLock;
use crate::scenes::meteor::levels;
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::sim::{Craft, Game, Rules};
use crate::scenes::meteor::state::{Pilot, Run};
use crate::scenes::meteor::workshop::state::Workshop;
use crate::shell::ShellAction;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, Tone};
use crate::ui::{UiContext, icon};

/// Esc need not wait for the results.
pub(super) fn go_back_on_escape(ctx: Res<UiContext>, mut actions: MessageWriter<Action>) {
    if BACK.pressed(&ctx) {
        actions.write(Action::Back);
    }
}

pub(super) fn show(
    (ctx, lock): (Res<UiContext>, Res<ResultsLock>),
    (run, game, rules): (Res<Run>, Res<Game>, Res<Rules>),
    (players, live): (Res<Players>, Res<LiveLevels>),
    workshop: Option<Res<Workshop>>,
    crafts: Query<&Craft>,
    mut actions: MessageWriter<Action>,
    mut shell: MessageWriter<ShellAction>,
) {
    if lock.is_locked() {
        ctx.request_repaint_after(lock.time_left);
    }
    let mut crafts: Vec<_> = crafts.iter().collect();
    crafts.sort_by_key(|craft| craft.player);

    card(&ctx, "results", ctx.viewport_rect(), 700.0, |ui| {
        ui.spacing_mut().item_spacing.x = 28.0;
        ui.columns_const(|[left, right]| {
            left.spacing_mut().item_spacing.x = 8.0;
            right.spacing_mut().item_spacing.x = 8.0;
            left.label(
                RichText::new(if game.is_won { "You won" } else { "Game over" })
                    .font(theme::display(30.0)),
            );
            if !game.last_words.is_empty() {
                left.label(&game.last_words);
            }
            left.weak(format!(
                "{}  ·  Level {}  ·  {}",
                rules::text::clip(rules.campaign.title(rules.mode)),
                game.level,
                clock(game.tick)
            ));
            left.add_space(6.0);
            for (pilot, craft) in run.pilots.iter().zip(&crafts) {
                let ranks = levels::is_ranked(run.board.as_deref()).then_some(&live.ranks);
                result(left, pilot, craft, ranks, run.sets_records(&game));
            }
            if !game.medals.is_empty() {
                let earned: u32 = game.medals.values().map(|bits| bits.count_ones()).sum();
                widgets::fact(left, "Medals", earned);
            }
            if let Some(reason) = run.why_no_record(&game) {
                widgets::notice(left, Tone::Info, reason);
            }
            // The buttons line up with the foot of the leaderboard.
            left.add_space((leaderboard::HEIGHT - left.min_rect().height() - 82.0).max(4.0));
            if lock.is_locked() {
                left.disable();
            }
            if main_button(left, icon::PLAY, "Play again").clicked() {
                actions.write(Action::Restart);
            }
            left.spacing_mut().button_padding.x = 2.0;
            widgets::row(left, 3, |cells| {
                actions.write_batch(
                    WATCH
                        .button(&mut cells[0], true)
                        .then_some(Action::WatchThisGame),
                );
                let back = if workshop.is_some() { WORKSHOP } else { MODES };
                actions.write_batch(back.button(&mut cells[1], true).then_some(Action::Back));
                if MENU.button(&mut cells[2], true) {
                    shell.write(ShellAction::GoTo(Scene::MENU));
                }
            });

            let fresh: Vec<_> = run
                .pilots
                .iter()
                .filter_map(|pilot| Some(&pilot.recorded.as_ref()?.score))
                .collect();
            let watch = leaderboard::show(
                right,
                &players,
                (rules.mode, run.board.as_deref()),
                &run.date,
                &fresh,
                LEADERBOARD_LENGTH,
            );
            actions.write_batch(watch.filter(|_| !lock.is_locked()));
        });
    });
}

/// Only games on our own levels have `ranks`.
fn result(ui: &mut Ui, pilot: &Pilot, craft: &Craft, ranks: Option<&Ranks>, counts: bool) {
    let palette = palette(ui.ctx());
    let total = pilot
        .total_before
        .saturating_add(if counts { craft.score } else { 0 });
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| {
            ui.label(
                RichText::new(thousands(craft.score))
                    .font(theme::display(34.0))
                    .color(palette.accent),
            );
            if counts && craft.score > pilot.best_before {
                ui.label(
                    RichText::new(format!("{}  New best", icon::TROPHY))
                        .font(theme::semibold(14.0))
                        .color(palette.warning),
                );
            }
        });
        let Some(ranks) = ranks else {
            return widgets::fact(
                ui,
                &pilot.gamer_id,
                format!(
                    "Best {}",
                    thousands(pilot.best_before.max(total - pilot.total_before))
                ),
            );
        };
        let rank = ranks.earned(total);
        let promotion = if rank == ranks.earned(pilot.total_before) {
            ""
        } else {
            "Promoted to "
        };
        widgets::fact(ui, &pilot.gamer_id, format!("{promotion}{}", rank.name));
        if let Some(next) = ranks.next(total) {
            widgets::fact(
                ui,
                &format!("Points to {}", next.name),
                thousands(next.score - total),
            );
        }
        if craft.meteors_hit > 0 {
            widgets::fact(ui, "Meteors hit", thousands(craft.meteors_hit));
            widgets::fact(ui, "Torpedoes fired", thousands(craft.torpedoes_fired));
        }
    });
}
