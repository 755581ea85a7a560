//! The pool of puzzles: the shipped ones and those in the player's folders.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use walkdir::WalkDir;

use super::{Format, Grid, Puzzle, PuzzleId, PuzzleProblem, Rating, load, rate, read};
use crate::files::{self, FileError, is_hidden};
use crate::problem::Problem;
use crate::progress::{Progress, Stopped};

/// One hard puzzle must not hold up a folder of thousands.
const RATING_TIME: Duration = Duration::from_millis(150);
const THUMBNAIL_SIDE: usize = 64;

/// Where a puzzle is read from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    File(PathBuf),
    /// Inside the program, with its path below the nonograms folder.
    Shipped(PathBuf, &'static [u8]),
}

impl Source {
    pub fn path(&self) -> &Path {
        let (Self::File(path) | Self::Shipped(path, _)) = self;
        path
    }

    /// What to call the puzzle while its title would give it away: the file's name.
    pub fn label(&self) -> String {
        let stem = self
            .path()
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        match stem.parse::<u32>() {
            Ok(number) => format!("No. {number}"),
            Err(_) => stem.into_owned(),
        }
    }

    /// The puzzle, unless it is unreadable or plainly cannot be solved.
    pub fn load(&self) -> Result<Puzzle, PuzzleProblem> {
        let puzzle = match self {
            Self::File(path) => load(path),
            Self::Shipped(path, bytes) => read(path, bytes),
        };
        puzzle?
            .playable()
            .map_err(|problem| problem.in_file(self.path()))
    }
}

/// What the browser shows of a puzzle. The puzzle itself is read again when it is opened.
#[derive(Debug, Clone)]
pub struct Entry {
    pub source: Source,
    pub id: PuzzleId,
    pub label: String,
    /// Empty if the file has none.
    pub title: String,
    pub height: usize,
    pub width: usize,
    pub rating: Rating,
    pub thumbnail: Option<Grid>,
}

/// The puzzles directly in one folder.
#[derive(Debug, Clone)]
pub struct Shelf {
    /// The folder's path below the nonograms folder, or from an added folder's name down.
    pub folder: PathBuf,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Clone, Default)]
pub struct Library {
    pub shelves: Vec<Shelf>,
    /// The first problem of each file or folder that could not be read.
    pub problems: Vec<PuzzleProblem>,
}

impl Library {
    /// Reads and rates every puzzle. A file in `home` replaces the shipped one of the same name.
    pub fn scan(
        shipped: Vec<Source>,
        home: &Path,
        added: &[PathBuf],
        progress: &Progress,
    ) -> Result<Self, Stopped> {
        let mut library = Self::default();
        let shipped = shipped
            .into_iter()
            .filter(|source| Format::of_path(source.path()).is_some());
        let mut sources: BTreeMap<_, _> = shipped
            .map(|source| ((0, source.path().to_owned()), source))
            .collect();
        let mut seen = HashSet::new();
        // A home has no nonograms folder until something is saved there.
        let home = home.exists().then_some((0, home, Path::new("")));
        let added = (1..).zip(added).map(|(index, root)| {
            (
                index,
                root.as_path(),
                root.file_name().map_or(root.as_path(), Path::new),
            )
        });
        for (index, root, name) in home.into_iter().chain(added) {
            let (paths, problems) = puzzle_files(root, &mut seen, progress)?;
            library.problems.extend(problems);
            for path in paths {
                let below = name.join(path.strip_prefix(root).unwrap_or(&path));
                sources.insert((index, below), Source::File(path));
            }
        }

        let mut folders: BTreeMap<PathBuf, Vec<Entry>> = BTreeMap::new();
        let count = sources.len();
        for (index, ((_, below), source)) in sources.into_iter().enumerate() {
            progress.report(index as f32 / count as f32);
            match source.load() {
                Ok(puzzle) => {
                    let folder = below.parent().unwrap_or(Path::new("")).to_owned();
                    folders
                        .entry(folder)
                        .or_default()
                        .push(Entry::new(source, &puzzle, progress)?);
                }
                Err(problem) => library.problems.push(problem),
            }
        }
        library.shelves = folders
            .into_iter()
            .map(|(folder, entries)| Shelf { folder, entries })
            .collect();
        library.sort();
        Ok(library)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.shelves.iter().flat_map(|shelf| &shelf.entries)
    }

