//! A game that is still going, as it is stored in case the program dies.

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::record::GameResult;
use super::replay::Replay;
use crate::profile::PlayerKey;
use crate::store::Stored;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub results: Vec<PlayerResult>,
    pub replay: Replay,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PlayerResult {
    pub player: PlayerKey,
    pub result: GameResult,
    /// An earlier result of the same game, which the player's profile already counts.
    pub replaces: Option<GameResult>,
}

impl Stored for Checkpoint {
    const VERSION: u32 = 2;
}

/// As the bytes of its file.
impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.encode())
    }
}

impl<'de> Deserialize<'de> for Replay {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(FileBytes)
    }
}

struct FileBytes;

impl Visitor<'_> for FileBytes {
    type Value = Replay;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("the bytes of a replay")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Replay, E> {
        Replay::decode(bytes).map_err(E::custom)
    }
}
