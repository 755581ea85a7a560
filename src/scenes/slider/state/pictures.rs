//! The pictures that tiles can show: ours, and one of the player's own.

use std::collections::BTreeMap;

use bevy::prelude::Resource;
use egui::TextureHandle;
use rules::problem::Problem;
use rules::slider::{Picture, Square, TilePicture};

use crate::platform::jobs::Task;

pub type Cropping = Option<Task<Result<TilePicture, Problem>>>;

pub struct LoadedPicture {
    pub pixels: Square,
    pub texture: TextureHandle,
    pub thumbnail: TextureHandle,
}

/// It stays empty until the tiles first show a picture.
#[derive(Resource, Default)]
pub struct Pictures {
    pub loaded: BTreeMap<Picture, LoadedPicture>,
    pub loading: BTreeMap<Picture, Cropping>,
    /// A file that is to become the player's own picture.
    pub importing: Cropping,
}

impl Pictures {
    /// The picture to show for `chosen`. The first of ours stands in for one that has gone missing.
    pub fn shown(&self, chosen: Picture) -> Option<(&Picture, &LoadedPicture)> {
        let is_loading = self.loading.values().any(Option::is_some);
        let stand_in = self.loaded.first_key_value().filter(|_| !is_loading);
        self.loaded.get_key_value(&chosen).or(stand_in)
    }
}
