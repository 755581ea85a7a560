//! The screens that every scene shares: frame, menu bar, help, settings, players, prompts and file picker.

mod action;
pub mod book_form;
pub mod editor;
mod file_picker;
pub mod frame;
mod help;
pub mod menu;
mod menu_bar;
pub mod players;
mod prompts;
mod settings;
mod toasts;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use action::ShellAction;
pub use menu_bar::MenuBar;

use crate::ui::UiSet;

pub fn plugin(app: &mut App) {
    app.add_plugins(players::plugin);
    app.add_message::<ShellAction>().add_systems(
        EguiPrimaryContextPass,
        (
            prompts::note_overlays.in_set(UiSet::Begin),
            (action::read_keys, action::apply)
                .chain()
                .after(UiSet::Update)
                .before(UiSet::Services),
            (file_picker::show, prompts::show, toasts::show)
                .chain()
                .in_set(UiSet::Overlays),
        ),
    );
}
