//! New and Open: ask about unsaved work, read in the background, replace.

use std::marker::PhantomData;

use bevy::prelude::*;
use rules::document::{Content, Read};
use rules::files::FileError;
use rules::problem::Problem;

use super::interface::{Document, FileAction, FileEvent};
use super::state::{Files, ReadTask, Reading, Requests, Source, Step};
use crate::app::dialogs::Dialogs;
use crate::app::file_picker::{FilePicker, Pick};
use crate::app::navigation::Navigation;
use crate::app::settings::Settings;
use crate::platform::jobs::Jobs;
use crate::platform::storage;
use crate::ui::UiContext;

pub fn start<D: Document>(
    (mut actions, mut steps): Requests<D::Content>,
    (mut document, mut files): (ResMut<D>, ResMut<Files<D>>),
    mut navigation: ResMut<Navigation>,
    mut picker: ResMut<FilePicker>,
    mut events: MessageWriter<FileEvent<D::Content>>,
    jobs: Res<Jobs>,
    ctx: Res<UiContext>,
) {
    for action in actions.read() {
        let step = match action.clone() {
            FileAction::ChooseToOpen => {
                let (kind, extensions) = D::FILE_TYPES;
                let pick = Pick::open(&format!("Open a {}", D::NOUN), kind, extensions);
                picker.ask(
                    pick.beside(document.name().path.as_deref()),
                    FileAction::<D::Content>::Open,
                );
                continue;
            }
            FileAction::Open(path) => {
                // A draft remembers the path, and may be recovered from another working folder.
                let path = storage::absolute(&path);
                Step::Read(Source {
                    path,
                    built_in: None,
                })
            }
            FileAction::OpenBuiltIn(path, bytes) => Step::Read(Source {
                path,
                built_in: Some(bytes),
            }),
            FileAction::Start(start) => Step::Start(start),
            _ => continue,
        };
        navigation.after_saving(D::SCENE, step);
    }
    for step in steps.read() {
        match step.clone() {
            Step::Read(source) => files.opening = Some(read(&jobs, source)),
            Step::Reload => {
                let source = document.name().path.clone().map(|path| Source {
                    path,
                    built_in: None,
                });
                files.opening = source.map(|source| read(&jobs, source));
            }
            Step::Start(start) => {
                files.opening = None;
                document.replace(start);
                events.write(FileEvent::Started);
            }
            Step::Overwrite(_) => continue,
        }
        (files.given_up, files.awaiting_consent) = (document.revision(), None);
        ctx.request_repaint();
    }
}

pub fn finish<D: Document>(
    mut actions: MessageReader<FileAction<D::Content>>,
    (mut document, mut files): (ResMut<D>, ResMut<Files<D>>),
    (mut dialogs, mut picker): (ResMut<Dialogs>, ResMut<FilePicker>),
    mut navigation: ResMut<Navigation>,
    mut settings: ResMut<Settings>,
    mut events: MessageWriter<FileEvent<D::Content>>,
    ctx: Res<UiContext>,
) {
    let is_accepted = actions
        .read()
        .filter(|action| matches!(action, FileAction::AcceptImport))
        .count()
        > 0;
    let was_opening = files.opening.is_some();
    let outcome = match dialogs.wait_for("Opening", &mut files.opening) {
        None if is_accepted => files.awaiting_consent.take().map(Ok),
        None if !was_opening || files.opening.is_some() => return,
        outcome => outcome,
    };
    ctx.request_repaint();
    let reading = match outcome {
        Some(Ok(reading)) => reading,
        failure => {
            if let Some(Err(problems)) = failure {
                let lines: Vec<_> = problems.iter().map(Problem::to_string).collect();
                dialogs.alert(&format!("Cannot open the {}", D::NOUN), lines.join("\n"));
            }
            events.write(FileEvent::NotOpened);
            return;
        }
    };
    let (path, notes) = (reading.source.path.clone(), reading.opened.notes.clone());
    if document.has_changes() && document.revision() != files.given_up {
        // The user went on editing while the file was read.
        navigation.after_saving(D::SCENE, Step::<D::Content>::Read(reading.source));
    } else if D::needs_consent(&notes) && !is_accepted {
        events.write(FileEvent::ConsentNeeded(path, reading.opened.clone()));
        files.awaiting_consent = Some(reading);
    } else {
        if reading.source.built_in.is_none() {
            settings.add_recent(D::SCENE.0, &path);
        }
        files.adopt(&mut document, &mut picker, reading);
        events.write(FileEvent::Opened(path, notes));
    }
}

fn read<C: Content>(jobs: &Jobs, source: Source) -> ReadTask<C> {
    let Source { path, built_in } = source.clone();
    jobs.spawn_between(
        move |_| {
            let bytes = match built_in {
                Some(bytes) => Ok(bytes.to_vec()),
                // Reading a pipe or a device could wait for ever.
                None if storage::exists(&path) && !storage::is_file(&path) => Err(Problem::new(
                    FileError::Unreadable("it is not a file".into()),
                )
                .in_file(&path)),
                None => storage::read(&path, C::SIZE_LIMIT),
            };
            let bytes = bytes.map_err(|problem| vec![problem.erase()])?;
            Ok(Read::<C> {
                path,
                bytes,
                content: PhantomData,
            })
        },
        |(fingerprint, opened), _| {
            Ok(Reading {
                source,
                fingerprint,
                opened: opened?,
            })
        },
    )
}
