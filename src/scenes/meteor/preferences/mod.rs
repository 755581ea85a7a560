//! The scene's options, which all players share.

pub mod bindings;
pub mod control;

use std::path::PathBuf;

use bevy::prelude::*;
use rules::meteor::Mode;
use rules::store::Stored;
use serde::{Deserialize, Serialize};

use super::state::SCENE;
use crate::app::{Home, Remembered};
use bindings::Bindings;

#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    /// The mode that was chosen last.
    pub mode: Mode,
    pub bindings: Bindings,
    /// Whether a click on the field makes the craft turn to the pointer.
    pub mouse_aim: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            mode: Mode::Classic,
            bindings: Bindings::default(),
            mouse_aim: true,
        }
    }
}

impl Stored for Preferences {
    const VERSION: u32 = 1;
}

impl Remembered for Preferences {
    fn path(home: &Home) -> PathBuf {
        home.preferences(SCENE.0)
    }
}
