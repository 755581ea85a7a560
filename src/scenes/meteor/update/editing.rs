//! What designing levels asks of the game: reloads, trials and the workshop.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use rules::meteor::{
    MANIFEST, MAX_FILE_BYTES, MAX_PACK_BYTES, Mode, Problems, Setup, Source, is_replay, is_zip,
};
use rules::problem::Problem;
use rules::text;

use super::{autopilot, replays, runs, screens};
use crate::app::{Choice, Dialogs, Emphasis, Home, Launch, Question, Toasts};
use crate::platform::jobs::Jobs;
use crate::platform::storage;
use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::levels::{self, Origin};
use crate::scenes::meteor::live_levels::{LevelsReloaded, LiveLevels};
use crate::scenes::meteor::packs;
use crate::scenes::meteor::preferences::Preferences;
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
    match levels::customise(&home, live.origin.mode()) {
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
    commands.insert_resource(Workshop::open(&home, &jobs, live.origin.clone()));
    commands.run_system_cached(screens::go_back);
}

pub fn answer_workshop(
    mut requests: MessageReader<GameRequest>,
    mut commands: Commands,
    mut preferences: ResMut<Preferences>,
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
                    let origin = world.get_resource::<Workshop>().map(|it| it.origin.clone());
                    follow_levels(world, origin.unwrap_or(Origin::Mode(setup.mode)));
                    runs::try_out(world, &setup);
                });
            }
            GameRequest::Close(pack) => {
                preferences.pack = pack.clone();
                commands.remove_resource::<Workshop>();
                commands.run_system_cached(screens::go_back);
            }
        }
    }
}

fn follow_levels(world: &mut World, origin: Origin) {
    world.resource_scope(|world, mut live: Mut<LiveLevels>| {
        live.follow(world.resource(), world.resource(), origin);
    });
}

pub fn open_file(In(path): In<PathBuf>, world: &mut World) {
    let is_pack = || storage::read(&path, MAX_PACK_BYTES).is_ok_and(|bytes| is_zip(&bytes));
    if let Some(pack) = packs::root_of(&path).or_else(|| is_pack().then(|| path.clone())) {
        // The command line plays a pack where it lies, and so does choosing one of its levels.
        let is_launched = world
            .resource_mut::<Launch>()
            .file
            .take_if(|it| storage::same_file(it, &path))
            .is_some();
        let is_level = pack != path && !path.ends_with(MANIFEST);
        match is_launched || is_level {
            true => try_out(world, Origin::Pack(storage::absolute(&pack)), &path),
            false => _ = world.run_system_cached_with(install, (pack, None)),
        }
    // A level file is small, so whatever is too large for one can only be a replay.
    } else if storage::read(&path, MAX_FILE_BYTES).is_ok_and(|bytes| !is_replay(&bytes)) {
        try_out_file(world, &path);
    } else {
        replays::watch_file(world, &path);
    }
}

fn refuse(dialogs: &mut Dialogs, title: &str, problems: Problems) {
    dialogs.alert_problems(title, problems.into_iter().map(Problem::erase).collect());
}

/// Plays a level file: with the rest of its campaign if it is the home's, and else alone.
fn try_out_file(world: &mut World, path: &Path) {
    let folder = path.parent().unwrap_or(path);
    let is_the_homes =
        |mode: &Mode| storage::same_file(folder, &levels::folder(world.resource(), *mode));
    let named = Mode::ALL
        .into_iter()
        .find(|mode| folder.ends_with(mode.folder()));
    let lone = Origin::Lone(named.unwrap_or_default(), path.to_owned());
    let origin = Mode::ALL.into_iter().find(is_the_homes).map(Origin::Mode);
    match levels::load(world.resource(), &lone) {
        Ok(_) => try_out(world, origin.unwrap_or(lone), path),
        Err(problems) => refuse(&mut world.resource_mut(), "Cannot open the file", problems),
    }
}

/// Plays a campaign, from the level in `file` if that is one of its own.
fn try_out(world: &mut World, origin: Origin, file: &Path) {
    if let (Origin::Pack(_), Err(problems)) = (&origin, levels::load(world.resource(), &origin)) {
        return refuse(&mut world.resource_mut(), "Cannot open the pack", problems);
    }
    let files = origin.files(world.resource()).unwrap_or_default().files;
    let named = files.iter().find(|it| storage::same_file(&it.path, file));
    let level = named.and_then(Source::level).map_or(1, |range| range.first);
    follow_levels(world, origin);
    runs::try_out(
        world,
        &Setup {
            level,
            ..runs::fresh_setup(world)
        },
    );
}

/// Copies a pack into the home, and shows it in the lobby. If another has its name, this asks
/// whether it `replaces` that one, unless it has been told.
pub fn install(
    In((path, replaces)): In<(PathBuf, Option<bool>)>,
    mut commands: Commands,
    (home, mut preferences): (Res<Home>, ResMut<Preferences>),
    (mut toasts, mut dialogs): (ResMut<Toasts>, ResMut<Dialogs>),
) {
    let checked = packs::sources(&path)
        .map_err(|problem| vec![problem])
        .and_then(|sources| {
            let sources = levels::with_media(sources);
            Ok((sources.load()?, sources.pack.unwrap_or_default()))
        });
    let (campaign, files) = match checked {
        Ok(both) => both,
        Err(problems) => return refuse(&mut dialogs, "Cannot install the pack", problems),
    };
    let name = text::clip(campaign.title(Mode::default()));
    match packs::install(&home, &files, replaces) {
        Ok(Some(id)) => {
            preferences.pack = Some(id);
            toasts.success(format!("{name} is installed."));
            commands.run_system_cached(screens::go_back);
        }
        Ok(None) => {
            let answer = |label, emphasis, replaces| {
                let path = path.clone();
                Choice::new(label, emphasis).sends(Action::Install { path, replaces })
            };
            let message =
                format!("Another pack has the file name of {name}. Its scores stay either way.");
            let question = Question::new("Replace the installed pack?", message)
                .or(answer("Keep both", Emphasis::Primary, false))
                .or(answer("Replace", Emphasis::Danger, true));
            dialogs.ask(question.or(Choice::new("Cancel", Emphasis::Plain)));
        }
        Err(problem) => dialogs.alert("Cannot install the pack", problem),
    }
}
