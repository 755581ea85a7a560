//! The scene's commands, and the action that each menu item and shortcut stands for.

use egui::{Context, Event, Key, Modifiers};
use rules::slider::Options;

use super::action::Action;
use super::state::dialog::OpenDialog;
use super::state::session::Session;
use crate::shell::menu::{self, Menu};
use crate::ui::{Command, command, icon, keys};

pub const RESHUFFLE: Command = Command::new("Reshuffle", icon::SHUFFLE)
    .key(Key::N)
    .hint("Deal a new board of this size");
pub const RESTART: Command = Command::new("Restart", icon::SKIP_BACK)
    .ctrl(Key::R)
    .hint("Go back to 2×2");
pub const TRY_AGAIN: Command = Command::new("Try this board again", icon::ARROW_COUNTER_CLOCKWISE)
    .keys(Modifiers::SHIFT, Key::N)
    .hint("It counts as assisted, since you have seen it");
pub const LARGER: Command = Command::new("Larger board", icon::PLUS)
    .key(Key::Plus)
    .or(Modifiers::NONE, Key::Equals);
pub const SMALLER: Command = Command::new("Smaller board", icon::MINUS).key(Key::Minus);
pub const PAUSE: Command = Command::new("Pause", icon::PAUSE)
    .key(Key::P)
    .hint("Stop the clock and hide the tiles");
pub const RESUME: Command = Command::new("Resume", icon::PLAY).key(Key::P);
pub const HIDE_TIMING: Command = Command::new("Hide timing", icon::EYE_SLASH)
    .key(Key::T)
    .hint("The clock still runs");
pub const SHOW_TIMING: Command = Command::new("Show timing", icon::EYE).key(Key::T);

pub const HINT: Command = Command::new("Hint", icon::LIGHTBULB)
    .key(Key::H)
    .hint("Show the next move; again to make it. The game will set no record.");
pub const SOLVE: Command = Command::new("Solve", icon::MAGIC_WAND)
    .keys(Modifiers::SHIFT, Key::H)
    .hint("Play the solution. It is never a win.");
pub const REPLAY: Command = Command::new("Replay", icon::FILM_STRIP)
    .key(Key::V)
    .hint("Watch your last win again");
pub const PROCEED: Command = Command::new("Next", icon::PLAY)
    .key(Key::Space)
    .or(Modifiers::NONE, Key::Enter);
pub const PREVIOUS_DETOUR: Command =
    Command::new("Previous wrong move", icon::CARET_DOUBLE_LEFT).key(Key::PageUp);
pub const NEXT_DETOUR: Command =
    Command::new("Next wrong move", icon::CARET_DOUBLE_RIGHT).key(Key::PageDown);
pub const TAKE_OVER: Command = Command::new("Take over", icon::HAND)
    .key(Key::Escape)
    .hint("Stop the solver and play on from here");
pub const CLOSE_REPLAY: Command = Command::new("Close", icon::X).key(Key::Escape);

pub const SAVE: Command = command::SAVE.hint("Write the result to a text or CSV file");
pub const SHARE: Command = Command::new("Share", icon::SHARE_NETWORK)
    .ctrl(Key::C)
    .hint("Copy the result and a code that deals this board");
pub const COPY_BOARD: Command = Command::new("Copy the board", icon::GRID_FOUR)
    .ctrl(Key::B)
    .hint("The starting board, as 1 2 3/0 5 6/4 7 8");
pub const COPY_MOVES: Command = Command::new("Copy the moves", icon::COPY)
    .ctrl(Key::M)
    .hint("As speed solvers write them: R3D2");
pub const ENTER_CODE: Command = Command::new("Enter a code or tiles…", icon::CLIPBOARD_TEXT)
    .ctrl(Key::E)
    .hint("Ctrl+V on the board does the same");
pub const OPEN: Command = command::OPEN.hint("Deal the board of a saved result or a list of tiles");
pub const OWN_PICTURE: Command = Command::new("Choose a picture…", icon::IMAGE)
    .hint("A PNG or JPEG; you can also drop one on the window");
pub const PRINT_TO_VIEWER: Command =
    Command::new("Open in the PDF viewer", icon::PRINTER).ctrl(Key::P);
pub const PRINT_TO_FILE: Command = Command::new("Save as PDF…", icon::FILE_PDF).ctrl_shift(Key::P);
pub const RECORDS: Command = Command::new("All results", icon::CHART_LINE).key(Key::L);

pub fn menus(session: &Session) -> [Menu<Action>; 2] {
    let resize = |change| session.size().grown(change);
    let deal = |change| Action::Deal(resize(change).unwrap_or(session.size()));
    let has_moves = session.shown_game().move_count() > 0;
    let game = Menu::new("Game")
        .item(RESHUFFLE, Action::Reshuffle)
        .item(TRY_AGAIN, Action::TryAgain)
        .item_if(resize(1).is_some(), LARGER, deal(1))
        .item_if(resize(-1).is_some(), SMALLER, deal(-1))
        .item(RESTART, Action::Restart)
        .line()
        .item(ENTER_CODE, Action::ShowDialog(OpenDialog::Code))
        .item(OPEN, Action::AskForFile)
        .item(SAVE, Action::Save(session.game_to_save()))
        .item(COPY_BOARD, Action::CopyBoard)
        .item_if(has_moves, COPY_MOVES, Action::CopyMoves)
        .line()
        .item_if(session.last_win.is_some(), REPLAY, Action::Replay)
        .item(RECORDS, Action::ShowDialog(OpenDialog::Results));
    let print = Menu::new("Print puzzle")
        .item(PRINT_TO_VIEWER, Action::PrintToViewer)
        .item(PRINT_TO_FILE, Action::AskWhereToPrint);
    [game, print]
}

pub fn shortcut(event: &Event, session: &Session, ctx: &Context) -> Option<Action> {
    if let Some(item) = menu::triggered(&menus(session), event) {
        return item.enabled.then(|| item.action.clone());
    }
    let timing = Options {
        show_timing: !session.options.show_timing,
        ..session.options
    };
    let [previous_detour, next_detour] = session.detours_around();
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
        (SHARE, Some(Action::Share(session.which_is_shown()))),
    ];
    let mut shortcuts = shortcuts.into_iter();
    shortcuts
        .find(|(command, _)| command.is_triggered_by(event))?
        .1
}
