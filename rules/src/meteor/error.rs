//! What can be wrong with a level file, a campaign or the table of ranks.

use crate::files::FileError;
use crate::problem::Problem;
use crate::ron_syntax::Slip;
use crate::text::EncodingError;

pub type Problems = Vec<Problem<LevelError>>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LevelError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Encoding(#[from] EncodingError),
    #[error(transparent)]
    Slip(#[from] Slip),
    #[error("this file needs a newer Pentacade (version {found}; this one reads up to {known})")]
    Newer { found: u32, known: u32 },
    #[error("the field `{path}` is missing; add one, such as {example}")]
    Missing { path: String, example: String },
    #[error("`{0}` must be a group of fields, written as (name: value, ...)")]
    NotAGroup(String),
    #[error("`{field}` must be a finite number, not {found}")]
    NotFinite { field: String, found: String },
    #[error("`{name}` {advice}")]
    Misplaced { name: String, advice: String },
    #[error("`last` ({last}) is less than `first` ({first})")]
    Backwards { first: u32, last: u32 },
    #[error("{what} is {size} pixels across; beside the craft, this field has room for {room}")]
    NoRoom {
        what: &'static str,
        size: u32,
        room: u32,
    },
    #[error("at these speeds the game could not keep up with so many meteors in so small a field")]
    TooCrowded,
    #[error("the armoured, explosive and homing shares add up to more than 1")]
    SharesOverOne,
    #[error(
        "the {what} \"{name}\" is missing: it is neither {place} nor one of Pentacade's; \
         the nearest name is \"{nearest}\""
    )]
    MissingMedium {
        what: &'static str,
        name: String,
        place: &'static str,
        nearest: String,
    },
    #[error("the image \"{0}\" is missing: write its ending too, as in \"{0}.png\"")]
    MissingEnding(String),
    #[error("the {what} \"{name}\" cannot be used: {reason}")]
    BadMedium {
        what: &'static str,
        name: String,
        reason: String,
    },
    #[error(
        "there is no {what} called \"{found}\"{}",
        hint(nearest, "the nearest name is")
    )]
    UnknownName {
        what: &'static str,
        found: String,
        nearest: Option<String>,
    },
    #[error(
        "this goal names {found}, which is never in this level{}",
        hint(nearest, "the nearest that is there is")
    )]
    NotInLevel {
        found: String,
        nearest: Option<String>,
    },
    #[error("`{0}` needs version: 2 at the top of the file")]
    NeedsVersion2(String),
    /// What is wrong with a thing, a rule or another part of a design.
    #[error("{0}")]
    Design(String),
    /// What is wrong with a pack as a whole.
    #[error("{0}")]
    Pack(String),
    #[error("ranges overlap: {other} also describes {}", span(*from, *to))]
    Overlap { from: u32, to: u32, other: String },
    #[error("there is a gap: no file describes {}", span(*from, *to))]
    Gap { from: u32, to: u32 },
    #[error("this is not a level file, and so cannot be in a campaign's folder")]
    NotALevel,
    #[error("a campaign has from 1 to {0} level files")]
    FileCount(usize),
    #[error("a campaign's only level cannot be deleted")]
    LastFile,
    #[error("another program has set `{field}` to {value} since you began to change it")]
    ChangedOutside { field: String, value: String },
    #[error(
        "another program has changed this file since you began to, and the two cannot be merged"
    )]
    RewrittenOutside,
    #[error("another program has deleted this file since you began to change it")]
    DeletedOutside,
    #[error("the first rank must start at a score of 0")]
    FirstRank,
    #[error("each rank needs a higher score than the one before")]
    RanksOutOfOrder,
}

impl LevelError {
    pub fn is_between_files(&self) -> bool {
        matches!(self, Self::Gap { .. } | Self::Overlap { .. })
    }
}

fn hint(nearest: &Option<String>, lead: &str) -> String {
    (nearest.as_ref()).map_or(String::new(), |name| format!("; {lead} \"{name}\""))
}

fn span(from: u32, to: u32) -> String {
    if from == to {
        format!("level {from}")
    } else {
        format!("levels {from} to {to}")
    }
}
