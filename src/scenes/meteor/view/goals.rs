//! Under the level's title: how its goals stand, its counters, and the meters of its bosses.

use bevy::prelude::{Query, Res};
use egui::{Align2, Color32, Rect, vec2};
use rules::meteor::TICKS_PER_SECOND;
use rules::meteor::design::{Goal, Quantity, Show, Side, Stage};
use rules::text::{clip, thousands};

use super::hud::{self, SHIELD_RED};
use super::layout::{board, clock};
use super::overlay::{bar, overlay, write};
use crate::scenes::meteor::sim::{Census, Game, Id, Rules, Thing, level_quantity};
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::ui::UiContext;
use crate::ui::theme::{self, DARK};

/// The title and the high score stand above these.
const TOP: f32 = 42.0;
const MAX_METERS: usize = 6;

/// Words, with a meter beside them if they have a share.
struct Line {
    words: String,
    meter: Option<(f32, Color32)>,
}

fn goal_line(
    goal: Goal,
    stage: &Stage,
    game: &Game,
    value: impl Fn(Quantity) -> u64,
) -> Option<Line> {
    let title = |filter| clip(&stage.title(filter));
    let left = |thing| {
        format!(
            "{}: {} left",
            title(thing),
            value(Quantity::Alive { thing })
        )
    };
    let tally = goal
        .tally()
        .map(|(quantity, all)| (value(quantity).min(all.into()), u64::from(all)));
    let (done, all) = tally.unwrap_or_default();
    let count = format!("{} of {}", thousands(done), thousands(all));
    let words = match goal {
        Goal::Clear if stage.waves > 1 => {
            let waves = stage.rules.iter().filter(|rule| rule.is_wave);
            let all: u32 = waves.filter_map(|rule| rule.times).sum();
            format!("Wave {} of {all}", game.round.arrivals.max(1))
        }
        Goal::Clear => return None,
        // Its meter says as much.
        Goal::Destroy { thing, count: None }
            if stage
                .members(thing.0)
                .iter()
                .all(|&it| stage.thing(it).meter.is_some()) =>
        {
            return None;
        }
        Goal::Survive { .. } => format!(
            "Survive {}",
            clock(all - done + u64::from(TICKS_PER_SECOND) - 1)
        ),
        Goal::Destroy { thing, count: None } | Goal::Collect { thing, count: None } => {
            left(thing.0)
        }
        Goal::Destroy { thing, .. } | Goal::Collect { thing, .. } => {
            format!("{}: {count}", title(thing.0))
        }
        Goal::Protect { thing, spare: 0 } => format!("Protect: {}", title(thing.0)),
        Goal::Protect { thing, spare } => {
            let lost = value(Quantity::Destroyed { thing: thing.0 });
            format!(
                "Protect: {} ({} to spare)",
                title(thing.0),
                u64::from(spare).saturating_sub(lost)
            )
        }
        Goal::Reach { counter, .. } => {
            format!("{}: {count}", clip(&stage.counters[counter.0].title))
        }
    };
    let meter = tally.map(|(done, all)| (done as f32 / all as f32, DARK.accent));
    Some(Line { words, meter })
}

pub(super) fn show(
    (ctx, viewport): (Res<UiContext>, Res<Viewport>),
    (game, rules, census): (Res<Game>, Res<Rules>, Res<Census>),
    things: Query<(&Id, &Thing)>,
) {
    let stage = &*rules.stage;
    let value = |it: Quantity| level_quantity(&it, stage, &game, &census).unwrap_or(0.0) as u64;
    let mut lines = Vec::from_iter(
        stage
            .goals
            .iter()
            .filter_map(|&it| goal_line(it, stage, &game, value)),
    );
    if let quota @ 1.. = u64::from(stage.level.quota) {
        let done = value(Quantity::Destroyed {
            thing: stage.meteors,
        })
        .min(quota);
        lines.push(Line {
            words: format!("{} of {} destroyed", thousands(done), thousands(quota)),
            meter: Some((done as f32 / quota as f32, DARK.accent)),
        });
    }
    for (index, (counter, &value)) in stage.counters.iter().zip(&game.round.counters).enumerate() {
        let is_goal =
            |goal: &Goal| matches!(goal, Goal::Reach { counter, .. } if counter.0 == index);
        let title = clip(&counter.title);
        lines.extend(match counter.show {
            Show::Hidden => None,
            Show::Number if stage.goals.iter().any(is_goal) => None,
            Show::Number => Some(Line {
                words: format!("{title} {}", (value * 10.0).round() / 10.0 + 0.0),
                meter: None,
            }),
            Show::Meter => {
                let share = value as f32 / counter.max.unwrap_or(1.0);
                Some(Line {
                    words: title,
                    meter: Some((share, DARK.warning)),
                })
            }
        });
    }
    let has_meter = |kind| stage.thing(kind).meter.is_some();
    if stage
        .kinds()
        .any(|kind| has_meter(kind) && census.alive_of_kind(kind) > 0)
    {
        let mut metered = Vec::from_iter(things.iter().filter(|(_, thing)| has_meter(thing.kind)));
        metered.sort_unstable_by_key(|(id, _)| **id);
        lines.extend(metered.into_iter().take(MAX_METERS).map(|(_, thing)| {
            let blueprint = rules.blueprint(thing);
            let colour = if blueprint.side <= Side::Ally {
                DARK.success
            } else {
                SHIELD_RED
            };
            Line {
                words: clip(blueprint.meter.as_deref().unwrap_or_default()),
                meter: Some((
                    thing.hits_left as f32 / blueprint.hits.max(1) as f32,
                    colour,
                )),
            }
        }));
    }

    let ui = &mut overlay(&ctx, "goals", board(&viewport, &ctx));
    let mut at = hud::area(&viewport, &ctx).center_top() + vec2(0.0, TOP + 8.0);
    let (metered, plain): (Vec<_>, Vec<_>) = lines.into_iter().partition(|it| it.meter.is_some());
    for row in plain.chunks(3).take(3) {
        let row = Vec::from_iter(row.iter().map(|line| line.words.as_str())).join("   ·   ");
        write(
            ui,
            at,
            Align2::CENTER_CENTER,
            &row,
            theme::semibold(13.0),
            DARK.text,
        );
        at.y += 18.0;
    }
    for Line { words, meter } in metered.into_iter().take(MAX_METERS) {
        let (share, colour) = meter.unwrap_or_default();
        let rect = Rect::from_min_size(at - vec2(40.0, 3.0), vec2(170.0, 6.0));
        bar(ui, rect, share, colour);
        let end = rect.left_center() - vec2(9.0, 0.0);
        write(
            ui,
            end,
            Align2::RIGHT_CENTER,
            &words,
            theme::semibold(13.0),
            DARK.text,
        );
        at.y += 18.0;
    }
}
