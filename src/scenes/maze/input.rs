//! Turns keys, and the pointer over the board, into actions.

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, Response};
use rules::maze::{Direction, Spot};

use super::action::Action;
use super::commands::*;

use super::pen::{Edit, Holder};
use super::play::Move;

use super::studio::{Stage, Studio, Tab};
use crate::ui::grid_view::Grid;
use crate::ui::menu::{self, Menu};
use crate::ui::transport::Transport;
use crate::ui::{Command, keys};

/// Page Up and Page Down, and Alt with an arrow, move the cursor this many tiles.
const LEAP: usize = 10;

/// Reads the frame's key presses in order, so that quick typing does what slow typing does.
pub fn read_keys(
    ctx: &Context,
    studio: &mut Studio,
    menus: &[Menu<Action>],
    actions: &mut Vec<Action>,
) {
    let board_has_keys = keys::board_has_keys(ctx);
    if let Stage::Walk(play) = &mut studio.stage
        && !(board_has_keys && ctx.input(|input| input.focused && !input.keys_down.is_empty()))
    {
        play.halt();
    }

    let mut cursor = Cursor::of(studio);
    for event in menu::live_events(ctx) {
        let Event::Key {
            key,
            pressed,
            repeat,
            modifiers,
            ..
        } = event
        else {
            continue;
        };
        let is = |command: Command| command.is_triggered_by(&event);
        // In the other tabs, the letters of what is disabled have other uses.
        let item =
            menu::triggered(menus, &event).filter(|item| item.enabled || studio.is_editable());
        actions.extend(match item.map(|item| item.action.clone()) {
            Some(Action::Edit(Edit::Paste(_))) => Some(Edit::Paste(keys::pasted(ctx)).into()),
            action => action.or_else(|| shortcut(studio, &is)),
        });
        match &studio.stage {
            _ if !board_has_keys || modifiers.command => {}
            Stage::Walk(play) if play.finish.is_some() => {
                actions.extend((pressed && key == Key::Enter).then_some(Action::RestartWalk))
            }
            Stage::Walk(_) if !repeat => {
                actions.extend(walking_key(key, pressed, modifiers).map(Action::Move))
            }
            Stage::Film(_) => actions.extend(Transport::of(&event).map(Action::Transport)),
            _ if studio.is_editable() && pressed => cursor.key(studio, key, modifiers, actions),
            _ => {}
        }
    }
    if cursor.held_by == Some(Holder::Shift) && !ctx.input(|input| input.modifiers.shift) {
        actions.push(Action::Edit(Edit::Release));
    }
    actions.extend(back_out(studio).filter(|_| keys::escape(ctx)));
}

/// The step that Esc would take back, short of leaving the scene.
fn back_out(studio: &Studio) -> Option<Action> {
    match (&studio.stage, studio.tab) {
        _ if studio.job.is_some() => Some(Action::CancelJob),
        _ if studio.pen.is_busy() => Some(Action::Edit(Edit::Cancel)),
        (Stage::Film(_), Tab::Generate) => Some(Action::StopWatching),
        _ => None,
    }
}

fn chosen<Value: Copy>(table: &[(Value, Command)], is: &impl Fn(Command) -> bool) -> Option<Value> {
    table
        .iter()
        .find(|(_, command)| is(*command))
        .map(|&(value, _)| value)
}

/// The keys that are in no menu.
fn shortcut(studio: &Studio, is: &impl Fn(Command) -> bool) -> Option<Action> {
    if let Some(watch) = chosen(&[(false, GENERATE), (true, WATCH)], is) {
        Some(Action::Generate { watch })
    } else if studio.is_editable() {
        let tool = chosen(&TOOLS, is).map(Edit::ChooseTool);
        tool.or(chosen(&TILES, is).map(Edit::ChooseTile))
            .map(Action::Edit)
    } else {
        (studio.tab == Tab::Play && is(RESTART)).then_some(Action::RestartWalk)
    }
}

fn arrow(key: Key) -> Option<Direction> {
    let arrows = [
        Key::ArrowUp,
        Key::ArrowRight,
        Key::ArrowDown,
        Key::ArrowLeft,
    ];
    Some(Direction::ALL[arrows.iter().position(|&arrow| arrow == key)?])
}

fn walking_key(key: Key, pressed: bool, modifiers: Modifiers) -> Option<Move> {
    let letter = [Key::W, Key::D, Key::S, Key::A]
        .iter()
        .position(|&letter| letter == key);
    let way = arrow(key).or(letter.map(|index| Direction::ALL[index]))?;
    Some(match (pressed, modifiers.shift) {
        (false, _) => Move::Halt(way),
        (true, false) => Move::Walk(way),
        (true, true) => Move::Run(way),
    })
}

/// The pen as it will be once the actions read so far are applied.
struct Cursor {
    spot: Spot,
    held_by: Option<Holder>,
}

impl Cursor {
    fn of(studio: &Studio) -> Self {
        // The board may have shrunk under it.
        let (cursor, maze) = (studio.pen.cursor, studio.maze());
        Self {
            spot: Spot::new(
                cursor.row().min(maze.rows() - 1),
                cursor.col().min(maze.cols() - 1),
            ),
            held_by: studio.pen.gesture.map(|gesture| gesture.by),
        }
    }

