//! Reading within a size limit, and saving that never leaves half a file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::problem::Problem;
use crate::text;

pub const MIB: u64 = 1 << 20;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum FileError {
    #[error("no such file")]
    NotFound,
    #[error("cannot be read: {0}")]
    Unreadable(String),
    #[error("the file is over the limit of {} bytes", text::thousands(*limit))]
    TooLarge { limit: u64 },
    #[error("cannot be saved: {0}")]
    Unwritable(String),
}

/// Reads a whole file, or refuses one of more than `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Problem<FileError>> {
    let read = || {
        let file = File::open(path)?;
        if file.metadata()?.len() > limit {
            return Ok(None);
        }
        // Pipes and devices report no length, so the read has a bound of its own.
        let mut bytes = Vec::new();
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
        io::Result::Ok((bytes.len() as u64 <= limit).then_some(bytes))
    };
    let cause = match read() {
        Ok(Some(bytes)) => return Ok(bytes),
        Ok(None) => FileError::TooLarge { limit },
        Err(error) if error.kind() == io::ErrorKind::NotFound => FileError::NotFound,
        Err(error) => FileError::Unreadable(describe(&error)),
    };
    Err(Problem::new(cause).in_file(path))
}

/// Holds content that is already in memory to the limit that [`read_bytes`] would.
pub fn check_size(bytes: &[u8], limit: u64) -> Result<(), Problem<FileError>> {
    if bytes.len() as u64 > limit {
        return Err(Problem::new(FileError::TooLarge { limit }));
    }
    Ok(())
}

/// Reads a text file in any form that [`text::decode`] knows.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Problem<FileError>> {
    read_bytes(path, limit).map(|bytes| text::decode(&bytes))
}

/// Replaces `path` so that a crash at any moment leaves the old file or the new one, whole.
/// The folder must exist.
pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Problem<FileError>> {
    replace(path, bytes.as_ref()).map_err(|error| unwritable(path, &error))
}

/// Like [`save`], and first makes any missing folders. For paths that we choose, not the user.
pub fn save_with_folders(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Problem<FileError>> {
    fs::create_dir_all(folder_of(path)).map_err(|error| unwritable(path, &error))?;
    save(path, bytes)
}

/// The extension in lower case, or an empty string.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Editors and systems leave lock, swap and index files under such names.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// A file's name without its folder, clipped to fit a message.
pub fn file_name(path: &Path) -> String {
    text::clip(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// A name for a file, made of a title's letters and digits; `fallback` if it has none.
pub fn stem_for(title: &str, fallback: &str) -> String {
    const LONGEST: usize = 48;
    let words = title.split(|character: char| !character.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let stem: String = words
        .join("-")
        .to_lowercase()
        .chars()
        .take(LONGEST)
        .collect();
    match stem.as_str() {
        "" => fallback.to_owned(),
        device if is_windows_device(device) => format!("{device}-{fallback}"),
        _ => stem,
    }
}

/// On Windows these names mean a device, whatever extension follows them.
fn is_windows_device(stem: &str) -> bool {
    let port = stem.strip_suffix(|last: char| last.is_ascii_digit() || "¹²³".contains(last));
    matches!(stem, "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Problem<FileError> {
    let reason = match error.kind() {
        // A folder "already exists" when it is a link to one that has gone, as on an unplugged drive.
        io::ErrorKind::NotFound | io::ErrorKind::AlreadyExists => {
            "its folder is missing".to_owned()
        }
        _ => describe(error),
    };
    Problem::new(FileError::Unwritable(reason)).in_file(path)
}

/// The system's reason in plain words, without its error number.
pub fn describe(error: &io::Error) -> String {
    let message = error.to_string();
    let reason = message.split(" (os error").next().unwrap_or_default();
    reason.to_lowercase()
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Saving through a link must change the file that it names and leave the link.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&target).ok();
    match &existing {
        // A rename would replace a device or a pipe; a folder fails here with the right reason.
        Some(existing) if !existing.is_file() => return fs::write(&target, bytes),
        Some(existing) if existing.permissions().readonly() => {
            return Err(io::Error::other("the file is read-only"));
        }
        _ => {}
    }

    let folder = folder_of(&target);
    let mut temporary = tempfile::Builder::new()
        .prefix(".saving-")
        .make_in(folder, |path| File::create_new(path))?;
    temporary.as_file_mut().write_all(bytes)?;
    if let Some(existing) = existing {
        // Some file systems have no permissions; that is no reason to lose the work.
        let _ = temporary.as_file().set_permissions(existing.permissions());
    }
    temporary.as_file().sync_all()?;
    temporary.persist(&target)?;
    // Makes the rename durable. Windows cannot open a folder, and does not need to.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
