//! Save and Save As, which never replace unasked what another program has written.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use rules::document::{Content, Fingerprint, Name};
use rules::files::{self, FileError, file_name};
use rules::problem::Problem;

use super::interface::{Document, FileAction, FileEvent};
use super::state::{Files, Requests, Step};
use crate::app::dialogs::{Choice, Dialogs, Emphasis, Question};
use crate::app::exports::FileWritten;
use crate::app::file_picker::{FilePicker, Pick};
use crate::app::home::Home;
use crate::app::settings::Settings;
use crate::app::toasts::Toasts;
use crate::platform::storage;
use crate::ui::UiContext;

pub fn save<D: Document>(
    (mut actions, mut steps): Requests<D::Content>,
    (mut document, mut files): (ResMut<D>, ResMut<Files<D>>),
    (mut dialogs, mut picker, mut toasts): (ResMut<Dialogs>, ResMut<FilePicker>, ResMut<Toasts>),
    (mut events, mut written): (
        MessageWriter<FileEvent<D::Content>>,
        MessageWriter<FileWritten>,
    ),
    mut settings: ResMut<Settings>,
    home: Res<Home>,
    ctx: Res<UiContext>,
) {
    let mut targets = Vec::new();
    for step in steps.read() {
        if let Step::Overwrite(path) = step {
            targets.push(path.clone());
        }
    }
    for action in actions.read() {
        ctx.request_repaint();
        match (action, &document.name().path) {
            (FileAction::Save, None) | (FileAction::SaveAs, _) => {
                picker.ask(
                    where_to_save(&*document, &files, &home),
                    FileAction::<D::Content>::SaveTo,
                );
            }
            (FileAction::Save, Some(path)) if has_changed_outside(&files, path) => {
                dialogs.ask(whether_to_overwrite::<D>(path));
            }
            (FileAction::SaveTo(path), _) if document.is_export(&files::extension(path)) => {
                events.write(FileEvent::ExportAsked(path.clone()));
            }
            (FileAction::Save, Some(path)) | (FileAction::SaveTo(path), _) => {
                targets.push(path.clone())
            }
            _ => {}
        }
    }
    for path in targets {
        let path = storage::absolute(&path);
        if let Err(problem) = picker
            .check_writable(&path)
            .and_then(|()| write(&mut *document, &mut files, &path))
        {
            dialogs.alert(&format!("Cannot save the {}", D::NOUN), problem);
            continue;
        }
        toasts.success(format!("Saved {}", file_name(&path)));
        settings.add_recent(D::SCENE.0, &path);
        events.write(FileEvent::Saved(path.clone()));
        written.write(FileWritten(path));
    }
}

fn write<D: Document>(document: &mut D, files: &mut Files<D>, path: &Path) -> Result<(), Problem> {
    let bytes = document.content().bytes();
    storage::save(path, &bytes).map_err(Problem::erase)?;
    files.note_content(path, Fingerprint::of(&bytes));
    document.mark_saved(Name {
        title: D::title_of(path),
        path: Some(path.to_owned()),
    });
    Ok(())
}

/// A deleted file counts as unchanged, and one that cannot be read counts as changed.
fn has_changed_outside<D: Document>(files: &Files<D>, path: &Path) -> bool {
    storage::is_file(path)
        && match storage::read(path, D::Content::SIZE_LIMIT) {
            Ok(bytes) => files.known.get(path) != Some(&Fingerprint::of(&bytes)),
            Err(problem) => problem.cause != FileError::NotFound,
        }
}

fn whether_to_overwrite<D: Document>(path: &Path) -> Question {
    let message = format!(
        "{} is no longer as it was when it was opened here. Overwriting it loses what was changed outside.",
        file_name(path)
    );
    let overwrite = Step::<D::Content>::Overwrite(PathBuf::from(path));
    Question::new("Overwrite the changed file?", message)
        .or(Choice::new("Save as…", Emphasis::Primary).sends(FileAction::<D::Content>::SaveAs))
        .or(Choice::new("Overwrite", Emphasis::Danger).sends(overwrite))
        .or(Choice::new("Cancel", Emphasis::Plain))
}

fn where_to_save<D: Document>(document: &D, files: &Files<D>, home: &Home) -> Pick {
    let (title, file) = (
        format!("Save the {}", D::NOUN),
        document.name().path.as_deref(),
    );
    if let Some(name) = file.and_then(Path::file_name) {
        return Pick::save(&title, &name.to_string_lossy()).beside(file);
    }
    let name = |suffix| {
        format!(
            "{}{suffix}.{}",
            document.suggested_stem(),
            document.extension()
        )
    };
    let is_refused = files.partly_read.as_deref().map(file_name) == Some(name(""));
    let pick = Pick::save(&title, &name(if is_refused { "-copy" } else { "" }));
    match D::save_folder(home).filter(|folder| storage::make_folder(folder).is_ok()) {
        Some(folder) => pick.in_folder(folder),
        None => pick,
    }
}
