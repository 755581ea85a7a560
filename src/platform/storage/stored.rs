//! Reading and writing the versioned files of [`rules::store`].

use std::path::{Path, PathBuf};

use rules::files::FileError;
use rules::problem::Problem;
use rules::store::{self, StoreError, Stored};

#[cfg(target_family = "wasm")]
use super::browser as files;
#[cfg(not(target_family = "wasm"))]
use super::files;

type Result<Value> = std::result::Result<Value, Problem<StoreError>>;

/// `None` if there is no such file yet.
pub fn load<Content: Stored>(path: &Path) -> Result<Option<Content>> {
    load_with(path, store::parse)
}

pub fn load_with<Content>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<Content>,
) -> Result<Option<Content>> {
    match files::read(path, store::MAX_FILE_BYTES) {
        Ok(bytes) => rules::text::read(&bytes)
            .map_err(|error| Problem::new(StoreError::Damaged(error.to_string())))
            .and_then(|source| parse(&source).map(Some))
            .map_err(|problem| problem.in_file(path)),
        Err(problem) if problem.cause == FileError::NotFound => Ok(None),
        Err(problem) => Err(problem.map(StoreError::File)),
    }
}

/// Saves atomically, making folders as needed. What is already there and cannot be read is never
/// overwritten: a damaged file moves aside, and any other stops the save.
pub fn save<Content: Stored>(path: &Path, content: &Content) -> Result<()> {
    or_set_aside(path, load::<Content>(path))?;
    overwrite(path, store::write(content))
}

/// If `loaded` says that the file is damaged, keeps it as `NAME.damaged-N` and goes on without it.
pub fn or_set_aside<Content>(
    path: &Path,
    loaded: Result<Option<Content>>,
) -> Result<Option<Content>> {
    if !matches!(&loaded, Err(problem) if matches!(problem.cause, StoreError::Damaged(_))) {
        return loaded;
    }
    let aside: PathBuf = (1..)
        .map(|number| path.with_added_extension(format!("damaged-{number}")))
        .find(|aside| !files::exists(aside))
        .unwrap_or_default();
    files::rename(path, &aside).map_err(|problem| problem.map(StoreError::File))?;
    Ok(None)
}

/// Writes with no look at the old file, for whoever has just read that under a lock.
pub fn overwrite(path: &Path, source: Result<String>) -> Result<()> {
    let source = source.map_err(|problem| problem.in_file(path))?;
    files::save_with_folders(path, source).map_err(|problem| problem.map(StoreError::File))
}
