//! The versioned RON files that the program writes for itself: profiles, settings, saved games.
//!
//! Each is `(version: N, content: ...)`.

use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files::{self, FileError, MIB};
use crate::problem::Problem;
use crate::text;

pub(crate) const MAX_FILE_BYTES: u64 = 64 * MIB;

/// The content of a stored file.
pub trait Stored: Serialize + DeserializeOwned {
    /// Raise this with any change that an older program would misread or drop.
    const VERSION: u32;
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error("a newer Pentacade wrote this file (version {found}; this one reads up to {known})")]
    Newer { found: u32, known: u32 },
}

#[derive(Serialize, Deserialize)]
struct Envelope<Content> {
    version: u32,
    content: Content,
}

#[derive(Deserialize)]
struct VersionOnly {
    version: u32,
}

/// Stands for any content, to check the form of a file whose type is not known.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct AnyContent(ron::Value);

impl Stored for AnyContent {
    const VERSION: u32 = u32::MAX;
}

/// Whether a file starts as the ones that [`save`] writes do.
pub fn recognises(bytes: &[u8]) -> bool {
    let start: String = text::decode_start(bytes, 256).split_whitespace().collect();
    let after_version = start
        .strip_prefix("(version:")
        .map(|rest| rest.trim_start_matches(char::is_numeric));
    after_version.is_some_and(|rest| rest.starts_with(",content:"))
}

pub fn parse<Content: Stored>(source: &str) -> Result<Content, Problem<StoreError>> {
    files::check_size(source.as_bytes(), MAX_FILE_BYTES)
        .map_err(|problem| problem.map(StoreError::File))?;
    let parsed = ron::from_str::<Envelope<Content>>(source);
    // A newer file may have any shape, so its version counts before its errors do.
    let version = match &parsed {
        Ok(envelope) => Some(envelope.version),
        Err(_) => ron::from_str::<VersionOnly>(source)
            .ok()
            .map(|file| file.version),
    };
    if let Some(found) = version.filter(|&found| found > Content::VERSION) {
        return Err(Problem::new(StoreError::Newer {
            found,
            known: Content::VERSION,
        }));
    }
    parsed.map(|envelope| envelope.content).map_err(|error| {
        let cause = StoreError::Damaged(text::clip(&error.code.to_string()));
        Problem::at(error.span.start.line, error.span.start.col, cause)
    })
}

/// Reads a stored file; `None` if there is none yet.
pub fn load<Content: Stored>(path: &Path) -> Result<Option<Content>, Problem<StoreError>> {
    match files::read_text(path, MAX_FILE_BYTES) {
        Ok(source) => parse(&source)
            .map(Some)
            .map_err(|problem| problem.in_file(path)),
        Err(problem) if problem.cause == FileError::NotFound => Ok(None),
        Err(problem) => Err(problem.map(StoreError::File)),
    }
}

/// Saves atomically, making folders as needed. What is already there and cannot be read is never
/// overwritten: a damaged file moves aside to `NAME.damaged-N`, and any other stops the save.
pub fn save<Content: Stored>(path: &Path, content: &Content) -> Result<(), Problem<StoreError>> {
    match load::<Content>(path) {
        Ok(_) => {}
        Err(Problem {
            cause: StoreError::Damaged(_),
            ..
        }) => set_aside(path)?,
        Err(problem) => return Err(problem),
    }
    overwrite(path, content)
}

/// [`save`] without its look at the old file, for whoever has just read that under a lock.
pub(crate) fn overwrite<Content: Stored>(
    path: &Path,
    content: &Content,
) -> Result<(), Problem<StoreError>> {
    let envelope = Envelope {
        version: Content::VERSION,
        content,
    };
    let style = ron::ser::PrettyConfig::new().new_line("\n").depth_limit(4);
    let source = ron::ser::to_string_pretty(&envelope, style).map_err(|error| {
        Problem::new(FileError::Unwritable(error.to_string()).into()).in_file(path)
    })?;
    let source = source + "\n";
    // A file past the limit could be neither read nor, therefore, ever replaced.
    files::check_size(source.as_bytes(), MAX_FILE_BYTES)
        .and_then(|()| files::save_with_folders(path, &source))
        .map_err(|problem| problem.map(StoreError::File).in_file(path))
}

/// Keeps a damaged file under another name.
pub(crate) fn set_aside(path: &Path) -> Result<(), Problem<StoreError>> {
    let aside: PathBuf = (1..)
        .map(|number| path.with_added_extension(format!("damaged-{number}")))
        .find(|aside| !aside.exists())
        .unwrap_or_default();
    fs::rename(path, aside).map_err(|error| files::unwritable(path, &error).map(StoreError::File))
}
