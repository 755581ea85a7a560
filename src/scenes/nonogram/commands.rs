//! The scene's commands, and the menus that hold them.

use std::path::PathBuf;

use egui::{Key, Modifiers};
use rules::nonogram::{EMPTY, Grid, Mark};

use super::action::{Action, Edit, Form, Move, Transform};
use super::state::{Editor, Seek, Session, Tab, Tool};
use crate::app::FileAction;
use crate::shell::book_form::BOOK;
use crate::shell::editor::{self, EXPORT, RESIZE};
use crate::shell::menu::Menu;
use crate::ui::{Command, command, icon};

pub const RANDOM: Command = Command::new("Random puzzle…", icon::DICE_FIVE).ctrl(Key::R);
pub const NEXT: Command = Command::new("Next puzzle", icon::ARROW_RIGHT)
    .key(Key::N)
    .hint("Your progress here is kept.");
pub const HINT: Command = Command::new("Hint", icon::LIGHTBULB)
    .key(Key::H)
    .hint("The easiest next step, and why.");
pub const CHECK: Command = Command::new("Check", icon::CHECKS)
    .key(Key::K)
    .hint("Shows any mistakes.");
pub const PAUSE: Command = Command::new("Pause", icon::PAUSE).key(Key::P);
pub const START_OVER: Command = Command::new("Clear the grid", icon::ARROW_COUNTER_CLOCKWISE)
    .hint("Undo brings the marks back.");
pub const IMPORT: Command = Command::new("Import a picture…", icon::IMAGE).ctrl(Key::I);
pub const ADD_FOLDER: Command = Command::new("Add a folder…", icon::FOLDER_PLUS);
pub const RESCAN: Command = Command::new("Rescan", icon::ARROWS_CLOCKWISE).key(Key::F5);
pub const PLAY_EDITED: Command = Command::new("Play it", icon::PLAY).ctrl(Key::Enter);
pub const RESUME: Command = Command::new("Resume", icon::PLAY).key(Key::P);
pub const PLAY_AGAIN: Command = Command::new("Play again", icon::ARROW_COUNTER_CLOCKWISE);
pub const REMOVE_FOLDER: Command = Command::new("Remove from the library", icon::X)
    .hint("The folder and its files stay where they are.");
pub const APPLY_FIX: Command = Command::new("Make the changes", icon::MAGIC_WAND)
    .key(Key::U)
    .hint("Paints the cells marked + and empties those marked −.");
pub const HELPS: Command = Command::new("Helps…", icon::SLIDERS_HORIZONTAL).key(Key::O);
pub const TRIAL: Command = Command::new("Begin a trial", icon::FLASK)
    .key(Key::T)
    .hint("The marks that follow are kept or thrown away as one.");
pub const KEEP_TRIAL: Command = Command::new("Keep", icon::CHECK)
    .key(Key::T)
    .hint("Ends the trial, and keeps its marks.");
pub const DROP_TRIAL: Command = Command::new("Discard", icon::X)
    .keys(Modifiers::SHIFT, Key::T)
    .hint("Ends the trial, and takes its marks back.");
pub const TICK_ROW: Command = Command::new("Tick the row's next number", "").key(Key::R);
pub const TICK_COLUMN: Command = Command::new("Tick the column's next number", "").key(Key::C);
pub const ADD_INK: Command = Command::new("Add a colour", icon::PALETTE);
pub const REMOVE_INK: Command =
    Command::new("Remove this colour", icon::MINUS).hint("Its cells are emptied.");

const ENTER_ID: Command = Command::new("Enter a game ID…", icon::CLIPBOARD_TEXT)
    .ctrl(Key::G)
    .hint("Or paste one with Ctrl+V.");
const COPY_ID: Command = Command::new("Copy the game ID", icon::COPY).ctrl(Key::C);

const FILL_MAYBES: Command = Command::new("Fill the maybes", icon::DIAMOND);
const ERASE_MAYBES: Command = Command::new("Erase the maybes", icon::ERASER);
const EDIT_PLAYED: Command =
    Command::new("Open in the editor", icon::PENCIL_SIMPLE).hint("This shows the picture.");
pub const LIBRARY_TAB: Command = Command::new("Library", icon::BOOKS).ctrl(Key::Num2);
pub const TABS: [(Tab, Command); 3] = [
    (Tab::Play, Command::new("Play", icon::PLAY).ctrl(Key::Num1)),
    (Tab::Library, LIBRARY_TAB),
    (
        Tab::Editor,
        Command::new("Editor", icon::PENCIL_SIMPLE).ctrl(Key::Num3),
    ),
];

