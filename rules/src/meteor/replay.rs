//! Everything that is needed to play a game again: how it began, its reloads and its inputs.

use std::collections::BTreeSet;

use super::campaign::Campaign;
use super::input::{Inputs, MAX_PLAYERS};
use super::level::TICKS_PER_SECOND;
use super::media::Media;
use super::mode::Mode;
use super::source::media_in;

/// A replay holds up to a day of play.
pub const MAX_REPLAY_TICKS: u64 = 24 * 3600 * TICKS_PER_SECOND as u64;

/// How a game begins.
#[derive(Debug, Clone, PartialEq)]
pub struct Setup {
    pub mode: Mode,
    pub seed: u64,
    /// 1 or 2.
    pub players: usize,
    /// The level to start at, from 1.
    pub level: u32,
    pub campaign: Campaign,
    /// Each player's choice among the levels' ships, from 0.
    pub ships: [u8; MAX_PLAYERS],
    /// Which of its pack's difficulties, from 1.
    pub difficulty: u8,
}

impl Setup {
    /// One player, from level 1.
    pub fn new(mode: Mode, seed: u64, campaign: Campaign) -> Self {
        Self {
            mode,
            seed,
            players: 1,
            level: 1,
            ships: [0; MAX_PLAYERS],
            difficulty: campaign.difficulties().len().div_ceil(2).max(1) as u8,
            campaign,
        }
    }

    pub fn title(&self) -> &str {
        self.campaign.title(self.mode)
    }
}

/// Levels that replaced the game's once it had run for `tick` ticks.
#[derive(Debug, Clone, PartialEq)]
pub struct Reload {
    pub tick: u64,
    pub campaign: Campaign,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Replay {
    pub setup: Setup,
    /// In order of time.
    pub reloads: Vec<Reload>,
    /// Each player's score at the end, which shows whether the game played out the same again.
    pub scores: [u64; MAX_PLAYERS],
    /// Each player's gamer ID, or none if nobody's is known.
    pub names: Vec<String>,
    pub(super) runs: Vec<Run>,
}

/// Inputs that stay the same from the end of the run before until tick `end`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Run {
    pub end: u64,
    pub inputs: Inputs,
}

impl Replay {
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            reloads: Vec::new(),
            scores: [0; MAX_PLAYERS],
            names: Vec::new(),
            runs: Vec::new(),
        }
    }

    /// The campaign that it starts with, then that of each reload.
    pub fn campaigns(&self) -> impl Iterator<Item = &Campaign> {
        let reloaded = self.reloads.iter().map(|reload| &reload.campaign);
        [&self.setup.campaign].into_iter().chain(reloaded)
    }

    /// A replay file names its pictures and sounds, but does not hold them.
    pub fn media_names(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for campaign in self.campaigns() {
            for range in campaign.ranges() {
                names.extend([range.background.clone(), range.sprite_sheet.image.clone()]);
                names.extend(range.design.iter().flat_map(|_| media_in(&range.to_ron())));
            }
            let definitions = campaign
                .pack()
                .into_iter()
                .flat_map(|pack| &pack.definitions);
            names.extend(definitions.flat_map(|file| media_in(&file.text)));
        }
        names
    }

    pub fn set_media(&mut self, media: &Media) {
        let reloaded = self.reloads.iter_mut().map(|reload| &mut reload.campaign);
        for campaign in reloaded.chain([&mut self.setup.campaign]) {
            *campaign = campaign.clone().with_media(media.clone());
        }
    }

    /// Adds one tick.
    pub fn push(&mut self, mut inputs: Inputs) {
        for absent in inputs.iter_mut().skip(self.setup.players) {
            *absent = Default::default();
        }
        let end = self.ticks() + 1;
        match self.runs.last_mut() {
            Some(run) if run.inputs == inputs => run.end = end,
            _ => self.runs.push(Run { end, inputs }),
        }
    }

    pub fn ticks(&self) -> u64 {
        self.runs.last().map_or(0, |run| run.end)
    }

    /// The inputs of the tick that follows the first `tick` ticks; `None` at the end.
    pub fn inputs(&self, tick: u64) -> Option<Inputs> {
        let ended = self.runs.partition_point(|run| run.end <= tick);
        self.runs.get(ended).map(|run| run.inputs)
    }

    /// Forgets all that came after the first `tick` ticks and the reloads that followed them.
    pub fn truncate(&mut self, tick: u64) {
        self.reloads.retain(|reload| reload.tick <= tick);
        let begun = self.runs.partition_point(|run| run.end < tick) + usize::from(tick > 0);
        self.runs.truncate(begun);
        if let Some(run) = self.runs.last_mut() {
            run.end = run.end.min(tick);
        }
    }
}
