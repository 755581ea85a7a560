//! Where the puzzles are kept, and reading them for the library's job.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use rules::files::MIB;
use rules::nonogram::{Entry, Format, MAX_FILE_BYTES, Scan, Source};
use rules::problem::Problem;
use rules::progress::{Progress, Stopped};

use crate::app::Home;
use crate::platform::{embedded, storage};

/// The file of the game in play, in the player's folder.
pub(super) const CHECKPOINT_STEM: &str = "nonogram-game";
const FOLDER: &str = "nonograms";
/// A round of the scan takes no more files once it holds this much.
const BYTES_A_ROUND: usize = 32 * MIB as usize;

pub(super) fn home_folder(home: &Home) -> PathBuf {
    home.levels().join(FOLDER)
}

pub fn read(source: &Source) -> Result<Vec<u8>, Problem> {
    match source {
        Source::File(path) | Source::Member(path, _) => {
            storage::read(path, MAX_FILE_BYTES).map_err(Problem::erase)
        }
        Source::Shipped(path) => {
            let bytes = embedded::level(Path::new(FOLDER).join(path));
            Ok(bytes.unwrap_or_default().to_vec())
        }
    }
}

/// The files with a puzzle's extension at any depth under `root`, sorted, and what could not be
/// looked into.
pub fn puzzle_files(
    root: &Path,
    progress: &Progress,
) -> Result<(Vec<PathBuf>, Vec<Problem>), Stopped> {
    let (mut paths, mut problems) = (Vec::new(), Vec::new());
    let is_puzzle = |path: &Path| Format::of_path(path).is_some();
    let may_hold_one = |path: &Path| path == root || is_puzzle(path) || storage::is_folder(path);
    for found in storage::walk(root) {
        progress.check()?;
        match found {
            Ok(entry) if !entry.is_folder && is_puzzle(&entry.path) => paths.push(entry.path),
            Err(problem) if problem.file.as_deref().is_some_and(may_hold_one) => {
                problems.push(problem.erase())
            }
            _ => {}
        }
    }
    paths.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok((paths, problems))
}

/// A scan with the whole pool still to read. A file in `home` replaces the shipped one of its name.
pub(super) fn list_pool(
    home: &Path,
    added: &[PathBuf],
    progress: &Progress,
) -> Result<Scan, Stopped> {
    let shipped = embedded::levels_under(FOLDER).into_iter();
    let mut sources: BTreeMap<_, _> = shipped
        .filter(|(path, _)| Format::of_path(path).is_some())
        .map(|(path, _)| ((0, path.to_owned()), Source::Shipped(path.to_owned())))
        .collect();
    // A home has no nonograms folder until something is saved there.
    let home = storage::exists(home).then_some((0, home, Path::new("")));
    let added = (1..).zip(added).map(|(index, root)| {
        let name = root.file_name().map_or(root.as_path(), Path::new);
        (index, root.as_path(), name)
    });
    let (mut scan, mut seen) = (Scan::default(), HashSet::new());
    for (index, root, name) in home.into_iter().chain(added) {
        let (paths, problems) = puzzle_files(root, progress)?;
        scan.library.unreadable_folders.extend(problems);
        // An added folder may overlap the home, or another one.
        for path in paths {
            if seen.insert(storage::real_path(&path)) || index == 0 {
                let below = name.join(path.strip_prefix(root).unwrap_or(&path));
                sources.insert((index, below), Source::File(path));
            }
        }
    }
    let with_folder = |((_, mut below), source): ((_, PathBuf), _)| {
        below.pop();
        (source, below)
    };
    scan.unread = sources.into_iter().rev().map(with_folder).collect();
    Ok(scan)
}

/// Reads the files for a scan's next round.
pub(super) fn read_round(mut scan: Scan, progress: &Progress) -> Result<Scan, Stopped> {
    let mut held = 0;
    while held < BYTES_A_ROUND
        && let Some((source, folder)) = scan.unread.pop()
    {
        progress.check()?;
        let content = read(&source);
        held += content.as_ref().map_or(0, Vec::len);
        scan.files.push(Entry {
            source,
            folder,
            content,
        });
    }
    Ok(scan)
}
