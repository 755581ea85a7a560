//! The maze editor: draw, generate, check, solve and play.
//!
//! `view` draws the state and turns what the user does into an `Action`. `update` applies each
//! action, collects background jobs, and tells the view what has changed by a `ViewEvent`.

mod action;
mod card;
mod commands;
mod state;
mod update;
mod view;

use bevy::prelude::*;
use rules::maze::{self, Preferences, Record, SharedMaze};
use rules::profile::RecordKind;
use rules::{picture, store};

use crate::app::{FileAction, FileKind, SceneInfo, StoredFile, send};
pub use state::{Library, OpenMaze, SCENE};
pub use view::BoardView;

pub const INFO: SceneInfo = SceneInfo {
    title: "Maze Editor",
    tagline: "Draw, solve and walk mazes",
    picture: card::paint,
    help: |ui, _| view::show_help(ui),
    record: Some(RecordKind::of::<Record>()),
    best: card::best,
    records: card::records,
    files: &[PICTURES, TEXT_FILES],
    open: |world, path| send(FileAction::<SharedMaze>::Open(path))(world),
    fits_phone: true,
    share: |world| {
        let maze = world.get_resource::<OpenMaze>()?.maze();
        Some((format!("maze.{}", maze.extension()), maze.to_text().into()))
    },
    stored: &[StoredFile {
        stem: SCENE.0,
        check: store::check::<Preferences>,
    }],
    ..SceneInfo::new(SCENE, plugin)
};

const TEXT_FILES: FileKind = FileKind {
    name: "mazes",
    recognises: maze::recognises,
    precedence: 30,
    could_be: maze::is_bare_grid,
    folders: &["maze", "mazes"],
    extensions: &["txt", "map", "lay", "tmx", "tmj"],
    size_limit: maze::MAX_FILE_BYTES,
    check: maze::check,
};

const PICTURES: FileKind = FileKind {
    name: "pictures of mazes",
    recognises: picture::recognises,
    precedence: 0,
    could_be: |_| false,
    folders: &[],
    extensions: &[],
    ..TEXT_FILES
};

fn plugin(app: &mut App) {
    app.add_message::<action::Action>()
        .add_plugins((update::plugin, view::plugin));
}
