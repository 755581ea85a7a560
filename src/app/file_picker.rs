//! Asks the user for a path. The shell draws the picker.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use rules::document::NOT_READ_WHOLE;
use rules::files;
use rules::problem::Problem;

use super::dialogs::{Callback, send};
use crate::platform::storage;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FilePicker>();
}

/// What to ask the user for.
#[derive(Debug, Clone, PartialEq)]
pub struct Pick {
    pub title: String,
    pub mode: PickMode,
    /// The name that is offered.
    pub name: String,
    /// Where to start, if not in the folder last used.
    pub folder: Option<PathBuf>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum PickMode {
    /// What the files on show are called, and their extensions.
    Open(&'static str, &'static [&'static str]),
    /// The formats to choose from, each with its extension.
    Save(Vec<(&'static str, &'static str)>),
    Folder,
}

impl Pick {
    /// A file to open. The user can also choose to see all files.
    pub fn open(title: &str, kind: &'static str, extensions: &'static [&'static str]) -> Self {
        Self::new(title, PickMode::Open(kind, extensions), "")
    }

    /// A PNG or JPEG to open.
    pub fn picture(title: &str) -> Self {
        Self::open(title, "Pictures", &["png", "jpg", "jpeg"])
    }

    /// A file to write. Replacing one is confirmed, and a name with no extension gets this one's.
    pub fn save(title: &str, suggested_name: &str) -> Self {
        Self::new(title, PickMode::Save(Vec::new()), suggested_name)
    }

    pub fn folder(title: &str) -> Self {
        Self::new(title, PickMode::Folder, "")
    }

    /// Offers a format in a save dialog's list.
    #[must_use]
    pub fn format(mut self, name: &'static str, extension: &'static str) -> Self {
        if let PickMode::Save(formats) = &mut self.mode {
            formats.push((name, extension));
        }
        self
    }

    /// Starts in this folder, if it exists.
    #[must_use]
    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        let folder = Some(folder.into()).filter(|folder| storage::is_folder(folder));
        Self {
            folder: folder.or(self.folder),
            ..self
        }
    }

    /// Starts in the folder of the work's own file, if it has one.
    #[must_use]
    pub fn beside(self, file: Option<&Path>) -> Self {
        match file.and_then(Path::parent) {
            Some(folder) => self.in_folder(folder),
            None => self,
        }
    }

    fn new(title: &str, mode: PickMode, name: &str) -> Self {
        Self {
            title: title.to_owned(),
            mode,
            name: name.to_owned(),
            folder: None,
        }
    }
}

#[derive(Resource, Default)]
pub struct FilePicker {
    request: Option<Request>,
    requests_made: u64,
    protected: Vec<PathBuf>,
}

struct Request {
    pick: Pick,
    then: Box<dyn FnOnce(PathBuf) -> Callback + Send + Sync>,
}

impl FilePicker {
    /// Opens the picker, and sends the scene the action that `then` makes of the chosen path.
    pub fn ask<Action: Message>(
        &mut self,
        pick: Pick,
        then: impl FnOnce(PathBuf) -> Action + Send + Sync + 'static,
    ) {
        let then = Box::new(|path| send(then(path)));
        self.request = Some(Request { pick, then });
        self.requests_made += 1;
    }

    /// From now on the user cannot choose to write over this file: it was not read whole.
    pub fn protect(&mut self, path: &Path) {
        if !self.protected.iter().any(|other| other == path) {
            self.protected.push(path.to_owned());
        }
    }

    pub fn check_writable(&self, path: &Path) -> Result<(), Problem> {
        match self
            .protected
            .iter()
            .any(|other| storage::same_file(other, path))
        {
            true => Err(Problem::new(NOT_READ_WHOLE.to_owned()).in_file(files::file_name(path))),
            false => Ok(()),
        }
    }

    /// What is being asked for, with a number that tells one request from the next.
    pub fn request(&self) -> Option<(u64, &Pick)> {
        Some((self.requests_made, &self.request.as_ref()?.pick))
    }

    pub fn is_open(&self) -> bool {
        self.request.is_some()
    }

    pub fn close(&mut self) {
        self.request = None;
    }

    /// Closes the picker, and returns what is to be done with the path that the user chose.
    pub fn answer(&mut self, path: PathBuf) -> Option<Callback> {
        Some((self.request.take()?.then)(path))
    }
}
