//! Turns keys, and the pointer over the board, into actions.

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, Response};
use rules::maze::{Area, Direction, Spot};

use super::generate::GenerateForm;
use crate::scenes::maze::action::{Action, Edit, ModeChange, PlaybackControl};
use crate::scenes::maze::commands::{GENERATE, RESTART, TILES, TOOLS, WATCH};
use crate::scenes::maze::state::{Activity, Mode, Move, OpenMaze, Pen, PressSource, Tab};
use crate::shell::menu::{self, Menu};
use crate::ui::grid_view::GridView;
use crate::ui::transport::Transport;
use crate::ui::{Command, keys};

/// Page Up and Page Down, and Alt with an arrow, move the cursor this many tiles.
const LEAP: usize = 10;

/// Reads the frame's key presses in order, so that quick typing does what slow typing does.
pub fn read_keys(
    ctx: &Context,
    menus: &[Menu<Action>],
    mode: &Mode,
    form: &GenerateForm,
    cursor: &mut Cursor,
    view: &mut GridView,
    actions: &mut Vec<Action>,
) {
    let board_has_keys = keys::board_has_keys(ctx);
    // A held key's release may have gone to a dialog or to another window.
    if let Activity::Walking(walker) = &mode.activity
        && let Some(Move::Walk(way)) = walker.intent
        && !(board_has_keys && ctx.input(|input| input.focused && !input.keys_down.is_empty()))
    {
        actions.push(Action::Move(Move::Halt(way)));
    }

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
        let item = menu::triggered(menus, &event).filter(|item| item.enabled || mode.is_editable());
        actions.extend(match item.map(|item| item.action.clone()) {
            Some(Action::Edit(Edit::Paste(_))) => Some(Edit::Paste(keys::pasted(ctx)).into()),
            action => action.or_else(|| shortcut(mode, form, &is)),
        });
        match &mode.activity {
            _ if !board_has_keys || modifiers.command => {}
            Activity::Walking(walker) if walker.walk.is_finished() => actions.extend(
                (pressed && key == Key::Enter).then_some(Action::Mode(ModeChange::RestartWalk)),
            ),
            Activity::Walking(_) if !repeat => {
                actions.extend(walking_key(key, pressed, modifiers).map(Action::Move))
            }
            Activity::Watching(_) => actions.extend(
                Transport::of(&event)
                    .map(PlaybackControl::Transport)
                    .map(Action::Playback),
            ),
            _ if mode.is_editable() && pressed => cursor.key(view, key, modifiers, actions),
            _ => {}
        }
    }
    if cursor.held_by == Some(PressSource::Shift) && !ctx.input(|input| input.modifiers.shift) {
        cursor.lift(&mut |edit| actions.push(Action::Edit(edit)));
    }
}

