//! Gives each running copy of the program a file of its own, so that none replaces another's.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::platform::storage::{self, Lock};

/// How many copies can keep work of one kind at once.
const SLOTS: usize = 16;

/// A file that is this process's alone, until it is dropped or the process dies.
#[derive(Debug)]
pub struct Slot {
    path: PathBuf,
    _lock: Option<Lock>,
}

impl Slot {
    /// Takes one of the files that `stem` names from 1 up, preferring one in which work was left.
    pub fn claim(folder: &Path, stem: impl Fn(usize) -> String) -> Self {
        Self::claim_preferring(folder, stem, storage::exists)
    }

    /// For files that exist even when nothing is left to do in them.
    pub fn claim_preferring(
        folder: &Path,
        stem: impl Fn(usize) -> String,
        holds_work: fn(&Path) -> bool,
    ) -> Self {
        let path_of = |stem: &str| folder.join(format!("{stem}.ron"));
        let mut stems: Vec<_> = (1..=SLOTS).map(&stem).collect();
        stems.sort_by_cached_key(|stem| !holds_work(&path_of(stem)));
        let claimed = stems.iter().find_map(|stem| {
            let lock = Lock::take(folder, &format!("{stem}.lock"), Duration::ZERO).ok()??;
            Some(Self {
                path: path_of(stem),
                _lock: Some(lock),
            })
        });
        // A folder that cannot be written shows up, with its reason, when work is saved.
        claimed.unwrap_or_else(|| Self {
            path: path_of(&stem(1)),
            _lock: None,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}
