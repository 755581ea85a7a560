//! Exporting and copying the puzzle on show.

use std::path::Path;

use bevy::prelude::*;
use rules::nonogram::{Drawing, Export, Format, Render};

use crate::app::{Dialogs, Document, Exports, FileEvent, FilePicker, Pick, Toasts};
use crate::scenes::nonogram::action::Action;
use crate::scenes::nonogram::state::{Editor, Play, SCENE, Tab};
use crate::ui::UiContext;

const FORMATS: [(&str, Format); 10] = [
    ("Nonogram (.non)", Format::Non),
    ("Rows of digits (.txt)", Format::Txt),
    ("webpbn (.xml)", Format::Webpbn),
    ("Olšák (.g)", Format::Olsak),
    ("Crossword (.cwd)", Format::Cwd),
    ("Pattern game ID (.id)", Format::Pattern),
    ("Bare clues (.nin)", Format::Nin),
    ("Bare clues (.mk)", Format::Mk),
    ("Bitmap (.pbm)", Format::Pbm),
    ("JSON (.json)", Format::Json),
];

pub fn apply(
    (mut actions, mut events): (MessageReader<Action>, MessageReader<FileEvent<Drawing>>),
    (tab, play, editor): (Res<Tab>, Res<Play>, Res<Editor>),
    mut picker: ResMut<FilePicker>,
    mut exports: ResMut<Exports>,
    mut dialogs: ResMut<Dialogs>,
    mut toasts: ResMut<Toasts>,
    ctx: Res<UiContext>,
) {
    let on_show = || match (*tab, &play.session) {
        (Tab::Play, Some(session)) => Some((&session.label, session.puzzle_as_solved())),
        (Tab::Editor, _) => Some((&editor.name.title, editor.content().into_puzzle())),
        _ => None,
    };
    let mut export = |path: &Path, is_solved: bool, picker: &FilePicker| {
        // The name that the user typed has the last word.
        let named = Export::of_path(path).map_err(|problem| problem.erase());
        match (picker.check_writable(path).and(named), on_show()) {
            (Ok(Export::PuzzlePng), Some((_, puzzle))) if is_solved => {
                exports.start("puzzle", path.into(), Render(Export::SolutionPng, puzzle));
            }
            (Ok(named), Some((_, puzzle))) => {
                exports.start("puzzle", path.into(), Render(named, puzzle))
            }
            (Err(problem), _) => dialogs.alert("Cannot export the puzzle", problem),
            (_, None) => {}
        }
    };
    for event in events.read() {
        if let FileEvent::ExportAsked(path) = event {
            export(path, false, &picker);
        }
    }
    for action in actions.read() {
        match *action {
            Action::Export(asked, ref path) => export(path, asked == Export::SolutionPng, &picker),
            Action::ChooseWhereToExport(asked) => {
                if let Some((name, puzzle)) = on_show() {
                    picker.ask(where_to(asked, name, puzzle.is_colour()), move |path| {
                        Action::Export(asked, path)
                    });
                }
            }
            Action::CopyId => match on_show().map(|(_, puzzle)| Format::Pattern.write(&puzzle)) {
                Some(Some(id)) => {
                    ctx.copy_text(id.trim_end().to_owned());
                    toasts.success("Copied the game ID.");
                }
                Some(None) => toasts.info("A game ID has no colours. Export the puzzle as a file."),
                None => {}
            },
            _ => {}
        }
    }
}

fn where_to(export: Export, name: &str, is_colour: bool) -> Pick {
    let stem = rules::files::stem_for(name, SCENE.0);
    let save = |ending: &str| Pick::save("Export the puzzle", &format!("{stem}{ending}"));
    match export {
        Export::Pdf => save(".pdf"),
        Export::PuzzlePng => save(".png"),
        Export::SolutionPng => save("-solution.png"),
        Export::File(_) => FORMATS
            .iter()
            .filter(|(_, format)| !is_colour || format.holds_colour())
            .fold(save(".non"), |pick, (name, format)| {
                pick.format(name, format.extension())
            }),
    }
}
