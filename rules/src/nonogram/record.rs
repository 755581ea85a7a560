//! What a player's profile keeps about nonograms.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    /// The best time in seconds for each solved puzzle.
    pub best_times: BTreeMap<String, u64>,
}
