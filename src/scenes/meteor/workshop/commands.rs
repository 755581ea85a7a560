//! The workshop's commands, for its menus, shortcuts and toolbar.

use egui::Key;

use super::action::{Action, Tab};
use super::state::Workshop;
use crate::shell::menu::Menu;
use crate::ui::{Command, command, icon};

pub const PLAY: Command = Command::new("Play from here", icon::PLAY)
    .key(Key::F5)
    .hint("Such a game sets no record");
pub const PREVIOUS: Command = Command::new("Previous level", icon::CARET_LEFT).key(Key::PageUp);
pub const NEXT: Command = Command::new("Next level", icon::CARET_RIGHT).key(Key::PageDown);
pub const RESHUFFLE: Command = Command::new("Another layout", icon::SHUFFLE)
    .key(Key::R)
    .hint("The same rules with another seed");
pub const NEW: Command = Command::new("New range", icon::PLUS)
    .ctrl(Key::N)
    .hint("It fills the first gap, or follows the last range");
pub const DUPLICATE: Command = Command::new("Duplicate", icon::COPY)
    .ctrl(Key::D)
    .hint("What is selected on the field or, with nothing selected, this range");
pub const DELETE: Command = Command::new("Delete", icon::TRASH)
    .key(Key::Delete)
    .hint("What is selected on the field or, with nothing selected, this range");
pub const NEW_PACK: Command = Command::new("New pack…", icon::PACKAGE)
    .ctrl_shift(Key::N)
    .hint("A small game to make your own");
const OPEN_PACK: Command = Command::new("Open a pack's folder…", icon::FOLDER_OPEN).ctrl(Key::O);
pub const EXPORT: Command = Command::new("Export…", icon::EXPORT)
    .ctrl(Key::E)
    .hint("The whole pack as one file, to share");
pub const TEXT: Command = Command::new("Text", icon::CODE)
    .ctrl(Key::T)
    .hint("The same file as RON");
pub const RUN: Command = Command::new("Run the preview", icon::PLAY).key(Key::P);
pub const HOLD: Command = Command::new("Stop the preview", icon::PAUSE).key(Key::P);
pub const REWIND: Command = Command::new("To the start", icon::SKIP_BACK).key(Key::Home);
pub const TABS: [(Tab, Command); 3] = [
    (
        Tab::Place,
        Command::new("Place", icon::MAP_PIN).key(Key::Num1),
    ),
    (
        Tab::Things,
        Command::new("Things", icon::ALIEN).key(Key::Num2),
    ),
    (
        Tab::Level,
        Command::new("Level", icon::SLIDERS).key(Key::Num3),
    ),
];
pub const CLOSE: Command = Command::new("Close workshop", icon::X).hint(SAVES_ITSELF);
const SAVE: Command = command::SAVE.hint(SAVES_ITSELF);
const SAVES_ITSELF: &str = "Every edit is saved as you make it";

/// The command that runs or stops a preview which has come to `tick`.
pub fn run_or_hold(workshop: &Workshop, tick: u64) -> (Command, Action) {
    match workshop.held {
        Some(_) => (RUN, Action::Hold(None)),
        None => (HOLD, Action::Hold(Some(tick))),
    }
}

pub fn menus(workshop: &Workshop, tick: u64) -> [Menu<Action>; 5] {
    let with = |menu: Menu<Action>, items: &[(Command, Action)]| {
        items.iter().fold(menu, |menu, (command, action)| {
            menu.item_if(workshop.can(action), *command, action.clone())
        })
    };
    let file = [
        (NEW_PACK, Action::AskForNewPack),
        (OPEN_PACK, Action::AskToOpenPack),
        (SAVE, Action::Save),
        (EXPORT, Action::AskToExport),
        (CLOSE, Action::Close),
    ];
    let history = [(command::UNDO, Action::Undo), (command::REDO, Action::Redo)];
    let ranges = [
        (NEW, Action::New),
        (DUPLICATE, Action::Duplicate),
        (DELETE, Action::AskToDelete),
    ];
    let level = [
        (PLAY, Action::Play),
        run_or_hold(workshop, tick),
        (REWIND, Action::Hold(Some(0))),
        (RESHUFFLE, Action::Reshuffle),
        (PREVIOUS, Action::PreviousLevel),
        (NEXT, Action::NextLevel),
    ];
    [
        with(Menu::new("File"), &file).line().exit(),
        with(with(Menu::new("Edit"), &history).line(), &ranges),
        with(Menu::new("Level"), &level),
        with(
            Menu::new("View"),
            &TABS.map(|(tab, it)| (it, Action::Show(tab))),
        )
        .line()
        .item(TEXT, Action::ShowText(!workshop.shows_text)),
        Menu::help(),
    ]
}
