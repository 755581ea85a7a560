//! Game over: how each player did, and where that puts them.

use bevy::prelude::{MessageWriter, Query, Res};
use egui::{RichText, Ui};
use rules::meteor::{LEADERBOARD_LENGTH, Ranks};
use rules::text::thousands;

use super::hud::why_no_record;
use super::{BACK, MENU, WORKSHOP, card, clock, leaderboard, main_button};
use crate::app::{Scene, Shell};
use crate::scenes::meteor::flow::Request;
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::sim::{Craft, Game, Rules};
use crate::scenes::meteor::stage::{OpenWorkshop, Pilot, Stage};
use crate::scenes::meteor::tick::Aftermath;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, icon};

const WATCH: Command = Command::new("Replay", icon::FILM_STRIP).hint("Watch this game again");
const MODES: Command = Command::new("Modes", icon::SQUARES_FOUR).hint("Choose another mode");

pub(super) fn show(
    mut shell: Shell,
    (stage, game, rules): (Res<Stage>, Res<Game>, Res<Rules>),
    (aftermath, live): (Res<Aftermath>, Res<LiveLevels>),
    workshop: Option<Res<OpenWorkshop>>,
    crafts: Query<&Craft>,
    mut requests: MessageWriter<Request>,
) {
    let Some(run) = stage.run().filter(|_| game.is_over()) else {
        return;
    };
    let ctx = shell.ctx();
    if BACK.pressed(&ctx) {
        requests.write(Request::Back);
    }
    if !aftermath.has_settled() {
        return;
    }
    let mut crafts: Vec<_> = crafts.iter().collect();
    crafts.sort_by_key(|craft| craft.player);

    card(&ctx, "results", ctx.viewport_rect(), 700.0, |ui| {
        ui.spacing_mut().item_spacing.x = 28.0;
        ui.columns_const(|[left, right]| {
            left.spacing_mut().item_spacing.x = 8.0;
            right.spacing_mut().item_spacing.x = 8.0;
            left.label(RichText::new("Game over").font(theme::display(30.0)));
            left.weak(format!(
                "{}  ·  Level {}  ·  {}",
                rules.mode,
                game.level,
                clock(game.tick)
            ));
            left.add_space(6.0);
            for (pilot, craft) in run.pilots.iter().zip(&crafts) {
                result(left, pilot, craft, &live.ranks, run.sets_records(&game));
            }
            if let Some(reason) = why_no_record(run, &game) {
                widgets::notice(left, Tone::Info, reason);
            }
            // The buttons line up with the foot of the leaderboard.
            left.add_space((leaderboard::HEIGHT - left.min_rect().height() - 82.0).max(4.0));
            if main_button(left, icon::PLAY, "Play again").clicked() {
                requests.write(Request::Restart);
            }
            left.spacing_mut().button_padding.x = 2.0;
            widgets::row(left, 3, |cells| {
                requests.write_batch(
                    WATCH
                        .button(&mut cells[0], true)
                        .then_some(Request::WatchThisGame),
                );
                let back = if workshop.is_some() { WORKSHOP } else { MODES };
                requests.write_batch(back.button(&mut cells[1], true).then_some(Request::Back));
                if MENU.button(&mut cells[2], true) {
                    shell.navigation.go_to(Scene::Menu);
                }
            });

            let fresh: Vec<_> = run
                .pilots
                .iter()
                .filter_map(|pilot| Some(&pilot.banked.as_ref()?.score))
                .collect();
            requests.write_batch(leaderboard::show(
                right,
                &shell.players,
                rules.mode,
                &run.date,
                &fresh,
                LEADERBOARD_LENGTH,
            ));
        });
    });
}

fn result(ui: &mut Ui, pilot: &Pilot, craft: &Craft, ranks: &Ranks, counts: bool) {
    let palette = palette(ui.ctx());
    let total = pilot
        .total_before
        .saturating_add(if counts { craft.score } else { 0 });
    let rank = ranks.earned(total);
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
        widgets::fact(ui, "Meteors hit", thousands(craft.meteors_hit));
        widgets::fact(ui, "Torpedoes fired", thousands(craft.torpedoes_fired));
    });
}
