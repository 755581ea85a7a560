//! Words that come and go over the field: level banners, prompts and floating scores.
//!
//! Banners and prompts depend only on the game's state, so they are right after a scrub too.

use bevy::prelude::{Query, Res, State};
use egui::{Align2, Color32, Pos2, Stroke, Ui, vec2};
use rules::meteor::design::{Axis, Button, Event, Movement, Stage};
use rules::text::thousands;

use super::layout::{board, to_points};
use super::overlay::{faded, overlay, paint, shortened, write};
use crate::scenes::meteor::input::devices::DeviceUse;
use crate::scenes::meteor::preferences::Preferences;
use crate::scenes::meteor::preferences::bindings::{Layout, PlayerAction};
use crate::scenes::meteor::sim::{Body, Emitters, Game, Heading, Phase, Rules, Thing, warnings};
use crate::scenes::meteor::sprites::captions::{Caption, Words};
use crate::scenes::meteor::sprites::colours::{HOSTILE, player_colour, to_egui};
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::scenes::meteor::state::Play;
use crate::ui::theme::{self, DARK};
use crate::ui::{UiContext, icon};

const BANNER_TICKS: f32 = 130.0;
const PROMPT_TICKS: f32 = 420.0;

pub(super) fn show_captions(
    ctx: Res<UiContext>,
    viewport: Res<Viewport>,
    captions: Query<&Caption>,
) {
    let ui = overlay(&ctx, "captions", board(&viewport, &ctx));
    for caption in &captions {
        let (text, font) = match &caption.words {
            Words::Points(points) => (format!("+{points}"), theme::display(15.0)),
            Words::Large(text) => (text.clone(), theme::display(20.0)),
        };
        let colour = faded(to_egui(caption.colour), (caption.life * 2.5).min(1.0));
        paint(
            &ui,
            to_points(&ctx, viewport.to_window(caption.position)),
            Align2::CENTER_BOTTOM,
            &text,
            font,
            colour,
        );
    }
}

/// The lines along which beams are about to fire.
pub(super) fn show_warnings(
    (ctx, viewport, rules): (Res<UiContext>, Res<Viewport>, Res<Rules>),
    armed: Query<(&Thing, &Body, &Emitters, &Heading)>,
) {
    let ui = overlay(&ctx, "warnings", board(&viewport, &ctx));
    for (thing, body, emitters, heading) in &armed {
        let turned = heading.angle - rules.blueprint(thing).usual_heading();
        for warning in warnings(&rules.stage, (thing, body, emitters), turned) {
            if let Some((start, way)) = warning.line {
                let start = to_points(&ctx, viewport.to_window(start));
                let end = start + to_points(&ctx, way.with_y(-way.y) * viewport.scale).to_vec2();
                let colour = faded(to_egui(HOSTILE), 0.3 + 0.6 * warning.progress);
                ui.painter()
                    .line_segment([start, end], (1.0 + 1.5 * warning.progress, colour));
            }
        }
    }
}

/// Rises to 1 after `age` 0, and falls back to 0 by `lifetime`.
fn fade_in_and_out(age: f32, lifetime: f32) -> f32 {
    (age / 12.0).min((lifetime - age) / 25.0).clamp(0.0, 1.0)
}

