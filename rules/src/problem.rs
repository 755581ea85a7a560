//! The one shape of every error about a file: where it is, and why.

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::excerpt::Excerpt;
use crate::text;

/// A reader stops reporting a file's problems at this many.
pub const MAX_PROBLEMS: usize = 20;
const TERMINAL_COLUMNS: usize = 100;

/// A `cause` and its place, shown as `file:line:column: cause`. Lines and columns start at 1.
///
/// Each reader has a cause enum of its own; [`Problem::erase`] lets unlike problems share a list.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub struct Problem<Cause = String> {
    pub file: Option<PathBuf>,
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub cause: Cause,
    /// `{:#}` shows it, on lines of its own.
    pub excerpt: Option<Box<Excerpt>>,
    /// The file can be used all the same.
    pub is_warning: bool,
}

impl<Cause> Problem<Cause> {
    /// A problem with the input as a whole.
    pub fn new(cause: Cause) -> Self {
        Self {
            file: None,
            line: None,
            column: None,
            cause,
            excerpt: None,
            is_warning: false,
        }
    }

    pub fn on_line(line: usize, cause: Cause) -> Self {
        Self {
            line: Some(line),
            ..Self::new(cause)
        }
    }

    pub fn at(line: usize, column: usize, cause: Cause) -> Self {
        Self {
            column: Some(column),
            ..Self::on_line(line, cause)
        }
    }

    /// A problem at a byte offset of `source`.
    pub fn at_offset(source: &str, offset: usize, cause: Cause) -> Self {
        let (line, column) = text::line_and_column(source, offset);
        Self::at(line, column, cause)
    }

    /// A problem at `part`, which is a slice of `source`.
    pub(crate) fn at_part(source: &str, part: &str, cause: Cause) -> Self {
        Self::at_offset(source, text::offset_of(source, part), cause)
    }

    /// A problem in some bytes of `source`, which keeps their line to show.
    pub(crate) fn marking(source: &str, span: Range<usize>, cause: Cause) -> Self {
        Self {
            excerpt: Some(Box::new(Excerpt::new(source, span.clone()))),
            ..Self::at_offset(source, span.start, cause)
        }
    }

    /// Adds what to write in place of the marked bytes.
    pub(crate) fn suggesting(mut self, replacement: Option<String>) -> Self {
        if let Some(excerpt) = &mut self.excerpt {
            excerpt.suggest(replacement);
        }
        self
    }

    pub fn into_warning(self) -> Self {
        Self {
            is_warning: true,
            ..self
        }
    }

    #[must_use]
    pub fn in_file(self, file: impl AsRef<Path>) -> Self {
        Self {
            file: Some(file.as_ref().to_owned()),
            ..self
        }
    }

    pub fn map<Other>(self, convert: impl FnOnce(Cause) -> Other) -> Problem<Other> {
        Problem {
            file: self.file,
            line: self.line,
            column: self.column,
            cause: convert(self.cause),
            excerpt: self.excerpt,
            is_warning: self.is_warning,
        }
    }

    /// Keeps the place and the message, and drops the cause's type.
    pub fn erase(self) -> Problem
    where
        Cause: Display,
    {
        self.map(|cause| cause.to_string())
    }
}

impl<Cause: Display> Display for Problem<Cause> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match (&self.file, self.line, self.column) {
            (Some(file), Some(line), Some(column)) => {
                format!("{}:{line}:{column}: ", file.display())
            }
            (Some(file), Some(line), None) => format!("{}:{line}: ", file.display()),
            (Some(file), None, _) => format!("{}: ", file.display()),
            (None, Some(line), Some(column)) => format!("line {line}, column {column}: "),
            (None, Some(line), None) => format!("line {line}: "),
            (None, None, _) => String::new(),
        };
        let kind = if self.is_warning { "warning: " } else { "" };
        // File names and quoted input may hold escape sequences that a terminal would obey.
        out.write_str(&text::printable(&format!("{place}{kind}{}", self.cause)))?;
        if let Some((excerpt, line)) = self.excerpt.as_ref().zip(self.line)
            && out.alternate()
        {
            for row in excerpt.rows(line, TERMINAL_COLUMNS) {
                write!(out, "\n{}{}{}", row.before, row.marked, row.after)?;
            }
        }
        Ok(())
    }
}
