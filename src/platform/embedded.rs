//! `assets/` and `levels/`, built into the binary so that it runs from any folder.

use std::path::Path;

use bevy::asset::io::memory::{self, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::prelude::*;
use include_dir::{Dir, DirEntry, File, include_dir};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// A file of `assets/`, such as `sprites/meteors.png`.
pub fn asset(path: impl AsRef<Path>) -> Option<&'static [u8]> {
    ASSETS.get_file(path).map(File::contents)
}

/// A file of `levels/`, such as `ranks.ron`.
pub fn level(path: impl AsRef<Path>) -> Option<&'static [u8]> {
    LEVELS.get_file(path).map(File::contents)
}

/// Every file at any depth under a folder of `levels/`, sorted, with its path from that folder.
pub fn levels_under(folder: &str) -> Vec<(&'static Path, &'static [u8])> {
    let files = LEVELS.get_dir(folder).map(files_in).unwrap_or_default();
    let mut found: Vec<_> = files
        .into_iter()
        .filter_map(|file| Some((file.path().strip_prefix(folder).ok()?, file.contents())))
        .collect();
    found.sort_unstable_by_key(|&(path, _)| path);
    found
}

/// Makes `AssetServer::load` read the built-in assets. Add it before Bevy's `AssetPlugin`.
pub fn asset_source_plugin(app: &mut App) {
    let root = memory::Dir::default();
    for file in files_in(&ASSETS) {
        root.insert_asset(file.path(), file.contents());
    }
    let source =
        AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
    app.register_asset_source(AssetSourceId::Default, source);
}

fn files_in(folder: &'static Dir) -> Vec<&'static File<'static>> {
    let files_of = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(inner) => files_in(inner),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().flat_map(files_of).collect()
}
