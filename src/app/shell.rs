//! One system parameter with everything that the app offers a scene.

use std::fmt::Display;
use std::path::Path;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rules::profile::{PlayerKey, Profile};
use rules::store::{self, Stored};

use super::{Home, Launch, Navigation, Players, SceneRegistry, Settings, Sound};
use crate::ui::{Dialogs, FilePicker, Toasts, UiContext};

#[derive(SystemParam)]
pub struct Shell<'w> {
    pub home: Res<'w, Home>,
    pub launch: Res<'w, Launch>,
    pub scenes: Res<'w, SceneRegistry>,
    pub settings: ResMut<'w, Settings>,
    pub players: ResMut<'w, Players>,
    pub navigation: ResMut<'w, Navigation>,
    pub dialogs: ResMut<'w, Dialogs>,
    pub picker: ResMut<'w, FilePicker>,
    pub toasts: ResMut<'w, Toasts>,
    pub sounds: MessageWriter<'w, Sound>,
    context: Res<'w, UiContext>,
}

impl Shell<'_> {
    /// A handle to egui. Draw with it only in `UiSet::Scene`.
    pub fn ctx(&self) -> egui::Context {
        self.context.0.clone()
    }

    /// Plays `assets/sounds/NAME.wav`.
    pub fn play(&mut self, name: &'static str) {
        self.sounds.write(Sound(name));
    }

    /// Shows an error as a toast, and passes a value on.
    pub fn report<Value>(&mut self, result: Result<Value, impl Display>) -> Option<Value> {
        result.map_err(|error| self.toasts.error(error)).ok()
    }

    /// Reads a stored file, if there is one. A failure is reported.
    pub fn load<Content: Stored>(&mut self, path: &Path) -> Option<Content> {
        self.report(store::load(path)).flatten()
    }

    /// Writes a stored file. A failure is reported.
    pub fn store<Content: Stored>(&mut self, path: &Path, content: &Content) {
        self.report(store::save(path, content));
    }

    /// Changes a player's profile by lock, read, merge, write. Of a run of failures only the first
    /// is reported, since a game may be kept every few seconds.
    pub fn update_profile(&mut self, player: &PlayerKey, change: impl Fn(&mut Profile)) {
        let was_unsaved = self.players.is_unsaved(player);
        if let (Err(error), false) = (self.players.update(player, change), was_unsaved) {
            self.toasts
                .error(format!("Your records are not saved yet. {error}"));
        }
    }
}
