//! The table that turns a player's total score into a rank.

use std::collections::HashSet;

use serde::Deserialize;

use super::error::LevelError;
use super::outline::{Group, options, range_of};
use super::reader::{check_version, nearest};
use crate::problem::Problem;
use crate::text;

const VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rank {
    pub name: String,
    /// The total score at which it is earned.
    pub score: u64,
}

/// At least one rank, rising from a score of 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ranks(Vec<Rank>);

impl Ranks {
    pub fn parse(source: &str) -> Result<Self, Problem<LevelError>> {
        let file = Group::of_file(source)?;
        check_version(source, &file, VERSION)?;
        let known = ["version", "ranks"];
        if let Some(entry) = file
            .entries
            .iter()
            .find(|entry| !known.contains(&entry.name))
        {
            return Err(Problem::at_part(
                source,
                entry.name,
                unknown(entry.name, &known),
            ));
        }
        let mut given = HashSet::new();
        if let Some(entry) = file.entries.iter().find(|entry| !given.insert(entry.name)) {
            let cause = LevelError::Repeated(entry.name.to_owned());
            return Err(Problem::at_part(source, entry.name, cause));
        }
        let missing = || Problem::at(1, 1, LevelError::Missing("ranks".to_owned()));
        let list = file.get("ranks").ok_or_else(missing)?.value;

        let mut ranks: Vec<Rank> = Vec::new();
        for written in read::<Vec<&ron::value::RawValue>>(source, list)? {
            let written = written.trim().get_ron();
            let rank: Rank = read(source, written)?;
            let cause = match ranks.last() {
                None if rank.score > 0 => LevelError::FirstRank,
                Some(before) if rank.score <= before.score => LevelError::RanksOutOfOrder,
                _ => {
                    ranks.push(rank);
                    continue;
                }
            };
            return Err(Problem::at_part(source, written, cause));
        }
        if ranks.is_empty() {
            return Err(Problem::at_part(source, list, LevelError::FirstRank));
        }
        Ok(Self(ranks))
    }

    /// The rank that `total_score` has earned.
    pub fn earned(&self, total_score: u64) -> &Rank {
        let count = self.0.partition_point(|rank| rank.score <= total_score);
        &self.0[count - 1]
    }

    /// The rank to be earned next, if there is one.
    pub fn next(&self, total_score: u64) -> Option<&Rank> {
        self.0.iter().find(|rank| rank.score > total_score)
    }

    pub fn all(&self) -> &[Rank] {
        &self.0
    }
}

/// Reads `part`, a slice of `source`, and places any mistake within `source`.
fn read<'a, Content: Deserialize<'a>>(
    source: &str,
    part: &'a str,
) -> Result<Content, Problem<LevelError>> {
    options().from_str(part).map_err(|error| {
        let cause = match &error.code {
            ron::Error::NoSuchStructField {
                expected, found, ..
            } => unknown(found, expected),
            ron::Error::MissingStructField { field, .. } => {
                LevelError::Missing((*field).to_owned())
            }
            other => LevelError::Syntax(text::clip(&other.to_string()).to_lowercase()),
        };
        let (line, column) = text::line_and_column(source, range_of(source, part).start);
        match error.span.start {
            within if within.line == 1 => Problem::at(line, column + within.col - 1, cause),
            within => Problem::at(line + within.line - 1, within.col, cause),
        }
    })
}

fn unknown(found: &str, known: &[&str]) -> LevelError {
    LevelError::UnknownField {
        found: text::clip(found),
        nearest: nearest(found, known.iter().copied()).to_owned(),
    }
}
