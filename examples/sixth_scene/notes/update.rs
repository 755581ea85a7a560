use bevy::prelude::*;
use pentacade::app::{FileAction, FileEvent, Players};

use super::action::Action;
use super::model::{Note, NotesRecord};
use super::state::Notepad;

pub fn apply(
    mut actions: MessageReader<Action>,
    mut notepad: ResMut<Notepad>,
    mut files: MessageWriter<FileAction<Note>>,
) {
    for action in actions.read().cloned() {
        match action {
            Action::Write(note) => {
                notepad.note = note;
                notepad.revision += 1;
            }
            Action::File(action) => _ = files.write(action),
        }
    }
}

pub fn count_saves(mut events: MessageReader<FileEvent<Note>>, mut players: ResMut<Players>) {
    for event in events.read() {
        if let FileEvent::Saved(_) = event {
            let player = players.key().clone();
            players.change(&player, |record: &mut NotesRecord| record.saves += 1);
        }
    }
}
