//! Tables in memory, and as the bytes of a cache's files. A file is its table, then a line of text
//! with the table's name, the format's version and a checksum.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use crate::memory::Block;
use crate::progress::Stopped;

const VERSION: u32 = 1;
const LAST_LINE_LENGTH: usize = 64;

#[derive(Serialize, Deserialize)]
pub struct CacheFile {
    pub name: String,
    pub bytes: Block,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum TableError {
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error("there is not enough memory for the solver's tables")]
    NoMemory,
    #[error("only boards of up to 16 cells have an optimal solver")]
    TooLarge,
}

/// It may be a whole file, so that one from the cache is used where it was read.
pub struct Table {
    block: Block,
    length: usize,
}

impl Table {
    pub fn zeroed(length: usize) -> Result<Self, TableError> {
        let block = Block::zeroed(length).ok_or(TableError::NoMemory)?;
        Ok(Self { block, length })
    }

    /// `None` if its file is missing or damaged.
    pub fn take_from(files: &mut Vec<CacheFile>, name: &str) -> Option<Self> {
        let index = files.iter().position(|file| file.name == file_name(name))?;
        let block = files.swap_remove(index).bytes;
        let (bytes, ending) = block.split_last_chunk::<LAST_LINE_LENGTH>()?;
        let (length, is_whole) = (bytes.len(), ending == last_line(name, bytes).as_bytes());
        is_whole.then_some(Self { block, length })
    }

    pub fn to_file(&self, name: &str) -> CacheFile {
        CacheFile {
            name: file_name(name),
            bytes: Block::new([self, last_line(name, self).as_bytes()].concat()),
        }
    }
}

impl Deref for Table {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.block[..self.length]
    }
}

impl DerefMut for Table {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.block[..self.length]
    }
}

/// The version is in the name, so that releases can share a folder.
pub fn file_name(name: &str) -> String {
    format!("slider-v{VERSION}-{name}.table")
}

fn last_line(name: &str, table: &[u8]) -> String {
    let checksum = crc32fast::hash(table);
    let line = format!("\nPentacade slider {name} version {VERSION} {checksum:08x}");
    format!("{line:LAST_LINE_LENGTH$.LAST_LINE_LENGTH$}")
}
