//! Moves from stage to stage: opening and leaving the scene, and carrying out requests.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use rules::meteor::{Campaign, MAX_FILE_BYTES, Mode, Replay, Setup, Source, is_replay};
use rules::profile::PlayerKey;
use rules::{files, text};

use super::live_levels::{self, LiveLevels};
use super::preferences::Preferences;
use super::sim::{self, Game, Playback, Rules, Shelved};
use super::stage::{Flight, OpenWorkshop, Pilot, Purpose, Run, Stage, Viewer};
use super::workshop::Workshop;
use super::{levels, records, tick};
use crate::app::{Home, Launch, Players, Scene};
use crate::menu::{Attract, DemoOffered};
use crate::ui::{Dialogs, GamepadInPlay, Toasts, UiContext, UiSet};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Request>()
        .insert_resource(DemoOffered)
        .add_systems(OnEnter(Scene::Meteor), open_scene)
        .add_systems(
            OnExit(Scene::Meteor),
            (records::bank, shelve, close).chain(),
        )
        .add_systems(OnEnter(Attract::Demo), |world: &mut World| {
            show_backdrop(world, Stage::Demo)
        })
        .add_systems(OnExit(Attract::Demo), close)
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
    SaveReplay(PathBuf),
    TakeOver,
    /// Copies the mode's levels to the home folder, and says where that is.
    Customise,
    /// A replay, or a level file to try out.
    Open(PathBuf),
    OpenWorkshop,
    Preview(Setup),
    TryOut(Setup),
    CloseWorkshop,
}

/// The game that waits while another scene is open.
#[derive(Resource)]
struct Shelf {
    stage: Stage,
    game: Shelved,
}

fn open_scene(world: &mut World) {
    let player = world.resource::<Players>().key().clone();
    let is_theirs = |shelf: &Shelf| {
        shelf
            .stage
            .run()
            .is_none_or(|run| run.pilots[0].key == player)
    };
    let shelf = world.remove_resource::<Shelf>().filter(is_theirs);
    if let Some(Shelf { stage, game }) = shelf {
        game.restore(world);
        world.insert_resource(stage);
        tick::cut(world);
    }
    live_levels::follow(world, world.resource::<Preferences>().mode);
    if !world.contains_resource::<Stage>() {
        go_back(world);
    }
}

fn shelve(world: &mut World) {
    let Some(mut stage) = world
        .remove_resource::<Stage>()
        .filter(|stage| !stage.is_backdrop())
    else {
        return;
    };
    match &mut stage {
        Stage::Playing(_) if world.resource::<Game>().is_over() => return,
        Stage::Playing(run) => run.flight = Flight::Paused,
        Stage::Watching(viewer) => viewer.paused = true,
        _ => {}
    }
    let game = Shelved::take(world);
    world.insert_resource(Shelf { stage, game });
}

/// Leaves nothing of the game in the world, and hands back what the scene borrowed.
fn close(world: &mut World) {
    sim::stop(world);
    world.remove_resource::<Stage>();
    world.insert_resource(GamepadInPlay(false));
    let mut time = world.resource_mut::<Time<Virtual>>();
    time.set_relative_speed(1.0);
    time.unpause();
}

fn go_back(world: &mut World) {
    let is_in_workshop = world.contains_resource::<OpenWorkshop>();
    show_backdrop(
        world,
        if is_in_workshop {
            Stage::Workshop
        } else {
            Stage::Lobby
        },
    );
}

fn show_backdrop(world: &mut World, stage: Stage) {
    world.insert_resource(stage);
    start_backdrop(world);
}

/// Starts a game for the autopilot.
pub(super) fn start_backdrop(world: &mut World) {
    let preview = world
        .get_resource::<OpenWorkshop>()
        .and_then(|open| open.preview.clone());
    let setup = match (world.resource::<Stage>(), preview) {
        (Stage::Demo, _) => showcase(world, Mode::Arcade, levels::shipped(Mode::Arcade)),
        (_, Some(preview)) => preview,
        (_, None) => {
            let live = world.resource::<LiveLevels>();
            showcase(world, live.mode, live.campaign.clone())
        }
    };
    sim::start(world, &setup);
    tick::cut(world);
}

