//! Follows what other programs do to the work's file: unchanged work reloads, and changed work asks.

use std::marker::PhantomData;
use std::path::Path;

use bevy::prelude::*;
use rules::document::{Content, Fingerprint, Read};
use rules::files::file_name;
use rules::problem::Problem;

use super::interface::{Document, FileEvent};
use super::state::{Files, Reading, Source, Step};
use crate::app::dialogs::{Choice, Dialogs, Emphasis, Question};
use crate::app::file_picker::FilePicker;
use crate::app::navigation::Navigation;
use crate::app::toasts::Toasts;
use crate::platform::Watch;
use crate::platform::jobs::{Jobs, Task};
use crate::platform::storage;
use crate::ui::UiContext;

pub struct Watching<C: Content> {
    watch: Watch,
    /// What we took the file to hold when `rereading` began.
    known: Option<Fingerprint>,
    rereading: Option<Task<Result<Reading<C>, NotRead>>>,
}

enum NotRead {
    Same,
    Missing,
    Faulty(Vec<Problem>),
}

pub fn follow<D: Document>(
    (mut document, mut files): (ResMut<D>, ResMut<Files<D>>),
    (mut dialogs, mut picker, mut toasts): (ResMut<Dialogs>, ResMut<FilePicker>, ResMut<Toasts>),
    navigation: Res<Navigation>,
    mut events: MessageWriter<FileEvent<D::Content>>,
    jobs: Res<Jobs>,
    ctx: Res<UiContext>,
    mut watching: Local<Option<Watching<D::Content>>>,
) {
    let Some(path) = document.name().path.clone() else {
        return *watching = None;
    };
    let known = files.known.get(&path).copied();
    watching.take_if(|watching| watching.watch.paths() != [path.clone()]);
    let watching = watching.get_or_insert_with(|| Watching {
        watch: Watch::new(&jobs, vec![path.clone()]),
        known,
        // It may have changed before the watch began. With nothing known of it, Save will ask.
        rereading: known.map(|_| reread(&jobs, &path, known)),
    });
    // If we have saved since the read began, its result is out of date.
    if watching.watch.take_change() || watching.rereading.is_some() && watching.known != known {
        (watching.known, watching.rereading) = (known, Some(reread(&jobs, &path, known)));
    }
    let is_busy =
        dialogs.is_open() || picker.is_open() || navigation.is_busy() || files.opening.is_some();
    if is_busy || document.is_mid_edit() {
        return;
    }
    let (Some(seen), name) = (Task::finished(&mut watching.rereading), file_name(&path)) else {
        return;
    };
    files.missing = matches!(seen, Err(NotRead::Missing)).then_some(path);
    match seen {
        Err(NotRead::Same) => return,
        Err(NotRead::Missing) => toasts.warning(format!(
            "{name} has been deleted or moved. Save writes it again."
        )),
        Err(NotRead::Faulty(problems)) => {
            let first = problems.first().map(Problem::to_string).unwrap_or_default();
            toasts.error(format!(
                "{name} has changed, and cannot be reloaded. {first}"
            ));
        }
        Ok(_) if document.has_changes() => {
            let message = format!(
                "{name} has been changed outside Pentacade, and has unsaved changes here. Reloading it loses those."
            );
            let question = Question::new("Reload the changed file?", message)
                .or(Choice::new("Reload", Emphasis::Danger).sends(Step::<D::Content>::Reload))
                .or(Choice::new("Keep mine", Emphasis::Plain));
            dialogs.ask(question);
            events.write(FileEvent::InQuestion);
        }
        Ok(reading) => {
            files.adopt(&mut document, &mut picker, reading);
            toasts.info(format!("Reloaded {name}"));
            events.write(FileEvent::Reloaded);
        }
    }
    ctx.request_repaint();
}

fn reread<C: Content>(
    jobs: &Jobs,
    path: &Path,
    known: Option<Fingerprint>,
) -> Task<Result<Reading<C>, NotRead>> {
    let source = Source {
        path: path.to_owned(),
        built_in: None,
    };
    let path = path.to_owned();
    jobs.spawn_between(
        move |_| {
            if !storage::is_file(&path) {
                return Err(NotRead::Missing);
            }
            let bytes = storage::read(&path, C::SIZE_LIMIT)
                .map_err(|problem| NotRead::Faulty(vec![problem.erase()]))?;
            match known == Some(Fingerprint::of(&bytes)) {
                true => Err(NotRead::Same),
                false => Ok(Read::<C> {
                    path,
                    bytes,
                    content: PhantomData,
                }),
            }
        },
        |(fingerprint, opened), _| {
            Ok(Reading {
                source,
                fingerprint,
                opened: opened.map_err(NotRead::Faulty)?,
            })
        },
    )
}
