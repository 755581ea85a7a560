//! Tables in memory, and as the bytes of a cache's files. A file is its table, then a line of text
//! with the table's name, the format's version and a checksum.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use crate::progress::Stopped;

const VERSION: u32 = 1;
const LAST_LINE_LENGTH: usize = 64;

/// The files of the 4x4 solver. The version is in their names, so that releases can share a folder.
pub const CACHE_FILES: [&str; 3] = [
    "slider-v1-repeats-14.table",
    "slider-v1-pattern-4.table",
    "slider-v1-pattern-5.table",
];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CacheFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum TableError {
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error("there is not enough memory for the solver's tables")]
    NoMemory,
}

#[cfg(target_os = "linux")]
pub struct Table(memmap2::MmapMut);
#[cfg(not(target_os = "linux"))]
pub struct Table(Vec<u8>);

impl Table {
    /// Look-ups land anywhere, so with small pages nearly every one would miss the TLB.
    #[cfg(target_os = "linux")]
    pub fn zeroed(length: usize) -> Result<Self, TableError> {
        let memory = memmap2::MmapMut::map_anon(length).or(Err(TableError::NoMemory))?;
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self(memory))
    }

    #[cfg(not(target_os = "linux"))]
    pub fn zeroed(length: usize) -> Result<Self, TableError> {
        Ok(Self(vec![0; length]))
    }

    /// `None` if its file is missing or damaged. The file is freed, so few copies live at once.
    pub fn take_from(files: &mut Vec<CacheFile>, name: &str) -> Option<Self> {
        let index = files.iter().position(|file| file.name == file_name(name))?;
        let file = files.swap_remove(index).bytes;
        let (bytes, ending) = file.split_last_chunk::<LAST_LINE_LENGTH>()?;
        let is_whole = ending == last_line(name, bytes).as_bytes();
        let mut table = is_whole.then(|| Self::zeroed(bytes.len()))?.ok()?;
        table.copy_from_slice(bytes);
        Some(table)
    }

    pub fn to_file(&self, name: &str) -> CacheFile {
        CacheFile {
            name: file_name(name),
            bytes: [self, last_line(name, self).as_bytes()].concat(),
        }
    }
}

impl Deref for Table {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Table {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

fn file_name(name: &str) -> String {
    format!("slider-v{VERSION}-{name}.table")
}

fn last_line(name: &str, table: &[u8]) -> String {
    let checksum = crc32fast::hash(table);
    let line = format!("\nPentacade slider {name} version {VERSION} {checksum:08x}");
    format!("{line:LAST_LINE_LENGTH$.LAST_LINE_LENGTH$}")
}
