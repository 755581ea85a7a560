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
use bindings::{Bindings, PlayerAction};

#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    /// The mode that was chosen last.
    pub mode: Mode,
    /// The id of a pack, if one has been chosen since.
    pub pack: Option<String>,
    pub bindings: Bindings,
    /// False in a file of version 1, whose bindings lack Special without its having been cleared.
    #[serde(default)]
    pub knows_special: bool,
    /// Whether a click on the field makes the craft turn to the pointer.
    pub mouse_aim: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            mode: Mode::Classic,
            pack: None,
            bindings: Bindings::default(),
            knows_special: true,
            mouse_aim: true,
        }
    }
}

impl Stored for Preferences {
    const VERSION: u32 = 2;
}

impl Remembered for Preferences {
    fn path(home: &Home) -> PathBuf {
        home.preferences(SCENE.0)
    }

    fn mended(mut self) -> Self {
        if !std::mem::replace(&mut self.knows_special, true) {
            self.bindings.add_defaults(PlayerAction::Special);
        }
        self
    }
}
