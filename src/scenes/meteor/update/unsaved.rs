//! Work that the disk has refused: a record's replay, or an edit in the workshop.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::{records, replays};
use crate::app::{Dialogs, Editor, FilePicker, Toasts};
use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::replay_files::UnsavedReplays;
use crate::scenes::meteor::workshop;

/// Both are saved as they are made, so the exit asks only after a save has failed.
pub const EDITOR: Editor = Editor {
    unsaved: |world, _| {
        let has_replay = !world.resource::<UnsavedReplays>().0.is_empty();
        workshop::update::unsaved(world).or(has_replay.then(|| "The replay of your game".into()))
    },
    reveal: |_| {},
    save: |world| {
        workshop::update::save(world);
        let _ = world.run_system_cached(records::save_replays);
        let _ = world.run_system_cached(ask_where_to_save);
    },
    discard: workshop::update::discard,
};

pub fn ask_where_to_save(unsaved: Res<UnsavedReplays>, mut picker: ResMut<FilePicker>) {
    if let Some(first) = unsaved.0.first() {
        picker.ask(
            replays::pick_for_saving(&first.replay),
            Action::SaveElsewhere,
        );
    }
}

pub fn save_elsewhere(
    In(path): In<PathBuf>,
    mut commands: Commands,
    mut unsaved: ResMut<UnsavedReplays>,
    (mut toasts, mut dialogs): (ResMut<Toasts>, ResMut<Dialogs>),
) {
    if let Some(replay) = unsaved.0.first().map(|first| first.replay.clone())
        && replays::save_and_report(&replay, &path, &mut toasts, &mut dialogs)
    {
        // Two players share one replay.
        unsaved
            .0
            .retain(|other| !Arc::ptr_eq(&other.replay, &replay));
        commands.run_system_cached(ask_where_to_save);
    }
}
