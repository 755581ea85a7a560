//! A campaign open for editing. Each edit is saved at once, and can be undone.

use std::collections::BTreeMap;

use super::campaign::{Fault, faults};
use super::error::{LevelError, Problems};
use super::level::Level;
use super::pack_files::LEVELS_FOLDER;
use super::source::{Role, Source};
use super::sources::Sources;
use crate::files::FileError;
use crate::history::History;
use crate::problem::Problem;
use crate::ron_syntax::{self, Clash};

const UNDO_STEPS: usize = 500;
const NEW_LEVEL: &str = "(\n    version: 2,\n    name: \"New level\",\n    place: [],\n)\n";

type Outcome<Success = ()> = Result<Success, Problem<LevelError>>;

#[derive(Debug, Clone)]
pub enum Edit {
    /// Saves the changes from `base`, the file as it was when editing began, to `text`. Whatever
    /// else has changed in the file since then stays.
    Text {
        base: Box<Source>,
        text: String,
        /// Save even if the same values have been changed outside, or the file deleted.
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
    /// In order of their first levels, then the unreadable levels, then the other files.
    sources: Sources,
    /// The readable files' levels, which are the first of `sources.files`.
    ranges: Vec<Level>,
    faults: Vec<Fault>,
    /// The mistakes in all of the files or, if they have none, the warnings.
    problems: Problems,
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
        if sources == self.sources {
            return;
        }
        let found = (sources.files.iter()).map(|file| (file.name.clone(), file.bytes.clone()));
        let found = found.collect();
        if self.expected != found {
            (self.expected, self.history) = (found, History::default());
        }
        self.ranges = sources
            .files
            .iter()
            .filter_map(Source::level)
            .cloned()
            .collect();
        // An unreadable file may fill a gap.
        let is_whole = self.ranges.len() == sources.levels().count();
        self.faults = faults(&self.ranges);
        self.faults
            .retain(|fault| fault.overlaps.is_some() || is_whole);
        self.problems = match sources.pack {
            Some(_) => sources
                .check()
                .map_or_else(|problems| problems, |it| it.warnings),
            None => sources.load().err().unwrap_or_default(),
        };
        self.problems
            .retain(|problem| !problem.cause.is_between_files());
        self.sources = sources;
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub fn files(&self) -> &[Source] {
        &self.sources.files
    }

    pub fn file(&self, name: &str) -> Option<&Source> {
        self.sources.file(name)
    }

    /// The mistakes in all of the files or, if a pack has none, its warnings.
    pub fn problems(&self) -> &Problems {
        &self.problems
    }

    /// The readable files' levels, which are the first of [`CampaignEditor::files`].
    pub fn ranges(&self) -> &[Level] {
        &self.ranges
    }

    /// The gaps and overlaps among [`CampaignEditor::ranges`].
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn can_delete(&self, name: &str) -> bool {
        let is_level = self.file(name).is_some_and(|file| file.role == Role::Level);
        is_level && self.sources.levels().count() > 1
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
            Edit::Text {
                base,
                text,
                overwrites,
            } => record(
                base.name.clone(),
                Some(self.merged(&base, &text, overwrites)?),
            ),
            Edit::Add => {
                let plain = match self.sources.pack {
                    Some(_) => NEW_LEVEL.to_owned(),
                    None => Level::default().to_ron(),
                };
                let (name, bytes) = self.new_range(&Source::new("", plain.into())?)?;
                record(name, Some(bytes))
            }
            Edit::Duplicate(name) => {
                let (name, bytes) = self.new_range(self.existing(&name)?)?;
                record(name, Some(bytes))
            }
            Edit::Delete(name) => {
                self.existing(&name)?;
                if !self.can_delete(&name) {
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

    fn merged(&self, base: &Source, ours: &str, overwrites: bool) -> Outcome<Vec<u8>> {
        let refusal = |cause| Problem::new(cause).in_file(&base.name);
        let file = match self.file(&base.name) {
            Some(file) => file,
            None if overwrites => base,
            None => return Err(refusal(LevelError::DeletedOutside)),
        };
        if let Err(problems) = file.dials()
            && matches!(problems[0].cause, LevelError::Newer { .. })
        {
            return Err(problems[0].clone());
        }
        let text = match ron_syntax::merge(&base.text, ours, &file.text, overwrites) {
            Ok(text) => text,
            Err(Clash::At { path, theirs }) => {
                return Err(refusal(LevelError::ChangedOutside {
                    field: path,
                    value: theirs,
                }));
            }
            Err(Clash::Whole) => return Err(refusal(LevelError::RewrittenOutside)),
        };
        Ok(file.with_text(&text)?.bytes)
    }

    /// The name and the bytes of a copy of `template` that fills the first gap, or else follows the
    /// last range.
    fn new_range(&self, template: &Source) -> Outcome<(String, Vec<u8>)> {
        let mut level = template
            .dials()
            .map_err(|mut all| all.swap_remove(0))?
            .clone();
        let gap = (faults(&self.ranges).into_iter()).find(|fault| fault.overlaps.is_none());
        let end = self
            .ranges
            .iter()
            .map(|range| range.last)
            .max()
            .unwrap_or(0);
        let length = level.last.saturating_sub(level.first) + 1;
        let after_the_end = (end.saturating_add(1), end.saturating_add(length));
        (level.first, level.last) = gap.map_or(after_the_end, |Fault { from, to, .. }| (from, to));

        let mut stem = match self.sources.pack {
            Some(_) => format!("{LEVELS_FOLDER}{:02}-level", level.first),
            None => format!("{:02}-range", level.first),
        };
        // A level with no numbers of its own has its place by its name.
        let goes_by_name = !template.is_numbered && gap.is_none();
        let last_name = self
            .ranges
            .len()
            .checked_sub(1)
            .map(|last| &self.files()[last].name);
        if let Some(last) = last_name.filter(|_| goes_by_name)
            && natord::compare_ignore_case(&stem, last).is_le()
        {
            stem = format!("{}_next", &last[..last.len() - ".ron".len()]);
        }
        let mut names = (1..).map(|copy| match copy {
            1 => format!("{stem}.ron"),
            _ => format!("{stem}-{copy}.ron"),
        });
        // Some file systems ignore letter case.
        let is_free = |name: &String| !self.expected.keys().any(|it| it.eq_ignore_ascii_case(name));
        let name = names.find(is_free).unwrap_or_default();
        if goes_by_name {
            return Ok((name, template.bytes.clone()));
        }
        let text = level
            .rewrite(&template.text)
            .map_err(|mut all| all.swap_remove(0))?;
        Ok((name, template.with_text(&text)?.bytes))
    }
}
