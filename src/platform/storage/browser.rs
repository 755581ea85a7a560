//! A browser has no files, so they are kept in memory, and the page mirrors them to IndexedDB.
//! It lets only one tab run at a time, so nothing else changes them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use rules::files::{FileError, file_name, is_hidden};
use rules::memory::Block;
use rules::problem::Problem;
use wasm_bindgen::prelude::*;

use super::entry::{Entry, Place};
use crate::platform::page;

const HOME: &str = "/Pentacade";
/// Holds what has been opened and saved. Saving in it is a download too.
const DOWNLOADS: &str = "/Downloads";

type Outcome<Success> = Result<Success, Problem<FileError>>;

#[derive(Default)]
struct Disk {
    /// Each with the number of the write that made it.
    files: BTreeMap<PathBuf, (Vec<u8>, u64)>,
    /// Those that were made and may still be empty.
    folders: BTreeSet<PathBuf>,
    /// The files elsewhere that the user has chosen to save.
    chosen: BTreeSet<PathBuf>,
    writes: u64,
}

thread_local! {
    static DISK: RefCell<Disk> = RefCell::default();
}

/// For the page, with what it has stored or been given.
#[wasm_bindgen(js_name = addFile)]
pub fn add_file(path: &str, bytes: Vec<u8>) {
    DISK.with_borrow_mut(|disk| {
        disk.writes += 1;
        disk.files
            .insert(absolute(path.as_ref()), (bytes, disk.writes));
    });
}

pub fn absolute(path: &Path) -> PathBuf {
    let mut whole = PathBuf::from(DOWNLOADS);
    for part in path.components() {
        match part {
            Component::ParentDir => _ = whole.pop(),
            Component::CurDir => {}
            _ => whole.push(part),
        }
    }
    whole
}

/// The files at or under a path, each with the number of its last write.
pub fn stamps(path: &Path) -> Vec<(PathBuf, u64)> {
    let root = absolute(path);
    DISK.with_borrow(|disk| {
        let under = disk
            .files
            .range(root.clone()..)
            .take_while(|it| it.0.starts_with(&root));
        under.map(|(path, file)| (path.clone(), file.1)).collect()
    })
}

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub fn is_file(path: &Path) -> bool {
    DISK.with_borrow(|disk| disk.files.contains_key(&absolute(path)))
}

pub fn is_folder(path: &Path) -> bool {
    let path = absolute(path);
    DISK.with_borrow(|disk| {
        let file = disk.files.range(path.clone()..).next().map(|it| it.0);
        let folder = disk.folders.range(path.clone()..).next();
        file.is_some_and(|it| it.starts_with(&path) && *it != path)
            || folder.is_some_and(|it| it.starts_with(&path))
            || [HOME, DOWNLOADS]
                .iter()
                .any(|it| Path::new(it).starts_with(&path))
    })
}

pub fn real_path(path: &Path) -> Option<PathBuf> {
    exists(path).then(|| absolute(path))
}

pub fn same_file(one: &Path, other: &Path) -> bool {
    exists(one) && absolute(one) == absolute(other)
}

pub fn read(path: &Path, limit: u64) -> Outcome<Vec<u8>> {
    let bytes = DISK.with_borrow(|disk| match disk.files.get(&absolute(path)) {
        Some((bytes, _)) if bytes.len() as u64 > limit => Err(FileError::TooLarge { limit }),
        Some((bytes, _)) => Ok(bytes.clone()),
        None => Err(FileError::NotFound),
    });
    bytes.map_err(|cause| Problem::new(cause).in_file(path))
}

pub fn read_block(path: &Path, limit: u64) -> Option<Block> {
    read(path, limit).ok().map(Block::new)
}

/// From now on, saving this file is a download too.
pub fn download_when_saved(path: &Path) {
    DISK.with_borrow_mut(|disk| disk.chosen.insert(absolute(path)));
}

pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Outcome<()> {
    save_with_folders(path, &bytes)?;
    let path = absolute(path);
    if path.starts_with(DOWNLOADS) || DISK.with_borrow(|disk| disk.chosen.contains(&path)) {
        page::download(&file_name(&path), bytes.as_ref());
    }
    Ok(())
}

