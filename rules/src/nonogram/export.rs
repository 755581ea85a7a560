//! Writing a puzzle in whatever format a file's name asks for.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::clues::Verdict;
use super::error::PuzzleError;
use super::formats::Format;
use super::puzzle::Puzzle;
use super::{print, search};
use crate::document::Exported;
use crate::files;
use crate::job::Job;
use crate::picture::PictureError;
use crate::problem::Problem;
use crate::progress::{Progress, Stopped};

/// What a file can be made to hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Export {
    File(Format),
    /// The puzzle, then its solution.
    Pdf,
    PuzzlePng,
    SolutionPng,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ExportError {
    #[error(
        "the name must end in .txt, .non, .xml, .g, .cwd, .id, .nin, .mk, .pbm, .json, .pdf or .png"
    )]
    UnknownExtension,
    #[error("not written: this format has no colours, which .txt, .non, .xml and .g have")]
    NoColour,
    #[error("not written: {}", PuzzleError::NoSolution)]
    NoSolution,
    #[error("not written: it needs the solution, and the solver was stopped before it found one")]
    Stopped(#[from] Stopped),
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

    /// Solves the puzzle first if the file needs a picture that it lacks.
    pub fn render(self, mut puzzle: Puzzle, progress: &Progress) -> Result<Exported, ExportError> {
        let mut warnings = Vec::new();
        let needs_picture = match self {
            Self::File(format) if puzzle.is_colour() && !format.holds_colour() => {
                return Err(ExportError::NoColour);
            }
            Self::File(format) => format.needs_picture(),
            export => export != Self::PuzzlePng,
        };
        if needs_picture && puzzle.picture.is_none() {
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
        let is_tinted = !puzzle.is_colour() && !puzzle.palette.is_plain();
        if (puzzle.reveal.is_some() || is_tinted)
            && matches!(self, Self::File(format) if format != Format::Txt)
        {
            warnings
                .push("This format has no place for the colours of a picture with plain clues.");
        }
        let bytes = match self {
            Self::File(format) => format
                .write(&puzzle)
                .ok_or(ExportError::NoSolution)?
                .into_bytes(),
            Self::Pdf => print::pdf(&puzzle),
            Self::PuzzlePng => print::png(&puzzle, false)?,
            Self::SolutionPng => print::png(&puzzle, true)?,
        };
        let warnings = warnings.into_iter().map(String::from).collect();
        Ok(Exported { bytes, warnings })
    }
}

/// [`Export::render`] as a job.
#[derive(Serialize, Deserialize)]
pub struct Render(pub Export, pub Puzzle);

impl Job for Render {
    type Reply = Result<Exported, Problem>;

    fn run(self, progress: &Progress) -> Self::Reply {
        let rendered = self.0.render(self.1, progress);
        rendered.map_err(|cause| Problem::new(cause).erase())
    }
}