/// A game far enough into a campaign to show what it offers.
fn showcase(world: &World, mode: Mode, campaign: Campaign) -> Setup {
    let level = match mode {
        Mode::Classic => 5,
        Mode::Arcade => 9,
        Mode::Daily => 14,
        Mode::Swarm => 1,
    };
    Setup {
        level,
        ..Setup::new(mode, world.resource::<Launch>().seed(), campaign)
    }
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
        Request::Back => go_back(world),
        Request::ChooseMode(mode) => {
            world.resource_mut::<Preferences>().mode = mode;
            live_levels::follow(world, mode);
            show_backdrop(world, Stage::Lobby);
        }
        Request::Play { partner } => play(world, partner),
        Request::Restart => restart(world),
        Request::WatchThisGame => {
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
        Request::Watch { file, title } => watch_file(world, &file, title),
        Request::SaveReplay(path) => save_replay(world, &path),
        Request::TakeOver => {
            let from_tick = world.resource::<Game>().tick;
            begin_run(world, Purpose::Practice { from_tick }, None);
        }
        Request::Customise => customise(world),
        Request::Open(path) => open_file(world, &path),
        Request::OpenWorkshop => {
            let workshop = Workshop::open(world.resource(), world.resource::<LiveLevels>().mode);
            world.insert_resource(OpenWorkshop {
                workshop,
                preview: None,
            });
            go_back(world);
        }
        Request::Preview(setup) => {
            world.resource_mut::<OpenWorkshop>().preview = Some(setup);
            start_backdrop(world);
        }
        Request::TryOut(setup) => try_out(world, &setup),
        Request::CloseWorkshop => {
            world.remove_resource::<OpenWorkshop>();
            live_levels::follow(world, world.resource::<Preferences>().mode);
            go_back(world);
        }
    }
}

fn play(world: &mut World, partner: Option<PlayerKey>) {
    let launch = world.resource::<Launch>();
    let live = world.resource::<LiveLevels>();
    let seed = match live.mode {
        Mode::Daily => launch.seed.unwrap_or_else(levels::todays_seed),
        _ => launch.seed(),
    };
    let players = 1 + usize::from(partner.is_some());
    sim::start(
        world,
        &Setup {
            players,
            ..Setup::new(live.mode, seed, live.campaign.clone())
        },
    );
    begin_run(world, Purpose::Records, partner);
}

/// Hands the game in the world to the current player and their partner.
fn begin_run(world: &mut World, purpose: Purpose, partner: Option<PlayerKey>) {
    world.resource_mut::<Players>().refresh();
    let (players, rules, date) = (
        world.resource::<Players>(),
        world.resource::<Rules>(),
        levels::today(),
    );
    let keys = [players.key().clone(), partner.unwrap_or_default()];
    let pilots = keys
        .into_iter()
        .take(rules.players)
        .map(|key| Pilot::new(key, players, rules.mode, &date))
        .collect();
    let flight = match purpose {
        Purpose::Practice { .. } => Flight::Waiting,
        _ => Flight::Flying,
    };
    world.insert_resource(Stage::Playing(Run {
        flight,
        purpose,
        pilots,
        date,
    }));
    tick::cut(world);
}

fn restart(world: &mut World) {
    let Some(run) = world.resource::<Stage>().run() else {
        return;
    };
    let (purpose, partner) = (
        run.purpose,
        run.pilots.get(1).map(|pilot| pilot.key.clone()),
    );
    match purpose {
        Purpose::Records => play(world, partner),
        Purpose::Trial => {
            let campaign = world.resource::<Rules>().campaign.clone();
            if let Some(replay) = sim::replay(world) {
                try_out(
                    world,
                    &Setup {
                        campaign,
                        ..replay.setup
                    },
                );
            }
        }
        Purpose::Practice { from_tick } => {
            if let Some(replay) = sim::replay(world) {
                Playback::start(world, replay).seek(world, from_tick, u64::MAX);
                begin_run(world, purpose, partner);
            }
        }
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

fn watch_file(world: &mut World, file: &Path, title: String) {
    match Replay::load(file) {
        Ok(replay) => watch(world, replay, title),
        Err(problem) => world
            .resource_mut::<Dialogs>()
            .alert("Cannot play the replay", problem),
    }
}

fn save_replay(world: &mut World, path: &Path) {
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

fn try_out(world: &mut World, setup: &Setup) {
    sim::start(world, setup);
    begin_run(world, Purpose::Trial, None);
}

fn open_file(world: &mut World, path: &Path) {
    // A level file is small, so whatever is too large for one can only be a replay.
    let level = files::read_bytes(path, MAX_FILE_BYTES)
        .ok()
        .filter(|bytes| !is_replay(bytes));
    let Some(bytes) = level else {
        let title = path.file_stem().unwrap_or_default().to_string_lossy();
        return watch_file(world, path, text::clip(&title));
    };
    let source = Source {
        path: path.to_owned(),
        text: text::decode(&bytes),
    };
    match source.load(path.parent()) {
        Ok(range) => {
            let (live, level) = (world.resource::<LiveLevels>(), range.first);
            let campaign = if live.campaign.ranges().contains(&range) {
                live.campaign.clone()
            } else {
                Campaign::of_one(range, path.parent().map(Path::to_owned))
            };
            let is_its_folder = |mode: &Mode| {
                path.parent()
                    .is_some_and(|folder| folder.ends_with(mode.folder()))
            };
            let mode = Mode::ALL
                .into_iter()
                .find(is_its_folder)
                .unwrap_or(live.mode);
            let setup = Setup::new(mode, world.resource::<Launch>().seed(), campaign);
            try_out(world, &Setup { level, ..setup });
        }
        Err(problems) => {
            let lines: Vec<_> = problems.iter().map(ToString::to_string).collect();
            world
                .resource_mut::<Dialogs>()
                .alert("Cannot open the file", lines.join("\n"));
        }
    }
}
