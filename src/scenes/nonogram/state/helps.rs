//! The helps that the player has turned on.

use std::path::PathBuf;

use bevy::prelude::Resource;
use rules::store::Stored;
use serde::{Deserialize, Serialize};

use super::tab::SCENE;
use crate::app::{Home, Remembered};

#[derive(Resource, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Helps {
    pub crosses_finished_lines: bool,
    pub ticks_by_hand: bool,
    pub highlights_lines: bool,
    pub counts_mistakes: bool,
    pub shows_symbols: bool,
}

impl Default for Helps {
    fn default() -> Self {
        Self {
            crosses_finished_lines: false,
            ticks_by_hand: true,
            highlights_lines: false,
            counts_mistakes: false,
            shows_symbols: true,
        }
    }
}

impl Stored for Helps {
    const VERSION: u32 = 1;
}

impl Remembered for Helps {
    fn path(home: &Home) -> PathBuf {
        home.preferences(SCENE.0)
    }
}
