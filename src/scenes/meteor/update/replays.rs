//! Opens, steers and saves the replay in the viewer.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use rules::meteor::{Media, REPLAY_EXTENSION, Replay, Score, Setup, TICKS_PER_SECOND};
use rules::profile::PlayerKey;
use rules::{files, text};

use super::screens;
use crate::app::{Dialogs, FilePicker, Home, Pick, Players, Toasts};
use crate::platform::clock::Stopwatch;
use crate::platform::storage;
use crate::scenes::meteor::action::{Action, ViewerAction};
use crate::scenes::meteor::commands::SPEEDS;
use crate::scenes::meteor::replay_files::{self, UnsavedReplays};
use crate::scenes::meteor::sim::{self, Game, Playback};
use crate::scenes::meteor::state::{Run, Screen, Viewer};
use crate::scenes::meteor::{levels, packs};
use crate::ui::UiContext;
use crate::ui::transport::{self, Transport};

const SKIP_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;
/// The most of a frame that seeking may take.
pub const SEEK_BUDGET: Duration = Duration::from_millis(25);

/// `title` stands over a lone player's score. Two players go by the replay's names.
fn watch(world: &mut World, replay: Replay, title: String) {
    screens::end_game(world);
    let name = |player: usize| match replay.names.get(player) {
        Some(name) => text::clip(name),
        None => format!("Player {}", player + 1),
    };
    let headings = match replay.setup.players {
        1 => vec![title],
        players => (0..players).map(name).collect(),
    };
    let playback = Playback::start(world, replay);
    world.insert_resource(Viewer {
        playback,
        headings,
        paused: false,
        speed: 1.0,
        seeking: None,
    });
    world
        .resource_mut::<NextState<Screen>>()
        .set(Screen::Viewer);
    screens::announce_new_game(world);
}

pub fn watch_this_game(world: &mut World) {
    if let (Some(mut replay), Some(run)) = (sim::replay(world), world.get_resource::<Run>()) {
        replay.names = run.names();
        watch(world, replay, run.pilots[0].gamer_id.clone());
    }
}

pub fn watch_score(In((player, score)): In<(PlayerKey, Score)>, world: &mut World) {
    let players = world.resource::<Players>();
    let (Some(profile), Some(path)) = (
        players.get(&player),
        replay_files::path_of(players, &player, &score),
    ) else {
        return;
    };
    let name = profile.identity.gamer_id.clone();
    let mut unsaved = world.resource::<UnsavedReplays>().0.iter();
    let in_memory = unsaved
        .find(|unsaved| unsaved.score == score)
        .map(|unsaved| Replay::clone(&unsaved.replay));
    let Some(mut replay) = in_memory.or_else(|| load(world, &path)) else {
        return;
    };
    // An older replay has no names, but the score tells which side this player was on.
    if replay.names.is_empty() {
        match replay.scores.map(|points| points == score.points) {
            [true, false] if replay.setup.players == 2 => {
                replay.names = vec![name.clone(), "Player 2".into()]
            }
            [false, true] => replay.names = vec!["Player 1".into(), name.clone()],
            _ => {}
        }
    }
    watch(world, replay, format!("{name}  ·  {}", score.date));
}

pub fn watch_file(world: &mut World, path: &Path) {
    if let Some(replay) = load(world, path) {
        let title = text::clip(&path.file_stem().unwrap_or_default().to_string_lossy());
        watch(world, replay, title);
    }
}

fn load(world: &mut World, path: &Path) -> Option<Replay> {
    let alert = |problem| {
        world
            .resource_mut::<Dialogs>()
            .alert("Cannot play the replay", problem)
    };
    let mut replay = replay_files::load(path).map_err(alert).ok()?;
    let media = media_for(world.resource(), &replay, path);
    replay.set_media(&levels::checked(media));
    Some(replay)
}

