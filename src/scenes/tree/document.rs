//! The tree being edited, and where it came from.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use rules::tree::{Editor, Tree};

#[derive(Debug, Clone, Default)]
pub(super) enum Origin {
    #[default]
    New,
    Example(String),
    /// The text file that Save writes to.
    File(PathBuf),
    Import(PathBuf),
}

#[derive(Resource, Default)]
pub struct Document {
    pub(super) editor: Editor,
    pub(super) origin: Origin,
    /// The FXML files that were imported with losses since the program started.
    pub(super) originals: Vec<PathBuf>,
    /// The revisions of the editors that came before this one.
    earlier_revisions: u64,
}

impl Document {
    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    pub fn tree(&self) -> &Tree {
        self.editor.tree()
    }

    pub(super) fn replace(&mut self, tree: Tree, origin: Origin) {
        self.earlier_revisions = self.revision() + 1;
        self.editor = Editor::new(tree);
        self.origin = origin;
    }

    /// Rises whenever the tree changes or is replaced.
    pub(super) fn revision(&self) -> u64 {
        self.earlier_revisions + self.editor.revision()
    }

    pub(super) fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) | Origin::Import(path) => Some(path),
            Origin::New | Origin::Example(_) => None,
        }
    }

    /// Its name, with no extension.
    pub(super) fn title(&self) -> String {
        match (&self.origin, self.path().and_then(Path::file_stem)) {
            (Origin::Example(name), _) => name.clone(),
            (_, Some(stem)) => stem.to_string_lossy().into_owned(),
            _ => "Untitled".to_owned(),
        }
    }
}
