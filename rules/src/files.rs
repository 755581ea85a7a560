//! The names of files, and what can go wrong with one.

use std::io;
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

/// Refuses content of more than `limit` bytes.
pub fn check_size(bytes: &[u8], limit: u64) -> Result<(), Problem<FileError>> {
    if bytes.len() as u64 > limit {
        return Err(Problem::new(FileError::TooLarge { limit }));
    }
    Ok(())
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

/// The system's reason in plain words, without its error number.
pub fn describe(error: &io::Error) -> String {
    let message = error.to_string();
    let reason = message.split(" (os error").next().unwrap_or_default();
    reason.to_lowercase()
}
