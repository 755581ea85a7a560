//! What the first release wrote must keep opening, and what it printed must not change.
//! `tests/fixtures/release-1/README.md` describes the files.

mod commands;
mod games;
mod home;

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

fn fixture(path: &str) -> PathBuf {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    checkout.join("tests/fixtures/release-1").join(path)
}

fn copy_of(folder: &str) -> TempDir {
    let (from, copy) = (fixture(folder), tempfile::tempdir().unwrap());
    for entry in WalkDir::new(&from).min_depth(1) {
        let path = entry.unwrap().into_path();
        let to = copy.path().join(path.strip_prefix(&from).unwrap());
        if path.is_dir() {
            fs::create_dir(to).unwrap();
        } else {
            fs::copy(path, to).unwrap();
        }
    }
    copy
}
