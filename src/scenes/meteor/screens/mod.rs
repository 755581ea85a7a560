//! Everything that egui draws for the scene: one screen for each stage, and the HUD.

mod banners;
mod field_guide;
mod hud;
mod leaderboard;
mod lettering;
mod lobby;
mod minimap;
mod play;
mod rebinding;
mod results;
mod viewer;
mod workshop;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use egui::{Align2, Area, Context, Event, Frame, Key, Response, Ui};

use self::rebinding::Rebinding;
use super::draw::View;
use super::live_levels::LiveLevels;
use super::stage::Stage;
use crate::app::{Scene, Shell};
use crate::ui::menu::{self, Menu};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, UiContext, UiSet, command, icon, keys};

/// Unlike `keys::escape`, this works while a button has the keyboard, as one always does here.
const BACK: Command = Command::new("Back", icon::CARET_LEFT).key(Key::Escape);
const CONTROLS: Command =
    Command::new("Controls", icon::GAME_CONTROLLER).hint("Change any key or button");

const OPEN: Command = command::OPEN.hint("A replay to watch, or a level file to try out");
const MENU: Command =
    Command::new("Menu", icon::HOUSE).hint("The main menu. A game waits as you leave it.");
const WORKSHOP: Command =
    Command::new("Workshop", icon::WRENCH).hint("Edit the levels while they run");

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rebinding>()
        .add_message::<super::workshop::Request>()
        .add_systems(
            EguiPrimaryContextPass,
            (
                ignore_held_keys,
                rebinding::show,
                (hud::cover_margins, banners::show_captions, minimap::show)
                    .chain()
                    .run_if(when(|stage| !matches!(stage, Stage::Lobby))),
                (hud::show, banners::show)
                    .chain()
                    .run_if(when(|stage| !stage.is_backdrop())),
                workshop::show.run_if(when(|stage| matches!(stage, Stage::Workshop))),
                lobby::show.run_if(when(|stage| matches!(stage, Stage::Lobby))),
                play::show,
                results::show,
                viewer::show,
                show_level_problems,
            )
                .chain()
                .in_set(UiSet::Scene)
                .run_if(in_state(Scene::Meteor).and_then(resource_exists::<Stage>)),
        )
        .add_systems(
            OnExit(Scene::Meteor),
            |mut view: ResMut<View>, mut rebinding: ResMut<Rebinding>| {
                (*view, *rebinding) = default();
            },
        );
}

/// A key that is still down from flying, or from choosing a button, must not press whichever
/// button comes up next.
fn ignore_held_keys(ctx: Res<UiContext>, stage: Res<Stage>) {
    let is_stale = |event: &Event| match event {
        Event::Key {
            key, repeat: true, ..
        } => stage.run().is_some() || matches!(key, Key::Enter | Key::Space | Key::Escape),
        _ => false,
    };
    if !keys::covered(&ctx) {
        ctx.input_mut(|input| input.events.retain(|event| !is_stale(event)));
    }
}

/// Shows the menu bar, and returns what was chosen in it or by its shortcuts.
fn menu_bar<Action: Clone>(
    ui: &mut Ui,
    shell: &mut Shell,
    menus: &[Menu<Action>],
    buttons: &[Command],
) -> Vec<Action> {
    let chosen = menu::bar(ui, shell, Scene::Meteor, menus, buttons);
    let events = menu::live_events(ui.ctx());
    let keyed = events
        .iter()
        .filter_map(|event| menu::triggered(menus, event));
    let keyed = keyed
        .filter(|item| item.enabled)
        .map(|item| item.action.clone());
    chosen.into_iter().chain(keyed).collect()
}

/// A length of play as `4:07`.
fn clock(ticks: u64) -> String {
    rules::text::clock(ticks / u64::from(rules::meteor::TICKS_PER_SECOND))
}

fn when(holds: fn(&Stage) -> bool) -> impl Fn(Option<Res<Stage>>) -> bool {
    move |stage| stage.as_deref().is_some_and(holds)
}

/// Has the game drawn in `board`, from the next frame on.
fn give_board(view: &mut View, ctx: &Context, board: egui::Rect) {
    let window = ctx.viewport_rect().size().max(egui::Vec2::splat(1.0));
    let (min, max) = (board.min.to_vec2() / window, board.max.to_vec2() / window);
    let board = Rect::new(min.x, min.y, max.x, max.y);
    if view.board != board {
        view.board = board;
        ctx.request_repaint();
    }
}

/// The part of the window that the game was given, in egui's points.
fn board(view: &View, ctx: &Context) -> egui::Rect {
    let corner = |part: Vec2| ctx.viewport_rect().lerp_inside(egui::vec2(part.x, part.y));
    egui::Rect::from_min_max(corner(view.board.min), corner(view.board.max))
}

/// From the window's logical pixels to egui's points.
fn to_points(ctx: &Context, place: Vec2) -> egui::Pos2 {
    egui::pos2(place.x, place.y) / ctx.zoom_factor()
}

/// A card that floats in the middle of `within`. Unlike a dialog, it leaves the rest in reach.
fn card<R>(
    ctx: &Context,
    name: &str,
    within: egui::Rect,
    width: f32,
    add: impl FnOnce(&mut Ui) -> R,
) -> R {
    let area = Area::new(egui::Id::new(("meteor card", name)))
        .constrain_to(within)
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
    let frame = Frame::window(&ctx.global_style()).inner_margin(22);
    let content = |ui: &mut Ui| {
        ui.set_width(width);
        add(ui)
    };
    area.show(ctx, |ui| frame.show(ui, content).inner).inner
}

/// The screen's main button. It has the keyboard whenever nothing else does, so Enter just works.
fn main_button(ui: &mut Ui, icon: &str, label: &str) -> Response {
    let response = ui.add_sized(
        [ui.available_width(), 40.0],
        widgets::primary_button(format!("{icon}  {label}")),
    );
    let is_tabbing = ui.input(|input| input.key_pressed(Key::Tab));
    if keys::shortcuts_allowed(ui.ctx())
        && !is_tabbing
        && ui.memory(|memory| memory.focused().is_none())
    {
        response.request_focus();
    }
    response
}

fn show_level_problems(
    ctx: Res<UiContext>,
    live: Res<LiveLevels>,
    stage: Res<Stage>,
    view: Res<View>,
) {
    const MOST_SHOWN: usize = 3;
    if live.problems.is_empty() || !matches!(*stage, Stage::Lobby | Stage::Playing(_)) {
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
    let board = board(&view, &ctx);
    Area::new("level problems".into())
        .order(egui::Order::Foreground)
        .interactable(false)
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(
            board.center_bottom() - egui::vec2(0.0, if stage.is_backdrop() { 12.0 } else { 64.0 }),
        )
        .show(&ctx, |ui| {
            ui.set_width((board.width() - 32.0).clamp(0.0, 720.0));
            widgets::notice(ui, Tone::Danger, lines.join("\n"));
        });
}
