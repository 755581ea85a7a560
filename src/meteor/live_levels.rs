//! Keeps the levels in step with their files, even while the game is paused or unfocused.

use std::fs;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use rules::meteor::{Campaign, Mode, Problems, Ranks, Sources};
use rules::progress::Progress;

use super::sim::{self, Game, Rules};
use super::stage::Stage;
use super::{Step, flow, levels, tick};
use crate::app::{Home, Scene, Task};
use crate::ui::{Toasts, UiContext};

const POLL_INTERVAL: Duration = Duration::from_millis(150);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        adopt_changes
            .in_set(Step::Steer)
            .run_if(in_state(Scene::Meteor)),
    )
    .add_systems(OnExit(Scene::Meteor), |mut live: ResMut<LiveLevels>| {
        live.watcher = None
    });
}

#[derive(Resource)]
pub(super) struct LiveLevels {
    pub mode: Mode,
    /// The last levels that had no mistake.
    pub campaign: Campaign,
    /// What is wrong with the files as they are now.
    pub problems: Problems,
    pub ranks: Ranks,
    /// Counts the reloads, so that pictures can be read again.
    pub revision: u32,
    seen: Files,
    watcher: Option<Task<Option<(Files, Result<Campaign, Problems>)>>>,
}

/// All that a campaign is made from: its level files, and when the pictures beside them changed.
#[derive(Clone, PartialEq)]
struct Files {
    sources: Result<Sources, Problems>,
    pictures: Vec<(PathBuf, SystemTime)>,
}

impl Files {
    fn read(home: &Home, mode: Mode) -> Self {
        let sources = levels::sources(home, mode);
        let folder = sources
            .as_ref()
            .ok()
            .and_then(|sources| sources.folder.as_ref());
        let entries = folder
            .and_then(|folder| fs::read_dir(folder).ok())
            .into_iter()
            .flatten()
            .flatten();
        let mut pictures: Vec<_> = entries
            .filter(|entry| {
                ["png", "jpg", "jpeg"].contains(&rules::files::extension(&entry.path()).as_str())
            })
            .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?.modified().ok()?)))
            .collect();
        pictures.sort();
        Self { sources, pictures }
    }

    fn load(&self) -> Result<Campaign, Problems> {
        self.sources.as_ref().map_err(Clone::clone)?.load()
    }

    /// Waits until the files differ from these and have stopped changing, as an editor may write
    /// in several steps.
    fn await_change(&self, home: &Home, mode: Mode, progress: &Progress) -> Option<Self> {
        let mut previous = self.clone();
        while progress.check().is_ok() {
            thread::sleep(POLL_INTERVAL);
            let now = Self::read(home, mode);
            if now == previous && now != *self {
                return Some(now);
            }
            previous = now;
        }
        None
    }
}

/// Reads a mode's levels and the ranks, and watches the levels from now on.
pub(super) fn follow(world: &mut World, mode: Mode) {
    let home = world.resource::<Home>().clone();
    let ranks = levels::ranks(&home).unwrap_or_else(|problem| {
        world.resource_mut::<Toasts>().error(problem);
        levels::shipped_ranks()
    });
    let earlier = world.remove_resource::<LiveLevels>();
    let revision = earlier.as_ref().map_or(0, |live| live.revision + 1);
    let is_game_waiting = world.contains_resource::<Game>();
    let live = match earlier {
        // The watcher will find what changed meanwhile, and restart the level that waited.
        Some(live) if live.mode == mode && is_game_waiting => LiveLevels { ranks, ..live },
        earlier => {
            let seen = Files::read(&home, mode);
            let (campaign, problems) = match (seen.load(), earlier) {
                (Ok(campaign), _) => (campaign, Vec::new()),
                (Err(problems), Some(live)) if live.mode == mode => (live.campaign, problems),
                (Err(problems), _) => (levels::shipped(mode), problems),
            };
            LiveLevels {
                mode,
                campaign,
                problems,
                ranks,
                revision,
                seen,
                watcher: None,
            }
        }
    };
    world.insert_resource(live);
    watch(world);
}

fn watch(world: &mut World) {
    let (home, ctx) = (
        world.resource::<Home>().clone(),
        world.resource::<UiContext>().0.clone(),
    );
    let mut live = world.resource_mut::<LiveLevels>();
    let (mode, seen) = (live.mode, live.seen.clone());
    live.watcher = Some(Task::spawn(&ctx, move |progress| {
        let files = seen.await_change(&home, mode, progress)?;
        let loaded = files.load();
        Some((files, loaded))
    }));
}

fn adopt_changes(world: &mut World) {
    let mut live = world.resource_mut::<LiveLevels>();
    let Some((files, loaded)) = Task::finished(&mut live.watcher).flatten() else {
        return;
    };
    live.seen = files;
    match loaded {
        Ok(campaign) => {
            let replaced = std::mem::replace(&mut live.campaign, campaign.clone());
            live.problems.clear();
            live.revision += 1;
            restart_level(world, &replaced, campaign);
        }
        Err(problems) => live.problems = problems,
    }
    watch(world);
}

fn restart_level(world: &mut World, replaced: &Campaign, campaign: Campaign) {
    let is_affected =
        world.resource::<Rules>().campaign == *replaced && !world.resource::<Game>().is_over();
    match world.resource::<Stage>() {
        Stage::Lobby => flow::start_backdrop(world),
        Stage::Playing(_) if is_affected => {
            sim::reload(world, campaign);
            tick::cut(world);
            world
                .resource_mut::<Toasts>()
                .info("Levels reloaded. This game will set no record.");
        }
        _ => {}
    }
}
