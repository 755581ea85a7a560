//! A pack's files, from a folder or a zip. They come from strangers, so nothing here is trusted.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::assets::MediaKind;
use super::error::LevelError;
use super::media::{Blob, Media};
use crate::files::{self, MIB};
use crate::problem::Problem;
use crate::text::{self, thousands};

pub const MANIFEST: &str = "pack.ron";
pub const LEVELS_FOLDER: &str = "levels/";
/// The limit for a zip, and for all of a pack's files together.
pub const MAX_PACK_BYTES: u64 = 64 * MIB;
pub const MAX_PACK_FILES: usize = 2000;
const MAX_NAME_BYTES: usize = 200;

type Outcome<Success> = Result<Success, Problem<LevelError>>;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct PackFiles {
    /// The folder or the zip, for messages.
    pub path: PathBuf,
    /// By their paths in the pack, with `/` between folders.
    pub files: BTreeMap<String, Blob>,
}

fn refusal(path: &Path, cause: impl Into<String>) -> Problem<LevelError> {
    Problem::new(LevelError::Pack(cause.into())).in_file(path)
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// What a pack's progress and scores go by: the name of its folder or zip.
pub fn pack_id(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.to_lowercase();
    files::stem_for(name.strip_suffix(".zip").unwrap_or(&name), "pack")
}

impl PackFiles {
    /// Whether a file at this path is part of a pack. Any other is passed over.
    pub fn takes(name: &str) -> bool {
        let extension = files::extension(name.as_ref());
        let is_hidden = |part: &str| part.starts_with('.') || part == "__MACOSX";
        !name.split('/').any(is_hidden)
            && (MediaKind::of(name).is_some() || ["ron", "txt", "md"].contains(&&*extension))
    }

    /// Refuses so many files, or so many bytes, before any is read.
    pub fn check_limits(path: &Path, count: usize, bytes: u64) -> Outcome<()> {
        if count > MAX_PACK_FILES {
            let most = thousands(MAX_PACK_FILES as u64);
            Err(refusal(path, format!("a pack may hold {most} files")))
        } else if bytes > MAX_PACK_BYTES {
            let most = MAX_PACK_BYTES / MIB;
            Err(refusal(
                path,
                format!("a pack's files may come to {most} MiB"),
            ))
        } else {
            Ok(())
        }
    }

    pub fn new(path: &Path, files: impl IntoIterator<Item = (String, Blob)>) -> Outcome<Self> {
        let (mut all, mut folded) = (BTreeMap::new(), BTreeMap::new());
        for (name, blob) in files {
            check_name(path, &name)?;
            // On some systems these would be one file, and the second would replace the first.
            if let Some(twin) = folded.insert(name.to_lowercase(), name.clone()) {
                let cause = format!("\"{twin}\" and \"{name}\" differ only in letter case");
                return Err(refusal(path, cause));
            }
            all.insert(name, blob);
        }
        if !folded.contains_key(MANIFEST) {
            return Err(refusal(path, "this is not a pack: it has no pack.ron"));
        }
        Ok(Self {
            path: path.to_owned(),
            files: all,
        })
    }

    /// Unpacks the files that are `wanted`. The pack may lie in a folder of its own in the zip.
    pub fn unzip(path: &Path, bytes: &[u8], wanted: impl Fn(&str) -> bool) -> Outcome<Self> {
        let damaged = |cause: &dyn std::fmt::Display| {
            refusal(
                path,
                format!("the zip cannot be read: {}", text::clip(&cause.to_string())),
            )
        };
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(&cause))?;
        // Zips from macOS hold a hidden twin of every file.
        Self::check_limits(path, zip.len() / 4, 0)?;
        let mut listed = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(|cause| damaged(&cause))?;
            let name = entry.name().replace('\\', "/");
            let name = name.trim_start_matches("./").to_owned();
            if entry.is_symlink() {
                return Err(refusal(
                    path,
                    format!("\"{}\" is a link", text::clip(&name)),
                ));
            } else if !entry.is_dir() {
                check_name(path, &name)?;
                listed.extend(Self::takes(&name).then(|| (index, name, entry.size())));
            }
        }
        let sizes = listed.iter().map(|&(.., size)| size);
        Self::check_limits(path, listed.len(), sizes.fold(0, u64::saturating_add))?;

        let manifests = listed.iter().filter_map(|(_, name, _)| {
            let file = name.rsplit('/').next()?;
            (file.eq_ignore_ascii_case(MANIFEST)).then(|| &name[..name.len() - file.len()])
        });
        let root = manifests.min_by_key(|root| root.len()).unwrap_or_default();
        let mut files = Vec::new();
        for (index, name, size) in &listed {
            let Some(name) = name.strip_prefix(root).filter(|name| wanted(name)) else {
                continue;
            };
            let entry = zip.by_index(*index).map_err(|cause| damaged(&cause))?;
            let mut bytes = Vec::new();
            // A zip can understate its sizes.
            (entry.take(size + 1).read_to_end(&mut bytes)).map_err(|cause| damaged(&cause))?;
            if bytes.len() as u64 != *size {
                return Err(damaged(&format!("\"{name}\" is not the size that it says")));
            }
            files.push((name.to_owned(), bytes.into()));
        }
        Self::new(path, files)
    }

    /// The same files always give the same bytes.
    pub fn zip(&self) -> Outcome<Vec<u8>> {
        let write = || {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            let options =
                SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated);
            for (name, blob) in &self.files {
                zip.start_file(name, options)?;
                zip.write_all(blob)?;
            }
            zip.finish().map(Cursor::into_inner)
        };
        let bytes = write().map_err(|cause| refusal(&self.path, cause.to_string()))?;
        Self::check_limits(&self.path, 0, bytes.len() as u64)?;
        Ok(bytes)
    }

    /// The files of these names, not yet decoded.
    pub fn media(&self, names: BTreeSet<String>) -> Media {
        let media = Media::read(names, |name| self.find(name).cloned().map(Ok));
        media.in_pack(self.files.keys().cloned().collect())
    }

    /// The file at this path in the pack or, failing that, the only one with this name.
    pub fn find(&self, name: &str) -> Option<&Blob> {
        let name = name.replace('\\', "/");
        let name = name.trim_start_matches("./");
        self.files.get(name).or_else(|| {
            let is_namesake = |(path, _): &(&String, _)| path.rsplit('/').next() == Some(name);
            let mut namesakes = self.files.iter().filter(is_namesake);
            let (_, only) = namesakes.next()?;
            namesakes.next().is_none().then_some(only)
        })
    }
}

/// A name must stay inside the pack, and be one that every system can write.
fn check_name(path: &Path, name: &str) -> Outcome<()> {
    let leads_out = name.split('/').any(|part| part.is_empty() || part == "..");
    let is_odd = |character: char| character.is_control() || ":\\".contains(character);
    let cause = if leads_out {
        "leads outside the pack"
    } else if name.len() > MAX_NAME_BYTES || name.contains(is_odd) {
        "is not a name that every system can use"
    } else {
        return Ok(());
    };
    Err(refusal(path, format!("\"{}\" {cause}", text::clip(name))))
}
