//! Turns keys and the pointer into actions. It goes through a frame's events in order, so that a
//! quick player loses none and has none swapped, however slow the frame.

use egui::{Context, Event, Key, Order, PointerButton, Popup, Pos2};
use rules::slider::Move;

use super::board::BoardView;
use crate::scenes::slider::action::Action;
use crate::scenes::slider::commands;
use crate::scenes::slider::state::session::{Mode, Session};
use crate::ui::keys;
use crate::ui::transport::Transport;

/// The pointer takes less time than this to pass over the gap on its way elsewhere.
const REST_SECONDS: f64 = 0.5;

pub fn read(ctx: &Context, session: &Session, board: &mut BoardView, actions: &mut Vec<Action>) {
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
            } => cell_at(board, pos).map(|cell| match session.mode {
                Mode::Paused => Action::TogglePause,
                _ => Action::SlideFrom(cell),
            }),
            Event::PointerMoved(place) => {
                let now = ctx.input(|input| input.time);
                hover(cell_at(board, place), now, session, board)
            }
            Event::Key {
                pressed: true,
                repeat,
                ..
            } if keys::shortcuts_allowed(ctx) => {
                let direction = keys::board_has_keys(ctx)
                    .then(|| direction_key(&event, session))
                    .flatten();
                direction.or_else(|| {
                    commands::shortcut(&event, session, ctx)
                        .filter(|action| !repeat || repeats(action))
                })
            }
            _ => None,
        });
    }
    let has_step_back = session.is_in_playback() || session.mode == (Mode::Playing { hint: true });
    if has_step_back && keys::escape(ctx) {
        actions.push(Action::Back);
    }
}

/// Bringing the pointer onto the board must not start the clock. So until the game is under way,
/// hovering moves a tile only if the pointer has first rested on the gap.
fn hover(
    cell: Option<usize>,
    now: f64,
    session: &Session,
    board: &mut BoardView,
) -> Option<Action> {
    let (gap, last) = (session.game.board().gap(), board.hovered);
    if std::mem::replace(&mut board.hovered, cell) == cell {
        return None;
    }
    let arrival = (cell == Some(gap) && session.is_playing()).then_some(now);
    let since = std::mem::replace(&mut board.on_gap_since, arrival);
    let has_rested = last == Some(gap) && since.is_some_and(|since| now - since >= REST_SECONDS);
    let moves = session.options.hover_moves && (has_rested || session.game.is_under_way());
    cell.filter(|_| moves).map(Action::SlideFrom)
}

/// Arrows, and WASD by place or else by letter, so that they work on any keyboard layout.
fn direction_key(event: &Event, session: &Session) -> Option<Action> {
    if session.is_in_playback() {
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
    Some(Action::Slide(if session.options.keys_move_gap {
        way.opposite()
    } else {
        way
    }))
}

/// Whether holding the key down goes on doing it.
fn repeats(action: &Action) -> bool {
    matches!(
        action,
        Action::Undo | Action::Redo | Action::Hint | Action::Seek(_) | Action::Deal(_)
    )
}
