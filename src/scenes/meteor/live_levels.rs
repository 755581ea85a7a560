//! Keeps the levels and the ranks in step with their files, even while the game is paused or
//! unfocused.

use std::convert::Infallible;
use std::path::PathBuf;

use bevy::prelude::*;
use rules::meteor::{Campaign, Level, LevelError, Mode, Pictures, Problems, Ranks, Sources};
use rules::problem::Problem;

use super::levels;
use crate::app::Home;
use crate::platform::jobs::{Jobs, Task};
use crate::platform::watch::Watch;

/// [`LiveLevels::campaign`] has changed, because its files have.
#[derive(Message)]
pub struct LevelsReloaded {
    pub replaced: Campaign,
}

type Files = Result<Sources, Problem<LevelError>>;

#[derive(Resource)]
pub struct LiveLevels {
    pub mode: Mode,
    /// The last levels that had no mistake.
    pub campaign: Campaign,
    /// What is wrong with the level files and the ranks as they are now.
    pub problems: Problems,
    pub ranks: Ranks,
    /// Counts the reloads, so that pictures can be read again.
    pub revision: u32,
    /// `None` until [`LiveLevels::follow`].
    home: Option<Home>,
    /// The one file that is followed in place of the mode's campaign, if any.
    lone: Option<PathBuf>,
    /// The files as they were last loaded.
    loaded: Files,
    watch: Option<Watch>,
    /// Newer files, which wait for their pictures to be decoded.
    incoming: Sources,
    decoding: Option<Task<Result<Pictures, Infallible>>>,
}

impl Default for LiveLevels {
    fn default() -> Self {
        Self {
            mode: default(),
            campaign: Campaign::of_one(Level::default(), None),
            problems: Vec::new(),
            ranks: levels::shipped_ranks(),
            revision: 0,
            home: None,
            lone: None,
            loaded: Ok(default()),
            watch: None,
            incoming: default(),
            decoding: None,
        }
    }
}

impl LiveLevels {
    /// Reads the ranks and a mode's levels, or one `lone` file in their place, and watches them
    /// from now on.
    pub fn follow(&mut self, home: &Home, jobs: &Jobs, mode: Mode, lone: Option<PathBuf>) {
        if self.home.is_none() || self.mode != mode || self.lone != lone {
            self.campaign = levels::shipped(mode);
        }
        (self.home, self.mode, self.lone) = (Some(home.clone()), mode, lone);
        let files = self.read_and_watch(home, jobs);
        self.load(files.map(levels::with_pictures));
    }

    pub fn stop_watching(&mut self) {
        (self.watch, self.decoding) = (None, None);
    }

    /// Looks for whatever has been saved since the last load, and for all that is from now on.
    pub fn watch(&mut self, jobs: &Jobs) {
        let Some(home) = self.home.clone() else {
            return;
        };
        let sources = match self.read_and_watch(&home, jobs) {
            Ok(sources) => sources,
            unreadable => return drop(self.load(unreadable)),
        };
        let (folder, names) = (sources.folder.clone(), sources.picture_names());
        self.incoming = sources;
        self.decoding = Some(jobs.spawn_between(
            move |_| Ok(levels::read_pictures(folder.as_deref(), names)),
            |pictures, _| Ok(levels::note_decoded(pictures)),
        ));
    }

    fn read_and_watch(&mut self, home: &Home, jobs: &Jobs) -> Files {
        self.decoding = None;
        let levels = (self.lone.clone()).unwrap_or_else(|| levels::folder(home, self.mode));
        let mut paths = vec![levels, levels::ranks_file(home)];
        loop {
            // The watch starts before the read, so that no save falls between the two. Only the
            // read tells which pictures to watch as well.
            self.watch = Some(Watch::new(jobs, paths.clone()));
            let sources = match &self.lone {
                Some(path) => levels::lone_file(path)?,
                None => levels::level_files(home, self.mode)?,
            };
            let names = sources.picture_names().into_iter();
            let pictures = names.filter_map(|name| Some(sources.folder.as_ref()?.join(name)));
            let unwatched: Vec<_> = pictures.filter(|path| !paths.contains(path)).collect();
            if unwatched.is_empty() {
                return Ok(sources);
            }
            paths.extend(unwatched);
        }
    }

    /// Returns the campaign that the files replace, unless they have a mistake or no change.
    fn load(&mut self, files: Files) -> Option<Campaign> {
        let campaign = match &files {
            Ok(sources) if self.lone.is_some() => sources.load_alone(),
            Ok(sources) => sources.load(),
            Err(problem) => Err(vec![problem.clone()]),
        };
        let is_new = files != self.loaded;
        self.loaded = files;
        self.problems = campaign.clone().err().unwrap_or_default();
        match levels::ranks(self.home.as_ref()?) {
            Ok(ranks) => self.ranks = ranks,
            Err(problem) => self.problems.push(problem),
        }
        let replaced = std::mem::replace(&mut self.campaign, campaign.ok()?);
        self.revision += u32::from(is_new);
        is_new.then_some(replaced)
    }
}

pub fn reload(
    mut live: ResMut<LiveLevels>,
    jobs: Res<Jobs>,
    mut reloaded: MessageWriter<LevelsReloaded>,
) {
    if live.watch.as_ref().is_some_and(Watch::take_change) {
        live.watch(&jobs);
    }
    if let Some(Ok(pictures)) = Task::finished(&mut live.decoding) {
        let incoming = std::mem::take(&mut live.incoming);
        let replaced = live.load(Ok(Sources {
            pictures,
            ..incoming
        }));
        reloaded.write_batch(replaced.map(|replaced| LevelsReloaded { replaced }));
    }
}
