//! How the app was started.

use std::path::PathBuf;

use bevy::prelude::*;

use super::scene::Scene;

/// What the command line asked of the window.
#[derive(Resource, Debug, Clone, Default)]
pub struct Launch {
    pub scene: Option<Scene>,
    /// Opens in `scene`, which `SceneRegistry::scene_for_file` chooses.
    pub file: Option<PathBuf>,
    pub seed: Option<u64>,
    pub mute: bool,
    pub size: Option<UVec2>,
    pub screenshot: Option<PathBuf>,
}

impl Launch {
    /// The seed for a new game or deal: the one that the user gave, or else a fresh one.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(rules::random::fresh_seed)
    }
}
