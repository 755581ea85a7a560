//! What a player's profile keeps of the mazes that they walked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ghost::Ghost;

/// Generated mazes are endless, so the profile keeps only those walked most recently.
const MAZES_KEPT: usize = 200;
/// The time for a star: this long to look, and then this long for each step of the shortest path.
const PAR_MILLIS: (u64, u64) = (4000, 400);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    /// Walks that reached the exit.
    pub walks: u32,
    /// Those that took no step more than the shortest path.
    pub perfect_walks: u32,
    /// The best walk through each maze, with fog and without. The maze walked last comes first.
    pub best: Vec<Score>,
    /// The most stars of one walk through each maze of the ladder, by its fingerprint.
    pub stars: BTreeMap<u32, u8>,
}

/// One walk from the entry to the exit.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Score {
    pub name: String,
    /// Tells mazes apart by their tiles, whatever their files are called.
    pub fingerprint: u32,
    pub fog: bool,
    pub steps: usize,
    pub shortest: usize,
    pub millis: u64,
    #[serde(skip_serializing_if = "Ghost::is_empty")]
    pub ghost: Ghost,
}

impl crate::profile::Record for Record {
    const FIELD: &'static str = "maze";
}

impl Record {
    pub fn best_for(&self, fingerprint: u32, fog: bool) -> Option<&Score> {
        self.best
            .iter()
            .find(|best| (best.fingerprint, best.fog) == (fingerprint, fog))
    }

    /// Keeps the stars of a walk on the ladder, if they are the most so far.
    pub fn award(&mut self, score: &Score) {
        let stars = self.stars.entry(score.fingerprint).or_default();
        *stars = score.stars().max(*stars);
    }

    /// Counts a finished walk. Fewer steps make a better one, and time breaks a tie.
    pub fn add(&mut self, score: Score) {
        self.walks = self.walks.saturating_add(1);
        self.perfect_walks = self
            .perfect_walks
            .saturating_add((score.steps == score.shortest).into());
        let best = match self.best_for(score.fingerprint, score.fog) {
            Some(earlier) if !score.beats(earlier) => earlier.clone(),
            _ => score,
        };
        self.best
            .retain(|other| (other.fingerprint, other.fog) != (best.fingerprint, best.fog));
        self.best.insert(0, best);
        // The ladder's ghosts stay for good.
        let mut others = 0;
        self.best.retain(|best| {
            let is_on_ladder = self.stars.contains_key(&best.fingerprint);
            others += usize::from(!is_on_ladder);
            is_on_ladder || others <= MAZES_KEPT
        });
    }
}

impl Score {
    /// The most steps that earn a star: a tenth over the shortest path.
    pub fn par_steps(&self) -> usize {
        self.shortest + self.shortest / 10
    }

    /// The longest time that earns a star, in whole seconds.
    pub fn par_seconds(&self) -> u64 {
        (PAR_MILLIS.0 + PAR_MILLIS.1 * self.shortest as u64).div_ceil(1000)
    }

    /// One for getting through, one for the steps and one for the time.
    pub fn stars(&self) -> u8 {
        1 + u8::from(self.steps <= self.par_steps())
            + u8::from(self.millis <= 1000 * self.par_seconds())
    }

    pub fn beats(&self, other: &Self) -> bool {
        (self.steps, self.millis) < (other.steps, other.millis)
    }
}
