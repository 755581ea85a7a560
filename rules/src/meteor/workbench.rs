//! A campaign open for editing. Each edit is saved at once, and can be undone.

use std::fs;
use std::path::{Path, PathBuf};

use super::campaign::{Campaign, Fault, faults};
use super::error::LevelError;
use super::fields::FIELDS;
use super::images::pictures_in;
use super::level::Level;
use super::reader::Problems;
use super::sources::{Source, Sources};
use crate::files;
use crate::history::History;
use crate::problem::Problem;

const UNDO_STEPS: usize = 500;

/// One level file.
#[derive(Debug, Clone, PartialEq)]
pub struct Page {
    pub name: String,
    /// `None` while the file cannot be read, and so must not be rewritten.
    pub level: Option<Level>,
    pub problems: Problems,
    text: String,
}

/// A file's text before and after; `None` where there is no file.
#[derive(Debug, Clone)]
struct Change {
    name: String,
    before: Option<String>,
    after: Option<String>,
}

#[derive(Debug)]
pub struct Workbench {
    folder: PathBuf,
    /// Shown while the folder has no campaign, and copied there before the first edit.
    shipped: Sources,
    is_own: bool,
    pages: Vec<Page>,
    history: History<Change>,
}

type Outcome<Success = ()> = Result<Success, Problem<LevelError>>;

impl Workbench {
    /// Shows the `shipped` campaign until [`Workbench::refresh`] finds one in `folder`.
    pub fn new(folder: PathBuf, shipped: Sources) -> Self {
        let mut bench = Self {
            folder,
            shipped,
            is_own: false,
            pages: Vec::new(),
            history: History::default(),
        };
        bench.adopt(bench.shipped.clone());
        bench
    }

