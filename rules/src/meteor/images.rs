//! Finds the images that a level names: beside its file first, then among our assets.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::error::LevelError;
use super::level::Level;
use crate::document::Fingerprint;
use crate::files::FileError;
use crate::job::Job;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::{picture, text};

/// The images in `assets/backgrounds/`.
pub const BACKGROUNDS: &[&str] = &[
    "nebula-blue.png",
    "nebula-violet.png",
    "nebula-ember.png",
    "nebula-green.png",
    "deep-field.png",
    "ringed-planet.png",
];

/// The meteor sheets in `assets/sprites/`.
pub const SPRITE_SHEETS: &[&str] = &["meteors.png", "meteors-ice.png", "meteors-rust.png"];

/// The longest side of a texture that every graphics adapter takes.
pub const MAX_IMAGE_SIDE: u32 = 8192;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Image {
    File(PathBuf),
    /// A path below `assets/`.
    Asset(String),
}

impl Image {
    /// `folder` holds the level file; built-in levels have none.
    pub fn find(
        name: &str,
        folder: Option<&Path>,
        is_file: impl Fn(&Path) -> bool,
    ) -> Option<Self> {
        let beside = folder.map(|folder| folder.join(name));
        let own = beside.filter(|path| is_file(path)).map(Self::File);
        own.or_else(|| Self::asset(name))
    }

    fn asset(name: &str) -> Option<Self> {
        [("backgrounds", BACKGROUNDS), ("sprites", SPRITE_SHEETS)]
            .into_iter()
            .find(|(_, names)| names.contains(&name))
            .map(|(assets, _)| Self::Asset(format!("{assets}/{name}")))
    }
}

/// The user's pictures, by the names that levels give them.
pub type Pictures = BTreeMap<String, Picture>;

/// What decoding a picture showed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    /// `None` if the file could not be read.
    fingerprint: Option<Fingerprint>,
    /// Its width and height, or why it cannot be used.
    size: Result<(u32, u32), String>,
}

/// The job that decodes each picture once, however many levels name it.
#[derive(Default, Serialize, Deserialize)]
pub struct DecodePictures {
    decoded: Pictures,
    waiting: Vec<(String, Vec<u8>)>,
}

impl DecodePictures {
    /// `read` gives the bytes of a name, if there is such a file. Bytes that are those of one of the
    /// `known` pictures are not decoded again.
    pub fn new(
        names: BTreeSet<String>,
        known: &Pictures,
        read: impl Fn(&str) -> Option<Result<Vec<u8>, Problem<FileError>>>,
    ) -> Self {
        let mut job = Self::default();
        for name in names {
            let picture = match read(&name) {
                None => continue,
                Some(Err(problem)) => Picture {
                    fingerprint: None,
                    size: Err(problem.cause.to_string()),
                },
                Some(Ok(bytes)) => {
                    let fingerprint = Some(Fingerprint::of(&bytes));
                    let Some(same) = known.values().find(|it| it.fingerprint == fingerprint) else {
                        job.waiting.push((name, bytes));
                        continue;
                    };
                    same.clone()
                }
            };
            job.decoded.insert(name, picture);
        }
        job
    }

    /// How many pictures are new.
    pub fn to_decode(&self) -> usize {
        self.waiting.len()
    }
}

impl Job for DecodePictures {
    type Reply = Pictures;

    fn run(mut self, progress: &Progress) -> Pictures {
        let waiting = self.waiting.into_iter();
        for (name, bytes) in waiting.take_while(|_| progress.check().is_ok()) {
            let (fingerprint, size) = (Some(Fingerprint::of(&bytes)), decoded_size(&bytes));
            self.decoded.insert(name, Picture { fingerprint, size });
        }
        self.decoded
    }
}

fn decoded_size(bytes: &[u8]) -> Result<(u32, u32), String> {
    let (width, height) = picture::dimensions(bytes).map_err(|cause| cause.to_string())?;
    if width.max(height) > MAX_IMAGE_SIDE {
        return Err(format!("it is over {MAX_IMAGE_SIDE} pixels on a side"));
    }
    let picture = picture::decode(bytes).map_err(|cause| cause.to_string())?;
    Ok(picture.dimensions())
}

/// Each image of `level` that is missing, does not decode or lacks a pixel for each of its cells,
/// with the field that names it.
pub(super) fn faults(level: &Level, pictures: &Pictures) -> Vec<(&'static str, LevelError)> {
    let fault = |name: &str, columns, rows| {
        let reason = match pictures.get(name).map(|picture| &picture.size) {
            None if Image::asset(name).is_some() => return None,
            None if !name.contains('.') => {
                return Some(LevelError::MissingEnding(text::clip(name)));
            }
            None => return Some(LevelError::MissingImage(text::clip(name))),
            Some(&Ok((width, height))) if width >= columns && height >= rows => return None,
            Some(Ok(_)) => format!("it is too small for {columns} by {rows} cells"),
            Some(Err(reason)) => reason.clone(),
        };
        let name = text::clip(name);
        Some(LevelError::BadImage { name, reason })
    };
    let sheet = &level.sprite_sheet;
    let in_background = fault(&level.background, 1, 1).map(|cause| ("background", cause));
    let in_sheet = fault(&sheet.image, sheet.columns, sheet.rows);
    let in_sheet = in_sheet.map(|cause| ("sprite_sheet.image", cause));
    in_background.into_iter().chain(in_sheet).collect()
}
