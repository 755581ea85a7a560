//! A campaign's files, and what they make together.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::campaign::{Campaign, Fault, MAX_RANGES, faults};
use super::error::{LevelError, Problems};
use super::images::Pictures;
use super::level::Level;
use super::source::Source;
use crate::files;
use crate::problem::{MAX_PROBLEMS, Problem};

/// Two of these differ once a level file, or a picture that one names, is saved with a change.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sources {
    /// `None` for the built-in campaign.
    pub folder: Option<PathBuf>,
    pub files: Vec<Source>,
    /// Those of [`Sources::picture_names`] that are in the folder.
    pub pictures: Pictures,
}

impl Sources {
    /// Has `read` fetch the level files among `paths`, which are the files directly in `folder`.
    pub fn new(
        folder: Option<&Path>,
        mut paths: Vec<PathBuf>,
        read: impl Fn(&Path) -> Result<Vec<u8>, Problem<LevelError>>,
    ) -> Result<Self, Problem<LevelError>> {
        paths.retain(|path| files::extension(path) == "ron" && !files::is_hidden(path));
        if paths.len() > MAX_RANGES {
            let problem = Problem::new(LevelError::FileCount(MAX_RANGES));
            return Err(problem.in_file(folder.unwrap_or(&paths[0])));
        }
        paths.sort();
        let files = paths.iter().map(|path| Source::new(path, read(path)?));
        Ok(Self {
            folder: folder.map(Path::to_owned),
            files: files.collect::<Result<_, _>>()?,
            pictures: Pictures::new(),
        })
    }

    /// One file, apart from any others in its folder.
    pub fn of_one(file: Source) -> Self {
        Self {
            folder: file.path.parent().map(Path::to_owned),
            files: vec![file],
            pictures: Pictures::new(),
        }
    }

    /// The images that the levels name.
    pub fn picture_names(&self) -> BTreeSet<String> {
        let levels = self.files.iter().filter_map(Source::level);
        let names = levels.flat_map(|level| [&level.background, &level.sprite_sheet.image]);
        names.cloned().collect()
    }

    /// The campaign, or every mistake in its files and in how their ranges meet.
    pub fn load(&self) -> Result<Campaign, Problems> {
        let mut levels = Vec::new();
        let mut problems = Vec::new();
        for source in &self.files {
            match source.load(&self.pictures) {
                Ok(level) => levels.push(level),
                Err(more) => problems.extend(more),
            }
        }
        // A file that cannot be read would also show as a gap.
        if problems.is_empty() {
            problems = self.problems_between(&levels);
        }
        if !problems.is_empty() {
            problems.truncate(MAX_PROBLEMS);
            return Err(problems);
        }
        Campaign::new(levels, self.folder.clone())
            .ok_or_else(|| vec![Problem::new(LevelError::FileCount(MAX_RANGES))])
    }

    /// A campaign in which the first file serves for every level.
    pub fn load_alone(&self) -> Result<Campaign, Problems> {
        let range = self.files[0].load(&self.pictures)?;
        Ok(Campaign::of_one(range, self.folder.clone()))
    }

    /// Gaps and overlaps, each at the `first` of the later file. `levels` follows `self.files`.
    pub(super) fn problems_between(&self, levels: &[Level]) -> Problems {
        let problem = |fault: Fault| {
            let cause = fault.cause(|other| self.files[other].name());
            self.files[fault.range].problem("first", cause)
        };
        let faults = faults(levels).into_iter();
        faults.take(MAX_PROBLEMS).map(problem).collect()
    }
}
