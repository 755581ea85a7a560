//! The Library tab: every puzzle of the pool, folder by folder.

mod cards;
pub mod view;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rules::nonogram::{Entry, Library, Record, Shelf, Source};
use rules::progress::Stopped;

use crate::app::{Home, Shell, Task, embedded};
use crate::ui::Pick;

const FOLDER: &str = "nonograms";

/// Where a home keeps its puzzles.
pub fn home_folder(home: &Home) -> PathBuf {
    home.levels().join(FOLDER)
}

#[derive(Clone)]
pub enum Action {
    Rescan,
    CancelScan,
    ChooseFolder,
    AddFolder(PathBuf),
    RemoveFolder(PathBuf),
}

impl From<Action> for super::Action {
    fn from(action: Action) -> Self {
        Self::Library(action)
    }
}

#[derive(Default)]
pub struct Browser {
    library: Library,
    scan: Option<Task<Result<Library, Stopped>>>,
    page: Page,
    filter: Filter,
    /// Built when it is next drawn, and not on every frame: the pool may hold thousands.
    listing: Option<Listing>,
    /// The card that Enter opens, once the arrows have been used.
    chosen_card: Option<usize>,
}

#[derive(Clone, PartialEq, Eq)]
enum Page {
    /// A folder and all below it. The empty path is the whole pool.
    Folder(PathBuf),
    Problems,
}

impl Default for Page {
    fn default() -> Self {
        Self::Folder(PathBuf::new())
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Filter {
    #[default]
    All,
    Unsolved,
    Solved,
}

struct Listing {
    folders: Vec<Folder>,
    /// The shelf of each card on the page, and its place there.
    cards: Vec<(usize, usize)>,
}

struct Folder {
    path: PathBuf,
    solved: usize,
    total: usize,
}

impl Browser {
    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn is_scanning(&self) -> bool {
        self.scan.is_some()
    }

    pub fn scan(&mut self, shell: &Shell) {
        let (home, added) = (
            home_folder(&shell.home),
            shell.players.profile().nonogram.folders.clone(),
        );
        self.scan = Some(Task::spawn(&shell.ctx(), move |progress| {
            let shipped = embedded::levels_under(FOLDER).into_iter();
            let shipped = shipped.map(|(path, bytes)| Source::Shipped(path.to_owned(), bytes));
            Library::scan(shipped.collect(), &home, &added, progress)
        }));
    }

    /// Call this when the player's record may have changed.
    pub fn refresh_listing(&mut self) {
        self.listing = None;
    }

    /// The library's folder that holds a puzzle, and its name.
    pub fn shelf_of(&self, source: &Source) -> Option<(&Shelf, String)> {
        let is_it = |entry: &Entry| entry.source.path().as_os_str() == source.path().as_os_str();
        let shelf = self
            .library
            .shelves
            .iter()
            .find(|shelf| shelf.entries.iter().any(is_it))?;
        Some((shelf, folder_name(&shelf.folder)?))
    }

    pub fn apply(&mut self, action: Action, shell: &mut Shell) {
        let player = shell.players.key().clone();
        match action {
            Action::Rescan => {}
            Action::CancelScan => return self.scan = None,
            Action::ChooseFolder => {
                let pick = Pick::folder("Add a folder of puzzles");
                return shell.picker.ask(pick, |folder| {
                    super::Action::from(Action::AddFolder(folder))
                });
            }
            Action::AddFolder(folder) if folder.to_str().is_none() => {
                return shell
                    .dialogs
                    .alert("Cannot add the folder", "Its name is not valid Unicode.");
            }
            Action::AddFolder(folder) => shell.update_profile(&player, |profile| {
                if !profile.nonogram.folders.contains(&folder) {
                    profile.nonogram.folders.push(folder.clone());
                }
            }),
            Action::RemoveFolder(folder) => {
                shell.update_profile(&player, |profile| {
                    profile.nonogram.folders.retain(|other| *other != folder)
                });
            }
        }
        self.scan(shell);
    }

    pub fn advance(&mut self, shell: &Shell) {
        let Some(Ok(library)) = Task::finished(&mut self.scan) else {
            return;
        };
        let page_remains = match &self.page {
            Page::Folder(folder) => library
                .shelves
                .iter()
                .any(|shelf| shelf.folder.starts_with(folder)),
            Page::Problems => !library.problems.is_empty(),
        };
        if !page_remains {
            self.page = if library.shelves.is_empty() {
                Page::Problems
            } else {
                Page::default()
            };
        }
        (self.library, self.listing) = (library, None);
        shell.ctx().request_repaint();
    }

    fn list(&self, record: &Record) -> Listing {
        let mut listing = Listing {
            folders: Vec::new(),
            cards: Vec::new(),
        };
        let mut places = HashMap::new();
        for (shelf_index, shelf) in self.library.shelves.iter().enumerate() {
            let is_on_page =
                matches!(&self.page, Page::Folder(folder) if shelf.folder.starts_with(folder));
            let mut solved = 0;
            for (index, entry) in shelf.entries.iter().enumerate() {
                let is_solved = record.solved.contains_key(&entry.id);
                solved += usize::from(is_solved);
                if is_on_page
                    && self.filter
                        != if is_solved {
                            Filter::Unsolved
                        } else {
                            Filter::Solved
                        }
                {
                    listing.cards.push((shelf_index, index));
                }
            }
            for path in shelf
                .folder
                .ancestors()
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
            {
                let place = *places.entry(path).or_insert_with(|| {
                    listing.folders.push(Folder {
                        path: path.to_owned(),
                        solved: 0,
                        total: 0,
                    });
                    listing.folders.len() - 1
                });
                listing.folders[place].solved += solved;
                listing.folders[place].total += shelf.entries.len();
            }
        }
        // Each folder follows its parent, wherever the shelves put it.
        let lineage = |folder: &Folder| {
            folder
                .path
                .ancestors()
                .map(|path| places[path])
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
                .collect::<Vec<_>>()
        };
        listing.folders.sort_by_cached_key(lineage);
        listing
    }
}

/// `first-steps` as `First steps`; `None` for the top of the pool.
fn folder_name(folder: &Path) -> Option<String> {
    let name = folder
        .file_name()?
        .to_string_lossy()
        .replace(['-', '_'], " ");
    let mut letters = name.chars();
    Some(letters.next()?.to_uppercase().chain(letters).collect())
}
