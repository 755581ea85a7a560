//! Meteor Blaster.
//!
//! Data flows one way. `input` and `view` turn keys and clicks into each player's input and into
//! actions. `update` applies the actions, and steps the [`sim`]ulation sixty times a second.
//! `sprites`, `sound` and `view` show the result. [`state`] says which screen is up.

pub mod action;
mod card;
mod commands;
pub mod difficulty;
mod input;
pub mod levels;
mod live_levels;
pub mod packs;
mod pictures;
mod pilot_card;
mod preferences;
pub mod replay_files;
mod saved_runs;
pub mod sim;
pub mod sound;
pub mod sprites;
pub mod state;
mod update;
mod view;
mod workshop;

use bevy::prelude::*;
use rules::meteor::{Checkpoint, MAX_PACK_BYTES, MAX_REPLAY_BYTES, Record};
use rules::profile::RecordKind;

use crate::app::{DemoOffered, FileKind, SceneInfo, SceneSet, StoredFile, remember};
use action::Action;
use preferences::Preferences;
pub use state::SCENE;
use state::{GameSet, Play, Screen};

pub const INFO: SceneInfo = SceneInfo {
    title: "Meteor Blaster",
    tagline: "Clear the field and stay alive",
    picture: card::picture,
    help: view::help::show,
    uses_gamepad: true,
    record: Some(RecordKind::of::<Record>()),
    best: card::best,
    showcase: card::showcase,
    summary: card::SUMMARY,
    files: &[FileKind {
        name: "Meteor Blaster levels, packs and replays",
        recognises: rules::meteor::recognises,
        precedence: 10,
        could_be: |_| false,
        folders: &["meteor"],
        extensions: &["ron"],
        size_limit: if MAX_PACK_BYTES > MAX_REPLAY_BYTES {
            MAX_PACK_BYTES
        } else {
            MAX_REPLAY_BYTES
        },
        check: levels::check,
    }],
    open: |world, path| _ = world.write_message(Action::Open(path)),
    share,
    stored: &[
        StoredFile {
            stem: SCENE.0,
            check: rules::store::check::<Preferences>,
        },
        StoredFile {
            stem: workshop::state::DRAFTS_FOLDER,
            check: rules::store::check::<workshop::state::StoredDraft>,
        },
        StoredFile {
            stem: "checkpoint",
            check: rules::store::check::<Checkpoint>,
        },
    ],
    check_folder: levels::check_folder,
    whole_of: packs::root_of,
    ..SceneInfo::new(SCENE, plugin)
};

/// The pack that is chosen or in the workshop, unless everyone has it.
fn share(world: &World) -> Option<(String, Vec<u8>)> {
    let origin = match world.get_resource::<workshop::state::Workshop>() {
        Some(workshop) => &workshop.origin,
        None => &world.get_resource::<live_levels::LiveLevels>()?.origin,
    };
    let levels::Origin::Pack(path) = origin else {
        return None;
    };
    let zip = packs::sources(path).ok()?.pack?.zip().ok()?;
    Some((format!("{}.zip", rules::meteor::pack_id(path)), zip))
}

fn plugin(app: &mut App) {
    app.add_sub_state::<Screen>()
        .add_sub_state::<Play>()
        .add_message::<Action>()
        .insert_resource(DemoOffered)
        .configure_sets(
            Update,
            (GameSet::Change, GameSet::Observe, GameSet::Draw)
                .chain()
                .in_set(SceneSet::Update(SCENE))
                .run_if(state_exists::<Screen>),
        )
        .add_plugins((
            remember::<Preferences>,
            input::plugin,
            update::plugin,
            sprites::plugin,
            sound::plugin,
            view::plugin,
            workshop::plugin,
        ));
}
