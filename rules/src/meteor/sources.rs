//! A campaign's files: where they come from, and what they make together.

use std::fs;
use std::path::{Path, PathBuf};

use super::campaign::{Campaign, Fault, MAX_RANGES, faults};
use super::error::LevelError;
use super::images;
use super::level::Level;
use super::mode::Mode;
use super::reader::{Problems, problem_in_field};
use crate::files::{self, FileError};
use crate::problem::{MAX_PROBLEMS, Problem};
use crate::text;

/// The limit for a level file and for the table of ranks.
pub const MAX_FILE_BYTES: u64 = 128 * 1024;

/// The text of one level file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

/// A campaign's files, sorted by name. Two of them differ once a file is saved with a change.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sources {
    /// `None` for the embedded campaign.
    pub folder: Option<PathBuf>,
    pub files: Vec<Source>,
}

impl Source {
    /// The level in this file, if the file is right in itself and its images can be used.
    pub fn load(&self, folder: Option<&Path>) -> Result<Level, Problems> {
        let in_this_file = |problems: Problems| -> Problems {
            problems
                .into_iter()
                .map(|problem| problem.in_file(&self.path))
                .collect()
        };
        let level = Level::parse(&self.text).map_err(in_this_file)?;
        let sheet = &level.sprite_sheet;
        let images = [
            ("background", images::check(&level.background, folder, 1, 1)),
            (
                "sprite_sheet.image",
                images::check(&sheet.image, folder, sheet.columns, sheet.rows),
            ),
        ];
        let problems: Problems = images
            .into_iter()
            .filter_map(|(path, checked)| Some(self.problem(path, checked.err()?)))
            .collect();
        if problems.is_empty() {
            Ok(level)
        } else {
            Err(problems)
        }
    }

    pub fn file_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    fn problem(&self, path: &str, cause: LevelError) -> Problem<LevelError> {
        problem_in_field(&self.text, path, cause).in_file(&self.path)
    }
}

impl Sources {
    /// The mode's campaign, from the built-in files at any depth under its folder.
    pub fn embedded<'a>(
        mode: Mode,
        under_folder: impl IntoIterator<Item = (&'a Path, &'a [u8])>,
    ) -> Self {
        let mut files: Vec<_> = under_folder
            .into_iter()
            .filter(|(path, _)| path.components().count() == 1 && is_level_name(path))
            .map(|(path, bytes)| Source {
                path: Path::new(mode.folder()).join(path),
                text: text::decode(bytes),
            })
            .collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Self {
            folder: None,
            files,
        }
    }

    /// The `.ron` files directly in `folder`; `None` if it has none or does not exist.
    pub fn in_folder(folder: &Path) -> Result<Option<Self>, Problem<LevelError>> {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            Err(_) if !folder.is_dir() => return Ok(None),
            Err(error) => {
                let cause = FileError::Unreadable(files::describe(&error));
                return Err(Problem::new(cause.into()).in_file(folder));
            }
        };
        let mut paths: Vec<_> = entries
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| is_level_name(path) && path.is_file())
            .collect();
        if paths.len() > MAX_RANGES {
            return Err(Problem::new(LevelError::FileCount(MAX_RANGES)).in_file(folder));
        }
        paths.sort();
        let mut files = Vec::new();
        for path in paths {
            let text = files::read_text(&path, MAX_FILE_BYTES)
                .map_err(|problem| problem.map(LevelError::File))?;
            files.push(Source { path, text });
        }
        let folder = Some(folder.to_owned());
        Ok((!files.is_empty()).then_some(Self { folder, files }))
    }

    /// The campaign, or every mistake in its files and in how their ranges meet.
    pub fn load(&self) -> Result<Campaign, Problems> {
        let mut levels = Vec::new();
        let mut problems = Vec::new();
        for source in &self.files {
            match source.load(self.folder.as_deref()) {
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

    /// Gaps and overlaps, each at the `first` of the later file. `levels` follows `self.files`.
    pub(super) fn problems_between(&self, levels: &[Level]) -> Problems {
        let problem = |fault: Fault| {
            let cause = fault.cause(|other| self.files[other].file_name());
            self.files[fault.range].problem("first", cause)
        };
        faults(levels).into_iter().map(problem).collect()
    }

    /// Writes every file into `folder`, or none: half a campaign would hide the embedded one.
    /// A folder that has a campaign already is left as it is.
    pub fn copy_to(&self, folder: &Path) -> Result<(), Problem<LevelError>> {
        if Self::in_folder(folder)?.is_some() {
            return Ok(());
        }
        let target = |source: &Source| folder.join(source.file_name());
        for (count, source) in self.files.iter().enumerate() {
            if let Err(problem) = files::save_with_folders(&target(source), &source.text) {
                for written in &self.files[..count] {
                    // The failure to report is the first one.
                    let _ = fs::remove_file(target(written));
                }
                return Err(problem.map(LevelError::File));
            }
        }
        Ok(())
    }
}

fn is_level_name(path: &Path) -> bool {
    files::extension(path) == "ron" && !files::is_hidden(path)
}
