//! What an editor implements, what it can ask for, and what it is told.

use std::path::{Path, PathBuf};

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use rules::document::{Content, Name, Opened};

use crate::app::home::Home;
use crate::app::scene::Scene;

/// The resource that holds an editor's work. It need not exist before its scene is first entered.
pub trait Document: Resource<Mutability = Mutable> {
    /// It knows how to read and write the file.
    type Content: Content;

    const SCENE: Scene;
    /// What the work is called in messages: "maze".
    const NOUN: &'static str;
    /// What the picker calls the files that open, and their extensions.
    const FILE_TYPES: (&'static str, &'static [&'static str]);
    const EXPORT_EXTENSIONS: &'static [&'static str] = &[];

    /// The extension that Save offers.
    fn extension(&self) -> &'static str {
        Self::FILE_TYPES.1[0]
    }

    /// Save As with such an extension is an export, and sends [`FileEvent::ExportAsked`].
    fn is_export(&self, extension: &str) -> bool {
        extension != self.extension() && Self::EXPORT_EXTENSIONS.contains(&extension)
    }

    fn content(&self) -> Self::Content;

    fn name(&self) -> &Name;

    /// A number that changes whenever the content does.
    fn revision(&self) -> u64;

    /// Whether it differs from what was last opened or saved.
    fn has_changes(&self) -> bool;

    fn mark_saved(&mut self, name: Name);

    /// Starts again on other work.
    fn replace(&mut self, start: Start<Self::Content>);

    /// Whether Exit offers to save it.
    fn is_worth_saving(&self) -> bool {
        self.has_changes()
    }

    /// In the middle of a stroke, say. Drafts and reloads wait for its end.
    fn is_mid_edit(&self) -> bool {
        false
    }

    /// The title of the work in a file.
    fn title_of(path: &Path) -> String {
        rules::text::clip(&path.file_stem().unwrap_or_default().to_string_lossy())
    }

    /// The name that Save As offers for work that is in no file, without its extension.
    fn suggested_stem(&self) -> String {
        rules::files::stem_for(&self.name().title, Self::NOUN)
    }

    /// Where Save As starts for work that is in no file. The folder is made if need be.
    fn save_folder(_home: &Home) -> Option<PathBuf> {
        None
    }

    /// Whether a file with these notes waits for [`FileAction::AcceptImport`] before it opens.
    fn needs_consent(_notes: &[<Self::Content as Content>::Note]) -> bool {
        false
    }
}

/// Work to start on.
#[derive(Debug, Clone, PartialEq)]
pub struct Start<C> {
    pub content: C,
    pub name: Name,
    /// Whether it counts as changed from the outset, as work does that exists nowhere else.
    pub has_changes: bool,
}

/// What a scene can ask of its document. All that replaces the work asks about unsaved changes.
#[derive(Message, Debug, Clone, PartialEq)]
pub enum FileAction<C> {
    ChooseToOpen,
    Open(PathBuf),
    /// A file that is built in, by its name and bytes.
    OpenBuiltIn(PathBuf, &'static [u8]),
    /// New, or anything else that the scene has made itself.
    Start(Start<C>),
    /// The answer to [`FileEvent::ConsentNeeded`].
    AcceptImport,
    /// In place, if the work has a file.
    Save,
    SaveAs,
    SaveTo(PathBuf),
}

/// What has happened to a document, for its scene to read in the next frame.
#[derive(Message, Clone)]
pub enum FileEvent<C: Content> {
    /// The scene has been entered for the first time, with no draft to recover and no file to open.
    NothingToOpen,
    /// A draft has replaced the work.
    Recovered,
    /// [`FileAction::Start`] has replaced the work.
    Started,
    /// A file has replaced the work.
    Opened(PathBuf, Vec<C::Note>),
    /// A file could not be opened, or the user cancelled it. They have been told why.
    NotOpened,
    /// The work has been replaced by what another program wrote in its file.
    Reloaded,
    ConsentNeeded(PathBuf, Opened<C>),
    ExportAsked(PathBuf),
    Saved(PathBuf),
    /// The user is being asked about the work, so it should be on show.
    InQuestion,
}