pub(super) fn show(
    (ctx, viewport): (Res<UiContext>, Res<Viewport>),
    (play, game, rules): (Option<Res<State<Play>>>, Res<Game>, Res<Rules>),
    (preferences, devices): (Res<Preferences>, Res<DeviceUse>),
) {
    let board = board(&viewport, &ctx);
    let ui = &mut overlay(&ctx, "banners", board);
    let (level, place) = (&rules.stage.level, board.lerp_inside(vec2(0.5, 0.27)));
    let play = play.map(|play| **play);
    match (play, game.phase) {
        (Some(Play::Paused), _) | (_, Phase::Over | Phase::Choosing(_)) => return,
        (Some(Play::Waiting), _) => banner(
            ui,
            place,
            "YOUR TURN",
            "Turn, thrust or fire to take over",
            DARK.warning,
            1.0,
        ),
        (_, Phase::Cleared { ticks_left }) => {
            let repair = if level.shield_repair > 0 {
                format!("Shield +{}%", level.shield_repair)
            } else {
                String::new()
            };
            let opacity = fade_in_and_out(
                level.intermission.saturating_sub(ticks_left) as f32,
                level.intermission as f32,
            );
            banner(ui, place, "LEVEL CLEAR", &repair, DARK.success, opacity);
            let earned = game.medals.get(&game.level).copied().unwrap_or(0);
            for (index, medal) in rules.stage.design.medals.iter().enumerate() {
                let (symbol, colour) = match earned >> index & 1 {
                    1 => (icon::MEDAL, DARK.warning),
                    _ => (icon::X, DARK.muted),
                };
                let (at, line) = (
                    place + vec2(0.0, 44.0 + 24.0 * index as f32),
                    format!("{symbol}  {}", medal.name),
                );
                write(
                    ui,
                    at,
                    Align2::CENTER_TOP,
                    &line,
                    theme::semibold(16.0),
                    faded(colour, opacity),
                );
            }
        }
        (_, Phase::Playing) => {
            let opacity = fade_in_and_out(game.round.ticks as f32, BANNER_TICKS);
            let (detail, colour) = match level.quota {
                _ if level.has_boss(game.level) => {
                    (format!("{}  {}", icon::WARNING, level.name), DARK.danger)
                }
                0 => (level.name.clone(), DARK.accent),
                quota => (
                    format!(
                        "Destroy {} of {}",
                        thousands(quota.into()),
                        thousands(game.round.meteors_at_start.into())
                    ),
                    DARK.accent,
                ),
            };
            banner(
                ui,
                place,
                &format!("LEVEL {}", game.level),
                &detail,
                colour,
                opacity,
            );
            if let Some(name) = game
                .waypoint
                .as_ref()
                .and_then(|it| it.newest_upgrade.as_ref())
                .filter(|_| opacity > 0.0)
            {
                let (at, words) = (
                    place + vec2(0.0, 44.0),
                    format!("{}  {}", icon::ARROW_FAT_UP, rules::text::clip(name)),
                );
                write(
                    ui,
                    at,
                    Align2::CENTER_TOP,
                    &words,
                    theme::semibold(15.0),
                    faded(DARK.warning, opacity),
                );
            }
        }
    }

    let prompts_of = |player: usize| {
        let layout = match rules.players {
            1 => devices.layout(),
            _ => [Layout::PlayerOne, Layout::PlayerTwo][player],
        };
        (
            layout,
            prompts(
                &preferences,
                &devices,
                layout,
                (&rules.stage, game.ships[player]),
            ),
        )
    };
    if let Some((words, ticks_left)) = &game.round.saying {
        let (layout, prompts) = prompts_of(0);
        let key = |action| {
            devices
                .prompt(&preferences.bindings, layout, action)
                .unwrap_or_default()
        };
        let steering = prompts
            .iter()
            .filter(|it| ["Move", "Turn", "Thrust"].contains(&&*it.1));
        let steering = Vec::from_iter(steering.map(|it| it.0.replace("  ", " "))).join(" and ");
        let aim = prompts
            .iter()
            .find(|it| it.1 == "Aim")
            .map_or(&steering, |it| &it.0);
        let words = (words.replace("{Move}", &steering))
            .replace("{Aim}", aim)
            .replace("{Fire}", &key(PlayerAction::Fire))
            .replace("{Special}", &key(PlayerAction::Special));
        let opacity = (*ticks_left as f32 / 20.0).min(1.0);
        say(ui, board.lerp_inside(vec2(0.5, 0.89)), &words, opacity);
    }

    let opacity = if play == Some(Play::Waiting) {
        1.0
    } else {
        fade_in_and_out(game.tick as f32, PROMPT_TICKS)
    };
    if play.is_some() && opacity > 0.0 {
        for player in 0..rules.players {
            let (layout, prompts) = prompts_of(player);
            if prompts.is_empty() {
                continue;
            }
            let place = board.lerp_inside(vec2(0.5, 0.74)) + vec2(0.0, 42.0 * player as f32);
            let row = prompt(ui, place, &prompts, to_egui(player_colour(player)), opacity);
            if rules.players > 1 {
                let (place, colour) = (
                    row.left_center() - vec2(20.0, 0.0),
                    faded(to_egui(player_colour(player)), opacity),
                );
                write(
                    ui,
                    place,
                    Align2::RIGHT_CENTER,
                    layout.name(),
                    theme::semibold(13.0),
                    colour,
                );
            }
        }
    }
}

