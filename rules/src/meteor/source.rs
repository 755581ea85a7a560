//! One level file.

use std::path::PathBuf;

use super::error::{LevelError, Problems};
use super::images::{self, Pictures};
use super::level::Level;
use super::reader::problem_in_field;
use crate::problem::Problem;
use crate::{files, text};

/// The limit for a level file and for the table of ranks.
pub const MAX_FILE_BYTES: u64 = 128 * 1024;

#[derive(Debug, Clone, PartialEq)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    pub bytes: Vec<u8>,
    fields: Result<Level, Problems>,
}

/// The text of a level file or of a table of ranks.
pub(super) fn text_of(bytes: &[u8]) -> Result<String, Problem<LevelError>> {
    files::check_size(bytes, MAX_FILE_BYTES).map_err(|problem| problem.map(LevelError::File))?;
    text::read(bytes).map_err(|cause| Problem::new(cause.into()))
}

impl Source {
    /// Refuses only a file that is too large or is not text. Other mistakes are for
    /// [`Source::load`].
    pub fn new(path: impl Into<PathBuf>, bytes: Vec<u8>) -> Result<Self, Problem<LevelError>> {
        let path = path.into();
        let text = text_of(&bytes).map_err(|problem| problem.in_file(&path))?;
        Ok(Self {
            fields: Level::parse_fields(&text),
            path,
            text,
            bytes,
        })
    }

    pub fn name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    /// Its fields, which may conflict. `None` if it cannot be read, and so must not be rewritten.
    pub fn level(&self) -> Option<&Level> {
        self.fields.as_ref().ok()
    }

    /// The level, if the file is right in itself and its images can be used. `pictures` are those
    /// beside it.
    pub fn load(&self, pictures: &Pictures) -> Result<Level, Problems> {
        let level = self.fields.clone().map_err(|problems| {
            let name_file = |problem: Problem<_>| problem.in_file(&self.path);
            problems.into_iter().map(name_file).collect::<Problems>()
        })?;
        let faults = level.conflicts().into_iter();
        let faults = faults.chain(images::faults(&level, pictures));
        let problems: Problems = faults.map(|it| self.problem(it.0, it.1)).collect();
        problems.is_empty().then_some(level).ok_or(problems)
    }

    pub(super) fn problem(&self, field: &str, cause: LevelError) -> Problem<LevelError> {
        problem_in_field(&self.text, field, cause).in_file(&self.path)
    }

    pub(super) fn readable(&self) -> Result<&Level, Problem<LevelError>> {
        (self.fields.as_ref()).map_err(|problems| problems[0].clone().in_file(&self.path))
    }

    /// The file once it describes `level`. It keeps its encoding and line endings, unless the new
    /// values would not read back from them.
    pub fn rewritten(&self, level: &Level) -> Result<Vec<u8>, Problem<LevelError>> {
        let as_utf8 = (level.rewrite(&self.text))
            .map_err(|mut problems| problems.swap_remove(0).in_file(&self.path))?;
        let reads_back = |bytes: &Vec<u8>| text::read(bytes).is_ok_and(|text| text == as_utf8);
        let in_place = text::edit(&self.bytes, |text| level.rewrite(text).ok()).filter(reads_back);
        let bytes = in_place.unwrap_or(as_utf8.into());
        // A file that has grown past the limit could not be read again.
        text_of(&bytes).map_err(|problem| problem.in_file(&self.path))?;
        Ok(bytes)
    }
}
