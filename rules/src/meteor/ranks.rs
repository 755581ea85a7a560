//! The table that turns a player's total score into a rank.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::error::LevelError;
use super::source::text_of;
use super::version;
use crate::problem::Problem;
use crate::ron_syntax::{self, Node};

const VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rank {
    pub name: String,
    /// The total score at which it is earned.
    pub score: u64,
}

/// Like a level file, it may start `Level(`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Level")]
struct Table {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    ranks: Vec<Rank>,
}

/// At least one rank, rising from a score of 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ranks(Vec<Rank>);

impl Ranks {
    pub fn read(bytes: &[u8]) -> Result<Self, Problem<LevelError>> {
        Self::parse(&text_of(bytes)?)
    }

    pub fn parse(source: &str) -> Result<Self, Problem<LevelError>> {
        ron_syntax::read(source, |file| {
            Self::of_tree(file).map_err(|problem| vec![problem])
        })
        .map_err(|mut problems| problems.swap_remove(0))
    }

    fn of_tree(file: &Node) -> Result<Self, Problem<LevelError>> {
        version::read(file, VERSION)?;
        let Table { ranks, .. } = file.deserialize().map_err(|slip| slip.map(Into::into))?;
        let problem =
            |index: usize, cause| file.towards(&format!("ranks.{index}")).0.problem(cause);
        if ranks.first().is_none_or(|first| first.score > 0) {
            return Err(problem(0, LevelError::FirstRank));
        }
        match ranks
            .windows(2)
            .position(|pair| pair[1].score <= pair[0].score)
        {
            Some(before) => Err(problem(before + 1, LevelError::RanksOutOfOrder)),
            None => Ok(Self(ranks)),
        }
    }

    /// The rank that `total_score` has earned.
    pub fn earned(&self, total_score: u64) -> &Rank {
        &self.0[self.index(total_score)]
    }

    /// The rank to be earned next, if there is one.
    pub fn next(&self, total_score: u64) -> Option<&Rank> {
        self.0.iter().find(|rank| rank.score > total_score)
    }

    /// How many ranks lie below the one that `total_score` has earned.
    pub fn index(&self, total_score: u64) -> usize {
        self.0.partition_point(|rank| rank.score <= total_score) - 1
    }

    pub fn all(&self) -> &[Rank] {
        &self.0
    }
}