fn say(ui: &mut Ui, place: Pos2, words: &str, opacity: f32) {
    let (colour, width) = (
        faded(DARK.text, opacity),
        (ui.max_rect().width() - 520.0).max(290.0),
    );
    let text = ui
        .painter()
        .layout(words.to_owned(), theme::semibold(17.0), colour, width);
    let rect = Align2::CENTER_CENTER.anchor_size(place, text.size());
    (ui.painter()).rect_filled(
        rect.expand2(vec2(14.0, 7.0)),
        theme::RADIUS + 2,
        faded(DARK.sunken, 0.7 * opacity),
    );
    ui.put(rect, egui::Label::new(text).selectable(false));
}

fn banner(ui: &mut Ui, place: Pos2, title: &str, detail: &str, colour: Color32, opacity: f32) {
    if opacity <= 0.0 {
        return;
    }
    let title = write(
        ui,
        place,
        Align2::CENTER_BOTTOM,
        title,
        theme::display(46.0),
        faded(DARK.text, opacity),
    );
    let reach = (title.width() / 2.0 + 40.0) * opacity.sqrt();
    let colour = faded(colour, opacity);
    ui.painter().hline(
        place.x - reach..=place.x + reach,
        place.y + 3.0,
        Stroke::new(2.0, colour),
    );
    write(
        ui,
        place + vec2(0.0, 12.0),
        Align2::CENTER_TOP,
        &shortened(
            ui,
            detail,
            theme::display(19.0),
            ui.max_rect().width() - 40.0,
        ),
        theme::display(19.0),
        colour,
    );
}

