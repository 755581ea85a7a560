//! Keeps a draft of unsaved work, and brings it back after a crash.

use std::marker::PhantomData;
use std::path::Path;

use bevy::prelude::*;
use rules::document::{Content, Draft, Name};
use rules::problem::Problem;
use rules::progress::Progress;

use super::interface::{Document, FileAction, FileEvent, Start};
use super::state::Files;
use crate::app::autosave::Autosave;
use crate::app::file_picker::FilePicker;
use crate::app::home::Home;
use crate::app::navigation::Navigation;
use crate::app::slot::Slot;
use crate::app::toasts::Toasts;
use crate::platform::jobs::Jobs;
use crate::ui::UiContext;

#[derive(Resource)]
pub struct Drafts<D: Document> {
    autosave: Autosave<Draft>,
    is_given_up: bool,
    document: PhantomData<D>,
}

impl<D: Document> Drafts<D> {
    /// The program is exiting, and the user chose Discard.
    pub fn give_up(&mut self) {
        self.is_given_up = true;
    }
}

pub fn recover<D: Document>(
    mut commands: Commands,
    (mut document, mut files): (ResMut<D>, ResMut<Files<D>>),
    navigation: Res<Navigation>,
    actions: Res<Messages<FileAction<D::Content>>>,
    (mut toasts, mut events): (ResMut<Toasts>, MessageWriter<FileEvent<D::Content>>),
    (home, mut picker): (Res<Home>, ResMut<FilePicker>),
    ctx: Res<UiContext>,
) {
    let slot = Slot::claim(&home.drafts(), |number| format!("{}-{number}", D::SCENE.0));
    let mut autosave = Autosave::new(slot, "Unsaved work cannot be kept safe from a crash.");
    let recovered = autosave.recover(|draft: Draft| {
        let name = Path::new("draft").with_extension(D::FILE_TYPES.1[0]);
        let bytes = rules::text::encode_as(&draft.text, draft.encoding.as_deref());
        match D::Content::read(&name, &bytes, &Progress::default()) {
            Ok(opened) => Ok((draft, opened.content)),
            Err(problems) => Err(problems.iter().take(1).map(Problem::to_string).collect()),
        }
    });
    if let Some((draft, content)) = toasts.report(recovered).flatten() {
        let origin = draft.origin;
        files.known.extend(origin.clone().zip(draft.base));
        files.note_partly_read(draft.partly_read, &mut picker);
        let name = Name {
            title: origin
                .as_deref()
                .map_or(format!("Recovered {}", D::NOUN), D::title_of),
            path: origin,
        };
        document.replace(Start {
            content,
            name,
            has_changes: true,
        });
        toasts.info("Your unsaved work is back as you left it.");
        events.write(FileEvent::Recovered);
    } else if !navigation.is_opening_in(D::SCENE) && actions.is_empty() {
        events.write(FileEvent::NothingToOpen);
    }
    commands.insert_resource(Drafts::<D> {
        autosave,
        is_given_up: false,
        document: PhantomData,
    });
    ctx.request_repaint();
}

pub fn keep<D: Document>(
    document: Res<D>,
    files: Res<Files<D>>,
    mut drafts: ResMut<Drafts<D>>,
    jobs: Res<Jobs>,
    mut toasts: ResMut<Toasts>,
) {
    // A frame may still run after the exit has been asked for.
    if drafts.is_given_up || !files.is_at_risk(&document) {
        drafts.autosave.clear();
    } else if !document.is_mid_edit() {
        drafts
            .autosave
            .keep(&jobs, &mut toasts, document.revision(), || {
                snapshot(&*document, &files)
            });
    }
}

pub fn keep_at_exit<D: Document>(
    document: Res<D>,
    files: Res<Files<D>>,
    mut drafts: ResMut<Drafts<D>>,
) {
    if drafts.is_given_up || !files.is_at_risk(&document) {
        drafts.autosave.clear_now();
    } else {
        drafts
            .autosave
            .keep_now(document.revision(), || snapshot(&*document, &files));
    }
}

fn snapshot<D: Document>(document: &D, files: &Files<D>) -> Draft<D::Content> {
    let origin = document.name().path.clone();
    let base = origin
        .as_ref()
        .and_then(|path| files.known.get(path).copied());
    Draft {
        origin,
        base,
        partly_read: files.partly_read.clone(),
        encoding: None,
        text: document.content(),
    }
}
