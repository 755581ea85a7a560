//! The ways to play.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A mode picks a campaign and a leaderboard. Every rule of play is in the level files.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Mode {
    #[default]
    Classic,
    Arcade,
    Daily,
    Swarm,
}

impl Mode {
    pub const ALL: [Self; 4] = [Self::Classic, Self::Arcade, Self::Daily, Self::Swarm];

    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "Classic",
            Self::Arcade => "Arcade",
            Self::Daily => "Daily",
            Self::Swarm => "Swarm",
        }
    }

    /// Where the campaign lies, below `levels/`.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Classic => "meteor",
            Self::Arcade | Self::Daily => "meteor/arcade",
            Self::Swarm => "meteor/swarm",
        }
    }

    /// Daily is the same for everyone, so it never reads a home's levels.
    pub fn is_customisable(self) -> bool {
        self != Self::Daily
    }

    pub fn allows_two_players(self) -> bool {
        matches!(self, Self::Classic | Self::Arcade)
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Mode {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL
            .into_iter()
            .find(|mode| mode.name().eq_ignore_ascii_case(name))
            .ok_or("the modes are classic, arcade, daily and swarm")
    }
}

/// Daily's seed is the UTC date's digits: 2026-12-25 plays as `--seed 20261225`.
pub fn daily_seed(year: u32, month: u32, day: u32) -> u64 {
    u64::from(year) * 10_000 + u64::from(month) * 100 + u64::from(day)
}
