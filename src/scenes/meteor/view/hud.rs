//! The status area: who is playing, their scores and shields, and the level.

use bevy::prelude::{Query, Res};
use egui::{Align, Align2, Color32, Context, Pos2, Rect, Stroke, Ui, pos2, vec2};
use rules::meteor::{Level, Record};
use rules::text::thousands;

use super::layout::{board, to_points};
use super::overlay::{bar, overlay, shortened, to_egui, write};
use crate::app::Players;
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::sim::{Craft, Game, Power, Rules, Saucer, ShieldBand};
use crate::scenes::meteor::sprites::colours::{player_colour, power_name_and_colour};
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::scenes::meteor::state::{Run, Viewer};
use crate::ui::theme::{self, DARK};
use crate::ui::{UiContext, icon};

const MARGIN: f32 = 18.0;
/// The heights of the scores and of a shield meter, where they stand outside the field.
const ROOM_ABOVE: f32 = 71.0;
const ROOM_BELOW: f32 = 42.0;
/// The least width that holds two players' scores and the level between them.
const NARROWEST: f32 = 760.0;
/// The theme's danger colour is pale, for text. A failing shield needs a true red.
const SHIELD_RED: Color32 = theme::rgb(0xFF4545);

fn frame(viewport: &Viewport, ctx: &Context) -> Rect {
    Rect::from_min_max(
        to_points(ctx, viewport.frame.min),
        to_points(ctx, viewport.frame.max),
    )
}

/// Where the HUD goes: above and below the field if there is room, and else within its edges.
pub(super) fn area(viewport: &Viewport, ctx: &Context) -> Rect {
    let (board, frame) = (board(viewport, ctx), frame(viewport, ctx));
    let across = if frame.width() >= NARROWEST {
        frame
    } else {
        board
    };
    let down = if frame.top() - board.top() >= ROOM_ABOVE {
        frame.top() - ROOM_ABOVE..=frame.bottom() + ROOM_BELOW
    } else {
        frame.top() + MARGIN..=frame.bottom() - MARGIN
    };
    Rect::from_x_y_ranges(across.x_range().shrink(MARGIN), down)
}

/// Hides what overhangs the field, where the window has another shape.
pub(super) fn cover_margins(ctx: Res<UiContext>, viewport: Res<Viewport>) {
    let (board, painter) = (
        board(&viewport, &ctx),
        ctx.layer_painter(egui::LayerId::background()),
    );
    let frame = frame(&viewport, &ctx);
    let margins = [
        board.with_max_x(frame.left()),
        board.with_min_x(frame.right()),
        board.with_max_y(frame.top()),
        board.with_min_y(frame.bottom()),
    ];
    for margin in margins
        .into_iter()
        .filter(|margin| margin.size().min_elem() > 0.5)
    {
        painter.rect_filled(margin, 0, DARK.sunken);
        painter.with_clip_rect(margin).rect_stroke(
            frame,
            0,
            Stroke::new(1.0, DARK.outline),
            egui::StrokeKind::Outside,
        );
    }
}

