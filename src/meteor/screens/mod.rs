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
use egui::{Align2, Area, Context, Frame, Key, Response, Ui};

pub(super) use rebinding::Rebinding;

use super::draw::View;
use super::live_levels::LiveLevels;
use super::stage::Stage;
use crate::app::Scene;
use crate::ui::widgets::{self, Tone};
use crate::ui::{Command, UiContext, UiSet, icon, keys};

/// Unlike `keys::escape`, this works while a button has the keyboard, as one always does here.
const BACK: Command = Command::new("Back", icon::CARET_LEFT).key(Key::Escape);
const CONTROLS: Command =
    Command::new("Controls", icon::GAME_CONTROLLER).hint("Change any key or button");

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rebinding>()
        .add_systems(
            EguiPrimaryContextPass,
            (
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
