//! Moves from stage to stage, as the screens request.

mod backdrop;
mod replays;
mod runs;
mod visits;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use rules::files;
use rules::meteor::{MAX_FILE_BYTES, Mode, REPLAY_EXTENSION, Setup, is_replay};
use rules::profile::PlayerKey;

pub(super) use backdrop::start_backdrop;
pub(super) use visits::EDITOR;

use super::live_levels::{self, LiveLevels};
use super::preferences::Preferences;
use super::stage::OpenWorkshop;
use super::workshop::Workshop;
use super::{levels, records};
use crate::app::{Home, Scene};
use crate::ui::{Dialogs, FilePicker, Pick, Toasts, UiContext, UiSet};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Request>()
        .add_plugins(visits::plugin)
        .add_systems(
            EguiPrimaryContextPass,
            carry_out_requests
                .in_set(UiSet::Actions)
                .run_if(in_state(Scene::Meteor)),
        );
}

/// What the screens ask for. Each that replaces a run first puts it on record.
#[derive(Message, Debug, Clone, PartialEq)]
pub(super) enum Request {
    /// To the lobby, or to the workshop if that is open.
    Back,
    ChooseMode(Mode),
    Play {
        partner: Option<PlayerKey>,
    },
    Restart,
    WatchThisGame,
    Watch {
        file: PathBuf,
        title: String,
    },
    AskToSaveReplay,
    SaveReplay(PathBuf),
    TakeOver,
    /// Copies the mode's levels to the home folder, and says where that is.
    Customise,
    AskToOpen,
    /// A replay, or a level file to try out.
    Open(PathBuf),
    OpenWorkshop,
    Preview(Setup),
    TryOut(Setup),
    CloseWorkshop,
}

fn carry_out_requests(world: &mut World) {
    let requests: Vec<_> = world.resource_mut::<Messages<Request>>().drain().collect();
    for request in requests {
        carry_out(world, request);
        world.resource::<UiContext>().request_repaint();
    }
}

fn carry_out(world: &mut World, request: Request) {
    records::bank(world);
    match request {
        Request::Back => backdrop::go_back(world),
        Request::ChooseMode(mode) => {
            world.resource_mut::<Preferences>().mode = mode;
            backdrop::go_back(world);
        }
        Request::Play { partner } => runs::play(world, partner),
        Request::Restart => runs::restart(world),
        Request::WatchThisGame => replays::watch_this_game(world),
        Request::Watch { file, title } => replays::watch_file(world, &file, title),
        Request::AskToSaveReplay => replays::ask_where_to_save(world),
        Request::SaveReplay(path) => _ = world.run_system_cached_with(replays::save, path),
        Request::TakeOver => runs::take_over(world),
        Request::Customise => customise(world),
        Request::AskToOpen => {
            let pick = Pick::open(
                "Open a replay or a level",
                "Replays and levels",
                &[REPLAY_EXTENSION, "ron"],
            );
            world.resource_mut::<FilePicker>().ask(pick, Request::Open);
        }
        Request::Open(path) => open_file(world, &path),
        Request::OpenWorkshop => {
            let workshop = Workshop::open(world.resource(), world.resource::<LiveLevels>().mode);
            world.insert_resource(OpenWorkshop {
                workshop,
                preview: None,
            });
            backdrop::go_back(world);
        }
        Request::Preview(setup) => {
            world.resource_mut::<OpenWorkshop>().preview = Some(setup);
            start_backdrop(world);
        }
        Request::TryOut(setup) => {
            live_levels::follow(world, setup.mode, None);
            runs::try_out(world, &setup);
        }
        Request::CloseWorkshop => {
            world.remove_resource::<OpenWorkshop>();
            backdrop::go_back(world);
        }
    }
}

fn customise(world: &mut World) {
    let (home, mode) = (
        world.resource::<Home>().clone(),
        world.resource::<LiveLevels>().mode,
    );
    match levels::customise(&home, mode) {
        Ok(folder) => world.resource_mut::<Toasts>().success(format!(
            "Edit the files in {}. The game follows each save.",
            folder.display()
        )),
        Err(problem) => world
            .resource_mut::<Dialogs>()
            .alert("Cannot copy the levels", problem),
    }
}

fn open_file(world: &mut World, path: &Path) {
    // A level file is small, so whatever is too large for one can only be a replay.
    if files::read_bytes(path, MAX_FILE_BYTES).is_ok_and(|bytes| !is_replay(&bytes)) {
        runs::try_out_file(world, path);
    } else {
        let title = path.file_stem().unwrap_or_default().to_string_lossy();
        replays::watch_file(world, path, rules::text::clip(&title));
    }
}