pub(super) fn show(
    (ctx, viewport): (Res<UiContext>, Res<Viewport>),
    (game, rules): (Res<Game>, Res<Rules>),
    (run, viewer): (Option<Res<Run>>, Option<Res<Viewer>>),
    (players, live): (Res<Players>, Res<LiveLevels>),
    crafts: Query<&Craft>,
    saucers: Query<&Saucer>,
) {
    let board = board(&viewport, &ctx);
    let (ui, area) = (&mut overlay(&ctx, "hud", board), area(&viewport, &ctx));
    let counts = run.as_ref().is_some_and(|run| run.sets_records(&game));
    let counted = |craft: &Craft| if counts { craft.score } else { 0 };

    for craft in &crafts {
        let side = Side {
            area,
            align: [Align::Min, Align::Max][craft.player],
        };
        let pilot = run.as_ref().map(|run| &run.pilots[craft.player]);
        let heading = match (pilot, &viewer) {
            (Some(pilot), _) => format!(
                "{}  ·  {}",
                pilot.gamer_id,
                live.ranks
                    .earned(pilot.total_before.saturating_add(counted(craft)))
                    .name
            ),
            (_, Some(viewer)) => viewer.headings[craft.player].clone(),
            _ => String::new(),
        };
        score(ui, side, craft, &heading, &rules.level);
        if let Some(pilot) = pilot {
            let colour = if counted(craft) > pilot.best_before && pilot.best_before > 0 {
                DARK.warning
            } else {
                DARK.muted
            };
            let best = format!(
                "Your best  {}",
                thousands(pilot.best_before.max(counted(craft)))
            );
            side.write(
                ui,
                0.0,
                area.top() + 52.0,
                &best,
                theme::semibold(12.0),
                colour,
            );
        }
        shield(ui, side, craft);
        powers(ui, side, craft, &rules.level);
    }

    let mut below = level(ui, area.center_top(), &game, &rules);
    if let Some(run) = &run {
        let everyone = players.everyone().map(|(_, profile)| {
            profile
                .record::<Record>()
                .high_score_in(rules.mode, &run.date)
        });
        let top = everyone
            .chain(crafts.iter().map(counted))
            .max()
            .unwrap_or(0);
        let mut line = format!("{}  High score  {}", icon::TROPHY, thousands(top));
        line.extend(
            run.why_no_record(&game)
                .map(|reason| format!("  ·  {reason}")),
        );
        below = write(
            ui,
            below,
            Align2::CENTER_TOP,
            &line,
            theme::semibold(12.0),
            DARK.muted,
        )
        .center_bottom();
    }
    if let Some(boss) = saucers.iter().find(|saucer| saucer.is_boss) {
        let health = Rect::from_center_size(below + vec2(0.0, 14.0), vec2(280.0, 7.0));
        bar(
            ui,
            health,
            boss.hits_left as f32 / boss.full_hits as f32,
            SHIELD_RED,
        );
        write(
            ui,
            health.left_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            "BOSS",
            theme::display(13.0),
            DARK.danger,
        );
    }
}

/// A player's edge of the screen. Player two's is the mirror of player one's.
#[derive(Clone, Copy)]
struct Side {
    area: Rect,
    align: Align,
}

impl Side {
    fn place(self, inset: f32, y: f32) -> Pos2 {
        pos2(
            if self.align == Align::Min {
                self.area.left() + inset
            } else {
                self.area.right() - inset
            },
            y,
        )
    }

    fn rect(self, inset: f32, y: f32, size: egui::Vec2) -> Rect {
        Align2([self.align, Align::Min]).anchor_size(self.place(inset, y), size)
    }

    /// Returns the text's width.
    fn write(
        self,
        ui: &mut Ui,
        inset: f32,
        y: f32,
        text: &str,
        font: egui::FontId,
        colour: Color32,
    ) -> f32 {
        write(
            ui,
            self.place(inset, y),
            Align2([self.align, Align::Min]),
            text,
            font,
            colour,
        )
        .width()
    }
}

fn score(ui: &mut Ui, side: Side, craft: &Craft, heading: &str, level: &Level) {
    let top = side.area.top();
    let heading = shortened(
        ui,
        heading,
        theme::semibold(13.0),
        side.area.width() / 2.0 - 90.0,
    );
    side.write(
        ui,
        0.0,
        top,
        &heading,
        theme::semibold(13.0),
        to_egui(player_colour(craft.player)),
    );
    let width = side.write(
        ui,
        0.0,
        top + 13.0,
        &thousands(craft.score),
        theme::display(34.0),
        DARK.text,
    );
    if craft.multiplier > 1 {
        side.write(
            ui,
            width + 12.0,
            top + 19.0,
            &format!("×{}", craft.multiplier),
            theme::display(21.0),
            DARK.warning,
        );
        let left = craft.combo_ticks as f32 / level.combo.window.max(1) as f32;
        bar(
            ui,
            side.rect(width + 12.0, top + 45.0, vec2(30.0, 3.0)),
            left,
            DARK.warning,
        );
    }
}

