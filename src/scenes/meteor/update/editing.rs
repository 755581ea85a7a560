//! What designing levels asks of the game: reloads, trials and the workshop.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use rules::meteor::{MAX_FILE_BYTES, Mode, Setup, is_replay};
use rules::problem::Problem;

use super::{autopilot, replays, runs, screens};
use crate::app::{Dialogs, Home, Toasts};
use crate::platform::jobs::Jobs;
use crate::platform::storage;
use crate::scenes::meteor::levels;
use crate::scenes::meteor::live_levels::{LevelsReloaded, LiveLevels};
use crate::scenes::meteor::sim::{self, Game, Rules};
use crate::scenes::meteor::state::{Run, Screen};
use crate::scenes::meteor::workshop::action::GameRequest;
use crate::scenes::meteor::workshop::state::Workshop;
use crate::ui::UiContext;

pub fn restart_on_reload(
    mut reloads: MessageReader<LevelsReloaded>,
    mut commands: Commands,
    (screen, live): (Res<State<Screen>>, Res<LiveLevels>),
    (rules, game): (Res<Rules>, Res<Game>),
    mut toasts: ResMut<Toasts>,
) {
    for LevelsReloaded { replaced } in reloads.read() {
        match **screen {
            Screen::Lobby => commands.run_system_cached(autopilot::start_game),
            Screen::Play if rules.campaign == *replaced && !game.is_over() => {
                let campaign = live.campaign.clone();
                commands.queue(|world: &mut World| {
                    sim::reload(world, campaign);
                    screens::announce_new_game(world);
                });
                toasts.info("Levels reloaded. This game will set no record.");
            }
            _ => {}
        }
    }
}

pub fn customise(
    (home, live): (Res<Home>, Res<LiveLevels>),
    (mut toasts, mut dialogs): (ResMut<Toasts>, ResMut<Dialogs>),
) {
    match levels::customise(&home, live.mode) {
        Ok(folder) => toasts.success(format!(
            "Edit the files in {}. The game follows each save.",
            folder.display()
        )),
        Err(problem) => dialogs.alert("Cannot copy the levels", problem),
    }
}

pub fn open_workshop(
    mut commands: Commands,
    live: Res<LiveLevels>,
    (home, jobs): (Res<Home>, Res<Jobs>),
) {
    commands.insert_resource(Workshop::open(&home, &jobs, live.mode));
    commands.run_system_cached(screens::go_back);
}

pub fn answer_workshop(
    mut requests: MessageReader<GameRequest>,
    mut commands: Commands,
    ctx: Res<UiContext>,
) {
    for request in requests.read() {
        ctx.request_repaint();
        match request {
            GameRequest::Preview => commands.queue(|world: &mut World| {
                // A trial may have begun in this same frame.
                if !world.contains_resource::<Run>() {
                    autopilot::start_game(world);
                }
            }),
            GameRequest::Play(setup) => {
                let setup = setup.clone();
                commands.queue(move |world: &mut World| {
                    follow_levels(world, setup.mode, None);
                    runs::try_out(world, &setup);
                });
            }
            GameRequest::Close => {
                commands.remove_resource::<Workshop>();
                commands.run_system_cached(screens::go_back);
            }
        }
    }
}

fn follow_levels(world: &mut World, mode: Mode, lone: Option<PathBuf>) {
    world.resource_scope(|world, mut live: Mut<LiveLevels>| {
        live.follow(world.resource(), world.resource(), mode, lone);
    });
}

pub fn open_file(In(path): In<PathBuf>, world: &mut World) {
    // A level file is small, so whatever is too large for one can only be a replay.
    if storage::read(&path, MAX_FILE_BYTES).is_ok_and(|bytes| !is_replay(&bytes)) {
        try_out_file(world, &path);
    } else {
        replays::watch_file(world, &path);
    }
}

/// Plays a level file: with the rest of its campaign if it is the home's, and else alone.
fn try_out_file(world: &mut World, path: &Path) {
    let level = match levels::read_alone(path) {
        Ok(campaign) => campaign.level(1).first,
        Err(problems) => {
            let problems = problems.into_iter().map(Problem::erase).collect();
            let mut dialogs = world.resource_mut::<Dialogs>();
            return dialogs.alert_problems("Cannot open the file", problems);
        }
    };
    let folder = path.parent().unwrap_or(path);
    let is_the_homes =
        |mode: &Mode| storage::same_file(folder, &levels::folder(world.resource(), *mode));
    match Mode::ALL.into_iter().find(is_the_homes) {
        Some(mode) => follow_levels(world, mode, None),
        None => {
            let named_mode = Mode::ALL
                .into_iter()
                .find(|mode| folder.ends_with(mode.folder()));
            follow_levels(world, named_mode.unwrap_or_default(), Some(path.to_owned()));
        }
    }
    runs::try_out(
        world,
        &Setup {
            level,
            ..runs::fresh_setup(world)
        },
    );
}
