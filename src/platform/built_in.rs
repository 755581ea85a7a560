//! `assets/`, built into the binary so that it runs from any folder.

use std::path::Path;

use bevy::asset::io::memory::{self, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::prelude::*;
use include_dir::{Dir, File, include_dir};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// A file of `assets/`, such as `sprites/meteors.png`.
pub fn asset(path: impl AsRef<Path>) -> Option<&'static [u8]> {
    ASSETS.get_file(path).map(File::contents)
}

pub fn has_all_assets() -> bool {
    true
}

/// Makes `AssetServer::load` read the built-in assets. Add it before Bevy's `AssetPlugin`.
pub fn asset_source_plugin(app: &mut App) {
    let root = memory::Dir::default();
    for file in ASSETS.dirs().flat_map(Dir::files).chain(ASSETS.files()) {
        root.insert_asset(file.path(), file.contents());
    }
    let source =
        AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
    app.register_asset_source(AssetSourceId::Default, source);
}
