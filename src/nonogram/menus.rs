//! The menu bar, and the shortcuts of everything in it.

use egui::{Key, Ui};
use rules::nonogram::{Export, Mark};

use super::{Action, NAME, Nonograms, Outbox, Tab, editor, export, library, play};
use crate::app::{Scene, Shell};
use crate::ui::dialogs::Page;
use crate::ui::{Command, command, frame, icon, keys, widgets};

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
pub const RESIZE: Command = Command::new("Resize…", icon::RESIZE);
const NEW: Command = Command::new("New picture…", icon::FILE_PLUS).ctrl(Key::N);
const ENTER_ID: Command = Command::new("Enter a game ID…", icon::CLIPBOARD_TEXT)
    .ctrl(Key::G)
    .hint("Or paste one with Ctrl+V.");
const COPY_ID: Command = Command::new("Copy the game ID", icon::COPY).ctrl(Key::C);
const PRINT: Command = Command::new("Export a PDF…", icon::FILE_PDF)
    .ctrl(Key::P)
    .hint("The puzzle, then its solution.");
const PUZZLE_PNG: Command = Command::new("Export the puzzle as PNG…", icon::FILE_PNG);
const SOLUTION_PNG: Command = Command::new("Export the solution as PNG…", icon::FILE_PNG);
const CONVERT: Command = Command::new("Export a puzzle file…", icon::EXPORT).ctrl(Key::E);
const FILL_MAYBES: Command = Command::new("Fill the maybes", icon::DIAMOND);
const ERASE_MAYBES: Command = Command::new("Erase the maybes", icon::ERASER);
const EDIT_PLAYED: Command =
    Command::new("Open in the editor", icon::PENCIL_SIMPLE).hint("This shows the picture.");
const PLAY_TAB: Command = Command::new("Play", icon::PLAY).ctrl(Key::Num1);
pub const LIBRARY_TAB: Command = Command::new("Library", icon::BOOKS).ctrl(Key::Num2);
const EDITOR_TAB: Command = Command::new("Editor", icon::PENCIL_SIMPLE).ctrl(Key::Num3);
const ABOUT: Command = Command::new("About", icon::INFO);

/// A command, what it does, and whether it can be done now.
type Item = (Command, Action, bool);
/// Groups of items, with a line between each two.
type Menu = Vec<Vec<Item>>;

pub fn show(ui: &mut Ui, shell: &mut Shell, scene: &Nonograms, out: &mut Outbox) {
    let ctx = ui.ctx().clone();
    let menus = [
        ("File", file_menu(scene)),
        ("Puzzle", puzzle_menu(scene)),
        ("View", view_menu()),
    ];
    let recent = shell.settings.recent(NAME).to_vec();
    let mut page = None;
    frame::menu_bar(ui, shell, Scene::Nonogram, |ui| {
        for (title, groups) in &menus {
            ui.menu_button(*title, |ui| {
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for (command, action, enabled) in group {
                        out.send_if(command.menu_item(ui, *enabled), action.clone());
                    }
                    if (*title, index) == ("File", 0)
                        && let Some(path) = widgets::recent_files_menu(ui, &recent)
                    {
                        out.send(Action::Open(path));
                    }
                }
            });
        }
        ui.menu_button("Help", |ui| {
            for (command, chosen) in [(command::HELP, Page::Help), (ABOUT, Page::About)] {
                if command.menu_item(ui, true) {
                    page = Some(chosen);
                }
            }
        });
    });
    if let Some(page) = page {
        shell.dialogs.show(page);
    }

    for (command, action, enabled) in menus.into_iter().flat_map(|(_, groups)| groups).flatten() {
        while enabled && command.pressed(&ctx) {
            out.send(action.clone());
        }
    }
    if let Some(text) = keys::pasted(&ctx).filter(|_| scene.tab != Tab::Editor) {
        out.send(play::Action::Open(play::Pick::Text(
            "Pasted puzzle".into(),
            text,
        )));
    }
}

fn item(command: Command, action: impl Into<Action>, enabled: bool) -> Item {
    (command, action.into(), enabled)
}

fn has_puzzle(scene: &Nonograms) -> bool {
    match scene.tab {
        Tab::Play => scene.table.session().is_some(),
        Tab::Library => false,
        Tab::Editor => true,
    }
}

fn file_menu(scene: &Nonograms) -> Menu {
    let is_editing = scene.tab == Tab::Editor;
    let export = |command, kind| item(command, export::Action::Choose(kind), has_puzzle(scene));
    vec![
        vec![
            item(NEW, editor::Action::AskNew, true),
            item(IMPORT, editor::Action::ChoosePicture, true),
            item(command::OPEN, Action::ChooseFile, true),
        ],
        vec![
            item(command::SAVE, editor::Action::Save, is_editing),
            item(command::SAVE_AS, editor::Action::SaveAs, is_editing),
        ],
        vec![
            export(PRINT, Export::Pdf),
            export(PUZZLE_PNG, Export::PuzzlePng),
            export(SOLUTION_PNG, Export::SolutionPng),
            export(CONVERT, Export::File(rules::nonogram::Format::Non)),
        ],
        vec![
            item(ADD_FOLDER, library::Action::ChooseFolder, true),
            item(RESCAN, library::Action::Rescan, true),
        ],
    ]
}

fn puzzle_menu(scene: &Nonograms) -> Menu {
    let mut menu = match scene.tab {
        Tab::Play => play_items(scene),
        Tab::Library => Vec::new(),
        Tab::Editor => vec![
            vec![
                item(
                    command::UNDO,
                    editor::Action::Undo,
                    scene.studio.draft().can_undo(),
                ),
                item(
                    command::REDO,
                    editor::Action::Redo,
                    scene.studio.draft().can_redo(),
                ),
            ],
            vec![
                item(RESIZE, editor::Action::AskResize, true),
                item(PLAY_DRAFT, Action::PlayDraft, true),
            ],
        ],
    };
    menu.push(vec![
        item(RANDOM, play::Action::AskRandom, true),
        item(ENTER_ID, play::Action::AskId, true),
        item(COPY_ID, Action::CopyId, has_puzzle(scene)),
    ]);
    menu
}

fn play_items(scene: &Nonograms) -> Menu {
    use play::Move;
    let session = scene.table.session();
    let is_live = session.is_some_and(play::Session::is_live);
    let live = |command, chosen: Move| item(command, chosen, is_live);
    vec![
        vec![
            item(
                command::UNDO,
                Move::Undo,
                is_live && session.is_some_and(|session| session.game.can_undo()),
            ),
            item(
                command::REDO,
                Move::Redo,
                is_live && session.is_some_and(|session| session.game.can_redo()),
            ),
        ],
        vec![
            live(HINT, Move::Hint),
            live(CHECK, Move::Check),
            item(
                PAUSE,
                Move::TogglePause,
                session.is_some_and(|session| session.win.is_none()),
            ),
        ],
        vec![
            live(FILL_MAYBES, Move::SettleMaybes(Mark::Filled)),
            live(ERASE_MAYBES, Move::SettleMaybes(Mark::Blank)),
            live(START_OVER, Move::Clear),
        ],
        vec![
            item(NEXT, play::Action::Next, true),
            item(EDIT_PLAYED, Action::EditPlayed, session.is_some()),
        ],
    ]
}

fn view_menu() -> Menu {
    let tabs = [
        (PLAY_TAB, Tab::Play),
        (LIBRARY_TAB, Tab::Library),
        (EDITOR_TAB, Tab::Editor),
    ];
    vec![
        tabs.map(|(command, tab)| item(command, Action::Show(tab), true))
            .into(),
    ]
}
