//! Everything that is needed to play a game again: how it began, its reloads and its inputs.

use std::path::Path;

use super::campaign::Campaign;
use super::input::{Inputs, MAX_PLAYERS};
use super::level::TICKS_PER_SECOND;
use super::mode::Mode;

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
}

impl Setup {
    /// One player, from level 1.
    pub fn new(mode: Mode, seed: u64, campaign: Campaign) -> Self {
        Self {
            mode,
            seed,
            players: 1,
            level: 1,
            campaign,
        }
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

    /// A replay file names its levels' images, but holds neither them nor their folder.
    pub fn look_for_images_in(&mut self, folder: &Path) {
        let reloaded = self.reloads.iter_mut().map(|reload| &mut reload.campaign);
        for campaign in reloaded.chain([&mut self.setup.campaign]) {
            campaign.folder = Some(folder.to_owned());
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
