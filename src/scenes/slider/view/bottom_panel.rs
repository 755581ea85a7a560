//! The panel under the board: the tools of play, a win's result, or playback.

use egui::{Align, Frame, Id, Layout, Panel, Rect, RichText, Ui, UiBuilder, vec2};
use rules::slider::{Board, Contest, Move};
use rules::text::count;

use super::model::Model;
use super::replay::{self, status};
use super::result;
use crate::scenes::slider::action::Action;
use crate::scenes::slider::commands::{HINT, SOLVE, TAKE_OVER};
use crate::scenes::slider::state::session::Mode;
use crate::scenes::slider::state::solver::Hint;
use crate::shell::frame;
use crate::ui::{command, widgets};

const WIDTH: f32 = 520.0;

pub fn show(ui: &mut Ui, model: &Model, animated: bool, actions: &mut Vec<Action>) {
    let full_height = match model.session.mode {
        Mode::Won { .. } => 176.0,
        Mode::Replaying { .. } => 138.0,
        _ => 78.0,
    };
    let seconds = if animated { 0.15 } else { 0.0 };
    let height = ui.ctx().animate_value_with_time(
        Id::new("slider bottom panel height"),
        full_height,
        seconds,
    );
    let panel = Panel::bottom("slider bottom panel")
        .resizable(false)
        .show_separator_line(false);
    panel.frame(Frame::NONE).exact_size(height).show(ui, |ui| {
        let room = ui.max_rect();
        let width = WIDTH.min(room.width() - 32.0).max(0.0);
        let area = Rect::from_min_size(
            room.center_top() + vec2(-width / 2.0, 6.0),
            vec2(width, full_height),
        );
        let ui = &mut ui.new_child(
            UiBuilder::new()
                .max_rect(area)
                .layout(Layout::top_down(Align::Min)),
        );
        if let Some((recording, position)) = model.session.replayed() {
            return replay::show(ui, &model.session, recording, position, actions);
        }
        match (model.session.mode, &model.session.last_win) {
            (Mode::Won { countdown }, Some(win)) => {
                result::show(ui, &model.session, win, countdown, actions)
            }
            (Mode::Solving, _) => {
                status(ui, solving_status(model));
                replay::controls(ui, &model.session, TAKE_OVER, actions);
            }
            _ => tools(ui, model, actions),
        }
    });
}

fn tools(ui: &mut Ui, model: &Model, actions: &mut Vec<Action>) {
    let session = &*model.session;
    status(ui, playing_status(model));
    let buttons = [
        (command::UNDO, session.can_undo(), Action::Undo),
        (command::REDO, session.can_redo(), Action::Redo),
        (HINT, session.is_playing(), Action::Hint),
        (SOLVE, session.is_playing(), Action::Solve),
    ];
    widgets::row(ui, buttons.len(), |cells| {
        for (cell, (command, enabled, action)) in cells.iter_mut().zip(buttons) {
            let is_pressed = match frame::is_narrow(cell.ctx()) {
                true => command.icon_button(cell, enabled),
                false => command.button(cell, enabled),
            };
            actions.extend(is_pressed.then_some(action));
        }
    });
}

fn playing_status(model: &Model) -> RichText {
    let (session, board) = (&*model.session, model.session.game.board());
    let note = match (session.mode, model.solver.hint(board)) {
        (Mode::Playing { hint: true }, Some(hint)) => {
            return format!("{}  ·  {}", describe(hint.next, board), distance(hint)).into();
        }
        (Mode::Playing { hint: true }, None) => "Looking for a solution…",
        (Mode::Paused, _) => "The clock is stopped.",
        _ if session.can_restore_replaced() => {
            "A new board. Undo brings back the game that it replaced."
        }
        _ if session.game.is_assisted() => "This game is assisted, so it will set no record.",
        _ if session.game.contest() == Contest::FewestMoves => {
            "Only the moves count, and undo is free."
        }
        _ if session.game.is_under_way() => "Put the tiles in order, with the gap last.",
        _ if session.options.hover_moves => "To start, click a tile or rest on the gap.",
        _ => "Slide a tile that is in line with the gap.",
    };
    RichText::new(note).weak()
}

fn solving_status(model: &Model) -> RichText {
    let board = model.session.game.board();
    match model.solver.hint(board) {
        Some(hint) if !model.solver.may_improve(board) => {
            format!("Solving  ·  {}", distance(hint)).into()
        }
        None => RichText::new("Looking for a solution…").weak(),
        Some(_) => RichText::new("Looking for the shortest solution…").weak(),
    }
}

fn describe(step: Move, board: &Board) -> String {
    let tile = board.source(step).map_or(0, |cell| board.tiles()[cell]);
    let way = match step {
        Move::Up => "up",
        Move::Down => "down",
        Move::Left => "left",
        Move::Right => "right",
    };
    format!("Slide {tile} {way}")
}

fn distance(hint: Hint) -> String {
    let route = if hint.is_optimal {
        "the shortest way"
    } else {
        "this way"
    };
    format!("{} to go, {route}", count(hint.length, "move"))
}
