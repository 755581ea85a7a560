//! Unsaved work, kept on disk so that it comes back after a crash.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::problem::Problem;
use crate::store::{self, StoreError, Stored};

/// How many copies of the program can keep a draft of one editor at once.
const SLOTS: usize = 16;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draft {
    /// The file that the work was opened from.
    pub origin: Option<PathBuf>,
    /// The work, in its editor's own file format.
    pub text: String,
}

impl Stored for Draft {
    const VERSION: u32 = 1;
}

/// A draft file that is this process's alone, until it ends.
#[derive(Debug)]
pub struct DraftSlot {
    path: PathBuf,
    lock: Option<File>,
}

impl DraftSlot {
    /// Takes a slot that no running copy holds, preferring one in which work was left.
    pub fn claim(folder: &Path, editor: &str) -> Self {
        let path_of = |number: usize| folder.join(format!("{editor}-{number}.ron"));
        let mut paths: Vec<PathBuf> = (1..=SLOTS).map(path_of).collect();
        paths.sort_by_key(|path| !path.exists());
        // A folder that cannot be made shows up, with its reason, when a draft is saved.
        let _ = fs::create_dir_all(folder);
        let claimed = paths.into_iter().find_map(|path| {
            let lock = File::create(path.with_extension("lock")).ok()?;
            lock.try_lock().ok()?;
            Some(Self {
                path,
                lock: Some(lock),
            })
        });
        claimed.unwrap_or_else(|| Self {
            path: path_of(1),
            lock: None,
        })
    }

    pub fn load(&self) -> Result<Option<Draft>, Problem<StoreError>> {
        store::load(&self.path)
    }

    pub fn save(&self, mut draft: Draft) -> Result<(), Problem<StoreError>> {
        // RON cannot hold a path that is not Unicode, and the work matters more than its name.
        draft.origin = draft.origin.filter(|origin| origin.to_str().is_some());
        store::save(&self.path, &draft)
    }

    /// Removes the draft, unless it is one that we cannot read.
    pub fn clear(&self) {
        if let Ok(Some(_)) = self.load() {
            let _ = fs::remove_file(&self.path);
        }
    }
}

impl Drop for DraftSlot {
    fn drop(&mut self) {
        // Closing the file is not enough while a child that is just starting still shares it.
        let _ = self.lock.as_ref().map(File::unlock);
    }
}
