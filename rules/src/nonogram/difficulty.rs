//! How hard a puzzle is for a person.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::clues::{Clues, Verdict};
use super::grid::Grid;
use super::logic::Logic;
use super::search;
use crate::job::Job;
use crate::progress::{Progress, Stopped};

/// Line logic solves the first three, in more and more passes over the rows and the columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    /// Line logic comes to a standstill, and the player must look ahead.
    Expert,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Medium => "Medium",
            Self::Hard => "Hard",
            Self::Expert => "Expert",
        }
    }

    /// Whether one line at a time is not enough.
    pub fn needs_guessing(self) -> bool {
        self == Self::Expert
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Easy => "A few passes over the rows and columns solve it.",
            Self::Medium => "Rows and columns feed each other for a while.",
            Self::Hard => "One line at a time solves it, but few lines give way at once.",
            Self::Expert => "At some point no single line gives more, and you must look ahead.",
        }
    }

    /// The passes of line logic that make a puzzle of this size this hard.
    pub(super) fn passes(self, height: usize, width: usize) -> RangeInclusive<usize> {
        let side = (height * width).isqrt();
        let (easy, medium) = (3 + side / 5, 4 + side / 2);
        match self {
            Self::Easy => 0..=easy,
            Self::Medium => easy + 1..=medium,
            Self::Hard | Self::Expert => medium + 1..=usize::MAX,
        }
    }

    /// For a puzzle that line logic has solved.
    pub(super) fn of_solved(logic: &Logic) -> Self {
        let passes = |level: &Self| level.passes(logic.known.height(), logic.known.width());
        Self::ALL
            .into_iter()
            .find(|level| passes(level).contains(&logic.passes))
            .unwrap_or(Self::Hard)
    }
}

/// What kind of puzzle some clues make, from the easiest up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rating {
    Unique(Difficulty),
    Ambiguous,
    Unsolvable,
    /// The solver ran out of time.
    Unrated,
}

impl Rating {
    pub fn of(clues: &Clues, verdict: &Verdict, progress: &Progress) -> Result<Self, Stopped> {
        Ok(match verdict {
            Verdict::None => Self::Unsolvable,
            Verdict::Multiple(..) => Self::Ambiguous,
            Verdict::Unique(_) => {
                let logic = Logic::solve(clues, progress)?;
                let level = logic.solution().map(|_| Difficulty::of_solved(&logic));
                Self::Unique(level.unwrap_or(Difficulty::Expert))
            }
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Unique(difficulty) => difficulty.name(),
            Self::Ambiguous => "Ambiguous",
            Self::Unsolvable => "Unsolvable",
            Self::Unrated => "Unrated",
        }
    }
}

/// [`rate`] as a job.
#[derive(Serialize, Deserialize)]
pub struct Rate(pub Clues, pub Duration);

impl Job for Rate {
    type Reply = Result<(Rating, Option<Grid>), Stopped>;

    fn run(self, progress: &Progress) -> Self::Reply {
        rate(&self.0, self.1, progress)
    }
}

/// The rating that `timeout` allows, and a solution if one turned up.
pub fn rate(
    clues: &Clues,
    timeout: Duration,
    progress: &Progress,
) -> Result<(Rating, Option<Grid>), Stopped> {
    let timed = progress.with_timeout(timeout);
    let rated = search::solve(clues, &timed).and_then(|verdict| {
        Ok((
            Rating::of(clues, &verdict, &timed)?,
            verdict.solution().cloned(),
        ))
    });
    progress.check()?;
    Ok(rated.unwrap_or((Rating::Unrated, None)))
}
