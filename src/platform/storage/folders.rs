//! What folders hold, and where the system keeps things.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use directories::{ProjectDirs, UserDirs};
use rules::files::{FileError, is_hidden};
use rules::problem::Problem;
use walkdir::{DirEntry, WalkDir};

use super::entry::{Entry, Place};
use super::files::{unreadable, unwritable};

/// What is directly in a folder, hidden things included, in order of name.
pub fn list(folder: &Path) -> Result<Vec<Entry>, Problem<FileError>> {
    let describe = |entry: fs::DirEntry| {
        let (path, own_type) = (entry.path(), entry.file_type().ok()?);
        let kind = match own_type.is_symlink() {
            true => fs::metadata(&path).ok()?.file_type(),
            false => own_type,
        };
        let is_folder = kind.is_dir();
        (is_folder || kind.is_file()).then_some(Entry { path, is_folder })
    };
    let entries = fs::read_dir(folder).map_err(|error| unreadable(folder, &error))?;
    let mut entries: Vec<_> = entries.flatten().filter_map(describe).collect();
    entries.sort();
    Ok(entries)
}

/// `root` and all under it that is not hidden, in order of name. Links are followed, and a folder
/// that several of them lead to is entered once.
pub fn walk(root: &Path) -> impl Iterator<Item = Result<Entry, Problem<FileError>>> + use<> {
    walk_into(root, |_| true)
}

/// Like [`walk`], with nothing from inside the folders that it is told not to enter.
pub fn walk_into<Test: Fn(&Path) -> bool>(
    root: &Path,
    enters: Test,
) -> impl Iterator<Item = Result<Entry, Problem<FileError>>> + use<Test> {
    let mut entered = HashSet::new();
    let is_wanted = move |entry: &DirEntry| {
        let mut is_new = || fs::canonicalize(entry.path()).is_ok_and(|real| entered.insert(real));
        let is_open = || !is_hidden(entry.path()) && entry.path().parent().is_some_and(&enters);
        (entry.depth() == 0 || is_open()) && (!entry.file_type().is_dir() || is_new())
    };
    let describe = |found: walkdir::Result<DirEntry>| match found {
        Ok(entry) => {
            let is_folder = entry.file_type().is_dir();
            let path = entry.path().to_owned();
            (is_folder || entry.file_type().is_file()).then_some(Ok(Entry { path, is_folder }))
        }
        // A link loop has no I/O error, and all that it leads to is walked anyway.
        Err(error) => {
            let path = error
                .path()
                .filter(|path| error.depth() == 0 || !is_hidden(path))?;
            Some(Err(unreadable(path, error.io_error()?)))
        }
    };
    // Links come last, so that a folder goes by its own name where it has one.
    WalkDir::new(root)
        .follow_links(true)
        .sort_by_key(|entry| (entry.path_is_symlink(), entry.file_name().to_owned()))
        .into_iter()
        .filter_entry(is_wanted)
        .filter_map(describe)
}

pub fn make_folder(path: &Path) -> Result<(), Problem<FileError>> {
    fs::create_dir_all(path).map_err(|error| unwritable(path, &error))
}

/// Where the system wants our data.
pub fn data_folder() -> Option<PathBuf> {
    ProjectDirs::from("", "", "Pentacade").map(|folders| folders.data_dir().to_owned())
}

/// Where the system wants what we can make again.
pub fn cache_folder() -> Option<PathBuf> {
    ProjectDirs::from("", "", "Pentacade").map(|folders| folders.cache_dir().to_owned())
}

/// Those of the user's usual folders that exist.
pub fn places() -> Vec<(Place, PathBuf)> {
    let Some(user) = UserDirs::new() else {
        return Vec::new();
    };
    // Without a desktop's list of them, they go by their usual names.
    let named =
        |listed: Option<&Path>, name| listed.map_or(user.home_dir().join(name), Path::to_owned);
    let mut places = vec![
        (Place::Home, user.home_dir().to_owned()),
        (Place::Desktop, named(user.desktop_dir(), "Desktop")),
        (Place::Documents, named(user.document_dir(), "Documents")),
        (Place::Downloads, named(user.download_dir(), "Downloads")),
        (Place::Pictures, named(user.picture_dir(), "Pictures")),
    ];
    places.retain(|(_, folder)| folder.is_dir());
    places
}