fn shield(ui: &mut Ui, side: Side, craft: &Craft) {
    let (colour, symbol) = match ShieldBand::of(craft.shield) {
        ShieldBand::Green => (DARK.success, icon::SHIELD_CHECK),
        ShieldBand::Yellow => (DARK.warning, icon::SHIELD),
        ShieldBand::Red => (SHIELD_RED, icon::SHIELD_WARNING),
    };
    let bottom = side.area.bottom();
    let state = if craft.alive {
        format!("Shield {}%", craft.shield)
    } else {
        "Destroyed".to_owned()
    };
    side.write(
        ui,
        0.0,
        bottom - 36.0,
        &format!("{symbol}  {state}"),
        theme::display(16.0),
        colour.lerp_to_gamma(DARK.text, 0.3),
    );
    let meter = side.rect(0.0, bottom - 11.0, vec2(220.0, 11.0));
    bar(
        ui,
        meter,
        craft.shield as f32 / Craft::FULL_SHIELD as f32,
        colour,
    );
    for tenth in 1..10 {
        ui.painter().vline(
            meter.left() + meter.width() * tenth as f32 / 10.0,
            meter.y_range(),
            Stroke::new(2.0, Color32::from_black_alpha(170)),
        );
    }
}

/// The powers that are running out, and the hyperspace drive as it recharges.
fn powers(ui: &mut Ui, side: Side, craft: &Craft, level: &Level) {
    let timed = [
        (Power::Spread, craft.spread_ticks),
        (Power::RapidFire, craft.rapid_fire_ticks),
        (Power::Piercing, craft.piercing_ticks),
    ];
    let running = timed
        .into_iter()
        .filter(|&(_, ticks)| ticks > 0)
        .map(|(power, ticks)| {
            let (name, colour) = power_name_and_colour(power);
            (
                name,
                to_egui(colour),
                ticks as f32 / level.power_ups.duration.max(1) as f32,
            )
        });
    let charge = 1.0 - craft.hyperspace_wait as f32 / level.hyperspace.cooldown.max(1) as f32;
    let drive = level.hyperspace.enabled.then_some((
        "Hyperspace",
        if charge < 1.0 {
            DARK.muted
        } else {
            DARK.accent
        },
        charge,
    ));
    for (row, (name, colour, left)) in drive
        .into_iter()
        .chain(running)
        .filter(|_| craft.alive)
        .enumerate()
    {
        let y = side.area.bottom() - 60.0 - 20.0 * row as f32;
        bar(ui, side.rect(0.0, y + 6.0, vec2(44.0, 4.0)), left, colour);
        side.write(ui, 52.0, y, name, theme::semibold(12.0), colour);
    }
}

/// Returns where the next line goes.
fn level(ui: &mut Ui, top: Pos2, game: &Game, rules: &Rules) -> Pos2 {
    let title = format!("{}  ·  Level {}", rules.mode, game.level);
    let mut below = write(
        ui,
        top - vec2(0.0, 3.0),
        Align2::CENTER_TOP,
        &title,
        theme::display(18.0),
        DARK.text,
    )
    .center_bottom();
    let quota = rules.level.quota;
    if quota > 0 {
        bar(
            ui,
            Rect::from_center_size(below + vec2(0.0, 7.0), vec2(200.0, 5.0)),
            game.destroyed as f32 / quota as f32,
            DARK.accent,
        );
        let progress = format!(
            "{} of {} destroyed",
            thousands(game.destroyed.min(quota).into()),
            thousands(quota.into())
        );
        below = write(
            ui,
            below + vec2(0.0, 14.0),
            Align2::CENTER_TOP,
            &progress,
            theme::semibold(12.0),
            DARK.text,
        )
        .center_bottom();
    }
    below + vec2(0.0, 3.0)
}