/// The page reports a store that is full or refused, and tries again.
pub fn save_with_folders(path: &Path, bytes: impl AsRef<[u8]>) -> Outcome<()> {
    let whole = absolute(path);
    if is_folder(&whole) || whole.ancestors().skip(1).any(is_file) {
        let cause = "a folder has its name, or a file has its folder's";
        return Err(Problem::new(FileError::Unwritable(cause.into())).in_file(path));
    }
    let name = whole.to_string_lossy();
    add_file(&name, bytes.as_ref().to_vec());
    page::keep(&name, Some(bytes.as_ref().to_vec()));
    Ok(())
}

pub fn remove(path: &Path) -> Outcome<()> {
    for (file, _) in stamps(path) {
        DISK.with_borrow_mut(|disk| disk.files.remove(&file));
        page::keep(&file.to_string_lossy(), None);
    }
    let root = absolute(path);
    DISK.with_borrow_mut(|disk| disk.folders.retain(|it| !it.starts_with(&root)));
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> Outcome<()> {
    let root = real_path(from).ok_or_else(|| Problem::new(FileError::NotFound).in_file(from))?;
    for (file, _) in stamps(from) {
        let rest = file.strip_prefix(&root).unwrap_or(&file);
        save_with_folders(&to.join(rest), read(&file, u64::MAX)?)?;
    }
    remove(from)
}

pub fn list(folder: &Path) -> Outcome<Vec<Entry>> {
    if !is_folder(folder) {
        return Err(Problem::new(FileError::NotFound).in_file(folder));
    }
    let (root, files) = (absolute(folder), stamps(folder).into_iter().map(|it| it.0));
    let folders = DISK.with_borrow(|disk| disk.folders.clone());
    let all = files
        .chain(folders)
        .chain([HOME, DOWNLOADS].map(PathBuf::from));
    let child = |path: PathBuf| Some(folder.join(path.strip_prefix(&root).ok()?.iter().next()?));
    let entry = |path: PathBuf| Entry {
        is_folder: !is_file(&path),
        path,
    };
    Ok(BTreeSet::from_iter(all.filter_map(child))
        .into_iter()
        .map(entry)
        .collect())
}

pub fn walk(root: &Path) -> impl Iterator<Item = Outcome<Entry>> + use<> {
    walk_into(root, |_| true)
}

pub fn walk_into<Test: Fn(&Path) -> bool>(
    root: &Path,
    enters: Test,
) -> impl Iterator<Item = Outcome<Entry>> + use<Test> {
    let mut ahead = vec![Entry {
        path: root.to_owned(),
        is_folder: is_folder(root),
    }];
    std::iter::from_fn(move || {
        let entry = ahead.pop()?;
        if !exists(&entry.path) {
            return Some(Err(Problem::new(FileError::NotFound).in_file(&entry.path)));
        } else if entry.is_folder && enters(&entry.path) {
            let inside = list(&entry.path).into_iter().flatten().rev();
            ahead.extend(inside.filter(|it| !is_hidden(&it.path)));
        }
        Some(Ok(entry))
    })
}

pub fn make_folder(path: &Path) -> Outcome<()> {
    DISK.with_borrow_mut(|disk| disk.folders.insert(absolute(path)));
    Ok(())
}

pub fn data_folder() -> Option<PathBuf> {
    Some(HOME.into())
}

/// The whole store is read as the page loads, so large tables are made again instead.
pub fn cache_folder() -> Option<PathBuf> {
    None
}

pub fn places() -> Vec<(Place, PathBuf)> {
    vec![(Place::Downloads, DOWNLOADS.into())]
}

/// The page holds the one lock that there is.
#[derive(Debug)]
pub struct Lock;

impl Lock {
    pub fn take(folder: &Path, _name: &str, _patience: Duration) -> Outcome<Option<Self>> {
        make_folder(folder).map(|()| Some(Self))
    }
}
