//! Nonograms as a book, from easy to hard.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::sheet::Sheet;
use crate::document::Exported;
use crate::job::Job;
use crate::nonogram::difficulty::{Rating, rate};
use crate::nonogram::drawing::Drawing;
use crate::nonogram::grid::Grid;
use crate::nonogram::ink::Palette;
use crate::nonogram::library::playable;
use crate::nonogram::puzzle::Puzzle;
use crate::pdf::book::{self, Contents, MAX_ENTRIES, Wishes};
use crate::pdf::{Page, Rect, WHITE};
use crate::problem::Problem;
use crate::progress::{Progress, Stopped};
use crate::{parallel, text};

const SOLVING_TIME: Duration = Duration::from_secs(10);
/// A solved puzzle for the cover, which gives none of the book's away.
const COVER: [&str; 9] = [
    "001111100",
    "011000110",
    "011000110",
    "000001100",
    "000011000",
    "000111000",
    "000000000",
    "000222000",
    "000222000",
];

#[derive(Serialize, Deserialize)]
pub struct BookFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Which of its puzzles go in. If none is named, all do.
    pub members: Vec<usize>,
}

/// A puzzle that cannot be read or solved is left out, with a warning.
#[derive(Serialize, Deserialize)]
pub struct MakeBook(pub Vec<BookFile>, pub Wishes);

impl Job for MakeBook {
    type Reply = Result<Exported, Problem>;

    fn run(self, progress: &Progress) -> Self::Reply {
        let stopped = |stopped: Stopped| Problem::new(stopped).erase();
        let (mut puzzles, mut warnings, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for file in &self.0 {
            progress.check().map_err(stopped)?;
            let is_wanted = |place: &usize| file.members.is_empty() || file.members.contains(place);
            let all = playable(&file.path, &file.bytes).into_iter().enumerate();
            for (_, puzzle) in all.filter(|(place, _)| is_wanted(place)) {
                match puzzle {
                    Ok(puzzle) if seen.insert(puzzle.clues.clone()) => {
                        puzzles.push((&file.path, puzzle))
                    }
                    Ok(_) => {}
                    Err(problem) => warnings.push(format!("Left out: {problem}")),
                }
            }
        }
        if puzzles.len() > MAX_ENTRIES {
            return Err(Problem::new(format!(
                "a book holds up to {MAX_ENTRIES} puzzles, and these are {}",
                puzzles.len()
            )));
        }
        let rated = parallel::map(&puzzles, progress, |(_, it)| {
            rate(&it.clues, SOLVING_TIME, progress)
        });
        let mut entries = Vec::new();
        for ((path, mut puzzle), (rating, solution)) in
            puzzles.into_iter().zip(rated.map_err(stopped)?)
        {
            puzzle.picture = puzzle.picture.or(solution);
            let cause = match (&puzzle.picture, rating) {
                (Some(_), _) => {
                    entries.push((rating, puzzle));
                    continue;
                }
                (None, Rating::Unsolvable) => "no picture meets its clues",
                (None, _) => "the solver found no solution in time",
            };
            warnings.push(format!("Left out: {}", Problem::new(cause).in_file(path)));
        }
        if entries.is_empty() {
            warnings.insert(0, "there is no puzzle to put in a book".to_owned());
            return Err(Problem::new(warnings.join("\n")));
        }
        entries.sort_by_key(|(rating, puzzle)| {
            (*rating, puzzle.clues.height() * puzzle.clues.width())
        });
        let bytes = book::write(&Nonograms(entries), &self.1, progress).map_err(stopped)?;
        Ok(Exported { bytes, warnings })
    }
}

struct Nonograms(Vec<(Rating, Puzzle)>);

impl Nonograms {
    fn has_colour(&self) -> bool {
        self.0.iter().any(|(_, puzzle)| puzzle.is_colour())
    }
}

impl Contents for Nonograms {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn title(&self) -> String {
        "Nonograms".to_owned()
    }

    fn subtitle(&self) -> String {
        match self.count() {
            1 => "One puzzle, with its solution".to_owned(),
            count => format!("{}, from easy to hard", text::count(count, "puzzle")),
        }
    }

    fn instructions(&self) -> Vec<&'static str> {
        vec![
            "The numbers by each row and column are the lengths of its runs of filled cells, in order.",
            match self.has_colour() {
                true => {
                    "Runs of one colour have a gap between them; runs of different colours may touch."
                }
                false => "Leave at least one empty cell between two runs.",
            },
            "Meet every clue, and a picture appears.",
        ]
    }

    fn per_page(&self) -> (usize, usize) {
        // With its clues, so that no cell is too small for a pencil.
        let sheets = self.0.iter().map(|(_, puzzle)| Sheet::new(puzzle, false));
        match sheets
            .map(|sheet| sheet.width.max(sheet.height) as usize)
            .max()
            .unwrap_or(0)
        {
            ..=14 => (6, 12),
            15..=19 => (4, 12),
            20..=26 => (2, 12),
            _ => (1, 6),
        }
    }

    fn draw_cover(&self, page: &mut Page, area: Rect) {
        let picture = Grid::from_values(
            COVER[0].len(),
            COVER.concat().bytes().map(|it| it - b'0').collect(),
        );
        let inks = vec![[36, 99, 235], [249, 129, 31]];
        let mut drawing = Drawing::new(
            picture,
            Palette {
                background: WHITE,
                inks,
            },
        );
        drawing.is_plain = !self.has_colour();
        Sheet::new(&drawing.into_puzzle(), true).draw(page, area);
    }

    fn caption(&self, index: usize, is_solved: bool) -> String {
        let (rating, Puzzle { clues, credits, .. }) = &self.0[index];
        let size = format!("{} × {}", clues.height(), clues.width());
        let rating = if *rating == Rating::Ambiguous {
            "Several solutions"
        } else {
            rating.name()
        };
        let parts = match is_solved {
            true => vec![credits.title.as_str()],
            false => vec![
                rating,
                &size,
                &credits.author,
                &credits.copyright,
                &credits.license,
            ],
        };
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("  ·  ")
    }

    fn draw(
        &self,
        index: usize,
        is_solved: bool,
        page: &mut Page,
        area: Rect,
    ) -> Result<(), Stopped> {
        let puzzle = &self.0[index].1;
        let sheet = match puzzle.as_revealed().filter(|_| is_solved) {
            Some((picture, palette)) => Sheet::of_picture(picture, palette),
            None => Sheet::new(puzzle, false),
        };
        sheet.draw(page, area);
        Ok(())
    }
}
