//! The scene's options, which all players share.

use bevy::prelude::*;
use rules::meteor::Mode;
use rules::store::{self, Stored};
use serde::{Deserialize, Serialize};

use super::controls::Bindings;
use crate::app::{Home, Shell};
use crate::ui::Toasts;

const FILE_STEM: &str = "meteor";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Toasts>();
    let world = app.world_mut();
    let loaded = store::load::<Preferences>(&world.resource::<Home>().preferences(FILE_STEM));
    let loaded = loaded.map_err(|problem| world.resource_mut::<Toasts>().error(problem));
    app.insert_resource(loaded.ok().flatten().unwrap_or_default());
}

#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Preferences {
    /// The mode that was played last.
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

impl Preferences {
    pub fn save(&self, shell: &mut Shell) {
        let path = shell.home.preferences(FILE_STEM);
        shell.store(&path, self);
    }
}
