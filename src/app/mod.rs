//! Services with no screen of their own, on which every scene stands.

mod autosave;
mod dialogs;
mod document;
mod exports;
mod file_kind;
mod file_picker;
mod home;
mod launch;
mod moving;
mod navigation;
#[cfg(target_family = "wasm")]
mod page;
mod players;
mod registry;
mod remembered;
mod scene;
mod schedule;
mod screenshot;
mod settings;
mod slot;
mod sound;
mod toasts;
mod window;

use bevy::prelude::*;

pub use autosave::Autosave;
pub use dialogs::{Callback, Choice, Dialogs, Emphasis, Page, Question, send};
pub use document::{Document, DocumentPlugin, FileAction, FileEvent, Start};
pub use exports::{Exports, FileWritten};
pub use file_kind::{FileKind, StoredFile};
pub use file_picker::{FilePicker, Pick, PickMode};
pub use home::Home;
pub use launch::Launch;
pub use moving::MoveHome;
pub use navigation::{Editor, Leaving, Navigation, SaveChoice};
pub use players::{Players, Roster, RosterError};
pub use registry::{SceneInfo, SceneRegistry, SummaryColumn};
pub use remembered::{Remembered, merge_fields, remember};
pub use scene::{Attract, DemoOffered, Scene};
pub use schedule::{Exiting, SceneSet};
pub use settings::Settings;
pub use slot::Slot;
pub use sound::{Loop, MAX_VOICES, PlayEffect, Sound};
pub use toasts::{Toast, Toasts};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        scene::plugin,
        schedule::plugin,
        toasts::plugin,
        dialogs::plugin,
        moving::plugin,
        file_picker::plugin,
        settings::plugin,
        players::plugin,
        exports::plugin,
        navigation::plugin,
        sound::plugin,
        window::plugin,
        screenshot::plugin,
    ));
    #[cfg(target_family = "wasm")]
    app.add_plugins(page::plugin);
}