    /// By name, except that the folder of the smallest puzzles comes first: it is where to begin.
    fn sort(&mut self) {
        for shelf in &mut self.shelves {
            shelf
                .entries
                .sort_by_cached_key(|entry| natural_order(Path::new(&entry.label)));
        }
        self.shelves
            .sort_by_cached_key(|shelf| natural_order(&shelf.folder));
        let largest = |shelf: &Shelf| {
            shelf
                .entries
                .iter()
                .map(|entry| entry.height * entry.width)
                .max()
        };
        if let Some(first) =
            (0..self.shelves.len()).min_by_key(|&index| largest(&self.shelves[index]))
        {
            self.shelves[..=first].rotate_right(1);
        }
    }
}

impl Entry {
    fn new(source: Source, puzzle: &Puzzle, progress: &Progress) -> Result<Self, Stopped> {
        let (rating, solution) = rate(&puzzle.clues, RATING_TIME, progress)?;
        let picture = puzzle.picture.as_ref().or(solution.as_ref());
        Ok(Self {
            id: PuzzleId::of(&puzzle.clues),
            label: source.label(),
            title: puzzle.credits.title.clone(),
            height: puzzle.clues.height(),
            width: puzzle.clues.width(),
            rating,
            thumbnail: picture.map(|picture| picture.thumbnail(THUMBNAIL_SIDE)),
            source,
        })
    }
}

/// The puzzle files at any depth under `root`, sorted, and the folders that could not be read.
///
/// Hidden files, and files with no puzzle's extension, are passed over. `seen` holds the folders
/// that have been read, so that links lead into each only once.
pub fn puzzle_files(
    root: &Path,
    seen: &mut HashSet<PathBuf>,
    progress: &Progress,
) -> Result<(Vec<PathBuf>, Vec<PuzzleProblem>), Stopped> {
    let (mut paths, mut problems) = (Vec::new(), Vec::new());
    // Real folders come before links, so that a puzzle is listed under its own path.
    let links_last =
        |entry: &walkdir::DirEntry| (entry.path_is_symlink(), entry.file_name().to_owned());
    let walk = WalkDir::new(root)
        .follow_links(true)
        .sort_by_key(links_last)
        .into_iter()
        .filter_entry(|entry| {
            let is_new = |seen: &mut HashSet<_>| {
                fs::canonicalize(entry.path())
                    .ok()
                    .is_none_or(|real| seen.insert(real))
            };
            (entry.depth() == 0 || !is_hidden(entry.path()))
                && (!entry.file_type().is_dir() || is_new(seen))
        });
    for entry in walk {
        progress.check()?;
        match entry {
            Ok(entry) if entry.file_type().is_file() && Format::of_path(entry.path()).is_some() => {
                paths.push(entry.into_path());
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(root);
                let is_stray = error.depth() > 0
                    && (is_hidden(path) || (!path.is_dir() && Format::of_path(path).is_none()));
                // An error with no cause of the system's is a link loop, which hides no puzzle.
                if let Some(cause) = error.io_error().filter(|_| !is_stray) {
                    problems.push(
                        Problem::new(FileError::Unreadable(files::describe(cause)).into())
                            .in_file(path),
                    );
                }
            }
        }
    }
    paths.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok((paths, problems))
}

/// A key that puts `5x5` before `10x10`, and ignores letter case.
fn natural_order(path: &Path) -> Vec<Vec<(usize, Vec<u8>)>> {
    let key = |name: &std::ffi::OsStr| {
        let name = name.to_string_lossy().to_lowercase();
        let chunks = name
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        chunks
            .map(|chunk| {
                (
                    if chunk[0].is_ascii_digit() {
                        chunk.len()
                    } else {
                        usize::MAX
                    },
                    chunk.to_vec(),
                )
            })
            .collect()
    };
    path.iter().map(key).collect()
}
