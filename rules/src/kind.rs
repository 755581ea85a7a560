//! Tells a file's kind from its content, whatever its extension.

use std::path::Path;

use crate::files::{self, FileError};
use crate::problem::Problem;
use crate::{maze, meteor, nonogram, picture, slider, store, tree};

/// No reader takes a larger file.
pub const SIZE_LIMIT: u64 = largest(&[
    maze::MAX_FILE_BYTES,
    meteor::MAX_FILE_BYTES,
    meteor::MAX_REPLAY_BYTES,
    nonogram::MAX_FILE_BYTES,
    picture::MAX_FILE_BYTES,
    slider::TEXT_LIMIT,
    store::MAX_FILE_BYTES,
    tree::SIZE_LIMIT,
]);

const fn largest(limits: &[u64]) -> u64 {
    match limits {
        [] => 0,
        [first, rest @ ..] => {
            let other = largest(rest);
            if *first > other { *first } else { other }
        }
    }
}

type Recogniser = fn(&[u8]) -> bool;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A level, the table of ranks or a replay.
    Meteor,
    Slider,
    Maze,
    Nonogram,
    Tree,
    Picture,
}

impl Kind {
    /// What the content plainly is, even if it is faulty.
    pub fn of_content(bytes: &[u8]) -> Option<Self> {
        let tests: [(Self, Recogniser); _] = [
            (Self::Picture, picture::recognises),
            (Self::Meteor, meteor::recognises),
            (Self::Tree, tree::recognises),
            (Self::Maze, maze::recognises),
            (Self::Nonogram, nonogram::recognises),
            (Self::Slider, slider::recognises),
        ];
        tests
            .into_iter()
            .find(|(_, recognises)| recognises(bytes))
            .map(|(kind, _)| kind)
    }

    /// Goes by the content, then by `hint`, then by the file's folder. A grid of only 0 and 1 is
    /// a nonogram unless one of those two says that it is a maze.
    pub fn of(path: &Path, bytes: &[u8], hint: Option<Self>) -> Option<Self> {
        match (
            Self::of_content(bytes),
            hint.or_else(|| Self::of_folder(path)),
        ) {
            (Some(Self::Nonogram), Some(Self::Maze)) if is_bare_grid(bytes) => Some(Self::Maze),
            (by_content, by_place) => by_content.or(by_place),
        }
    }

    pub fn of_file(path: &Path, hint: Option<Self>) -> Result<Option<Self>, Problem<FileError>> {
        // Reading a pipe or a device could wait for ever.
        if path.exists() && !path.is_file() {
            return Err(
                Problem::new(FileError::Unreadable("it is not a file".to_owned())).in_file(path),
            );
        }
        Ok(Self::of(path, &files::read_bytes(path, SIZE_LIMIT)?, hint))
    }

    /// The nearest folder above `path` that is named like one of `levels/`.
    fn of_folder(path: &Path) -> Option<Self> {
        let path = std::path::absolute(path).ok()?;
        path.ancestors().skip(1).find_map(|folder| {
            match folder.file_name()?.to_str()?.to_lowercase().as_str() {
                "meteor" => Some(Self::Meteor),
                "maze" | "mazes" => Some(Self::Maze),
                "nonogram" | "nonograms" => Some(Self::Nonogram),
                "tree" | "trees" => Some(Self::Tree),
                _ => None,
            }
        })
    }
}

/// Tells a grid from the nonogram formats that hold clues, which are never mazes.
fn is_bare_grid(bytes: &[u8]) -> bool {
    let source = crate::text::decode_start(bytes, 1 << 20);
    let cells = source
        .lines()
        .skip(1)
        .flat_map(str::chars)
        .filter(|cell| cell.is_alphanumeric());
    cells
        .map(|cell| if matches!(cell, '0' | '1') { 1_i64 } else { -4 })
        .sum::<i64>()
        > 0
}
