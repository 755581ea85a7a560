//! Turns keys into actions.

use egui::{Context, Event, Key, Modifiers};
use rules::maze::Grid;

use super::board_view::BoardView;
use super::cursor::{Cursor, headings_on};
use super::generate::GenerateForm;
use super::walk::after_the_exit;
use crate::scenes::maze::action::{Action, Edit, ModeChange, PlaybackControl};
use crate::scenes::maze::commands::{GENERATE, RESTART, TILES, WATCH, tools_for};
use crate::scenes::maze::state::{Activity, Library, Mode, Move, Pen, PressSource, Tab};
use crate::shell::menu::{self, Menu};
use crate::ui::transport::Transport;
use crate::ui::{Command, keys};

/// Reads the frame's key presses in order, so that quick typing does what slow typing does.
pub fn read_keys(
    ctx: &Context,
    menus: &[Menu<Action>],
    (mode, library): (&Mode, &Library),
    form: &GenerateForm,
    cursor: &mut Cursor,
    view: &mut BoardView,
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
            action => action.or_else(|| shortcut(mode, form, cursor.tiling.grid(), &is)),
        });
        match &mode.activity {
            _ if !board_has_keys || modifiers.command => {}
            Activity::Walking(walker) if walker.walk.is_finished() => actions
                .extend((pressed && key == Key::Enter).then(|| after_the_exit(walker, library))),
            Activity::Walking(_) if !repeat => actions.extend(
                walking_key(key, pressed, modifiers, cursor.tiling.grid()).map(Action::Move),
            ),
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
fn shortcut(
    mode: &Mode,
    form: &GenerateForm,
    grid: Grid,
    is: &impl Fn(Command) -> bool,
) -> Option<Action> {
    if let Some(watch) = chosen(&[(false, GENERATE), (true, WATCH)], is) {
        Some(form.action(watch))
    } else if mode.is_editable() {
        let tool = chosen(tools_for(grid), is).map(Edit::ChooseTool);
        tool.or(chosen(&TILES, is).map(Edit::ChooseTile))
            .map(Action::Edit)
    } else {
        (mode.tab == Tab::Play && is(RESTART)).then_some(Action::Mode(ModeChange::RestartWalk))
    }
}

fn walking_key(key: Key, pressed: bool, modifiers: Modifiers, grid: Grid) -> Option<Move> {
    let (way, ..) = headings_on(grid).find(|&(_, block, letter)| key == block || key == letter)?;
    Some(match (pressed, modifiers.shift) {
        (false, _) => Move::Halt(way),
        (true, false) => Move::Walk(way),
        (true, true) => Move::Run(way),
    })
}
