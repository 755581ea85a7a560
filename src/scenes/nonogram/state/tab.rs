//! The scene's name, and which of its tabs shows.

use bevy::prelude::Resource;

use crate::app::Scene;

pub const SCENE: Scene = Scene("nonogram");

/// Not a sub-state, since it must be found as it was left.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Play,
    Library,
    Editor,
}
