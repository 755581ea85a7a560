//! Turns the pointer over the board into actions.

use egui::{Event, PointerButton, Pos2, Response};
use rules::maze::Side;

use super::board_view::BoardView;
use super::cursor::Cursor;
use super::placement::Placement;
use crate::scenes::maze::action::{Action, Edit};
use crate::scenes::maze::state::{Move, PressSource};

/// A drag between thin walls is looked at this often, in cells, so that it skips none.
const DRAG_STEP: f32 = 0.15;
/// A drag along thin walls changes those whose middle it comes this near, in cells.
const WALL_REACH: f32 = 0.3;

/// The walker heads for the pointer while its button is down.
pub fn steer(board: &Response, place: &Placement) -> Option<Action> {
    let is_held =
        board.is_pointer_button_down_on() && board.ctx.input(|input| input.pointer.primary_down());
    let target = board
        .ctx
        .pointer_latest_pos()
        .filter(|_| is_held || board.clicked())?;
    Some(Action::Move(Move::Approach(place.nearest_cell(target))))
}

/// Reads every movement of the frame, so that a quick stroke keeps its curves and a quick second
/// click counts. `free` is false while a menu or a dialog has the pointer.
pub fn read(
    board: &Response,
    free: bool,
    cursor: &mut Cursor,
    view: &mut BoardView,
    actions: &mut Vec<Action>,
) {
    let (ctx, grid, place) = (&board.ctx, view.grid(), &view.placement());
    let is_on_tile = |position| {
        free && place.is_on_board(position)
            && ctx
                .layer_id_at(position)
                .is_none_or(|layer| layer == board.layer_id)
    };
    let (events, pointer) = ctx.input(|input| (input.events.clone(), input.pointer.clone()));

    let mut send = |edit| actions.push(Action::Edit(edit));
    for event in events {
        let is_dragging = cursor.held_by == Some(PressSource::Mouse);
        match event {
            Event::PointerMoved(position) if is_dragging || is_on_tile(position) => {
                cursor.use_keyboard(false, &mut send);
                let last = std::mem::replace(&mut view.pointer, position);
                cursor.drag(
                    place,
                    if is_dragging { last } else { position },
                    position,
                    &mut send,
                );
            }
            Event::PointerButton {
                button: PointerButton::Middle,
                ..
            } => {}
            Event::PointerButton {
                pos,
                button,
                pressed: true,
                ..
            } if !is_dragging && is_on_tile(pos) => {
                cursor.use_keyboard(false, &mut send);
                cursor.point_at(place, pos, &mut send);
                view.pointer = pos;
                cursor.press(
                    PressSource::Mouse,
                    button == PointerButton::Secondary,
                    &mut send,
                );
            }
            Event::PointerButton { pressed: false, .. } if is_dragging => cursor.lift(&mut send),
            _ => {}
        }
    }
    match pointer.latest_pos() {
        // The release went to another window.
        _ if cursor.held_by == Some(PressSource::Mouse) && !pointer.any_down() => {
            cursor.lift(&mut send)
        }
        Some(position) if cursor.held_by == Some(PressSource::Mouse) => {
            // Dragging past the side of the view scrolls it.
            view.grid_view
                .pan_by((grid.viewport.clamp(position) - position) * 0.3);
            if view.grid().origin != grid.origin {
                ctx.request_repaint();
            }
            cursor.point_at(place, position, &mut send);
        }
        // Zooming and panning move the tiles under a still pointer.
        Some(position) if !cursor.keyed && is_on_tile(position) => {
            cursor.point_at(place, position, &mut send)
        }
        _ => {}
    }
}

impl Cursor {
    /// Goes to the cell under the pointer, and aims at any thin wall there.
    fn point_at(&mut self, place: &Placement, position: Pos2, send: &mut impl FnMut(Edit)) {
        let (spot, point) = (place.nearest_cell(position), place.point(position));
        self.move_to(spot, send);
        // Near a corner, a drag would catch the walls that cross its way.
        let is_clear = |&side: &Side| {
            self.held_by.is_none() || self.tiling.middle_of(spot, side).distance(point) < WALL_REACH
        };
        let is_thin = self.tiling.grid().has_thin_walls();
        let side = self
            .tiling
            .side_near(spot, point)
            .filter(is_clear)
            .filter(|_| is_thin);
        if std::mem::replace(&mut self.side, side) != side {
            send(Edit::Aim(side));
        }
    }

    fn drag(&mut self, place: &Placement, from: Pos2, to: Pos2, send: &mut impl FnMut(Edit)) {
        // Far off a tiny board, the way would be millions of cells long.
        let board = place.grid.rect_of(0..place.grid.rows, 0..place.grid.cols);
        let (from, to) = (board.clamp(from), board.clamp(to));
        let cells = from.distance(to) / place.grid.cell;
        let steps = if self.tiling.grid().has_thin_walls() {
            (cells / DRAG_STEP).ceil().max(1.0)
        } else {
            1.0
        };
        for step in 1..=steps as usize {
            self.point_at(place, from.lerp(to, step as f32 / steps), send);
        }
    }
}
