//! The scene's own dialogs.

use bevy::prelude::Resource;

#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
pub enum OpenDialog {
    #[default]
    None,
    Code,
    Results,
}
