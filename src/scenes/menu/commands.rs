//! The row of buttons under the cards.

use egui::Key;

use super::action::Action;
use crate::app::Page;
use crate::ui::{Command, command, icon};

pub const PLAYERS: Command = Command::new("Players", icon::USERS)
    .key(Key::P)
    .hint("Register, switch player and see records");

pub const BUTTONS: [(Command, Action); 5] = [
    (PLAYERS, Action::ShowPlayers),
    (command::SETTINGS, Action::Show(Page::Settings)),
    (command::HELP, Action::Show(Page::Help)),
    (Command::new("About", icon::INFO), Action::Show(Page::About)),
    (Command::new("Quit", icon::POWER).ctrl(Key::Q), Action::Quit),
];