pub const MARKS: [(Mark, Command); 3] = [
    (Mark::Filled(1), Command::new("Fill", "").key(Key::Num1)),
    (Mark::Crossed, Command::new("Cross", "").key(Key::Num2)),
    (Mark::Maybe, Command::new("Maybe", "").key(Key::Num3)),
];
pub const TOOLS: [(Command, Tool); 2] = [(editor::BRUSH, Tool::Brush), (editor::FILL, Tool::Fill)];
pub const TRANSFORMS: [(Command, Transform); 5] = [
    (editor::FLIP_HORIZONTALLY, Grid::mirrored),
    (editor::FLIP_VERTICALLY, |picture| {
        picture.mirrored().turned().turned()
    }),
    (editor::ROTATE_LEFT, |picture| {
        picture.turned().turned().turned()
    }),
    (editor::ROTATE_RIGHT, Grid::turned),
    (editor::INVERT, |picture| {
        picture.map(|ink| (ink == EMPTY).into())
    }),
];
pub const SHIFTS: [(Command, Transform); 5] = [
    (
        shift("Move left", icon::ARROW_LEFT, Key::ArrowLeft),
        |picture| picture.shifted(0, -1),
    ),
    (shift("Move up", icon::ARROW_UP, Key::ArrowUp), |picture| {
        picture.shifted(-1, 0)
    }),
    (
        shift("Move down", icon::ARROW_DOWN, Key::ArrowDown),
        |picture| picture.shifted(1, 0),
    ),
    (
        shift("Move right", icon::ARROW_RIGHT, Key::ArrowRight),
        |picture| picture.shifted(0, 1),
    ),
    (
        Command::new("Centre", icon::ARROWS_IN_CARDINAL),
        Grid::centred,
    ),
];
pub const ERASE_ALL: (Command, Transform) = (Command::new("Erase all", icon::TRASH), |picture| {
    picture.map(|_| EMPTY)
});

const fn shift(label: &'static str, icon: &'static str, arrow: Key) -> Command {
    Command::new(label, icon).keys(Modifiers::ALT, arrow)
}

pub fn menus(
    tab: Tab,
    session: Option<&Session>,
    editor: &Editor,
    recent: &[PathBuf],
) -> [Menu<Action>; 5] {
    let session = session.filter(|_| tab == Tab::Play);
    let (is_editing, has_puzzle) = (tab == Tab::Editor, tab == Tab::Editor || session.is_some());
    let file = Menu::new("File")
        .item(command::NEW, Form::NewPicture)
        .item(command::OPEN, Action::ChooseFile)
        .recent(recent, Action::Open)
        .item(IMPORT, Edit::ChooseImage)
        .line()
        .item_if(is_editing, command::SAVE, FileAction::Save)
        .item_if(is_editing, command::SAVE_AS, FileAction::SaveAs)
        .item_if(has_puzzle, EXPORT, Form::Export)
        .line()
        .item(ADD_FOLDER, Action::ChooseFolder)
        .item(RESCAN, Action::Rescan)
        .line()
        .exit();
    let edit = if is_editing {
        picture_menu(editor)
    } else {
        marks_menu(session)
    };
    let puzzle = puzzle_menu(tab, session)
        .item(ENTER_ID, Form::GameId)
        .item_if(has_puzzle, COPY_ID, Action::CopyId);
    let tabs = Menu::new("View").items(
        true,
        TABS.map(|(tab, command)| (command, Action::Show(tab))),
    );
    let view = if has_puzzle {
        tabs.line().zoom(Action::Zoom)
    } else {
        tabs
    };
    [file, edit, puzzle, view, Menu::help()]
}

fn picture_menu(Editor { work, .. }: &Editor) -> Menu<Action> {
    let item = |(command, transform)| (command, Edit::Transform(transform).into());
    Menu::new("Edit")
        .item_if(work.can_undo(), command::UNDO, Edit::Undo)
        .item_if(work.can_redo(), command::REDO, Edit::Redo)
        .line()
        .items(true, TRANSFORMS.map(item))
        .item(RESIZE, Form::Resize)
        .line()
        .items(true, SHIFTS.map(item))
        .items(true, [item(ERASE_ALL)])
}

fn marks_menu(session: Option<&Session>) -> Menu<Action> {
    let game = session
        .filter(|session| session.is_live())
        .map(|session| &session.game);
    let can_undo = game.is_some_and(|game| game.can_undo());
    let can_redo = game.is_some_and(|game| game.can_redo());
    let (is_live, has_trial) = (game.is_some(), game.is_some_and(|game| game.has_trial()));
    Menu::new("Edit")
        .item_if(can_undo, command::UNDO, Move::Undo)
        .item_if(can_redo, command::REDO, Move::Redo)
        .line()
        .item_if(
            is_live,
            if has_trial { KEEP_TRIAL } else { TRIAL },
            Move::ToggleTrial,
        )
        .item_if(has_trial, DROP_TRIAL, Move::DropTrial)
        .line()
        .item_if(is_live, FILL_MAYBES, Move::FillMaybes)
        .item_if(is_live, ERASE_MAYBES, Move::EraseMaybes)
        .item_if(is_live, START_OVER, Move::Clear)
}

fn puzzle_menu(tab: Tab, session: Option<&Session>) -> Menu<Action> {
    let (menu, is_live) = (Menu::new("Puzzle"), session.is_some_and(Session::is_live));
    let can_pause = session.is_some_and(|session| session.win.is_none());
    match tab {
        Tab::Play => menu
            .item_if(is_live, HINT, Move::Hint)
            .item_if(is_live, CHECK, Move::Check)
            .item_if(can_pause, PAUSE, Move::TogglePause)
            .item(HELPS, Form::Helps)
            .line()
            .item(NEXT, Action::Next(Seek::NextFile))
            .item_if(session.is_some(), EDIT_PLAYED, Action::AskToEditPlayed)
            .line()
            .item(RANDOM, Form::RandomPuzzle),
        Tab::Library => menu.item(BOOK, Form::Book).item(RANDOM, Form::RandomPuzzle),
        // Here its key resizes, as in the maze editor.
        Tab::Editor => menu
            .item(PLAY_EDITED, Action::PlayEdited)
            .line()
            .item(Command::new(RANDOM.label, RANDOM.icon), Form::RandomPuzzle),
    }
}
