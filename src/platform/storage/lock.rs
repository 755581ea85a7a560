//! Keeps two running copies of the program out of each other's way.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use rules::files::FileError;
use rules::problem::Problem;

use super::files::unwritable;

/// Held until it is dropped, or the process dies.
#[derive(Debug)]
pub struct Lock(File);

impl Lock {
    /// Locks the file `name` in `folder`, making both if need be. `None` if another copy still
    /// holds it after `patience`.
    pub fn take(
        folder: &Path,
        name: &str,
        patience: Duration,
    ) -> Result<Option<Self>, Problem<FileError>> {
        let file = fs::create_dir_all(folder)
            .and_then(|()| File::create(folder.join(name)))
            .map_err(|error| unwritable(folder, &error))?;
        let started = Instant::now();
        loop {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) if started.elapsed() >= patience => return Ok(None),
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(2)),
                // On a file system with no locks, saving unlocked beats not saving.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Some(Self(file))),
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing the file is not enough while a child that is just starting still shares it.
        let _ = self.0.unlock();
    }
}
