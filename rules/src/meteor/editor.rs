//! A campaign open for editing. Each edit is saved at once, and can be undone.

use std::collections::BTreeMap;
use std::path::Path;

use super::campaign::{Campaign, Fault, faults};
use super::error::{LevelError, Problems};
use super::fields::FIELDS;
use super::level::Level;
use super::source::Source;
use super::sources::Sources;
use crate::files::FileError;
use crate::history::History;
use crate::problem::Problem;

const UNDO_STEPS: usize = 500;

type Outcome<Success = ()> = Result<Success, Problem<LevelError>>;

#[derive(Debug, Clone)]
pub enum Edit {
    /// Saves the fields in which `edited` differs from `base`, the file as it was when editing
    /// began. The rest of the file stays as it is now.
    Fields {
        base: Box<Source>,
        edited: Box<Level>,
        /// Save even if those fields have since been changed outside, or the file deleted.
        overwrites: bool,
    },
    /// A plain range in the first gap, or else after the last range.
    Add,
    /// Like [`Edit::Add`], with a copy of the named file, comments and all.
    Duplicate(String),
    Delete(String),
    Undo,
    Redo,
}

/// A file's bytes before and after; `None` where there is no file.
#[derive(Debug, Clone)]
struct Change {
    name: String,
    before: Option<Vec<u8>>,
    after: Option<Vec<u8>>,
}

#[derive(Debug, Default)]
pub struct CampaignEditor {
    /// In order of their first levels, with unreadable files last.
    sources: Sources,
    /// Follows `sources.files`.
    problems: Vec<Problems>,
    /// What each file holds, unless it has been changed outside.
    expected: BTreeMap<String, Vec<u8>>,
    history: History<Change>,
}

impl CampaignEditor {
    /// Takes in the files as they are now: call it before and after [`CampaignEditor::apply`]. A
    /// change made outside ends the undo history, which would overwrite it.
    pub fn adopt(&mut self, mut sources: Sources) {
        let files = &mut sources.files;
        files.sort_by_key(|file| file.level().map_or(u64::MAX, |level| level.first.into()));
        let found = files.iter().map(|file| (file.name(), file.bytes.clone()));
        let found = found.collect();
        if self.expected != found {
            (self.expected, self.history) = (found, History::default());
        }
        let problems = |file: &Source| file.load(&sources.pictures).err().unwrap_or_default();
        self.problems = files.iter().map(problems).collect();
        self.sources = sources;
    }

    pub fn files(&self) -> &[Source] {
        &self.sources.files
    }

    pub fn file(&self, name: &str) -> Option<&Source> {
        self.files().iter().find(|file| file.name() == name)
    }

    /// The mistakes in the named file.
    pub fn problems(&self, name: &str) -> &[Problem<LevelError>] {
        let index = self.files().iter().position(|file| file.name() == name);
        index.map_or(&[], |index| &self.problems[index])
    }

    /// Each file that has a mistake, with the first of them.
    pub fn first_problems(&self) -> impl Iterator<Item = (&Source, &Problem<LevelError>)> {
        let files = self.files().iter().zip(&self.problems);
        files.filter_map(|(file, problems)| Some((file, problems.first()?)))
    }

    /// `None` for the built-in campaign.
    pub fn folder(&self) -> Option<&Path> {
        self.sources.folder.as_deref()
    }

    /// The readable files' levels, which are the first of [`CampaignEditor::files`].
    pub fn ranges(&self) -> impl Iterator<Item = &Level> {
        self.files().iter().filter_map(Source::level)
    }

    /// The overlaps among [`CampaignEditor::ranges`], and the gaps unless an unreadable file may
    /// fill them.
    pub fn faults(&self) -> Vec<Fault> {
        let ranges = Vec::from_iter(self.ranges().cloned());
        let mut faults = faults(&ranges);
        faults.retain(|fault| fault.overlaps.is_some() || ranges.len() == self.files().len());
        faults
    }

