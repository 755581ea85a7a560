//! The pool of puzzles, in the order of play. Whoever has the files lists them and reads them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::difficulty::{Rating, rate};
use super::formats::read_all;
use super::puzzle::{Painting, Puzzle};
use super::record::{PuzzleId, Record};
use crate::job::Job;
use crate::parallel;
use crate::problem::Problem;
use crate::progress::{Progress, Stopped};

/// One hard puzzle must not hold up a folder of thousands.
const RATING_TIME: Duration = Duration::from_millis(150);
const THUMBNAIL_SIDE: usize = 64;

/// Where a puzzle is read from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    File(PathBuf),
    /// Inside the program, at this path below the nonograms folder.
    Shipped(PathBuf),
    /// One of several in a file, counted from 0.
    Member(PathBuf, usize),
}

impl Source {
    pub fn path(&self) -> &Path {
        let (Self::File(path) | Self::Shipped(path) | Self::Member(path, _)) = self;
        path
    }

    /// Its place among the file's puzzles, if there are several.
    pub fn member(&self) -> Option<usize> {
        match *self {
            Self::Member(_, place) => Some(place),
            _ => None,
        }
    }

    /// What to call the puzzle while its title would give it away: the file's name.
    pub fn label(&self) -> String {
        let stem = self
            .path()
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        match (stem.parse::<u32>(), self.member()) {
            (_, Some(place)) => format!("{stem} {}", place + 1),
            (Ok(number), None) => format!("No. {number}"),
            (Err(_), None) => stem.into_owned(),
        }
    }
}

/// A file of the pool, good or bad.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Entry<Content = Summary> {
    pub source: Source,
    /// Its folder's path below the nonograms folder, or from an added folder's name down.
    pub folder: PathBuf,
    pub content: Result<Content, Problem>,
}

/// What the library shows of a puzzle. The puzzle itself is read again when it is opened.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Summary {
    pub id: PuzzleId,
    /// Empty if the file has none.
    pub title: String,
    pub height: usize,
    pub width: usize,
    pub rating: Rating,
    pub inks: usize,
    pub thumbnail: Option<Painting>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Library {
    pub entries: Vec<Entry>,
    pub unreadable_folders: Vec<Problem>,
}

impl Library {
    /// The good files, each after its place in [`Library::entries`].
    pub fn puzzles(&self) -> impl Iterator<Item = (usize, &Entry, &Summary)> + Clone {
        let entries = self.entries.iter().enumerate();
        entries.filter_map(|(place, entry)| Some((place, entry, entry.content.as_ref().ok()?)))
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        let of_files = self
            .entries
            .iter()
            .filter_map(|entry| entry.content.as_ref().err());
        self.unreadable_folders.iter().chain(of_files)
    }

    pub fn place_of(&self, id: &PuzzleId) -> Option<usize> {
        let mut puzzles = self.puzzles();
        puzzles.find_map(|(place, _, summary)| (summary.id == *id).then_some(place))
    }

    pub fn place_of_file(&self, source: &Source) -> Option<usize> {
        let is_it = |entry: &Entry| {
            entry.source.path().as_os_str() == source.path().as_os_str()
                && entry.source.member().unwrap_or(0) == source.member().unwrap_or(0)
        };
        self.entries.iter().position(is_it)
    }

    /// Where play goes from `start` on: the bad files that it comes to, and then the first puzzle
    /// that is not solved, or failing that the first of any. `current` is passed over.
    pub fn upcoming(
        &self,
        start: usize,
        current: Option<&PuzzleId>,
        record: &Record,
    ) -> (Vec<&Entry>, Option<&Entry>) {
        let (before, after) = self.entries.split_at(start);
        let round = || after.iter().chain(before);
        let is_done = |id| record.solved.contains_key(id) && !record.started.contains_key(id);
        let candidates = round().enumerate().filter_map(|(steps, entry)| {
            let id = &entry.content.as_ref().ok()?.id;
            (Some(id) != current).then(|| (is_done(id), steps))
        });
        let steps = candidates
            .min()
            .map_or(self.entries.len(), |(_, steps)| steps);
        let bad = round().take(steps).filter(|entry| entry.content.is_err());
        (bad.collect(), round().nth(steps))
    }