/// A replay names its pictures and sounds but does not hold them. They may be in its pack, if that
/// is installed; lie beside it; or still be where the player keeps that mode's levels.
fn media_for(home: &Home, replay: &Replay, file: &Path) -> Media {
    let (Setup { mode, campaign, .. }, names) = (&replay.setup, replay.media_names());
    if let Some(pack) = campaign.pack() {
        let listing = packs::list(home).into_iter().find(|it| it.id == pack.id);
        let files = listing.and_then(|it| packs::installed(&it.path).ok()?.pack);
        return files.unwrap_or_default().media(names);
    }
    let has_one = |folder: &PathBuf| {
        names
            .iter()
            .any(|name| storage::is_file(&folder.join(name)))
    };
    let own_levels = mode.is_customisable().then(|| levels::folder(home, *mode));
    let mut folders = [file.parent().map(Path::to_owned), own_levels]
        .into_iter()
        .flatten();
    levels::media_in(folders.find(has_one).as_deref(), names)
}

pub fn steer(In(action): In<ViewerAction>, viewer: Option<ResMut<Viewer>>, game: Res<Game>) {
    let Some(mut viewer) = viewer else { return };
    let (from, end) = (
        viewer.seeking.unwrap_or(game.tick),
        viewer.playback.replay().ticks(),
    );
    match action {
        ViewerAction::Seek(tick) => viewer.seeking = Some(tick),
        ViewerAction::SetSpeed(speed) => viewer.speed = speed,
        ViewerAction::Transport(button) => match button {
            Transport::PlayOrPause if viewer.has_ended(&game) => {
                (viewer.seeking, viewer.paused) = (Some(0), false)
            }
            Transport::PlayOrPause => viewer.paused ^= true,
            Transport::ToStart => viewer.seeking = Some(0),
            Transport::Back => viewer.seeking = Some(from.saturating_sub(SKIP_TICKS)),
            Transport::Forward => viewer.seeking = Some(end.min(from + SKIP_TICKS)),
            Transport::ToEnd => viewer.seeking = Some(end),
            Transport::Slower => viewer.speed = transport::shifted(&SPEEDS, viewer.speed, -1),
            Transport::Faster => viewer.speed = transport::shifted(&SPEEDS, viewer.speed, 1),
        },
    }
}

pub fn seek(world: &mut World) {
    let Some(target) = world.resource::<Viewer>().seeking else {
        return;
    };
    world.resource_scope(|world, mut viewer: Mut<Viewer>| {
        let stopwatch = Stopwatch::start();
        while viewer.seeking.is_some() && stopwatch.elapsed() < SEEK_BUDGET {
            if viewer.playback.seek(world, target, 20) {
                viewer.seeking = None;
            }
        }
    });
    screens::announce_new_game(world);
    world.resource::<UiContext>().request_repaint();
}

pub fn pick_for_saving(replay: &Replay) -> Pick {
    let best = replay.scores.iter().max().unwrap_or(&0);
    let name = format!(
        "{}-{best}.{REPLAY_EXTENSION}",
        files::stem_for(replay.setup.title(), "game")
    )
    .to_lowercase();
    Pick::save("Save the replay", &name).format("Replay", REPLAY_EXTENSION)
}

/// Tells the user how it went, and returns whether it is saved.
pub fn save_and_report(
    replay: &Replay,
    path: &Path,
    toasts: &mut Toasts,
    dialogs: &mut Dialogs,
) -> bool {
    let outcome = replay_files::save(replay, path);
    match &outcome {
        Ok(()) => toasts.success(format!("Saved {}", files::file_name(path))),
        Err(problem) => dialogs.alert("Cannot save the replay", problem),
    }
    outcome.is_ok()
}

pub fn ask_where_to_save(viewer: Option<Res<Viewer>>, mut picker: ResMut<FilePicker>) {
    if let Some(viewer) = viewer {
        picker.ask(
            pick_for_saving(viewer.playback.replay()),
            Action::SaveReplay,
        );
    }
}

pub fn save(
    In(path): In<PathBuf>,
    viewer: Option<Res<Viewer>>,
    (mut toasts, mut dialogs): (ResMut<Toasts>, ResMut<Dialogs>),
) {
    if let Some(viewer) = viewer {
        save_and_report(viewer.playback.replay(), &path, &mut toasts, &mut dialogs);
    }
}
