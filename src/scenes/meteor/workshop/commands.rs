//! The workshop's commands, for its menus, shortcuts and toolbar.

use egui::Key;

use super::action::Action;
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
pub const DUPLICATE: Command = Command::new("Duplicate range", icon::COPY)
    .ctrl(Key::D)
    .hint("The copy fills the first gap, or follows the last range");
pub const DELETE: Command = Command::new("Delete range", icon::TRASH).key(Key::Delete);
pub const CLOSE: Command = Command::new("Close workshop", icon::X).hint(SAVES_ITSELF);
const SAVE: Command = command::SAVE.hint(SAVES_ITSELF);
const SAVES_ITSELF: &str = "Every edit is saved as you make it";

pub fn menus(workshop: &Workshop) -> [Menu<Action>; 4] {
    let with = |menu: Menu<Action>, items: &[(Command, Action)]| {
        items.iter().fold(menu, |menu, (command, action)| {
            menu.item_if(workshop.can(action), *command, action.clone())
        })
    };
    let file = [(SAVE, Action::Save), (CLOSE, Action::Close)];
    let history = [(command::UNDO, Action::Undo), (command::REDO, Action::Redo)];
    let ranges = [
        (NEW, Action::New),
        (DUPLICATE, Action::Duplicate),
        (DELETE, Action::AskToDelete),
    ];
    let level = [
        (PLAY, Action::Play),
        (RESHUFFLE, Action::Reshuffle),
        (PREVIOUS, Action::PreviousLevel),
        (NEXT, Action::NextLevel),
    ];
    [
        with(Menu::new("File"), &file).line().exit(),
        with(with(Menu::new("Edit"), &history).line(), &ranges),
        with(Menu::new("Level"), &level),
        Menu::help(),
    ]
}
