//! What an editor opens and saves, and the jobs that read and write it.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::job::{Job, Portable};
use crate::problem::Problem;
use crate::progress::Progress;
use crate::store::Stored;

/// The part of an editor's work that goes in its file.
pub trait Content: Portable + Clone + Sync {
    /// What the user should be told of a file that was read.
    type Note: Portable + Clone + Sync;

    /// No larger file is read.
    const SIZE_LIMIT: u64;

    /// Reads any format that the editor opens. `path` is only the file's name.
    fn read(path: &Path, bytes: &[u8], progress: &Progress) -> Result<Opened<Self>, Vec<Problem>>;

    /// The text of the file that Save writes.
    fn write(&self) -> String;

    /// That file's encoding, if it is not UTF-8.
    fn encoding(&self) -> Option<&'static str> {
        None
    }

    fn bytes(&self) -> Vec<u8> {
        crate::text::encode_as(&self.write(), self.encoding())
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Opened<C: Content> {
    pub content: C,
    pub fidelity: Fidelity,
    pub notes: Vec<C::Note>,
}

/// How much of a file its content holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fidelity {
    /// All of it, and Save writes its format.
    Own,
    /// All of it, but Save writes another format.
    Imported,
    /// Something was left out, so nothing may write over the file.
    Partial,
}

/// Why a file of [`Fidelity::Partial`] is not written over.
pub const NOT_READ_WHOLE: &str =
    "it holds more than was read from it, and writing over it would lose that; choose another name";

/// What a document is called.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Name {
    pub title: String,
    /// The file that Save writes. An import has none, so that its file stays as it is.
    pub path: Option<PathBuf>,
}

impl Name {
    /// For work that is in no file.
    pub fn unfiled(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            path: None,
        }
    }
}

/// Tells whether a file still holds the bytes that it held.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fingerprint {
    length: u64,
    crc32: u32,
}

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self {
            length: bytes.len() as u64,
            crc32: crc32fast::hash(bytes),
        }
    }
}

/// The job that reads a file's bytes.
#[derive(Serialize, Deserialize)]
pub struct Read<C> {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub content: PhantomData<C>,
}

impl<C: Content> Job for Read<C> {
    type Reply = (Fingerprint, Result<Opened<C>, Vec<Problem>>);

    fn run(self, progress: &Progress) -> Self::Reply {
        let name_file = |problem: Problem| match problem.file {
            Some(_) => problem,
            None => problem.in_file(&self.path),
        };
        let opened = C::read(&self.path, &self.bytes, progress)
            .map_err(|problems| problems.into_iter().map(name_file).collect());
        (Fingerprint::of(&self.bytes), opened)
    }
}

/// What an export's job replies with.
#[derive(Serialize, Deserialize)]
pub struct Exported {
    pub bytes: Vec<u8>,
    /// What the user should be told of the file.
    pub warnings: Vec<String>,
}

/// Unsaved work, kept on disk so that it comes back after a crash.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draft<Work = String> {
    /// The file that the work was opened from.
    pub origin: Option<PathBuf>,
    /// That file as it then was. Version 1 does not say.
    #[serde(default)]
    pub base: Option<Fingerprint>,
    /// The file that the work came from, if only a part of it was read.
    #[serde(default)]
    pub partly_read: Option<PathBuf>,
    /// That of the work's file, if it is not UTF-8. Versions 1 and 2 have none.
    #[serde(default)]
    pub encoding: Option<String>,
    /// The work, in its editor's own file format.
    pub text: Work,
}

impl Stored for Draft {
    const VERSION: u32 = 3;
}

/// Writing a large document as text takes longer than a frame.
impl<C: Content> Job for Draft<C> {
    type Reply = Draft;

    fn run(self, _: &Progress) -> Draft {
        // RON cannot hold a path that is not Unicode, and the work matters more than its name.
        let is_unicode = |path: &PathBuf| path.to_str().is_some();
        Draft {
            origin: self.origin.filter(is_unicode),
            partly_read: self.partly_read.filter(is_unicode),
            base: self.base,
            encoding: self.text.encoding().map(str::to_owned),
            text: self.text.write(),
        }
    }
}
