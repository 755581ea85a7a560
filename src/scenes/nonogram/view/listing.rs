//! The folders and cards of one page of the library.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rules::nonogram::{Library, Record};

use super::selection::Selection;

#[derive(Clone, PartialEq, Eq)]
pub enum Page {
    /// A folder and all below it. The empty path is the whole pool.
    Folder(PathBuf),
    Problems,
}

impl Default for Page {
    fn default() -> Self {
        Self::Folder(PathBuf::new())
    }
}

#[derive(Default)]
pub struct Listing {
    pub folders: Vec<Folder>,
    /// Places in [`Library::entries`].
    pub cards: Vec<usize>,
    pub problem_count: usize,
}

pub struct Folder {
    pub path: PathBuf,
    pub solved: usize,
    pub total: usize,
}

impl Listing {
    pub fn of(library: &Library, record: &Record, page: &Page, selection: Selection) -> Self {
        let (mut folders, mut cards, mut places) = (Vec::new(), Vec::new(), HashMap::new());
        for (place, entry, summary) in library.puzzles() {
            let is_solved = record.solved.contains_key(&summary.id);
            let is_on_page =
                matches!(page, Page::Folder(folder) if entry.folder.starts_with(folder));
            if is_on_page && selection.has(summary, record) {
                cards.push((selection.rank(summary, record), place));
            }
            for path in from_the_top(&entry.folder) {
                let place = *places.entry(path).or_insert_with(|| {
                    folders.push(Folder {
                        path: path.to_owned(),
                        solved: 0,
                        total: 0,
                    });
                    folders.len() - 1
                });
                folders[place].solved += usize::from(is_solved);
                folders[place].total += 1;
            }
        }
        // Each folder follows its parent, wherever the order of play puts it.
        folders.sort_by_cached_key(|folder| {
            Vec::from_iter(from_the_top(&folder.path).map(|path| places[path]))
        });
        cards.sort_unstable();
        Self {
            folders,
            cards: cards.into_iter().map(|(_, place)| place).collect(),
            problem_count: library.problems().count(),
        }
    }

    pub fn has(&self, page: &Page) -> bool {
        match page {
            Page::Folder(path) => self.folders.iter().any(|folder| folder.path == *path),
            Page::Problems => self.problem_count > 0,
        }
    }
}

fn from_the_top(folder: &Path) -> impl Iterator<Item = &Path> {
    Vec::from_iter(folder.ancestors()).into_iter().rev()
}

/// `first-steps` as `First steps`; `None` for the top of the pool.
pub fn folder_name(folder: &Path) -> Option<String> {
    let name = folder
        .file_name()?
        .to_string_lossy()
        .replace(['-', '_'], " ");
    let mut letters = name.chars();
    Some(letters.next()?.to_uppercase().chain(letters).collect())
}
