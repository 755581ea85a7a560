//! The files that we ship: `levels/`, which is built in, and `assets/`.

use std::path::Path;

use include_dir::{Dir, DirEntry, File, include_dir};

#[cfg(not(target_family = "wasm"))]
pub use super::built_in::{asset, asset_source_plugin, has_all_assets};
#[cfg(target_family = "wasm")]
pub use super::fetched::{asset, has_all_assets};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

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

fn files_in(folder: &'static Dir) -> Vec<&'static File<'static>> {
    let files_of = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(inner) => files_in(inner),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().flat_map(files_of).collect()
}
