//! Turns keys and the pointer into actions. It goes through a frame's events in order, so that a
//! quick player loses none and has none swapped, however slow the frame.

use egui::{Context, Event, Key, Order, PointerButton, Popup, Pos2};
use rules::slider::{Move, Options};

use super::action::Action;
use super::board::BoardView;
use super::commands::*;
use super::exchange::Subject;
use super::table::{Mode, Table};
use crate::ui::transport::Transport;
use crate::ui::{command, keys, menu};

pub fn read(ctx: &Context, table: &Table, board: &mut BoardView, actions: &mut Vec<Action>) {
    let has_pointer = !keys::covered(ctx) && !Popup::is_any_open(ctx);
    let cell_at = |board: &BoardView, place: Pos2| {
        let is_clear = ctx
            .layer_id_at(place)
            .is_none_or(|layer| layer.order == Order::Background);
        board.cell_at(place).filter(|_| has_pointer && is_clear)
    };
    for event in ctx.input(|input| input.events.clone()) {
        actions.extend(match event {
            // On the press, since waiting for the release would cost a racer time.
            Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed: true,
                ..
            } => cell_at(board, pos).map(|cell| match table.mode {
                Mode::Paused => Action::TogglePause,
                _ => Action::SlideFrom(cell),
            }),
            Event::PointerMoved(place) => {
                let cell = cell_at(board, place);
                let is_new = std::mem::replace(&mut board.hovered, cell) != cell;
                cell.filter(|_| is_new && table.options.hover_moves)
                    .map(Action::SlideFrom)
            }
            Event::Key {
                pressed: true,
                repeat,
                ..
            } if keys::shortcuts_allowed(ctx) => {
                let steering = keys::board_has_keys(ctx)
                    .then(|| steer(&event, table))
                    .flatten();
                steering.or_else(|| {
                    shortcut(&event, table, ctx).filter(|action| !repeat || repeats(action))
                })
            }
            _ => None,
        });
    }
    let has_step_back = table.is_in_playback() || table.mode == (Mode::Playing { hint: true });
    if has_step_back && keys::escape(ctx) {
        actions.push(Action::Back);
    }
}

/// Arrows, and WASD by place or else by letter, so that they work on any keyboard layout.
fn steer(event: &Event, table: &Table) -> Option<Action> {
    if table.is_in_playback() {
        return Transport::of(event).map(Action::Transport);
    }
    let &Event::Key {
        key,
        physical_key,
        modifiers,
        ..
    } = event
    else {
        return None;
    };
    if modifiers.command || modifiers.ctrl || modifiers.alt {
        return None;
    }
    let way = [physical_key, Some(key)]
        .into_iter()
        .find_map(|key| match key? {
            Key::ArrowUp | Key::W => Some(Move::Up),
            Key::ArrowDown | Key::S => Some(Move::Down),
            Key::ArrowLeft | Key::A => Some(Move::Left),
            Key::ArrowRight | Key::D => Some(Move::Right),
            _ => None,
        })?;
    Some(Action::Slide(if table.options.keys_move_gap {
        way.opposite()
    } else {
        way
    }))
}

fn shortcut(event: &Event, table: &Table, ctx: &Context) -> Option<Action> {
    if let Some(item) = menu::triggered(&super::menu::menus(table), event) {
        return item.enabled.then(|| item.action.clone());
    }
    let timing = Options {
        show_timing: !table.options.show_timing,
        ..table.options
    };
    let [previous_detour, next_detour] = super::replay::detours_around(table);
    let shortcuts = [
        (command::UNDO, Some(Action::Undo)),
        (command::REDO, Some(Action::Redo)),
        (HINT, Some(Action::Hint)),
        (SOLVE, Some(Action::Solve)),
        (PAUSE, Some(Action::TogglePause)),
        (HIDE_TIMING, Some(Action::SetOptions(timing))),
        (
            PROCEED,
            keys::board_has_keys(ctx).then_some(Action::Proceed),
        ),
        (PREVIOUS_DETOUR, previous_detour.map(Action::Seek)),
        (NEXT_DETOUR, next_detour.map(Action::Seek)),
        (SHARE, Some(Action::Share(Subject::shown(table)))),
    ];
    let mut shortcuts = shortcuts.into_iter();
    shortcuts
        .find(|(command, _)| command.is_triggered_by(event))?
        .1
}

/// Whether holding the key down goes on doing it.
fn repeats(action: &Action) -> bool {
    matches!(
        action,
        Action::Undo | Action::Redo | Action::Hint | Action::Seek(_) | Action::Deal(_)
    )
}
