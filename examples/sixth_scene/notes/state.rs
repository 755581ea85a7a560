use bevy::prelude::*;
use pentacade::app::{Document, Scene, Start};
use rules::document::Name;

use super::model::Note;

pub const SCENE: Scene = Scene("notes");

#[derive(Resource)]
pub struct Notepad {
    pub note: Note,
    pub revision: u64,
    saved_revision: Option<u64>,
    name: Name,
}

impl Default for Notepad {
    fn default() -> Self {
        Self {
            note: Note::default(),
            revision: 0,
            saved_revision: Some(0),
            name: Name::unfiled("Untitled"),
        }
    }
}

impl Document for Notepad {
    type Content = Note;
    const SCENE: Scene = SCENE;
    const NOUN: &str = "note";
    const FILE_TYPES: (&str, &[&str]) = ("Notes", &["note"]);

    fn content(&self) -> Note {
        self.note.clone()
    }

    fn name(&self) -> &Name {
        &self.name
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn has_changes(&self) -> bool {
        self.saved_revision != Some(self.revision)
    }

    fn mark_saved(&mut self, name: Name) {
        (self.name, self.saved_revision) = (name, Some(self.revision));
    }

    fn replace(&mut self, start: Start<Note>) {
        (self.note, self.name) = (start.content, start.name);
        self.revision += 1;
        self.saved_revision = (!start.has_changes).then_some(self.revision);
    }
}
