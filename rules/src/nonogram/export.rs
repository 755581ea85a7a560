//! Writing a puzzle in whatever format a file's name asks for.

use std::path::Path;

use super::{Format, Puzzle, PuzzleError, Verdict, print, search};
use crate::files::{self, FileError};
use crate::picture::PictureError;
use crate::problem::Problem;
use crate::progress::{Progress, Stopped};

/// What a file can be made to hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Export {
    File(Format),
    /// The puzzle, then its solution.
    Pdf,
    PuzzlePng,
    SolutionPng,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ExportError {
    #[error("the name must end in .txt, .non, .xml, .g, .cwd, .id, .pdf or .png")]
    UnknownExtension,
    #[error("not written: {}", PuzzleError::NoSolution)]
    NoSolution,
    #[error("not written: it needs the solution, and the solver was stopped before it found one")]
    Stopped(#[from] Stopped),
    #[error(transparent)]
    File(FileError),
    #[error(transparent)]
    Picture(#[from] PictureError),
}

impl Export {
    pub fn of_path(path: &Path) -> Result<Self, Problem<ExportError>> {
        match (Format::of_path(path), files::extension(path).as_str()) {
            (Some(format), _) => Ok(Self::File(format)),
            (None, "pdf") => Ok(Self::Pdf),
            (None, "png") => Ok(Self::PuzzlePng),
            _ => Err(Problem::new(ExportError::UnknownExtension).in_file(path)),
        }
    }

    /// Solves the puzzle first if the file needs a picture that it lacks. Returns what the user
    /// should be told of the file.
    pub fn save(
        self,
        puzzle: Puzzle,
        path: &Path,
        progress: &Progress,
    ) -> Result<Vec<&'static str>, Problem<ExportError>> {
        let mut warnings = Vec::new();
        let bytes = self
            .render(puzzle, &mut warnings, progress)
            .map_err(|cause| Problem::new(cause).in_file(path))?;
        files::save(path, bytes).map_err(|problem| problem.map(ExportError::File))?;
        Ok(warnings)
    }

    fn render(
        self,
        mut puzzle: Puzzle,
        warnings: &mut Vec<&'static str>,
        progress: &Progress,
    ) -> Result<Vec<u8>, ExportError> {
        if puzzle.picture.is_none()
            && matches!(
                self,
                Self::File(Format::Txt) | Self::Pdf | Self::SolutionPng
            )
        {
            let verdict = search::solve(&puzzle.clues, progress)?;
            if let Verdict::Multiple(..) = verdict {
                warnings.push("The clues have several solutions, and the file holds one of them.");
            }
            puzzle.picture = Some(verdict.solution().ok_or(ExportError::NoSolution)?.clone());
        }
        if !puzzle.clues.givens.is_empty()
            && matches!(self, Self::File(format) if format != Format::Pattern)
        {
            warnings
                .push("This format has no place for the cells that the puzzle gives at the start.");
        }
        Ok(match self {
            Self::File(format) => format
                .write(&puzzle)
                .ok_or(ExportError::NoSolution)?
                .into_bytes(),
            Self::Pdf => print::pdf(&puzzle),
            Self::PuzzlePng => print::png(&puzzle.clues, None)?,
            Self::SolutionPng => print::png(&puzzle.clues, puzzle.picture.as_ref())?,
        })
    }
}
