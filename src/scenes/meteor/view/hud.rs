//! The status area: who is playing, their scores and shields, and the level.

use bevy::prelude::{Query, Res};
use egui::{Align, Align2, Color32, Context, Pos2, Rect, Stroke, Ui, pos2, vec2};
use rules::meteor::design::{Blueprint, Colour};
use rules::meteor::{Level, Record};
use rules::text::thousands;

use super::layout::{board, to_points};
use super::overlay::{bar, overlay, shortened, write};
use crate::app::Players;
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::sim::{Boosts, Craft, Game, Memory, Rules, ShieldBand, Thing};
use crate::scenes::meteor::sprites::colours::{colour_of, player_colour, to_egui};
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
pub(super) const SHIELD_RED: Color32 = theme::rgb(0xFF4545);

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

type Ship<'a> = (
    &'a Craft,
    Option<&'a Thing>,
    Option<&'a Boosts>,
    Option<&'a Memory>,
);

pub(super) fn show(
    (ctx, viewport): (Res<UiContext>, Res<Viewport>),
    (game, rules): (Res<Game>, Res<Rules>),
    (run, viewer): (Option<Res<Run>>, Option<Res<Viewer>>),
    (players, live): (Res<Players>, Res<LiveLevels>),
    crafts: Query<Ship>,
) {
    let board = board(&viewport, &ctx);
    let (ui, area) = (&mut overlay(&ctx, "hud", board), area(&viewport, &ctx));
    let counts = run.as_ref().is_some_and(|run| run.sets_records(&game));
    let counted = |craft: &Craft| if counts { craft.score } else { 0 };
    let has_rank = run.as_ref().is_some_and(|run| run.counts_for_rank(&game));
    let ranked = |craft: &Craft| if has_rank { craft.score } else { 0 };

    for (craft, thing, boosts, memory) in &crafts {
        let ship = rules.stage.thing(craft.kind);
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
                    .earned(pilot.total_before.saturating_add(ranked(craft)))
                    .name
            ),
            (_, Some(viewer)) => viewer.headings[craft.player].clone(),
            _ => String::new(),
        };
        score(ui, side, craft, &heading, &rules.stage.level);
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
        shield(
            ui,
            side,
            craft,
            ship,
            thing.map_or(0, |thing| thing.hits_left),
        );
        if craft.alive {
            powers(ui, side, ship, boosts, memory);
        }
    }

    let name = shortened(
        ui,
        rules.campaign.title(rules.mode),
        theme::display(18.0),
        220.0,
    );
    let (title, top) = (
        format!("{name}  ·  Level {}", game.level),
        area.center_top() - vec2(0.0, 3.0),
    );
    let title = write(
        ui,
        top,
        Align2::CENTER_TOP,
        &title,
        theme::display(18.0),
        DARK.text,
    );
    if let Some(run) = &run {
        let everyone = players.everyone().map(|(_, profile)| {
            profile
                .record::<Record>()
                .board(run.board.as_deref())
                .high_score_in(rules.mode, &run.date)
        });
        let top = everyone
            .chain(crafts.iter().map(|it| counted(it.0)))
            .max()
            .unwrap_or(0);
        let mut line = format!("{}  High score  {}", icon::TROPHY, thousands(top));
        line.extend(
            run.why_no_record(&game)
                .map(|reason| format!("  ·  {reason}")),
        );
        let below = title.center_bottom() + vec2(0.0, 3.0);
        write(
            ui,
            below,
            Align2::CENTER_TOP,
            &line,
            theme::semibold(12.0),
            DARK.muted,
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

/// A ship with no shield shows its hits, unless it has only one or none.
fn shield(ui: &mut Ui, side: Side, craft: &Craft, ship: &Blueprint, hits_left: u32) {
    let (percent, parts, state) = match ship.shield_loss {
        _ if ship.hits == 0 => return,
        Some(_) => (craft.shield, 10, format!("Shield {}%", craft.shield)),
        None if ship.hits == 1 => return,
        None => {
            let percent = u64::from(hits_left) * 100 / u64::from(ship.hits);
            (
                percent as u32,
                ship.hits.min(20),
                format!("Hull {hits_left} of {}", ship.hits),
            )
        }
    };
    let (colour, symbol) = match ShieldBand::of(percent) {
        ShieldBand::Green => (DARK.success, icon::SHIELD_CHECK),
        ShieldBand::Yellow => (DARK.warning, icon::SHIELD),
        ShieldBand::Red => (SHIELD_RED, icon::SHIELD_WARNING),
    };
    let bottom = side.area.bottom();
    let state = if craft.alive {
        state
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
    bar(ui, meter, percent as f32 / 100.0, colour);
    for part in 1..parts {
        ui.painter().vline(
            meter.left() + meter.width() * part as f32 / parts as f32,
            meter.y_range(),
            Stroke::new(2.0, Color32::from_black_alpha(170)),
        );
    }
}

/// The rules that recharge, such as hyperspace, and the boosts that have a label.
fn powers(
    ui: &mut Ui,
    side: Side,
    ship: &Blueprint,
    boosts: Option<&Boosts>,
    memory: Option<&Memory>,
) {
    let named = ship
        .live_rules()
        .filter(|(_, rule)| !rule.name.is_empty() && rule.cooldown > 0);
    let drives = named
        .filter(|(_, rule)| rule.shared.is_none())
        .map(|(index, rule)| {
            let charge =
                1.0 - memory.map_or(0, |it| it.cooldown(index)) as f32 / rule.cooldown as f32;
            (
                &rule.name,
                if charge < 1.0 {
                    DARK.muted
                } else {
                    DARK.accent
                },
                charge,
            )
        });
    let labelled = boosts
        .iter()
        .flat_map(|it| &it.0)
        .filter(|boost| !boost.label.is_empty());
    let running = labelled.map(|boost| {
        let colour = to_egui(colour_of(
            boost.colour.map_or(Colour::Player, Colour::Rgb),
            None,
        ));
        (
            &boost.label,
            colour,
            boost
                .time
                .map_or(1.0, |(left, full)| left as f32 / full as f32),
        )
    });
    for (row, (name, colour, left)) in drives.chain(running).take(10).enumerate() {
        let y = side.area.bottom() - 60.0 - 20.0 * row as f32;
        bar(ui, side.rect(0.0, y + 6.0, vec2(44.0, 4.0)), left, colour);
        side.write(
            ui,
            52.0,
            y,
            &shortened(ui, name, theme::semibold(12.0), 170.0),
            theme::semibold(12.0),
            colour,
        );
    }
}
