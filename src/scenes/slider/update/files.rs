//! Boards that come in, and results that go out: as files, and through the clipboard.

use bevy::prelude::*;
use rules::files::{extension, file_name};
use rules::picture;
use rules::problem::Problem;
use rules::slider::{self, Deal, Game, Report};

use crate::app::{Dialogs, FilePicker, Players, Sound, Toasts};
use crate::platform::{clock, storage};
use crate::scenes::slider::action::Action;
use crate::scenes::slider::state::session::{Session, WhichGame};
use crate::ui::UiContext;

pub fn open(
    mut actions: MessageReader<Action>,
    mut session: ResMut<Session>,
    mut picker: ResMut<FilePicker>,
    mut dialogs: ResMut<Dialogs>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    for action in actions.read() {
        match action {
            Action::Paste(text) => match slider::find_board(text) {
                Ok(board) => session.start(Game::new(board, Deal::Given)),
                Err(problem) => {
                    commands.trigger(Sound::Error);
                    toasts.error(format!("Nothing was dealt: {problem}"));
                }
            },
            Action::Open(path) => {
                let opened = storage::read(path, picture::MAX_FILE_BYTES)
                    .map_err(Problem::erase)
                    .and_then(|bytes| {
                        if picture::recognises(&bytes) {
                            commands.write_message(Action::ImportPicture(path.clone(), bytes));
                        } else {
                            let board = slider::find_board(bytes)
                                .map_err(|problem| problem.in_file(path).erase())?;
                            session.start(Game::new(board, Deal::Given));
                        }
                        Ok(())
                    });
                match opened {
                    // Only one board, or the middle of a picture, is taken from it.
                    Ok(()) => picker.protect(path),
                    Err(problem) => dialogs.alert("Cannot open the file", problem),
                }
            }
            _ => {}
        }
    }
}

pub fn save_and_share(
    mut actions: MessageReader<Action>,
    session: Res<Session>,
    players: Res<Players>,
    ctx: Res<UiContext>,
    mut dialogs: ResMut<Dialogs>,
    mut toasts: ResMut<Toasts>,
) {
    let report = |which: WhichGame| {
        let win = session.win(which);
        let date = win.map_or_else(clock::now, |win| win.date);
        Report {
            game: win.map_or(&session.game, |win| &win.game),
            player: &players.profile().identity.gamer_id,
            date: date.format("%Y-%m-%d %H:%M:%S %:z").to_string(),
            optimum: win.and_then(|win| win.optimum()),
        }
    };
    for action in actions.read() {
        match action {
            Action::SaveTo(which, path) => {
                let result = match extension(path).as_str() {
                    "csv" => report(*which).csv(),
                    _ => report(*which).text(),
                };
                match storage::save(path, result) {
                    Ok(()) => toasts.success(format!("Saved {}", file_name(path))),
                    Err(problem) => dialogs.alert("Cannot save the result", problem),
                }
            }
            Action::Share(which) => {
                ctx.copy_text(report(*which).message());
                toasts.success("Copied, with a code that deals this board");
            }
            _ => {}
        }
    }
}
