//! Making a book of the library's puzzles.

use bevy::prelude::*;
use rules::nonogram::Source;
use rules::nonogram::print::{BookFile, MakeBook};
use rules::problem::Problem;

use crate::app::{Dialogs, Exports, FilePicker, Pick};
use crate::scenes::nonogram::action::Action;
use crate::scenes::nonogram::files;

pub fn apply(
    mut actions: MessageReader<Action>,
    mut picker: ResMut<FilePicker>,
    mut exports: ResMut<Exports>,
    mut dialogs: ResMut<Dialogs>,
) {
    for action in actions.read() {
        match action.clone() {
            Action::MakeBook(sources, wishes, None) => {
                let stem = rules::files::stem_for(
                    wishes.title.as_deref().unwrap_or_default(),
                    "nonograms",
                );
                picker.ask(
                    Pick::save("Save the book", &format!("{stem}.pdf")),
                    move |path| Action::MakeBook(sources.clone(), wishes.clone(), Some(path)),
                );
            }
            Action::MakeBook(sources, wishes, Some(path)) => {
                match picker.check_writable(&path).and_then(|()| read(sources)) {
                    Ok(files) => exports.start("book", path, MakeBook(files, wishes)),
                    Err(problem) => dialogs.alert("Cannot make the book", problem),
                }
            }
            _ => {}
        }
    }
}

fn read(mut sources: Vec<Source>) -> Result<Vec<BookFile>, Problem> {
    sources.sort_by(|one, other| one.path().cmp(other.path()));
    let file = |of_file: &[Source]| {
        Ok(BookFile {
            path: of_file[0].path().to_owned(),
            bytes: files::read(&of_file[0])?,
            members: of_file.iter().filter_map(Source::member).collect(),
        })
    };
    sources
        .chunk_by(|one, other| one.path() == other.path())
        .map(file)
        .collect()
}
