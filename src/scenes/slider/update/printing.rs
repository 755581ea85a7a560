//! Prints the puzzle to a file, or to the system's PDF viewer.

use std::path::PathBuf;

use bevy::prelude::*;
use rules::document::Exported;
use rules::problem::Problem;
use rules::slider::{Print, TileStyle};

use crate::app::{Dialogs, Exports, Home};
use crate::platform::jobs::{Jobs, Task};
use crate::platform::{storage, system};
use crate::scenes::slider::action::Action;
use crate::scenes::slider::state::pictures::Pictures;
use crate::scenes::slider::state::session::Session;
use crate::scenes::slider::state::solver::CacheFolder;

pub fn to_file(
    mut actions: MessageReader<Action>,
    session: Res<Session>,
    pictures: Res<Pictures>,
    mut exports: ResMut<Exports>,
) {
    for action in actions.read() {
        if let Action::PrintTo(path) = action {
            exports.start("page", path.clone(), job(&session, &pictures));
        }
    }
}

pub fn to_viewer(
    mut actions: MessageReader<Action>,
    session: Res<Session>,
    pictures: Res<Pictures>,
    (cache, home): (Res<CacheFolder>, Res<Home>),
    jobs: Res<Jobs>,
    mut dialogs: ResMut<Dialogs>,
    mut opening: Local<Option<Task<Result<(), Problem>>>>,
) {
    for _ in actions
        .read()
        .filter(|action| **action == Action::PrintToViewer)
    {
        let folder = cache.0.clone().unwrap_or_else(|| home.profiles());
        let (job, path) = (job(&session, &pictures), folder.join("slider-puzzle.pdf"));
        *opening = Some(jobs.spawn_between(|_| Ok(job), |page, _| show(path, page?)));
    }
    if let Some(Err(problem)) = Task::finished(&mut opening) {
        dialogs.alert("Cannot open a PDF viewer", problem);
    }
}

fn show(path: PathBuf, page: Exported) -> Result<(), Problem> {
    storage::save_with_folders(&path, page.bytes).map_err(Problem::erase)?;
    if system::open_in_viewer(&path) {
        return Ok(());
    }
    let path = path.display();
    Err(Problem::new(format!(
        "No program would open the page. It is saved as {path}"
    )))
}

fn job(session: &Session, pictures: &Pictures) -> Print {
    let (game, options) = (session.shown_game(), &session.options);
    let board = if game.is_won() {
        game.start()
    } else {
        game.board()
    };
    let picture = pictures
        .shown(options.picture)
        .filter(|_| options.tiles == TileStyle::Picture);
    Print {
        board: board.clone(),
        picture: picture.map(|(_, picture)| picture.pixels.clone()),
    }
}
