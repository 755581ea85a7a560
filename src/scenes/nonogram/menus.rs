//! The menu bar, and the shortcuts of everything in it.

use std::path::PathBuf;

use egui::{Key, Ui};
use rules::nonogram::Mark;

use super::play::Move;
use super::{Action, NAME, Nonograms, Outbox, Tab, editor, export, library, play};
use crate::app::{Scene, Shell};
use crate::ui::editor::{EXPORT, RESIZE};
use crate::ui::menu::{self, Menu};
use crate::ui::{Command, command, icon, keys};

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
pub const PLAY_DRAFT: Command = Command::new("Play it", icon::PLAY).ctrl(Key::Enter);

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

pub fn show(ui: &mut Ui, shell: &mut Shell, scene: &Nonograms, out: &mut Outbox) {
    let ctx = ui.ctx().clone();
    let menus = [
        file_menu(scene, shell.settings.recent(NAME)),
        edit_menu(scene),
        puzzle_menu(scene),
        view_menu(scene),
        Menu::help(),
    ];
    // In play, these two are beside the other controls.
    let buttons: &[_] = if scene.tab == Tab::Editor {
        &[command::UNDO, command::REDO]
    } else {
        &[]
    };
    out.0
        .extend(menu::bar(ui, shell, Scene::Nonogram, &menus, buttons));

    let events = menu::live_events(&ctx);
    let pressed = events
        .iter()
        .filter_map(|event| menu::triggered(&menus, event));
    out.0.extend(
        pressed
            .filter(|item| item.enabled)
            .map(|item| item.action.clone()),
    );
    if let Some(text) = keys::pasted(&ctx).filter(|_| scene.tab != Tab::Editor) {
        out.send(play::Action::Open(play::Pick::pasted(text)));
    }
}

fn has_puzzle(scene: &Nonograms) -> bool {
    match scene.tab {
        Tab::Play => scene.table.session().is_some(),
        Tab::Library => false,
        Tab::Editor => true,
    }
}

/// The game on show, if marks can be made in it.
fn live_game(scene: &Nonograms) -> Option<&rules::nonogram::Game> {
    let session = scene.table.session().filter(|_| scene.tab == Tab::Play)?;
    session.is_live().then_some(&session.game)
}

fn file_menu(scene: &Nonograms, recent: &[PathBuf]) -> Menu<Action> {
    let is_editing = scene.tab == Tab::Editor;
    Menu::new("File")
        .item(command::NEW, editor::Action::AskNew)
        .item(command::OPEN, Action::ChooseFile)
        .recent(recent, Action::Open)
        .item(IMPORT, editor::Action::ChoosePicture)
        .line()
        .item_if(is_editing, command::SAVE, editor::Action::Save)
        .item_if(is_editing, command::SAVE_AS, editor::Action::SaveAs)
        .item_if(has_puzzle(scene), EXPORT, export::Action::Ask)
        .line()
        .item(ADD_FOLDER, library::Action::ChooseFolder)
        .item(RESCAN, library::Action::Rescan)
        .line()
        .exit()
}

fn edit_menu(scene: &Nonograms) -> Menu<Action> {
    if scene.tab == Tab::Editor {
        let draft = scene.studio.draft();
        let item = |(command, transform)| (command, editor::Action::Transform(transform).into());
        return Menu::new("Edit")
            .item_if(draft.can_undo(), command::UNDO, editor::Action::Undo)
            .item_if(draft.can_redo(), command::REDO, editor::Action::Redo)
            .line()
            .items(true, editor::TRANSFORMS.map(item))
            .item(RESIZE, editor::Action::AskResize)
            .line()
            .items(true, editor::SHIFTS.map(item))
            .items(true, [item(editor::ERASE_ALL)]);
    }
    let game = live_game(scene);
    Menu::new("Edit")
        .item_if(
            game.is_some_and(|game| game.can_undo()),
            command::UNDO,
            Move::Undo,
        )
        .item_if(
            game.is_some_and(|game| game.can_redo()),
            command::REDO,
            Move::Redo,
        )
        .line()
        .item_if(
            game.is_some(),
            FILL_MAYBES,
            Move::SettleMaybes(Mark::Filled),
        )
        .item_if(
            game.is_some(),
            ERASE_MAYBES,
            Move::SettleMaybes(Mark::Blank),
        )
        .item_if(game.is_some(), START_OVER, Move::Clear)
}

fn puzzle_menu(scene: &Nonograms) -> Menu<Action> {
    let (menu, session) = (Menu::new("Puzzle"), scene.table.session());
    let is_live = live_game(scene).is_some();
    let menu = match scene.tab {
        Tab::Play => menu
            .item_if(is_live, HINT, Move::Hint)
            .item_if(is_live, CHECK, Move::Check)
            .item_if(
                session.is_some_and(|session| session.win.is_none()),
                PAUSE,
                Move::TogglePause,
            )
            .line()
            .item(NEXT, play::Action::Next)
            .item_if(session.is_some(), EDIT_PLAYED, Action::EditPlayed)
            .line()
            .item(RANDOM, play::Action::AskRandom),
        Tab::Library => menu.item(RANDOM, play::Action::AskRandom),
        // Here its key resizes, as in the maze editor.
        Tab::Editor => menu.item(PLAY_DRAFT, Action::PlayDraft).line().item(
            Command::new(RANDOM.label, RANDOM.icon),
            play::Action::AskRandom,
        ),
    };
    menu.item(ENTER_ID, play::Action::AskId)
        .item_if(has_puzzle(scene), COPY_ID, Action::CopyId)
}

fn view_menu(scene: &Nonograms) -> Menu<Action> {
    let tabs = Menu::new("View").items(
        true,
        TABS.map(|(tab, command)| (command, Action::Show(tab))),
    );
    if has_puzzle(scene) {
        tabs.line().zoom(Action::Zoom)
    } else {
        tabs
    }
}
