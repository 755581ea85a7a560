//! Opens and saves replays.

use std::path::Path;

use bevy::prelude::*;
use rules::meteor::Replay;

use crate::meteor::sim::{self, Playback};
use crate::meteor::stage::{Stage, Viewer};
use crate::meteor::tick;
use crate::ui::{Dialogs, Toasts};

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
        Ok(replay) => watch(world, replay, title),
        Err(problem) => world
            .resource_mut::<Dialogs>()
            .alert("Cannot play the replay", problem),
    }
}

pub(super) fn save(world: &mut World, path: &Path) {
    let Stage::Watching(viewer) = world.resource::<Stage>() else {
        return;
    };
    match viewer.playback.replay().save(path) {
        Ok(()) => world
            .resource_mut::<Toasts>()
            .success(format!("Saved {}", path.display())),
        Err(problem) => world
            .resource_mut::<Dialogs>()
            .alert("Cannot save the replay", problem),
    }
}
