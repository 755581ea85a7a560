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

use crate::app::{Document, DocumentPlugin, FileKind, SceneInfo, StoredFile, remember, send};
use action::Action;
use state::{DecodedImage, Editor, Play, Pool, Tab};
pub use state::{Helps, SCENE};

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
        could_be: nonogram::is_sketch,
        folders: &["nonogram", "nonograms"],
        extensions: &["txt", "non", "g", "cwd", "nin", "mk", "pbn", "pbm"],
        size_limit: nonogram::MAX_FILE_BYTES,
        check: nonogram::check,
    }],
    also_opens: rules::picture::recognises,
    open: |world, path| send(Action::Open(path))(world),
    fits_phone: true,
    share,
    stored: &[
        StoredFile {
            stem: files::CHECKPOINT_STEM,
            check: rules::store::check::<Checkpoint>,
        },
        StoredFile {
            stem: SCENE.0,
            check: rules::store::check::<Helps>,
        },
    ],
    ..SceneInfo::new(SCENE, plugin)
};

fn share(world: &World) -> Option<(String, Vec<u8>)> {
    let puzzle = match world.resource::<Tab>() {
        Tab::Editor => {
            return Some((
                "puzzle.txt".into(),
                world.resource::<Editor>().content().write().into(),
            ));
        }
        _ => &world.resource::<Play>().session.as_ref()?.puzzle,
    };
    let format = Format::fullest_for(puzzle);
    Some((
        format!("puzzle.{}", format.extension()),
        format.write(puzzle)?.into(),
    ))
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
            remember::<Helps>,
            view::plugin,
            update::plugin,
        ));
}
