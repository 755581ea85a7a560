//! Meteor Blaster's levels, ranks, records and replays. The simulation is in the app.

mod campaign;
mod checking;
mod checkpoint;
mod error;
mod fields;
mod images;
mod input;
pub mod level;
mod mode;
mod outline;
mod ranks;
mod reader;
mod record;
mod replay;
mod replay_file;
mod sources;
mod value;
mod workbench;
mod writer;

pub use campaign::{Campaign, Fault, faults};
pub use checking::{check, check_campaign, is_replay, recognises};
pub use checkpoint::{Checkpoint, PlayerResult};
pub use error::LevelError;
pub use fields::{FIELDS, Field, sections};
pub use images::{BACKGROUNDS, Image, MAX_IMAGE_SIDE, SPRITE_SHEETS, pictures_in};
pub use input::{Aim, Input, Inputs, MAX_PLAYERS};
pub use level::Level;
pub use mode::{Mode, daily_seed};
pub use ranks::{Rank, Ranks};
pub use reader::Problems;
pub use record::{GameResult, LEADERBOARD_LENGTH, Record, Score, leaderboard};
pub use replay::{MAX_REPLAY_TICKS, Reload, Replay, Setup};
pub use replay_file::{MAX_REPLAY_BYTES, REPLAY_EXTENSION, ReplayError};
pub use sources::{MAX_FILE_BYTES, Source, Sources};
pub use value::{Kind, MAX_TEXT_CHARACTERS, Value};
pub use workbench::{Page, Workbench};

pub const TICKS_PER_SECOND: u32 = 60;