    fn key(
        &mut self,
        studio: &mut Studio,
        key: Key,
        modifiers: Modifiers,
        actions: &mut Vec<Action>,
    ) {
        let is_press = matches!(key, Key::Space | Key::Enter);
        let Some(target) = self
            .target(studio, key, modifiers)
            .or(is_press.then_some(self.spot))
        else {
            return;
        };
        let mut send = |edit| actions.push(Action::Edit(edit));
        if self.held_by == Some(Holder::Shift) && !modifiers.shift {
            self.lift(&mut send);
        }
        match self.held_by {
            Some(Holder::Mouse) => return,
            Some(_) if is_press => self.lift(&mut send),
            None if is_press => {
                self.press(Holder::Latch, modifiers.shift, &mut send);
                if !studio.pen.needs_two_ends() {
                    self.lift(&mut send);
                }
            }
            None if modifiers.shift => self.press(Holder::Shift, false, &mut send),
            _ => {}
        }
        self.move_to(target, &mut send);
        studio.pen.keyed = true;
        studio.view.reveal(target.row(), target.col());
    }

    fn target(&self, studio: &Studio, key: Key, modifiers: Modifiers) -> Option<Spot> {
        let (way, tiles) = match key {
            Key::PageUp => (Direction::Up, LEAP),
            Key::PageDown => (Direction::Down, LEAP),
            Key::Home => (Direction::Left, studio.maze().cols()),
            Key::End => (Direction::Right, studio.maze().cols()),
            _ => (arrow(key)?, if modifiers.alt { LEAP } else { 1 }),
        };
        let board = studio.maze().area();
        let steps = std::iter::successors(Some(self.spot), |spot| Some(spot.toward(way)));
        steps
            .take(tiles + 1)
            .take_while(|&spot| board.contains(spot))
            .last()
    }

    fn press(&mut self, by: Holder, erase: bool, send: &mut impl FnMut(Edit)) {
        send(Edit::MoveTo(self.spot));
        send(Edit::Press { by, erase });
        self.held_by = Some(by);
    }

    fn move_to(&mut self, spot: Spot, send: &mut impl FnMut(Edit)) {
        if std::mem::replace(&mut self.spot, spot) != spot {
            send(Edit::MoveTo(spot));
        }
    }

    fn lift(&mut self, send: &mut impl FnMut(Edit)) {
        self.held_by = None;
        send(Edit::Release);
    }
}

/// Reads every movement of the frame, so that a quick stroke keeps its curves and a quick second
/// click counts. `free` is false while a menu or a dialog has the pointer.
pub fn read_pointer(
    board: &Response,
    grid: &Grid,
    free: bool,
    studio: &mut Studio,
    actions: &mut Vec<Action>,
) {
    let ctx = &board.ctx;
    let nearest = |position: Pos2| {
        let (row, col) = grid.nearest_cell(position);
        Spot::new(row, col)
    };
    let is_on_tile = |position| {
        free && grid.cell_at(position).is_some()
            && ctx
                .layer_id_at(position)
                .is_none_or(|layer| layer == board.layer_id)
    };
    let (events, pointer) = ctx.input(|input| (input.events.clone(), input.pointer.clone()));

    if let Stage::Walk(_) = studio.stage {
        let is_steering =
            board.clicked() || board.is_pointer_button_down_on() && pointer.primary_down();
        let target = pointer.latest_pos().filter(|_| free && is_steering);
        return actions.extend(target.map(|target| Action::Move(Move::Approach(nearest(target)))));
    }
    if !studio.is_editable() || studio.job.is_some() {
        return;
    }

    let mut cursor = Cursor::of(studio);
    let mut send = |edit| actions.push(Action::Edit(edit));
    for event in events {
        let is_dragging = cursor.held_by == Some(Holder::Mouse);
        match event {
            Event::PointerMoved(position) if is_dragging || is_on_tile(position) => {
                studio.pen.keyed = false;
                cursor.move_to(nearest(position), &mut send);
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
                studio.pen.keyed = false;
                cursor.spot = nearest(pos);
                cursor.press(Holder::Mouse, button == PointerButton::Secondary, &mut send);
            }
            Event::PointerButton { pressed: false, .. } if is_dragging => cursor.lift(&mut send),
            _ => {}
        }
    }
    match pointer.latest_pos() {
        // The release went to another window.
        _ if cursor.held_by == Some(Holder::Mouse) && !pointer.any_down() => cursor.lift(&mut send),
        Some(position) if cursor.held_by == Some(Holder::Mouse) => {
            // Dragging past the side of the view scrolls it.
            studio
                .view
                .pan_by((grid.viewport.clamp(position) - position) * 0.3);
            if studio.view.grid().origin != grid.origin {
                ctx.request_repaint();
            }
            cursor.move_to(nearest(position), &mut send);
        }
        // Zooming and panning move the tiles under a still pointer.
        Some(position) if !studio.pen.keyed && is_on_tile(position) => {
            cursor.move_to(nearest(position), &mut send)
        }
        _ => {}
    }
}
