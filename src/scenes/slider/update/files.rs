//! Boards that come in, and results that go out: as files, and through the clipboard.

use bevy::prelude::*;
use rules::files::{extension, file_name};
use rules::problem::Problem;
use rules::slider::{self, Deal, Game, Record, Report};
use rules::{picture, text};

use crate::app::{Dialogs, FilePicker, Players, Sound, Toasts};
use crate::platform::{clock, storage};
use crate::scenes::slider::action::Action;
use crate::scenes::slider::state::recording::local_date;
use crate::scenes::slider::state::session::{Session, WhichGame};
use crate::ui::UiContext;

const DATE: &str = "%Y-%m-%d %H:%M:%S %:z";

pub fn open(
    mut actions: MessageReader<Action>,
    session: Res<Session>,
    ctx: Res<UiContext>,
    mut picker: ResMut<FilePicker>,
    mut dialogs: ResMut<Dialogs>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    for action in actions.read() {
        match action {
            Action::Paste(text) => match slider::read_paste(text, session.shown_game().start()) {
                Ok(game) => enter(game, &mut commands, &ctx),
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
                            enter(Game::new(board, Deal::Given), &mut commands, &ctx);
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

fn enter(game: Game, commands: &mut Commands, ctx: &egui::Context) {
    commands.write_message(Action::Enter(Box::new(game)));
    ctx.request_repaint();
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
        let win = session.recording(which);
        let date = win.map_or_else(clock::now, |win| win.date);
        Report {
            game: win.map_or(&session.game, |win| &win.game),
            player: &players.profile().identity.gamer_id,
            date: date.format(DATE).to_string(),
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
            Action::CopyBoard => {
                ctx.copy_text(format!("{:#}", session.shown_game().start()));
                toasts.success("Copied the starting board");
            }
            Action::CopyMoves => {
                let moves = session.shown_game().moves();
                ctx.copy_text(slider::short_letters(&moves));
                toasts.success(format!("Copied {}", text::count(moves.len(), "move")));
            }
            _ => {}
        }
    }
}

pub fn export_results(
    mut actions: MessageReader<Action>,
    players: Res<Players>,
    mut dialogs: ResMut<Dialogs>,
    mut toasts: ResMut<Toasts>,
) {
    for action in actions.read() {
        if let Action::ExportTo(category, path) = action {
            let record = players.record::<Record>();
            let date = |seconds| local_date(seconds).format(DATE).to_string();
            match storage::save(
                path,
                slider::results_csv(record.results_in(*category), date),
            ) {
                Ok(()) => toasts.success(format!("Exported {}", file_name(path))),
                Err(problem) => dialogs.alert("Cannot export the results", problem),
            }
        }
    }
}
