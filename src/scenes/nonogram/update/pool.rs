//! The player's folders, and reading the pool in the background.

use std::sync::Arc;

use bevy::prelude::*;
use rules::nonogram::{Format, Record};

use crate::app::{Dialogs, FilePicker, FileWritten, Home, Pick, Players};
use crate::platform::jobs::{Jobs, Task};
use crate::scenes::nonogram::action::Action;
use crate::scenes::nonogram::files;
use crate::scenes::nonogram::state::{Play, Pool, Seek};
use crate::ui::UiContext;

pub fn notice_written_files(mut written: MessageReader<FileWritten>, mut pool: ResMut<Pool>) {
    for FileWritten(path) in written.read() {
        pool.needs_scan |= Format::of_path(path).is_some();
    }
}

pub fn apply(
    mut actions: MessageReader<Action>,
    mut pool: ResMut<Pool>,
    mut play: ResMut<Play>,
    mut players: ResMut<Players>,
    mut picker: ResMut<FilePicker>,
    mut dialogs: ResMut<Dialogs>,
) {
    for action in actions.read() {
        let player = players.key().clone();
        match action {
            Action::CancelScan => pool.scan = None,
            Action::ChooseFolder => {
                picker.ask(Pick::folder("Add a folder of puzzles"), Action::AddFolder)
            }
            Action::AddFolder(folder) if folder.to_str().is_none() => {
                dialogs.alert("Cannot add the folder", "Its name is not valid Unicode.");
            }
            Action::AddFolder(folder) => {
                let folder = folder.clone();
                players.change(&player, move |record: &mut Record| {
                    if !record.folders.contains(&folder) {
                        record.folders.push(folder.clone());
                    }
                });
            }
            Action::RemoveFolder(folder) => {
                let folder = folder.clone();
                players.change(&player, move |record: &mut Record| {
                    record.folders.retain(|other| *other != folder)
                });
            }
            _ => {}
        }
        if let Action::Rescan | Action::AddFolder(_) | Action::RemoveFolder(_) = action {
            pool.needs_scan = true;
            // With nothing in play, the new pool gets its chance to supply a puzzle.
            if play.session.is_none() {
                play.seek = Some(Seek::NextFile);
            }
        }
    }
}

pub fn scan(
    mut pool: ResMut<Pool>,
    players: Res<Players>,
    home: Res<Home>,
    jobs: Res<Jobs>,
    ctx: Res<UiContext>,
) {
    if std::mem::take(&mut pool.needs_scan) {
        let (home, record) = (files::home_folder(&home), players.record::<Record>());
        let list = move |progress: &_| {
            let scan = files::list_pool(&home, &record.folders, progress)?;
            files::read_round(scan, progress)
        };
        pool.scan = Some(jobs.spawn_between(list, |scan, _| scan));
    } else if let Some(Ok(scan)) = Task::finished(&mut pool.scan) {
        if scan.unread.is_empty() {
            pool.library = Arc::new(scan.library);
        } else {
            let read = |progress: &_| files::read_round(scan, progress);
            pool.scan = Some(jobs.spawn_between(read, |scan, _| scan));
        }
    } else {
        return;
    }
    ctx.request_repaint();
}