/// Each control that a player needs, and what it does.
pub fn prompts(
    preferences: &Preferences,
    devices: &DeviceUse,
    layout: Layout,
    (stage, ship): (&Stage, u8),
) -> Vec<(String, String)> {
    use PlayerAction::*;
    let ship = stage.thing(stage.ship(ship));
    let control = |action| devices.prompt(&preferences.bindings, layout, action);
    let steering = |actions: &[PlayerAction]| match layout {
        _ if devices.thumbs.is_some() => Some("Left thumb".to_owned()),
        Layout::Gamepad => Some("Left stick".to_owned()),
        Layout::Mouse if matches!(ship.movement, Movement::Thrust { .. }) => {
            Some("Pointer".to_owned())
        }
        _ => {
            let keys = if layout == Layout::Mouse {
                Layout::PlayerOne
            } else {
                layout
            };
            let names = actions
                .iter()
                .map(|&it| devices.prompt(&preferences.bindings, keys, it));
            Some(names.collect::<Option<Vec<_>>>()?.join("  "))
        }
    };
    let mut all = match ship.movement {
        Movement::Thrust { .. } => vec![
            (steering(&[Left, Right]), "Turn"),
            (control(Thrust), "Thrust"),
        ],
        Movement::Slide { axis: Axis::Across } => vec![(steering(&[Left, Right]), "Move")],
        Movement::Slide { axis: Axis::UpDown } => vec![(steering(&[Thrust, Hyperspace]), "Move")],
        Movement::Free { aims, .. } => {
            let aim = if devices.thumbs.is_some() {
                "Drag"
            } else if layout == Layout::Gamepad {
                "Right stick"
            } else {
                "Mouse"
            };
            let aim = match layout {
                Layout::PlayerTwo => control(Fire).map(|key| format!("Face, then hold {key}")),
                _ => Some(aim.to_owned()),
            };
            vec![
                (steering(&[Thrust, Left, Hyperspace, Right]), "Move"),
                (aim.filter(|_| aims), "Aim"),
            ]
        }
        Movement::Lanes { .. } => vec![(steering(&[Thrust, Left, Hyperspace, Right]), "Move")],
        _ => Vec::new(),
    };
    let guns = ship
        .emitters
        .iter()
        .filter_map(|emitter| Some((ship.button_of(emitter)?, "")));
    let rules = ship.live_rules().map(|(_, rule)| rule).chain(&stage.rules);
    let rules = rules.filter_map(|rule| match rule.on {
        Event::Pressed { button } | Event::Held { button } => Some((button, rule.name.as_str())),
        _ => None,
    });
    let mut buttons = Vec::from_iter(guns.chain(rules));
    let action_of =
        |button: Button| [Fire, Special, Thrust, Hyperspace, Left, Right][button as usize];
    if all.is_empty() {
        // Its rules are what moves it.
        let mut moves = vec![Button::Up, Button::Left, Button::Down, Button::Right];
        moves.retain(|&button| buttons.contains(&(button, "")));
        let moves = Vec::from_iter(moves.into_iter().map(action_of));
        all.extend((!moves.is_empty()).then(|| (steering(&moves), "Move")));
    }
    buttons.retain(|&(button, name)| {
        !name.is_empty() || matches!(button, Button::Fire | Button::Special)
    });
    buttons.sort_by_key(|&(button, name)| (button as u8, name.is_empty()));
    buttons.dedup_by_key(|&mut (button, _)| button);
    for (button, name) in buttons {
        let action = action_of(button);
        all.push((
            control(action),
            if name.is_empty() { action.name() } else { name },
        ));
    }
    let prompt =
        |(control, effect): (Option<String>, &str)| Some((control?, rules::text::clip(effect)));
    all.into_iter().filter_map(prompt).collect()
}

/// A centred row of key caps, each followed by its effect. Returns where it is.
fn prompt(
    ui: &mut Ui,
    centre: Pos2,
    prompts: &[(String, String)],
    colour: Color32,
    opacity: f32,
) -> egui::Rect {
    const PADDING: f32 = 8.0;
    const GAP: f32 = 22.0;
    let (font, colour) = (theme::semibold(13.0), faded(colour, opacity));
    let width = |text: &str| {
        ui.painter()
            .layout_no_wrap(text.to_owned(), font.clone(), colour)
            .size()
            .x
    };
    let widths: Vec<_> = prompts
        .iter()
        .map(|(control, effect)| {
            (
                width(control) + 2.0 * PADDING,
                width(effect) + PADDING + GAP,
            )
        })
        .collect();
    let width = widths.iter().map(|(cap, effect)| cap + effect).sum::<f32>() - GAP;
    let row = egui::Rect::from_center_size(centre, vec2(width, 24.0));
    ui.painter().rect_filled(
        row.expand2(vec2(12.0, 6.0)),
        theme::RADIUS + 2,
        faded(DARK.sunken, 0.85 * opacity),
    );
    let mut at = row.left_center();
    for ((control, effect), (cap_width, effect_width)) in prompts.iter().zip(widths) {
        let cap = Align2::LEFT_CENTER.anchor_size(at, vec2(cap_width, 24.0));
        ui.painter()
            .rect_stroke(cap, 5, Stroke::new(1.0, colour), egui::StrokeKind::Inside);
        write(
            ui,
            cap.center(),
            Align2::CENTER_CENTER,
            control,
            font.clone(),
            colour,
        );
        write(
            ui,
            cap.right_center() + vec2(PADDING, 0.0),
            Align2::LEFT_CENTER,
            effect,
            font.clone(),
            faded(DARK.text, opacity),
        );
        at.x += cap_width + effect_width;
    }
    row
}