    /// `None` while any file has a mistake, or the ranges do not meet.
    pub fn campaign(&self) -> Option<Campaign> {
        self.sources.load().ok()
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// `save` writes the named file, or deletes it if given no bytes. If it fails, nothing has
    /// changed. Returns the name of the file that the edit was to, if there was one.
    pub fn apply(
        &mut self,
        edit: Edit,
        save: impl FnOnce(&str, Option<&[u8]>) -> Outcome,
    ) -> Outcome<Option<String>> {
        let mut history = self.history.clone();
        let mut record = |name: String, after: Option<Vec<u8>>| {
            let before = self.expected.get(&name).cloned();
            let written = (name.clone(), after.clone());
            if before != after {
                history.push(Change {
                    name,
                    before,
                    after,
                });
                history.trim(UNDO_STEPS, |_| 1);
            }
            Some(written)
        };
        let written = match edit {
            Edit::Fields {
                base,
                edited,
                overwrites,
            } => record(base.name(), Some(self.merged(&base, &edited, overwrites)?)),
            Edit::Add => {
                let plain = Source::new("", Level::default().to_ron().into())?;
                let (name, bytes) = self.new_range(&plain)?;
                record(name, Some(bytes))
            }
            Edit::Duplicate(name) => {
                let (name, bytes) = self.new_range(self.existing(&name)?)?;
                record(name, Some(bytes))
            }
            Edit::Delete(name) => {
                self.existing(&name)?;
                if self.files().len() == 1 {
                    return Err(Problem::new(LevelError::LastFile));
                }
                record(name, None)
            }
            Edit::Undo => (history.undo()).map(|it| (it.name.clone(), it.before.clone())),
            Edit::Redo => (history.redo()).map(|it| (it.name.clone(), it.after.clone())),
        };
        let Some((name, bytes)) = written else {
            return Ok(None);
        };
        if self.expected.get(&name) != bytes.as_ref() {
            save(&name, bytes.as_deref())?;
        }
        match bytes {
            Some(bytes) => self.expected.insert(name.clone(), bytes),
            None => self.expected.remove(&name),
        };
        self.history = history;
        Ok(Some(name))
    }

    fn existing(&self, name: &str) -> Outcome<&Source> {
        let gone = || Problem::new(FileError::NotFound.into()).in_file(name);
        self.file(name).ok_or_else(gone)
    }

    fn merged(&self, base: &Source, edited: &Level, overwrites: bool) -> Outcome<Vec<u8>> {
        let refusal = |cause| Problem::new(cause).in_file(base.name());
        let file = match self.file(&base.name()) {
            Some(file) => file,
            None if overwrites => base,
            None => return Err(refusal(LevelError::DeletedOutside)),
        };
        let (original, mut level) = (base.readable()?, file.readable()?.clone());
        for field in FIELDS {
            let [before, ours, theirs] = [original, edited, &level].map(|level| field.get(level));
            if ours == before {
                continue;
            } else if theirs != before && theirs != ours && !overwrites {
                return Err(refusal(LevelError::ChangedOutside {
                    field: field.path,
                    value: theirs.to_string(),
                }));
            }
            field.set(&mut level, ours);
        }
        file.rewritten(&level)
    }

    /// The name and the bytes of a copy of `template` that fills the first gap, or else follows the
    /// last range.
    fn new_range(&self, template: &Source) -> Outcome<(String, Vec<u8>)> {
        let mut level = template.readable()?.clone();
        let ranges: Vec<_> = self.ranges().cloned().collect();
        let gap = (faults(&ranges).into_iter()).find(|fault| fault.overlaps.is_none());
        let end = ranges.iter().map(|range| range.last).max().unwrap_or(0);
        let length = level.last.saturating_sub(level.first) + 1;
        let after_the_end = (end.saturating_add(1), end.saturating_add(length));
        (level.first, level.last) = gap.map_or(after_the_end, |Fault { from, to, .. }| (from, to));

        let mut names = (1..).map(|copy| match copy {
            1 => format!("{:02}-range.ron", level.first),
            _ => format!("{:02}-range-{copy}.ron", level.first),
        });
        // Some file systems ignore letter case.
        let is_free = |name: &String| !self.expected.keys().any(|it| it.eq_ignore_ascii_case(name));
        let name = names.find(is_free).unwrap_or_default();
        Ok((name, template.rewritten(&level)?))
    }
}
