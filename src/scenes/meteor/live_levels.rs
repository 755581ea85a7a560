//! Keeps the levels in step with their files, even while the game is paused or unfocused.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use rules::files;
use rules::meteor::{
    Campaign, LevelError, MAX_FILE_BYTES, Mode, Problems, Ranks, Source, Sources, pictures_in,
};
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
    watcher: Option<Task<Option<Change>>>,
}

/// The files as they are now, and what they make.
type Change = (Files, Result<Campaign, Problems>);

/// All that a campaign is made from: its level files, and when the pictures beside them changed.
#[derive(Clone, PartialEq)]
struct Files {
    /// The one file that is followed in place of the mode's campaign, if any.
    lone: Option<PathBuf>,
    sources: Result<Sources, Problems>,
    pictures: Vec<(PathBuf, Option<SystemTime>)>,
}

fn lone_source(path: &Path) -> Result<Sources, Problems> {
    let text = files::read_text(path, MAX_FILE_BYTES)
        .map_err(|problem| vec![problem.map(LevelError::File)])?;
    Ok(Sources {
        folder: path.parent().map(Path::to_owned),
        files: vec![Source {
            path: path.to_owned(),
            text,
        }],
    })
}

fn campaign_of_one(sources: &Sources) -> Result<Campaign, Problems> {
    let range = sources.files[0].load(sources.folder.as_deref())?;
    Ok(Campaign::of_one(range, sources.folder.clone()))
}

/// A campaign in which one file serves for every level.
pub(super) fn read_alone(path: &Path) -> Result<Campaign, Problems> {
    campaign_of_one(&lone_source(path)?)
}

impl Files {
    fn read(home: &Home, mode: Mode, lone: Option<PathBuf>) -> Self {
        let sources = lone
            .as_deref()
            .map_or_else(|| levels::sources(home, mode), lone_source);
        let folder = sources
            .as_ref()
            .ok()
            .and_then(|sources| sources.folder.as_deref());
        let dated = |path: PathBuf| {
            let changed = path.metadata().and_then(|file| file.modified()).ok();
            (path, changed)
        };
        let pictures = folder
            .into_iter()
            .flat_map(pictures_in)
            .map(dated)
            .collect();
        Self {
            lone,
            sources,
            pictures,
        }
    }

    fn load(&self) -> Result<Campaign, Problems> {
        let sources = self.sources.as_ref().map_err(Clone::clone)?;
        if self.lone.is_some() {
            campaign_of_one(sources)
        } else {
            sources.load()
        }
    }

    /// Waits until the files differ from these and have stopped changing, as an editor may write
    /// in several steps.
    fn await_change(&self, home: &Home, mode: Mode, progress: &Progress) -> Option<Self> {
        let mut previous = self.clone();
        while progress.check().is_ok() {
            thread::sleep(POLL_INTERVAL);
            let now = Self::read(home, mode, self.lone.clone());
            if now == previous && now != *self {
                return Some(now);
            }
            previous = now;
        }
        None
    }
}

/// Reads the ranks and a mode's levels, or one `lone` file in their place, and watches
/// the levels from now on.
pub(super) fn follow(world: &mut World, mode: Mode, lone: Option<PathBuf>) {
    let home = world.resource::<Home>().clone();
    let ranks = levels::ranks(&home).unwrap_or_else(|problem| {
        world.resource_mut::<Toasts>().error(problem);
        levels::shipped_ranks()
    });
    let earlier = world.remove_resource::<LiveLevels>();
    let revision = earlier.as_ref().map_or(0, |live| live.revision + 1);
    let seen = Files::read(&home, mode, lone);
    let (campaign, problems) = match (seen.load(), earlier) {
        (Ok(campaign), _) => (campaign, Vec::new()),
        (Err(problems), Some(live)) if live.mode == mode && live.seen.lone == seen.lone => {
            (live.campaign, problems)
        }
        (Err(problems), _) => (levels::shipped(mode), problems),
    };
    world.insert_resource(LiveLevels {
        mode,
        campaign,
        problems,
        ranks,
        revision,
        seen,
        watcher: None,
    });
    watch(world);
}

pub(super) fn watch(world: &mut World) {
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
