//! Opens and saves replays.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use rules::meteor::{REPLAY_EXTENSION, Replay, Setup};

use super::Request;
use crate::app::{Home, Shell};
use crate::scenes::meteor::sim::{self, Playback};
use crate::scenes::meteor::stage::{Stage, Viewer};
use crate::scenes::meteor::{levels, tick};
use crate::ui::{Dialogs, FilePicker, Pick};

pub(super) fn watch_this_game(world: &mut World) {
    let pilots = world
        .resource::<Stage>()
        .run()
        .map_or(&[][..], |run| &run.pilots);
    let names: Vec<_> = pilots.iter().map(|pilot| pilot.gamer_id.as_str()).collect();
    let title = names.join(" and ");
    if let Some(replay) = sim::replay(world) {
        watch(world, replay, title);
    }
}

fn watch(world: &mut World, replay: Replay, title: String) {
    let playback = Playback::start(world, replay);
    let viewer = Viewer {
        playback,
        title,
        paused: false,
        speed: 1.0,
        seeking: None,
    };
    world.insert_resource(Stage::Watching(Box::new(viewer)));
    tick::cut(world);
}

pub(super) fn watch_file(world: &mut World, file: &Path, title: String) {
    match Replay::load(file) {
        Ok(mut replay) => {
            if let Some(folder) = folder_of_images(world.resource(), &replay.setup, file) {
                replay.look_for_images_in(&folder);
            }
            watch(world, replay, title);
        }
        Err(problem) => world
            .resource_mut::<Dialogs>()
            .alert("Cannot play the replay", problem),
    }
}

/// A replay names its levels' images but does not hold them. They may lie beside it, or still be
/// where the player keeps that mode's levels.
fn folder_of_images(home: &Home, setup: &Setup, file: &Path) -> Option<PathBuf> {
    let has_one = |folder: &PathBuf| {
        let ranges = setup.campaign.ranges().iter();
        ranges
            .flat_map(|range| [&range.background, &range.sprite_sheet.image])
            .any(|name| folder.join(name).is_file())
    };
    let own_levels = setup
        .mode
        .is_customisable()
        .then(|| levels::folder(home, setup.mode));
    [file.parent().map(Path::to_owned), own_levels]
        .into_iter()
        .flatten()
        .find(has_one)
}

pub(super) fn ask_where_to_save(world: &mut World) {
    let Stage::Watching(viewer) = world.resource::<Stage>() else {
        return;
    };
    let Replay { setup, scores, .. } = viewer.playback.replay();
    let best = scores.iter().max().unwrap_or(&0);
    let name = format!("{}-{best}.{REPLAY_EXTENSION}", setup.mode).to_lowercase();
    let pick = Pick::save("Save the replay", &name).format("Replay", REPLAY_EXTENSION);
    world
        .resource_mut::<FilePicker>()
        .ask(pick, Request::SaveReplay);
}

pub(super) fn save(In(path): In<PathBuf>, stage: Res<Stage>, mut shell: Shell) {
    if let Stage::Watching(viewer) = &*stage {
        shell.report_save("replay", &path, viewer.playback.replay().save(&path));
    }
}