    /// In order of their first levels, with unreadable files last.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    pub fn page(&self, name: &str) -> Option<&Page> {
        self.pages.iter().find(|page| page.name == name)
    }

    /// The folder, once the campaign is in it.
    pub fn own_folder(&self) -> Option<&Path> {
        self.is_own.then_some(&self.folder)
    }

    /// The readable files' levels, which are the first of [`Workbench::pages`].
    pub fn ranges(&self) -> Vec<Level> {
        self.pages
            .iter()
            .filter_map(|page| page.level.clone())
            .collect()
    }

    /// `None` while any file has a mistake, or the ranges do not meet.
    pub fn campaign(&self) -> Option<Campaign> {
        let is_sound = self.pages.iter().all(|page| page.problems.is_empty());
        Campaign::new(self.ranges(), self.own_folder().map(Path::to_owned)).filter(|_| is_sound)
    }

    /// Takes in edits made outside. They end the undo history, which would overwrite them.
    pub fn refresh(&mut self) -> Outcome {
        if self.reread()? {
            self.history = History::default();
        }
        Ok(())
    }

    /// Saves the fields in which `edited` differs from `original`. The rest of the file stays as it
    /// is now, even if it was edited outside meanwhile.
    pub fn edit(&mut self, name: &str, original: &Level, edited: &Level) -> Outcome {
        self.refresh()?;
        let page = self.existing(name)?;
        let first_problem =
            |mut problems: Problems| problems.swap_remove(0).in_file(self.folder.join(name));
        let mut level = Level::parse_fields(&page.text).map_err(first_problem)?;
        for field in FIELDS
            .iter()
            .filter(|field| field.get(original) != field.get(edited))
        {
            field.set(&mut level, field.get(edited));
        }
        let text = level.rewrite(&page.text).map_err(first_problem)?;
        self.change(name, Some(text))
    }

    /// Adds a plain range in the first gap, or else after the last range. Returns its file's name.
    pub fn add(&mut self) -> Outcome<String> {
        self.refresh()?;
        self.insert(&Level::default().to_ron(), 1)
    }

    /// Like [`Workbench::add`], with a copy of the named file, comments and all.
    pub fn duplicate(&mut self, name: &str) -> Outcome<String> {
        self.refresh()?;
        let page = self.existing(name)?.clone();
        let length = page
            .level
            .map_or(1, |level| level.last.saturating_sub(level.first) + 1);
        self.insert(&page.text, length)
    }

    pub fn delete(&mut self, name: &str) -> Outcome {
        self.refresh()?;
        self.existing(name)?;
        if self.pages.len() == 1 {
            return Err(Problem::new(LevelError::LastFile));
        }
        self.change(name, None)
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Returns the name of the file that changed, if there was anything to undo.
    pub fn undo(&mut self) -> Outcome<Option<String>> {
        self.refresh()?;
        let Some(Change { name, before, .. }) = self.history.undo().cloned() else {
            return Ok(None);
        };
        self.write(&name, before.as_deref())
            .inspect_err(|_| _ = self.history.redo())?;
        Ok(Some(name))
    }

    pub fn redo(&mut self) -> Outcome<Option<String>> {
        self.refresh()?;
        let Some(Change { name, after, .. }) = self.history.redo().cloned() else {
            return Ok(None);
        };
        self.write(&name, after.as_deref())
            .inspect_err(|_| _ = self.history.undo())?;
        Ok(Some(name))
    }

    /// The names of the images beside the level files.
    pub fn own_images(&self) -> Vec<String> {
        let names = pictures_in(&self.folder).into_iter();
        names
            .filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()))
            .collect()
    }

    fn existing(&self, name: &str) -> Outcome<&Page> {
        let gone =
            || Problem::new(files::FileError::NotFound.into()).in_file(self.folder.join(name));
        self.page(name).ok_or_else(gone)
    }

    fn insert(&mut self, template: &str, length: u32) -> Outcome<String> {
        let ranges = self.ranges();
        let gap = faults(&ranges)
            .into_iter()
            .find(|fault| fault.overlaps.is_none());
        let end = ranges.iter().map(|range| range.last).max().unwrap_or(0);
        let after_the_end = (end.saturating_add(1), end.saturating_add(length));
        let (first, last) = gap.map_or(after_the_end, |Fault { from, to, .. }| (from, to));
        let moved = Level::parse_fields(template).and_then(|level| {
            Level {
                first,
                last,
                ..level
            }
            .rewrite(template)
        });
        let text = moved.map_err(|mut problems| problems.swap_remove(0))?;

        let names = (1..).map(|copy| match copy {
            1 => format!("{first:02}-range.ron"),
            _ => format!("{first:02}-range-{copy}.ron"),
        });
        let is_free = |name: &String| self.page(name).is_none() && !self.folder.join(name).exists();
        let name = names.into_iter().find(is_free).unwrap_or_default();
        self.change(&name, Some(text))?;
        Ok(name)
    }

    fn change(&mut self, name: &str, after: Option<String>) -> Outcome {
        let before = self.page(name).map(|page| page.text.clone());
        if before != after {
            self.write(name, after.as_deref())?;
            self.history.push(Change {
                name: name.to_owned(),
                before,
                after,
            });
            self.history.trim(UNDO_STEPS, |_| 1);
        }
        Ok(())
    }

    fn write(&mut self, name: &str, text: Option<&str>) -> Outcome {
        self.shipped.copy_to(&self.folder)?;
        let path = self.folder.join(name);
        let written = match text {
            Some(text) => files::save(&path, text),
            None => fs::remove_file(&path).map_err(|error| files::unwritable(&path, &error)),
        };
        written.map_err(|problem| problem.map(LevelError::File))?;
        self.reread().map(drop)
    }

    /// Returns whether any file differs from what the pages held.
    fn reread(&mut self) -> Outcome<bool> {
        let sources = Sources::in_folder(&self.folder)?.unwrap_or_else(|| self.shipped.clone());
        let is_known = |source: &Source| {
            self.page(&source.file_name())
                .is_some_and(|page| page.text == source.text)
        };
        let differs =
            sources.files.len() != self.pages.len() || !sources.files.iter().all(is_known);
        self.adopt(sources);
        Ok(differs)
    }

    fn adopt(&mut self, sources: Sources) {
        let read = |source: Source| {
            let name = source.file_name();
            // Checking a file decodes its images, so only one with something new is checked again.
            let awaits_image =
                |problem: &Problem<_>| matches!(problem.cause, LevelError::MissingImage(_));
            let known = self
                .page(&name)
                .filter(|page| page.text == source.text && !page.problems.iter().any(awaits_image));
            known.cloned().unwrap_or_else(|| Page {
                name,
                level: Level::parse_fields(&source.text).ok(),
                problems: source
                    .load(sources.folder.as_deref())
                    .err()
                    .unwrap_or_default(),
                text: source.text,
            })
        };
        let mut pages: Vec<_> = sources.files.into_iter().map(read).collect();
        pages.sort_by_key(|page| {
            page.level
                .as_ref()
                .map_or(u64::MAX, |level| level.first.into())
        });
        self.pages = pages;
        self.is_own = sources.folder.is_some();
    }
}
