//! Pentacade under the meter, for the window benchmarks: `frames [SCENE [FILE [densest]]]`.
//! With `densest`, a replay is measured around the moment at which it has the most things.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod meter;

use std::env;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Instant;

use bevy::prelude::*;
use pentacade::app::{Home, Launch};
use pentacade::scenes::meteor::action::{Action, ViewerAction};
use pentacade::scenes::meteor::replay_files;
use pentacade::scenes::meteor::sim::{Census, Game, Playback};
use pentacade::scenes::meteor::state::Screen;
use pentacade::{scenes, startup};

/// The meter's warm-up, and half of what it measures.
const TICKS_TO_THE_MIDDLE: u64 = 300;

fn main() -> Result<(), Box<dyn Error>> {
    let started = Instant::now();
    let scenes = scenes::registry();
    let scene = env::args()
        .nth(1)
        .map(|name| scenes.named(&name).ok_or("no such scene"))
        .transpose()?;
    let launch = Launch {
        scene,
        file: env::args_os().nth(2).map(PathBuf::from),
        seed: Some(1),
        ..Launch::default()
    };
    let home = Home::new(env::var_os("PENTACADE_HOME").map(PathBuf::from));
    let densest = (launch.file.as_deref())
        .filter(|_| env::args().nth(3).is_some())
        .map(densest_tick)
        .transpose()?;
    let mut app = startup::windowed(home, launch, scenes)?;
    if let Some(tick) = densest {
        let seek = move |mut actions: MessageWriter<Action>| {
            let start = tick.saturating_sub(TICKS_TO_THE_MIDDLE);
            actions.write(Action::Viewer(ViewerAction::Seek(start)));
        };
        app.add_systems(OnEnter(Screen::Viewer), seek);
    }
    meter::run(app, started);
    Ok(())
}

fn densest_tick(replay: &Path) -> Result<u64, Box<dyn Error>> {
    let (mut world, mut densest) = (World::new(), (0, 0));
    let mut playback = Playback::start(&mut world, replay_files::load(replay)?);
    while playback.advance(&mut world) {
        densest = densest.max((
            world.resource::<Census>().total,
            world.resource::<Game>().tick,
        ));
    }
    Ok(densest.1)
}
