//! The mazes on offer: the built-in ones, and those in a home's `levels/mazes`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{MAX_FILE_BYTES, Opened, ReadError, Size, load, read};
use crate::problem::Problem;
use crate::progress::Progress;
use crate::{files, text};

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

    pub fn load(&self) -> Result<Opened, Problem<ReadError>> {
        match self {
            Self::BuiltIn(path, bytes) => {
                read(bytes).map_err(|mut problems| problems.swap_remove(0).in_file(path))
            }
            Self::File(path) => load(path),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listed {
    pub source: Source,
    pub title: String,
    /// Its size and fingerprint. A faulty file is listed without, so that opening it says why.
    pub facts: Option<(Size, u32)>,
}

/// In order of file name. A file in `folder` takes the place of a built-in one of its name.
pub fn list(
    built_in: &[(&'static Path, &'static [u8])],
    folder: &Path,
    progress: &Progress,
) -> Vec<Listed> {
    let mut sources: BTreeMap<_, _> = (built_in.iter())
        .map(|&(path, bytes)| (path.to_owned(), Source::BuiltIn(path, bytes)))
        .collect();
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !files::is_hidden(entry.path()))
        .flatten();
    for entry in entries.filter(|entry| entry.file_type().is_file()) {
        let is_maze_file = ["txt", "maze", "map", "png"]
            .contains(&files::extension(entry.path()).as_str())
            && entry
                .metadata()
                .is_ok_and(|file| file.len() <= MAX_FILE_BYTES);
        if let (true, Ok(name)) = (is_maze_file, entry.path().strip_prefix(folder)) {
            sources.insert(name.to_owned(), Source::File(entry.path().to_owned()));
        }
    }
    (sources.into_values())
        .take_while(|_| progress.check().is_ok())
        .map(|source| Listed {
            title: title_of(source.path()),
            facts: (source.load().ok())
                .map(|Opened { maze, .. }| (maze.size(), maze.fingerprint())),
            source,
        })
        .collect()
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
