//! What is known of a document's files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use rules::document::{Content, Fidelity, Fingerprint, Name, Opened};
use rules::problem::Problem;

use super::interface::{Document, FileAction, Start};
use crate::app::file_picker::FilePicker;
use crate::app::navigation::Leaving;
use crate::platform::jobs::Task;

/// What follows once the user has answered a question.
#[derive(Message, Clone)]
pub enum Step<C> {
    Read(Source),
    Start(Start<C>),
    Reload,
    Overwrite(PathBuf),
}

pub type Requests<'w, 's, C> = (
    MessageReader<'w, 's, FileAction<C>>,
    MessageReader<'w, 's, Step<C>>,
);

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub built_in: Option<&'static [u8]>,
}

/// A file that has been read.
pub struct Reading<C: Content> {
    pub source: Source,
    pub fingerprint: Fingerprint,
    pub opened: Opened<C>,
}

pub type ReadTask<C> = Task<Result<Reading<C>, Vec<Problem>>>;

#[derive(Resource)]
pub struct Files<D: Document> {
    /// Each file as we last read or wrote it. Undo may bring back an earlier file's work.
    pub known: HashMap<PathBuf, Fingerprint>,
    /// The work's file, if it has been deleted.
    pub missing: Option<PathBuf>,
    /// The file that was opened last, if only a part of it was read.
    pub partly_read: Option<PathBuf>,
    pub opening: Option<ReadTask<D::Content>>,
    /// The revision that the user agreed to give up for the file that is opening.
    pub given_up: u64,
    pub awaiting_consent: Option<Reading<D::Content>>,
}

impl<D: Document> Default for Files<D> {
    fn default() -> Self {
        Self {
            known: HashMap::new(),
            missing: None,
            partly_read: None,
            opening: None,
            given_up: 0,
            awaiting_consent: None,
        }
    }
}

impl<D: Document> Files<D> {
    /// Replaces the work with what has been read.
    pub fn adopt(
        &mut self,
        document: &mut D,
        picker: &mut FilePicker,
        reading: Reading<D::Content>,
    ) {
        let Reading {
            source,
            fingerprint,
            opened,
        } = reading;
        let file = Some(&source.path).filter(|_| source.built_in.is_none());
        let partly_read = file.filter(|_| opened.fidelity == Fidelity::Partial);
        self.note_partly_read(partly_read.cloned(), picker);
        let name = Name {
            title: D::title_of(&source.path),
            path: file.filter(|_| opened.fidelity == Fidelity::Own).cloned(),
        };
        if let Some(path) = &name.path {
            self.note_content(path, fingerprint);
        }
        document.replace(Start {
            content: opened.content,
            name,
            has_changes: false,
        });
    }

    pub fn note_partly_read(&mut self, path: Option<PathBuf>, picker: &mut FilePicker) {
        path.iter().for_each(|path| picker.protect(path));
        self.partly_read = path;
    }

    pub fn note_content(&mut self, path: &Path, fingerprint: Fingerprint) {
        self.known.insert(path.to_owned(), fingerprint);
        self.missing = None;
    }

    /// Whether the work would be lost if the program ended now.
    pub fn is_at_risk(&self, document: &D) -> bool {
        document.has_changes() || self.missing.is_some() && self.missing == document.name().path
    }
}

pub fn unsaved_name<D: Document>(world: &World, leaving: Leaving) -> Option<String> {
    let document = world.get_resource::<D>()?;
    let is_unsaved = world.resource::<Files<D>>().is_at_risk(document)
        || leaving == Leaving::ForExit && document.is_worth_saving();
    is_unsaved.then(|| document.name().title.clone())
}
