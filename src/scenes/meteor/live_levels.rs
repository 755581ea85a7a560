//! Keeps the levels and the ranks in step with their files, even while the game is paused or
//! unfocused.

use std::convert::Infallible;
use std::sync::Arc;

use bevy::prelude::*;
use rules::meteor::design::Blueprint;
use rules::meteor::{Campaign, Level, LevelError, Media, Mode, Problems, Ranks, Sources};
use rules::problem::Problem;

use super::levels::{self, Origin};
use super::packs::{self, Listing};
use crate::app::Home;
use crate::platform::Watch;
use crate::platform::jobs::{Jobs, Task};

/// The field guide looks through this many files of a campaign.
const GUIDED_RANGES: usize = 30;

/// [`LiveLevels::campaign`] has changed, because its files have.
#[derive(Message)]
pub struct LevelsReloaded {
    pub replaced: Campaign,
}

type Files = Result<Sources, Problem<LevelError>>;

#[derive(Resource)]
pub struct LiveLevels {
    pub origin: Origin,
    /// The last levels that had no mistake. Ours stand in until there have been any.
    pub campaign: Campaign,
    /// Its leaderboard; see [`levels::board`].
    pub board: Option<String>,
    /// What is wrong with the level files and the ranks as they are now.
    pub problems: Problems,
    pub ranks: Ranks,
    /// All that the lobby offers.
    pub packs: Vec<Listing>,
    /// `None` until [`LiveLevels::follow`].
    home: Option<Home>,
    /// The files as they were last loaded.
    loaded: Files,
    watch: Option<Watch>,
    /// Newer files, which wait for their pictures and sounds to be decoded.
    incoming: Sources,
    decoding: Option<Task<Result<Media, Infallible>>>,
}

impl Default for LiveLevels {
    fn default() -> Self {
        Self {
            origin: Origin::Mode(Mode::default()),
            campaign: Campaign::of_one(Level::default()),
            board: None,
            problems: Vec::new(),
            ranks: levels::shipped_ranks(),
            packs: Vec::new(),
            home: None,
            loaded: Ok(default()),
            watch: None,
            incoming: default(),
            decoding: None,
        }
    }
}

impl LiveLevels {
    /// Reads the ranks and a campaign, and watches them from now on.
    pub fn follow(&mut self, home: &Home, jobs: &Jobs, origin: Origin) {
        if self.home.is_none() || self.origin != origin {
            self.adopt(origin.mode(), levels::shipped(origin.mode()));
        }
        (self.home, self.origin) = (Some(home.clone()), origin);
        let files = self.read_and_watch(home, jobs);
        self.load(files.map(levels::with_media));
    }

    /// A pack that has never been free of mistakes has nothing to play.
    pub fn is_playable(&self) -> bool {
        matches!(self.origin, Origin::Pack(_)) == self.campaign.pack().is_some()
    }

    pub fn stop_watching(&mut self) {
        (self.watch, self.decoding) = (None, None);
    }

    /// Looks for whatever has been saved since the last load, and for all that is from now on.
    pub fn watch(&mut self, jobs: &Jobs) {
        let Some(home) = self.home.clone() else {
            return;
        };
        self.incoming = match self.read_and_watch(&home, jobs) {
            Ok(sources) => sources,
            unreadable => return drop(self.load(unreadable)),
        };
        let sources = self.incoming.clone();
        self.decoding = Some(jobs.spawn_between(
            move |_| Ok(levels::media_of(&sources)),
            |media, _| Ok(levels::note_decoded(media)),
        ));
    }

    fn read_and_watch(&mut self, home: &Home, jobs: &Jobs) -> Files {
        self.decoding = None;
        let mut paths = vec![
            self.origin.path(home),
            levels::ranks_file(home),
            packs::folder(home),
        ];
        loop {
            // The watch starts before the read, so that no save falls between the two. Only the
            // read tells which pictures and folders to watch as well.
            self.watch = Some(Watch::new(jobs, paths.clone()));
            let sources = self.origin.files(home);
            let mut wanted = packs::inner_folders(&self.origin.path(home));
            wanted.extend(sources.iter().flat_map(levels::media_paths));
            wanted.retain(|path| !paths.contains(path));
            if wanted.is_empty() {
                self.packs = packs::list(home);
                return sources;
            }
            paths.extend(wanted);
        }
    }

    /// Returns the campaign that the files replace, unless they have a mistake or no change.
    fn load(&mut self, files: Files) -> Option<Campaign> {
        let campaign = match &files {
            Ok(sources) => self.origin.campaign(sources),
            Err(problem) => Err(vec![problem.clone()]),
        };
        let is_new = files != self.loaded;
        self.loaded = files;
        self.problems = campaign.clone().err().unwrap_or_default();
        match levels::ranks(self.home.as_ref()?) {
            Ok(ranks) => self.ranks = ranks,
            Err(problem) => self.problems.push(problem),
        }
        let replaced = self.adopt(self.origin.mode(), campaign.ok()?);
        is_new.then_some(replaced)
    }

    fn adopt(&mut self, mode: Mode, campaign: Campaign) -> Campaign {
        if campaign == self.campaign {
            return campaign;
        }
        self.board = levels::board(mode, &campaign);
        std::mem::replace(&mut self.campaign, campaign)
    }

    /// Its things that have a few words about them.
    pub fn guide(&self) -> Vec<Arc<Blueprint>> {
        let (campaign, mut guide) = (&self.campaign, Vec::<Arc<Blueprint>>::new());
        for range in campaign.ranges().iter().take(GUIDED_RANGES) {
            let has_no_drops = range.power_ups.chance == 0.0;
            let shared = campaign.pack().into_iter().flat_map(|it| &it.definitions);
            let texts = Vec::from_iter(shared.map(|it| &it.text).chain(&range.design));
            for thing in &campaign.stage(range.first).things {
                let is_listed = guide.iter().any(|it| it.title == thing.title);
                // Our meteors bring the power-ups into a level even where they drop none.
                let is_named = || {
                    texts
                        .iter()
                        .any(|it| it.contains(&format!("\"{}\"", thing.name())))
                };
                let never_comes = has_no_drops && thing.is_a("power-up") && !is_named();
                if !thing.about.is_empty() && !is_listed && !never_comes {
                    guide.push(thing.clone());
                }
            }
        }
        guide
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
    if let Some(Ok(media)) = Task::finished(&mut live.decoding) {
        let incoming = std::mem::take(&mut live.incoming);
        let replaced = live.load(Ok(Sources { media, ..incoming }));
        reloaded.write_batch(replaced.map(|replaced| LevelsReloaded { replaced }));
    }
}