    /// By name, except that the folder of the smallest puzzles comes first: it is where to begin.
    fn sort(&mut self) {
        self.entries.sort_by(|one, other| {
            let by_name =
                || natord::compare_ignore_case(&one.source.label(), &other.source.label());
            let folders = [one, other].map(|entry| entry.folder.to_string_lossy());
            natord::compare_ignore_case(&folders[0], &folders[1])
                .then_with(|| one.folder.cmp(&other.folder))
                .then_with(by_name)
        });
        let mut largest = HashMap::<&Path, usize>::new();
        for (_, entry, summary) in self.puzzles() {
            let cells = largest.entry(&entry.folder).or_default();
            *cells = (summary.height * summary.width).max(*cells);
        }
        let folders = self.puzzles().map(|(_, entry, _)| &entry.folder);
        let first = folders
            .min_by_key(|folder| largest[folder.as_path()])
            .cloned();
        self.entries
            .sort_by_key(|entry| Some(&entry.folder) != first.as_ref());
    }
}

/// Rates files and adds them to a library. A pool too large for memory takes several rounds.
#[derive(Default, Serialize, Deserialize)]
pub struct Scan {
    pub library: Library,
    pub files: Vec<Entry<Vec<u8>>>,
    /// The files left for later rounds, each with its folder.
    pub unread: Vec<(Source, PathBuf)>,
}

impl Job for Scan {
    type Reply = Result<Self, Stopped>;

    fn run(mut self, progress: &Progress) -> Self::Reply {
        let mut found = Vec::new();
        for Entry {
            source,
            folder,
            content,
        } in std::mem::take(&mut self.files)
        {
            progress.check()?;
            let puzzles = match content {
                Ok(bytes) => playable(source.path(), &bytes),
                Err(problem) => vec![Err(problem)],
            };
            let is_set = puzzles.len() > 1;
            found.extend(
                puzzles
                    .into_iter()
                    .enumerate()
                    .map(|(place, content)| Entry {
                        source: match is_set {
                            true => Source::Member(source.path().to_owned(), place),
                            false => source.clone(),
                        },
                        folder: folder.clone(),
                        content,
                    }),
            );
        }
        let entries = parallel::map(&found, progress, |entry| {
            let content = match &entry.content {
                Ok(puzzle) => Ok(summarise(puzzle, progress)?),
                Err(problem) => Err(problem.clone()),
            };
            Ok(Entry {
                source: entry.source.clone(),
                folder: entry.folder.clone(),
                content,
            })
        });
        self.library.entries.extend(entries?);
        self.library.sort();
        Ok(self)
    }
}

/// Each puzzle in a file, unless it is unreadable or plainly cannot be solved.
pub fn playable(path: &Path, bytes: &[u8]) -> Vec<Result<Puzzle, Problem>> {
    let puzzles =
        read_all(path, bytes).map_or_else(|problem| vec![Err(problem)], |all| all.puzzles);
    let playable = puzzles
        .into_iter()
        .map(|puzzle| puzzle.and_then(Puzzle::playable));
    (playable.map(|puzzle| puzzle.map_err(|problem| problem.in_file(path).erase()))).collect()
}

fn summarise(puzzle: &Puzzle, progress: &Progress) -> Result<Summary, Stopped> {
    let clues = &puzzle.clues;
    let (rating, solution) = rate(clues, RATING_TIME, progress)?;
    let solved = solution.as_ref().map(|picture| (picture, &puzzle.palette));
    Ok(Summary {
        id: PuzzleId::of(clues),
        title: puzzle.credits.title.clone(),
        height: clues.height(),
        width: clues.width(),
        rating,
        inks: clues.inks_used().iter().count().max(1),
        thumbnail: puzzle
            .as_revealed()
            .or(solved)
            .map(|(picture, palette)| Painting {
                picture: picture.thumbnail(THUMBNAIL_SIDE),
                palette: palette.clone(),
            }),
    })
}
