//! Which tab shows, and which of them takes a file.

use std::path::Path;

use bevy::prelude::*;
use rules::nonogram::{Drawing, Source};
use rules::picture;

use crate::app::{Document, FileAction, FileEvent, FilePicker, Launch, Pick, Settings, Toasts};
use crate::platform::storage;
use crate::scenes::nonogram::action::{Action, Edit, Form, PuzzleChoice};
use crate::scenes::nonogram::state::{Editor, SCENE, Tab};
use crate::ui::UiContext;

/// Turns these actions into others, which the systems after it see in this frame.
pub fn open_files(
    mut actions: MessageReader<Action>,
    mut commands: Commands,
    mut picker: ResMut<FilePicker>,
    mut settings: ResMut<Settings>,
    editor: Res<Editor>,
    tab: Res<Tab>,
) {
    for action in actions.read() {
        match action {
            Action::ChooseFile => {
                let (kind, extensions) = Editor::FILE_TYPES;
                let pick = Pick::open("Open a nonogram or a picture", kind, extensions);
                picker.ask(pick, Action::Open);
            }
            Action::Open(path) => {
                settings.add_recent(SCENE.0, path);
                commands.write_message(if is_picture(path) {
                    Edit::Import(path.clone()).into()
                } else if *tab == Tab::Editor {
                    FileAction::Open(path.clone()).into()
                } else {
                    Action::Play(PuzzleChoice::Filed(Source::File(path.clone())))
                });
            }
            Action::PlayEdited => {
                let puzzle = editor.content().into_puzzle().into();
                let choice = PuzzleChoice::Puzzle(editor.name.title.clone(), puzzle);
                commands.write_message(Action::Play(choice));
            }
            _ => {}
        }
    }
}

/// Turns to the tab that an action or a document's event is about.
pub fn follow(
    mut actions: MessageReader<Action>,
    mut events: MessageReader<FileEvent<Drawing>>,
    mut tab: ResMut<Tab>,
    mut toasts: ResMut<Toasts>,
    launch: Res<Launch>,
    ctx: Res<UiContext>,
) {
    for event in events.read() {
        match event {
            FileEvent::InQuestion => *tab = Tab::Editor,
            // A file named on the command line is to be played, even after a crash in the editor.
            FileEvent::Recovered if launch.file.is_none() => *tab = Tab::Editor,
            FileEvent::Opened(_, notes) => notes
                .iter()
                .for_each(|note| toasts.warning(rules::text::sentence(&note.cause))),
            _ => {}
        }
        ctx.request_repaint();
    }
    for action in actions.read() {
        match action {
            Action::Show(chosen) => *tab = *chosen,
            Action::Play(_) | Action::Next(_) => *tab = Tab::Play,
            Action::Edit(_) | Action::EditPlayed | Action::Ask(Form::NewPicture) => {
                *tab = Tab::Editor
            }
            _ => {}
        }
        ctx.request_repaint();
    }
}

fn is_picture(path: &Path) -> bool {
    storage::is_file(path)
        && storage::read(path, picture::MAX_FILE_BYTES)
            .is_ok_and(|bytes| picture::recognises(&bytes))
}
