//! The strip under the board, which holds whatever the moment calls for.

use egui::{Align, Frame, Id, Label, Layout, Panel, Rect, RichText, Ui, UiBuilder, vec2};
use rules::slider::{Board, Move};
use rules::text::count;

use super::action::Action;
use super::advisor::Advice;
use super::commands::{HINT, SOLVE, TAKE_OVER};
use super::table::Mode;
use super::{Model, replay, result};
use crate::ui::{command, widgets};

const WIDTH: f32 = 520.0;

pub fn show(ui: &mut Ui, model: Model, animated: bool, actions: &mut Vec<Action>) {
    let full_height = match model.table.mode {
        Mode::Won { .. } => 176.0,
        Mode::Replaying { .. } => 138.0,
        _ => 78.0,
    };
    let seconds = if animated { 0.15 } else { 0.0 };
    let height = ui
        .ctx()
        .animate_value_with_time(Id::new("slider dock"), full_height, seconds);
    let panel = Panel::bottom("slider dock panel")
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
        match (model.table.mode, &model.table.last_win) {
            (Mode::Won { countdown }, Some(win)) => {
                result::show(ui, model.table, win, countdown, actions)
            }
            (Mode::Replaying { position }, Some(win)) => {
                replay::show(ui, model.table, win, position, actions)
            }
            (Mode::Solving, _) => {
                status(ui, solving_status(model));
                replay::controls(ui, model.table, TAKE_OVER, actions);
            }
            _ => tools(ui, model, actions),
        }
    });
}

/// One line in the middle.
pub fn status(ui: &mut Ui, text: RichText) {
    ui.vertical_centered(|ui| ui.add(Label::new(text).truncate()));
    ui.add_space(2.0);
}

fn tools(ui: &mut Ui, model: Model, actions: &mut Vec<Action>) {
    let table = model.table;
    status(ui, playing_status(model));
    let buttons = [
        (command::UNDO, table.can_undo(), Action::Undo),
        (command::REDO, table.can_redo(), Action::Redo),
        (HINT, table.is_playing(), Action::Hint),
        (SOLVE, table.is_playing(), Action::Solve),
    ];
    widgets::row(ui, buttons.len(), |cells| {
        for (cell, (command, enabled, action)) in cells.iter_mut().zip(buttons) {
            actions.extend(command.button(cell, enabled).then_some(action));
        }
    });
}

fn playing_status(model: Model) -> RichText {
    let (table, board) = (model.table, model.table.game.board());
    let note = match (table.mode, model.advisor.advice(board)) {
        (Mode::Playing { hint: true }, Some(advice)) => {
            return format!("{}  ·  {}", describe(advice.next, board), distance(advice)).into();
        }
        (Mode::Paused, _) => "The clock is stopped.",
        _ if table.can_bring_back() => "A new board. Undo brings back the game that it replaced.",
        _ if table.game.is_assisted() => "This game is assisted, so it will set no record.",
        _ if table.game.is_under_way() => "Put the tiles in order, with the gap last.",
        _ => "Click a tile in line with the gap, or use the arrow keys.",
    };
    RichText::new(note).weak()
}

fn solving_status(model: Model) -> RichText {
    let board = model.table.game.board();
    match model.advisor.advice(board) {
        Some(advice) if !model.advisor.may_improve(board) => {
            format!("Solving  ·  {}", distance(advice)).into()
        }
        _ => RichText::new("Looking for the shortest solution…").weak(),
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

fn distance(advice: Advice) -> String {
    let route = if advice.is_optimal {
        "the shortest way"
    } else {
        "this way"
    };
    format!("{} to go, {route}", count(advice.length, "move"))
}
