//! The mazes on offer: the built-in ones, and those in a home's `levels/mazes`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::{files, text};

/// Of the files that may hold a maze. Ours comes first.
pub const EXTENSIONS: &[&str] = &[
    "txt", "ron", "maze", "map", "csv", "lay", "tmx", "tmj", "png", "jpg", "jpeg",
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    /// Its file's name, and the file.
    BuiltIn(&'static Path, &'static [u8]),
    File(PathBuf),
}

impl Source {
    pub fn path(&self) -> &Path {
        match self {
            Self::BuiltIn(path, _) => path,
            Self::File(path) => path,
        }
    }
}

/// In order of file name. Of the files `found` under `folder`, a maze takes the place of a
/// built-in one of its name.
pub fn list(
    built_in: &[(&'static Path, &'static [u8])],
    folder: &Path,
    found: impl IntoIterator<Item = PathBuf>,
) -> Vec<Source> {
    let mut sources: BTreeMap<_, _> = (built_in.iter())
        .map(|&(path, bytes)| (path.to_owned(), Source::BuiltIn(path, bytes)))
        .collect();
    for path in found {
        let is_maze_file = EXTENSIONS.contains(&files::extension(&path).as_str());
        if let (true, Ok(name)) = (is_maze_file, path.strip_prefix(folder)) {
            sources.insert(name.to_owned(), Source::File(path));
        }
    }
    sources.into_values().collect()
}

/// `03-the-heart.txt` as `The heart`.
pub fn title_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_rank = |rank: &str| rank.len() == 2 && text::is_number(rank);
    let words = match stem.split_once('-') {
        Some((rank, words)) if is_rank(rank) && words.starts_with(char::is_alphabetic) => words,
        _ => &stem,
    };
    let mut letters = words.chars().map(|letter| {
        if matches!(letter, '-' | '_') {
            ' '
        } else {
            letter
        }
    });
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
