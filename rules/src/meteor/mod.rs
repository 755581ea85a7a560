//! Meteor Blaster's levels, ranks and records.

mod mode;
mod record;

pub use mode::{Mode, daily_seed};
pub use record::{GameResult, LEADERBOARD_LENGTH, Record, Score, leaderboard};

pub const TICKS_PER_SECOND: u32 = 60;
