//! Tells when files change, without running a frame to look.
//!
//! It polls by path. The system's own notices follow a file and not its name, so they end when it
//! is saved by rename, deleted or reached through a link, and network folders send none.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, SystemTime};

use super::jobs::{Jobs, Task};

const POLL_INTERVAL: Duration = Duration::from_millis(150);
/// A change is reported once the files have stood still this long, so none is read half written.
const SETTLING_TIME: Duration = Duration::from_millis(40);

/// Watches files, and the files directly in folders, until it is dropped. They need not exist.
pub struct Watch {
    paths: Vec<PathBuf>,
    has_changed: Arc<AtomicBool>,
    _polling: Task<()>,
}

impl Watch {
    /// Start it before reading the files, so that no change falls between the two.
    pub fn new(jobs: &Jobs, paths: Vec<PathBuf>) -> Self {
        let has_changed = Arc::new(AtomicBool::new(false));
        let (watched, flag, waker) = (paths.clone(), has_changed.clone(), jobs.clone());
        let mut known = look(&paths);
        let polling = jobs.start(move |progress| {
            let mut is_settling = false;
            while progress.check().is_ok() {
                thread::sleep(if is_settling {
                    SETTLING_TIME
                } else {
                    POLL_INTERVAL
                });
                let seen = look(&watched);
                if seen != known {
                    (known, is_settling) = (seen, true);
                } else if std::mem::take(&mut is_settling) {
                    flag.store(true, Relaxed);
                    waker.wake_after(Duration::ZERO);
                }
            }
        });
        Self {
            paths,
            has_changed,
            _polling: polling,
        }
    }

    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Whether anything has changed since the last call. Our own saves count too.
    pub fn take_change(&self) -> bool {
        self.has_changed.swap(false, Relaxed)
    }
}

#[derive(PartialEq)]
struct FileState {
    length: u64,
    modified: Option<SystemTime>,
    /// These change even when a tool puts the time of modification back.
    #[cfg(unix)]
    inode_and_change_time: (u64, i64, i64),
}

impl From<Metadata> for FileState {
    fn from(file: Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            length: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            inode_and_change_time: (file.ino(), file.ctime(), file.ctime_nsec()),
        }
    }
}

fn look(paths: &[PathBuf]) -> Vec<(PathBuf, Option<FileState>)> {
    let mut files: Vec<_> = paths.iter().flat_map(|path| files_at(path)).collect();
    files.sort();
    let with_state = |path: PathBuf| {
        let state = fs::metadata(&path).ok().map(FileState::from);
        (path, state)
    };
    files.into_iter().map(with_state).collect()
}

fn files_at(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => (entries.flatten().map(|entry| entry.path()))
            .filter(|path| !rules::files::is_hidden(path))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}
