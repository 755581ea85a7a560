//! A game that is still going, as it is stored in case the program dies, or to be continued.

use std::collections::BTreeMap;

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
    #[serde(default)]
    pub is_over: bool,
    /// Where its current level began, if that spares playing the replay from its start.
    #[serde(default)]
    pub waypoint: Option<Waypoint>,
}

/// All that a level which begins afresh takes from those before it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Waypoint {
    pub tick: u64,
    pub level: u32,
    pub ids_given: u64,
    pub medals: BTreeMap<u32, u8>,
    pub counters: BTreeMap<String, f64>,
    /// How often each has been taken.
    pub upgrades: BTreeMap<String, u32>,
    pub newest_upgrade: Option<String>,
    pub crafts: Vec<Standing>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub shield: u32,
    pub score: u64,
    pub torpedoes_fired: u64,
    pub meteors_hit: u64,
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
