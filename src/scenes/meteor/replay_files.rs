//! Reads and writes replay files, and knows which the disk has refused.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::Resource;
use rules::meteor::{MAX_REPLAY_BYTES, Replay, ReplayError, Score};
use rules::problem::Problem;
use rules::profile::PlayerKey;

use crate::app::Players;
use crate::platform::storage;

pub fn load(path: &Path) -> Result<Replay, Problem<ReplayError>> {
    let bytes =
        storage::read(path, MAX_REPLAY_BYTES).map_err(|problem| problem.map(ReplayError::File))?;
    Replay::decode(&bytes).map_err(|cause| Problem::new(cause).in_file(path))
}

/// The folder must exist.
pub fn save(replay: &Replay, path: &Path) -> Result<(), Problem<ReplayError>> {
    let bytes = replay
        .to_file_bytes()
        .map_err(|cause| Problem::new(cause).in_file(path))?;
    storage::save(path, bytes).map_err(|problem| problem.map(ReplayError::File))
}

/// Where a score's replay is kept, if it has one.
pub(super) fn path_of(players: &Players, key: &PlayerKey, score: &Score) -> Option<PathBuf> {
    // A profile can be edited by hand, and must not make us delete a file elsewhere.
    let name = Path::new(score.replay.as_ref()?).file_name()?;
    Some(players.folder(key).join("replays").join(name))
}

/// The replays of records that are not on disk yet, oldest first.
#[derive(Resource, Default)]
pub(super) struct UnsavedReplays(pub Vec<UnsavedReplay>);

pub(super) struct UnsavedReplay {
    pub player: PlayerKey,
    pub score: Score,
    pub replay: Arc<Replay>,
    /// Why the last try failed.
    pub failure: String,
}
