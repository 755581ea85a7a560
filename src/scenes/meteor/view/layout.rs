//! Where things go in the window, and the card and button that several screens share.

use bevy::math::{Rect, Vec2};
use egui::{Align2, Area, Context, Frame, Key, Response, Ui};

use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::ui::{keys, widgets};

/// Has the game drawn in `board`, from the next frame on.
pub fn set_board(viewport: &mut Viewport, ctx: &Context, board: egui::Rect) {
    let window = ctx.viewport_rect().size().max(egui::Vec2::splat(1.0));
    let (min, max) = (board.min.to_vec2() / window, board.max.to_vec2() / window);
    let board = Rect::new(min.x, min.y, max.x, max.y);
    if viewport.board != board {
        viewport.board = board;
        ctx.request_repaint();
    }
}

/// The part of the window that the game was given, in egui's points.
pub fn board(viewport: &Viewport, ctx: &Context) -> egui::Rect {
    let corner = |part: Vec2| ctx.viewport_rect().lerp_inside(egui::vec2(part.x, part.y));
    egui::Rect::from_min_max(corner(viewport.board.min), corner(viewport.board.max))
}

/// From the window's logical pixels to egui's points.
pub fn to_points(ctx: &Context, place: Vec2) -> egui::Pos2 {
    egui::pos2(place.x, place.y) / ctx.zoom_factor()
}

/// A card that floats in the middle of `within`. Unlike a dialog, it leaves the rest in reach.
pub fn card<R>(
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
pub fn main_button(ui: &mut Ui, icon: &str, label: &str) -> Response {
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

/// A length of play as `4:07`.
pub fn clock(ticks: u64) -> String {
    rules::text::clock(ticks / u64::from(rules::meteor::TICKS_PER_SECOND))
}