/// The step that Esc would take back, short of leaving the scene.
pub fn back_out(pen: &Pen, mode: &Mode, is_working: bool) -> Option<Action> {
    match (&mode.activity, mode.tab) {
        _ if is_working => Some(Action::CancelJob),
        _ if pen.is_busy() => Some(Action::Edit(Edit::Cancel)),
        (Activity::Watching(_), Tab::Generate) => Some(Action::Mode(ModeChange::StopWatching)),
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
fn shortcut(mode: &Mode, form: &GenerateForm, is: &impl Fn(Command) -> bool) -> Option<Action> {
    if let Some(watch) = chosen(&[(false, GENERATE), (true, WATCH)], is) {
        Some(form.action(watch))
    } else if mode.is_editable() {
        let tool = chosen(&TOOLS, is).map(Edit::ChooseTool);
        tool.or(chosen(&TILES, is).map(Edit::ChooseTile))
            .map(Action::Edit)
    } else {
        (mode.tab == Tab::Play && is(RESTART)).then_some(Action::Mode(ModeChange::RestartWalk))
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
pub struct Cursor {
    spot: Spot,
    held_by: Option<PressSource>,
    keyed: bool,
    needs_two_ends: bool,
    board: Area,
}

impl Cursor {
    pub fn of(open: &OpenMaze) -> Self {
        // The board may have shrunk under it.
        let (pen, maze) = (&open.pen, open.maze());
        Self {
            spot: Spot::new(
                pen.cursor.row().min(maze.rows() - 1),
                pen.cursor.col().min(maze.cols() - 1),
            ),
            held_by: pen.gesture.map(|gesture| gesture.by),
            keyed: pen.keyed,
            needs_two_ends: pen.needs_two_ends(),
            board: maze.area(),
        }
    }

    fn key(
        &mut self,
        view: &mut GridView,
        key: Key,
        modifiers: Modifiers,
        actions: &mut Vec<Action>,
    ) {
        let is_press = matches!(key, Key::Space | Key::Enter);
        let Some(target) = self
            .target(key, modifiers)
            .or(is_press.then_some(self.spot))
        else {
            return;
        };
        let mut send = |edit| actions.push(Action::Edit(edit));
        if self.held_by == Some(PressSource::Shift) && !modifiers.shift {
            self.lift(&mut send);
        }
        match self.held_by {
            Some(PressSource::Mouse) => return,
            Some(_) if is_press => self.lift(&mut send),
            None if is_press => {
                self.press(PressSource::Space, modifiers.shift, &mut send);
                if !self.needs_two_ends {
                    self.lift(&mut send);
                }
            }
            None if modifiers.shift => self.press(PressSource::Shift, false, &mut send),
            _ => {}
        }
        self.move_to(target, &mut send);
        self.use_keyboard(true, &mut send);
        view.reveal(target.row(), target.col());
    }

    fn target(&self, key: Key, modifiers: Modifiers) -> Option<Spot> {
        let (way, tiles) = match key {
            Key::PageUp => (Direction::Up, LEAP),
            Key::PageDown => (Direction::Down, LEAP),
            Key::Home => (Direction::Left, self.board.cols.len()),
            Key::End => (Direction::Right, self.board.cols.len()),
            _ => (arrow(key)?, if modifiers.alt { LEAP } else { 1 }),
        };
        let steps = std::iter::successors(Some(self.spot), |spot| Some(spot.toward(way)));
        steps
            .take(tiles + 1)
            .take_while(|&spot| self.board.contains(spot))
            .last()
    }

    fn press(&mut self, by: PressSource, erase: bool, send: &mut impl FnMut(Edit)) {
        send(Edit::MoveTo(self.spot));
        send(Edit::Press { by, erase });
        self.held_by = Some(by);
    }

    fn move_to(&mut self, spot: Spot, send: &mut impl FnMut(Edit)) {
        if std::mem::replace(&mut self.spot, spot) != spot {
            send(Edit::MoveTo(spot));
        }
    }

    fn use_keyboard(&mut self, keyed: bool, send: &mut impl FnMut(Edit)) {
        if std::mem::replace(&mut self.keyed, keyed) != keyed {
            send(Edit::UseKeyboard(keyed));
        }
    }

    fn lift(&mut self, send: &mut impl FnMut(Edit)) {
        self.held_by = None;
        send(Edit::Release);
    }
}

/// The walker heads for the pointer while its button is down.
pub fn steer(board: &Response, view: &GridView) -> Option<Action> {
    let is_held =
        board.is_pointer_button_down_on() && board.ctx.input(|input| input.pointer.primary_down());
    let target = board
        .ctx
        .pointer_latest_pos()
        .filter(|_| is_held || board.clicked())?;
    let (row, col) = view.grid().nearest_cell(target);
    Some(Action::Move(Move::Approach(Spot::new(row, col))))
}

/// Reads every movement of the frame, so that a quick stroke keeps its curves and a quick second
/// click counts. `free` is false while a menu or a dialog has the pointer.
pub fn read_pointer(
    board: &Response,
    free: bool,
    cursor: &mut Cursor,
    view: &mut GridView,
    actions: &mut Vec<Action>,
) {
    let (ctx, grid) = (&board.ctx, view.grid());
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

    let mut send = |edit| actions.push(Action::Edit(edit));
    for event in events {
        let is_dragging = cursor.held_by == Some(PressSource::Mouse);
        match event {
            Event::PointerMoved(position) if is_dragging || is_on_tile(position) => {
                cursor.use_keyboard(false, &mut send);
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
                cursor.use_keyboard(false, &mut send);
                cursor.spot = nearest(pos);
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
            view.pan_by((grid.viewport.clamp(position) - position) * 0.3);
            if view.grid().origin != grid.origin {
                ctx.request_repaint();
            }
            cursor.move_to(nearest(position), &mut send);
        }
        // Zooming and panning move the tiles under a still pointer.
        Some(position) if !cursor.keyed && is_on_tile(position) => {
            cursor.move_to(nearest(position), &mut send)
        }
        _ => {}
    }
}
