//! Tables on disk. A file is its table, then a line of text with the table's name, which holds
//! the format's version, and a checksum.

use std::fs::File;
use std::io::Read;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use memmap2::MmapMut;

use super::TableError;
use crate::files::{self, FileError, MIB};
use crate::problem::Problem;

const VERSION: u32 = 1;
const SIZE_LIMIT: u64 = 32 * MIB;
const SEAL_LENGTH: usize = 64;

/// A table's bytes, with room after them for the last line of its file.
pub struct Table(MmapMut);

impl Table {
    pub fn zeroed(length: usize) -> Result<Self, TableError> {
        let memory = MmapMut::map_anon(length + SEAL_LENGTH).or(Err(TableError::NoMemory))?;
        // Look-ups land anywhere, so with small pages nearly every one would miss the TLB.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self(memory))
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        let length = self.len();
        &mut self.0[..length]
    }

    /// `None` if the file is missing or damaged.
    pub fn load(folder: &Path, name: &str) -> Option<Self> {
        let mut file = File::open(path(folder, name)).ok()?;
        let length = Some(file.metadata().ok()?.len()).filter(|&length| length <= SIZE_LIMIT)?;
        let mut table = Self::zeroed((length as usize).checked_sub(SEAL_LENGTH)?).ok()?;
        file.read_exact(&mut table.0).ok()?;
        let is_whole = table.0.ends_with(table.seal(name).as_bytes());
        is_whole.then_some(table)
    }

    pub fn save(&mut self, folder: &Path, name: &str) -> Result<(), Problem<FileError>> {
        let (length, seal) = (self.len(), self.seal(name));
        self.0[length..].copy_from_slice(seal.as_bytes());
        files::save_with_folders(&path(folder, name), &self.0)
    }

    fn seal(&self, name: &str) -> String {
        let checksum = crc32fast::hash(self);
        let line = format!("\nPentacade slider {name} version {VERSION} {checksum:08x}");
        format!("{line:SEAL_LENGTH$.SEAL_LENGTH$}")
    }
}

impl Deref for Table {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0[..self.0.len() - SEAL_LENGTH]
    }
}

/// The version is in the name too, so that two releases can share a folder.
fn path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("slider-v{VERSION}-{name}.table"))
}
