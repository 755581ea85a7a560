//! What a player's profile keeps of the mazes that they walked.

use serde::{Deserialize, Serialize};

/// Generated mazes are endless, so the profile keeps only those walked most recently.
const MAZES_KEPT: usize = 200;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    /// Walks that reached the exit.
    pub walks: u32,
    /// Those that took no step more than the shortest path.
    pub perfect_walks: u32,
    /// The best walk through each maze, with fog and without. The maze walked last comes first.
    pub best: Vec<Score>,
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
        self.best.truncate(MAZES_KEPT);
    }
}

impl Score {
    pub fn beats(&self, other: &Self) -> bool {
        (self.steps, self.millis) < (other.steps, other.millis)
    }
}
