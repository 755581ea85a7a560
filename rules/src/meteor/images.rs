//! Finds the images that a level names: beside its file first, then among our assets.

use std::fs;
use std::path::{Path, PathBuf};

use super::error::LevelError;
use crate::{files, picture, text};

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
    /// `folder` holds the level file; embedded levels have none.
    pub fn find(name: &str, folder: Option<&Path>) -> Option<Self> {
        let beside = folder.map(|folder| folder.join(name));
        if let Some(path) = beside.filter(|path| path.is_file()) {
            return Some(Self::File(path));
        }
        [("backgrounds", BACKGROUNDS), ("sprites", SPRITE_SHEETS)]
            .into_iter()
            .find(|(_, names)| names.contains(&name))
            .map(|(assets, _)| Self::Asset(format!("{assets}/{name}")))
    }
}

/// The pictures directly in `folder`, sorted.
pub fn pictures_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| ["png", "jpg", "jpeg"].contains(&files::extension(path).as_str()));
    paths.sort();
    paths
}

/// Checks that the image exists and decodes, and has a pixel for each of its cells.
pub(super) fn check(
    name: &str,
    folder: Option<&Path>,
    columns: u32,
    rows: u32,
) -> Result<(), LevelError> {
    let path = match Image::find(name, folder) {
        Some(Image::File(path)) => path,
        Some(Image::Asset(_)) => return Ok(()),
        None => return Err(LevelError::MissingImage(text::clip(name))),
    };
    check_file(&path, columns, rows).map_err(|reason| LevelError::BadImage {
        name: text::clip(name),
        reason,
    })
}

fn check_file(path: &Path, columns: u32, rows: u32) -> Result<(), String> {
    let bytes = files::read_bytes(path, picture::MAX_FILE_BYTES)
        .map_err(|problem| problem.cause.to_string())?;
    let (width, height) = picture::dimensions(&bytes).map_err(|cause| cause.to_string())?;
    if width.max(height) > MAX_IMAGE_SIDE {
        return Err(format!("it is over {MAX_IMAGE_SIDE} pixels on a side"));
    }
    let picture = picture::decode(&bytes).map_err(|cause| cause.to_string())?;
    if picture.width() < columns || picture.height() < rows {
        return Err(format!("it is too small for {columns} by {rows} cells"));
    }
    Ok(())
}
