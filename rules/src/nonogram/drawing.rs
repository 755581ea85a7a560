//! What the editor opens and saves, and the jobs that make one.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::error::PuzzleError;
use super::formats::{Format, MAX_FILE_BYTES, read};
use super::grid::{Cell, Grid, MAX_SIDE};
use super::ink::{EMPTY, Ink, Palette};
use super::puzzle::{Credits, Painting, Puzzle};
use super::search;
use crate::document::{Content, Fidelity, Opened};
use crate::job::Job;
use crate::picture::{self, RgbImage};
use crate::problem::Problem;
use crate::progress::Progress;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drawing {
    pub picture: Grid,
    pub palette: Palette,
    /// The clues take all inks for one, and the colours show only once the puzzle is solved.
    pub is_plain: bool,
    pub credits: Credits,
}

impl Drawing {
    pub fn new(picture: Grid, palette: Palette) -> Self {
        Self {
            picture,
            palette,
            is_plain: false,
            credits: Credits::default(),
        }
    }

    pub fn blank(height: usize, width: usize) -> Self {
        Self::new(Grid::new(height, width, EMPTY), Palette::default())
    }

    /// The picture as its clues see it.
    pub fn solution(&self) -> Grid {
        match self.is_plain {
            true => self.picture.mask(),
            false => self.picture.clone(),
        }
    }

    pub fn into_puzzle(self) -> Puzzle {
        let (picture, palette) = (self.picture, self.palette);
        Puzzle::from_painting(Painting { picture, palette }, self.is_plain, self.credits)
    }

    /// Takes an ink out of the palette, and empties its cells. The last one stays.
    pub fn remove_ink(&mut self, ink: Ink) {
        if self.palette.count() > 1 && (1..=self.palette.count()).contains(&ink) {
            self.palette.inks.remove(usize::from(ink) - 1);
            let renumbered = |old| {
                if old == ink {
                    EMPTY
                } else {
                    old - Ink::from(old > ink)
                }
            };
            self.picture = self.picture.map(renumbered);
        }
    }

    /// Makes the changes of a fix to [`Drawing::solution`].
    pub fn apply(&mut self, changes: &[(Cell, Ink)]) {
        for &(cell, ink) in changes {
            let around = self.picture.around(cell).map(|near| self.picture[near]);
            let blending = around
                .filter(|&near| self.is_plain && ink != EMPTY && near != EMPTY)
                .min();
            self.picture[cell] = blending.unwrap_or(ink);
        }
    }
}

impl Content for Drawing {
    type Note = Problem;

    const SIZE_LIMIT: u64 = MAX_FILE_BYTES;

    fn read(path: &Path, bytes: &[u8], progress: &Progress) -> Result<Opened<Self>, Vec<Problem>> {
        let reading = read(path, bytes).map_err(|problem| vec![problem.erase()])?;
        let fidelity = match Format::of_path(path) {
            _ if !reading.is_whole || !reading.puzzle.clues.givens.is_empty() => Fidelity::Partial,
            Some(Format::Txt) => Fidelity::Own,
            _ => Fidelity::Imported,
        };
        let drawing = MakeDrawing(reading.puzzle).run(progress);
        Ok(Opened {
            content: drawing.map_err(|problem| vec![problem])?,
            fidelity,
            notes: Vec::from_iter(reading.notice),
        })
    }

    fn write(&self) -> String {
        Format::Txt
            .write(&self.clone().into_puzzle())
            .unwrap_or_default()
    }
}

/// Makes a drawing of a puzzle, which means solving one that has only clues.
#[derive(Serialize, Deserialize)]
pub struct MakeDrawing(pub Puzzle);

impl Job for MakeDrawing {
    type Reply = Result<Drawing, Problem>;

    fn run(self, progress: &Progress) -> Self::Reply {
        let puzzle = self.0.playable().map_err(Problem::erase)?;
        let picture = match puzzle.picture {
            Some(picture) => picture,
            None => search::solve(&puzzle.clues, progress)
                .map_err(|stopped| Problem::new(stopped).erase())?
                .solution()
                .ok_or(Problem::new(PuzzleError::NoSolution).erase())?
                .clone(),
        };
        let (is_plain, palette) = (puzzle.reveal.is_some(), puzzle.palette);
        let Painting { picture, palette } = puzzle.reveal.unwrap_or(Painting { picture, palette });
        Ok(Drawing {
            picture,
            palette,
            is_plain,
            credits: puzzle.credits,
        })
    }
}

/// Decodes a PNG or JPEG, and shrinks it to the largest size that a puzzle could use.
#[derive(Serialize, Deserialize)]
pub struct DecodeImage(pub Vec<u8>);

impl Job for DecodeImage {
    /// The width, the height and the pixels of an [`RgbImage`].
    type Reply = Result<(u32, u32, Vec<u8>), Problem>;

    fn run(self, _: &Progress) -> Self::Reply {
        let mut image: RgbImage =
            picture::decode(&self.0).map_err(|cause| Problem::new(cause).erase())?;
        let scale = MAX_SIDE as f32 / image.width().max(image.height()) as f32;
        if scale < 1.0 {
            let scaled = |side: u32| (side as f32 * scale).round().max(1.0) as u32;
            image =
                image::imageops::thumbnail(&image, scaled(image.width()), scaled(image.height()));
        }
        Ok((image.width(), image.height(), image.into_raw()))
    }
}
