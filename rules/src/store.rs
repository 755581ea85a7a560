//! The versioned RON files that the program writes for itself: profiles, settings, saved games.
//!
//! Each is `(version: N, content: ...)`.

use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files::{self, FileError, MIB};
use crate::problem::Problem;
use crate::ron_syntax::{self, Slip};
use crate::text;

pub const MAX_FILE_BYTES: u64 = 64 * MIB;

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

/// Whether a file starts as the ones that [`write`] makes do.
pub fn recognises(bytes: &[u8]) -> bool {
    let start: String = text::decode_start(bytes, 256).split_whitespace().collect();
    let after_version = start
        .strip_prefix("(version:")
        .map(|rest| rest.trim_start_matches(char::is_numeric));
    after_version.is_some_and(|rest| rest.starts_with(",content:"))
}

pub fn parse<Content: Stored>(source: &str) -> Result<Content, Problem<StoreError>> {
    parse_up_to::<Content, Content>(Content::VERSION, source)
}

/// What is wrong with a stored file, if anything.
pub fn check<Content: Stored>(source: &str) -> Option<Problem> {
    parse::<Content>(source).err().map(Problem::erase)
}

pub fn write<Content: Stored>(content: &Content) -> Result<String, Problem<StoreError>> {
    write_as(Content::VERSION, content)
}

/// Content that borrows from the source cannot be tried with repairs, so a mistake is explained by
/// reading the file as an `Owned`.
pub(crate) fn parse_up_to<'source, Content: Deserialize<'source>, Owned: DeserializeOwned>(
    known: u32,
    source: &'source str,
) -> Result<Content, Problem<StoreError>> {
    check_size(source)?;
    let parsed = ron::from_str::<Envelope<Content>>(source);
    // A newer file may have any shape, so its version is checked before any error is reported.
    let version = match &parsed {
        Ok(envelope) => Some(envelope.version),
        Err(_) => ron::from_str::<VersionOnly>(source)
            .ok()
            .map(|file| file.version),
    };
    if let Some(found) = version.filter(|&found| found > known) {
        return Err(Problem::new(StoreError::Newer { found, known }));
    }
    parsed.map(|envelope| envelope.content).map_err(|error| {
        let explained = ron_syntax::from_str::<Envelope<Owned>>(source).err();
        let cause = Slip::Refused(text::clip(&error.code.to_string()));
        let start = error.span.start;
        damaged(explained.unwrap_or(Problem::at(start.line, start.col, cause)))
    })
}

pub(crate) fn damaged(problem: Problem<Slip>) -> Problem<StoreError> {
    problem.map(|slip| StoreError::Damaged(slip.to_string()))
}

pub(crate) fn write_as(
    version: u32,
    content: &impl Serialize,
) -> Result<String, Problem<StoreError>> {
    let source = pretty(&Envelope { version, content }, 4)? + "\n";
    // A file past the limit could not be read, and what cannot be read is never replaced.
    check_size(&source)?;
    Ok(source)
}

/// Values that nest deeper than `depth` go on one line.
pub(crate) fn pretty(value: &impl Serialize, depth: usize) -> Result<String, Problem<StoreError>> {
    let style = PrettyConfig::new().new_line("\n").depth_limit(depth);
    ron::ser::to_string_pretty(value, style).map_err(unwritable)
}

pub(crate) fn unwritable(error: impl ToString) -> Problem<StoreError> {
    Problem::new(FileError::Unwritable(error.to_string()).into())
}

fn check_size(source: &str) -> Result<(), Problem<StoreError>> {
    files::check_size(source.as_bytes(), MAX_FILE_BYTES)
        .map_err(|problem| problem.map(StoreError::File))
}
