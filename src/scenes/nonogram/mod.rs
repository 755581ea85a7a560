//! Nonograms: three tabs over one pool of puzzles. Play keeps each game in the player's profile,
//! the Library lists the pool, and the Editor draws a picture and says whether its clues have one
//! solution.

mod action;
mod card;
mod commands;
pub mod files;
mod state;
mod update;
mod view;

use bevy::prelude::*;
use rules::document::Content;
use rules::nonogram::{self, Checkpoint, Format, Record};
use rules::profile::RecordKind;

use crate::app::{Document, DocumentPlugin, FileKind, SceneInfo, StoredFile, send};
use action::Action;
pub use state::SCENE;
use state::{DecodedImage, Editor, Play, Pool, Tab};

pub const INFO: SceneInfo = SceneInfo {
    title: "Nonograms",
    tagline: "Find the picture in the clues",
    picture: card::paint,
    help: view::help::show,
    record: Some(RecordKind::of::<Record>()),
    best: card::best,
    records: card::records,
    files: &[FileKind {
        name: "nonograms",
        recognises: nonogram::recognises,
        precedence: 40,
        could_be: |_| false,
        folders: &["nonogram", "nonograms"],
        extensions: &["txt", "non", "g", "cwd"],
        size_limit: nonogram::MAX_FILE_BYTES,
        check: nonogram::check,
    }],
    also_opens: rules::picture::recognises,
    open: |world, path| send(Action::Open(path))(world),
    fits_phone: true,
    share,
    stored: &[StoredFile {
        stem: files::CHECKPOINT_STEM,
        check: rules::store::check::<Checkpoint>,
    }],
    ..SceneInfo::new(SCENE, plugin)
};

fn share(world: &World) -> Option<(String, Vec<u8>)> {
    let (name, text) = match world.resource::<Tab>() {
        Tab::Editor => ("puzzle.txt", world.resource::<Editor>().content().write()),
        _ => (
            "puzzle.non",
            Format::Non.write(&world.resource::<Play>().session.as_ref()?.puzzle)?,
        ),
    };
    Some((name.into(), text.into()))
}

fn plugin(app: &mut App) {
    app.add_message::<Action>()
        .add_message::<DecodedImage>()
        .init_resource::<Tab>()
        .init_resource::<Play>()
        .init_resource::<Pool>()
        .init_resource::<Editor>()
        .add_plugins((
            DocumentPlugin::<Editor>::default(),
            view::plugin,
            update::plugin,
        ));
}
