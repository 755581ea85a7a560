//! A book of generated mazes, from easy to hard.

use glam::vec2;
use rand::Rng as _;
use serde::{Deserialize, Serialize};

use super::page;
use crate::document::Exported;
use crate::job::Job;
use crate::maze::board::Maze;
use crate::maze::flood::shortest_path;
use crate::maze::generate::{Difficulty, GenerateError, Recipe, wrong_turns};
use crate::maze::place::Spot;
use crate::maze::tiling::{Grid, Tiling};
use crate::pdf::book::{self, Contents, MAX_ENTRIES, Wishes};
use crate::pdf::{Page, Rect};
use crate::problem::Problem;
use crate::progress::{Progress, Stopped};
use crate::text::{count, thousands};
use crate::{parallel, random};

/// In one maze. On a page, more are under a millimetre across.
const MOST_CELLS: usize = 50_000;
/// In all its mazes.
const MOST_CELLS_IN_ALL: usize = 5_000_000;
/// With no size given, the first and the last maze are about this many cells across.
const WIDTHS: (f32, f32) = (9.0, 30.0);
/// A shape leaves much of the board empty, and needs cells for its outline.
const SHAPED_WIDTHS: (f32, f32) = (22.0, 44.0);
/// A word needs many cells before its strokes have room for wrong turns.
const WIDEST_WORD: f32 = 84.0;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Book {
    /// Its seed gives those of the mazes. Without a difficulty they run from easy to expert.
    pub recipe: Recipe,
    /// The mazes take these in turn.
    pub grids: Vec<Grid>,
    /// Rows and columns. Without them the mazes grow from first to last.
    pub size: Option<(usize, usize)>,
    pub count: usize,
    pub wishes: Wishes,
}

struct Entry {
    difficulty: Difficulty,
    wrong_turns: usize,
    maze: Maze,
    route: Vec<Spot>,
}

impl Book {
    fn tiling(&self, index: usize) -> Tiling {
        let grid = self.grids[index % self.grids.len()];
        if let Some((rows, cols)) = self.size {
            return Tiling::clamped(grid, rows, cols);
        }
        let share = (index as f32 + 0.5) / self.count as f32;
        if let Some(least) = (self.recipe.shape.as_ref()).and_then(|shape| shape.least_extent(grid))
        {
            // A long word's cells are small enough already.
            let most = (WIDEST_WORD / least.max_element()).max(1.1);
            return Tiling::covering(grid, least * (1.0 + (most - 1.0) * share));
        }
        let (least, most) = if self.recipe.shape.is_some() {
            SHAPED_WIDTHS
        } else {
            WIDTHS
        };
        // On a crowded page they must stay wide enough for a pencil.
        let most = match self.wishes.per_page {
            Some(5..) => least.midpoint(most) - 3.0,
            Some(2..) => most - 6.0,
            _ => most,
        };
        let width = (least + (most - least) * share).floor();
        Tiling::covering(
            grid,
            vec2(width, width * if grid == Grid::Round { 1.15 } else { 1.25 }),
        )
    }

    fn entries(&self, progress: &Progress) -> Result<Vec<Entry>, Problem> {
        if !(1..=MAX_ENTRIES).contains(&self.count) || self.grids.is_empty() {
            return Err(Problem::new(format!(
                "a book holds from 1 to {} mazes",
                thousands(MAX_ENTRIES as u64)
            )));
        }
        let sizes = (0..self.count).map(|index| self.tiling(index).cell_count());
        if sizes.clone().max() > Some(MOST_CELLS) || sizes.sum::<usize>() > MOST_CELLS_IN_ALL {
            return Err(Problem::new(format!(
                "a book's mazes may have {} cells each, and {} in all",
                thousands(MOST_CELLS as u64),
                thousands(MOST_CELLS_IN_ALL as u64)
            )));
        }
        let mut seeds = random::seeded(self.recipe.seed);
        let seeds = Vec::from_iter((0..self.count).map(|index| (index, seeds.next_u64())));
        let entries = parallel::map(&seeds, progress, |&(index, seed)| {
            Ok(self.entry(index, seed))
        });
        let entries = entries.map_err(|stopped| Problem::new(stopped.to_string()))?;
        let mut entries = (entries.into_iter().collect::<Result<Vec<_>, _>>())
            .map_err(|cause| Problem::new(cause.to_string()))?;
        entries.sort_by_key(|entry| (entry.difficulty, entry.wrong_turns));
        Ok(entries)
    }

    fn entry(&self, index: usize, seed: u64) -> Result<Entry, GenerateError> {
        // One maze takes only a moment, and its progress is not the book's.
        let progress = &Progress::default();
        let level = Difficulty::ALL[index * Difficulty::ALL.len() / self.count];
        let difficulty = self.recipe.difficulty.unwrap_or(level);
        let recipe = Recipe {
            seed,
            tiling: self.tiling(index),
            difficulty: Some(difficulty),
            ..self.recipe.clone()
        };
        let maze = recipe.generate(progress)?;
        let maze = maze.with_thin_walls().unwrap_or(maze);
        Ok(Entry {
            difficulty,
            wrong_turns: wrong_turns(&maze, progress)?,
            route: shortest_path(&maze, progress).map_err(GenerateError::NoSolutionDrawn)?,
            maze,
        })
    }
}

impl Job for Book {
    type Reply = Result<Exported, Problem>;

    fn run(self, progress: &Progress) -> Self::Reply {
        let mazes = Mazes(self.entries(progress)?);
        let bytes = book::write(&mazes, &self.wishes, progress);
        Ok(Exported {
            bytes: bytes.map_err(|stopped| Problem::new(stopped).erase())?,
            warnings: Vec::new(),
        })
    }
}

/// Never empty.
struct Mazes(Vec<Entry>);

impl Mazes {
    /// How many times as wide as it is high the least flat maze is.
    fn flatness(&self) -> f32 {
        let extents = self.0.iter().map(|entry| entry.maze.tiling().extent());
        extents.map(|size| size.x / size.y).fold(f32::MAX, f32::min)
    }
}

impl Contents for Mazes {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn title(&self) -> String {
        "Mazes".to_owned()
    }

    fn subtitle(&self) -> String {
        let [first, last] = [0, self.count() - 1].map(|index| self.0[index].difficulty.name());
        match self.count() {
            1 => "One maze, with its solution".to_owned(),
            mazes if first == last => count(mazes, &format!("{first} maze")),
            mazes => format!("{}, from {first} to {last}", count(mazes, "maze")),
        }
    }

    fn instructions(&self) -> Vec<&'static str> {
        vec![
            "Go in by the arrow that points in, and find your way to the arrow that points out.",
            "The solutions are at the back.",
        ]
    }

    fn is_wide(&self) -> bool {
        self.flatness() > 2.0
    }

    fn per_page(&self) -> (usize, usize) {
        if self.is_wide() {
            let stacked = (self.flatness() as usize).min(4);
            return (stacked, stacked);
        }
        let widths = self
            .0
            .iter()
            .map(|entry| entry.maze.tiling().extent().max_element());
        match widths.fold(0.0, f32::max) as usize {
            ..=10 => (6, 12),
            11..=16 => (4, 12),
            17..=45 => (1, 6),
            _ => (1, 2),
        }
    }

    fn draw_cover(&self, page: &mut Page, area: Rect) {
        // Not one of the puzzles, since it shows its solution.
        let sample = || {
            let (recipe, progress) = (
                Recipe::new(Tiling::clamped(Grid::Round, 11, 0), 3),
                &Progress::default(),
            );
            let maze = recipe.generate(progress).ok()?;
            Some((shortest_path(&maze, progress).ok()?, maze))
        };
        if let Some((route, maze)) = sample() {
            page::draw(page, area, &maze, Some(&route));
        }
    }

    fn caption(&self, index: usize, is_solved: bool) -> String {
        let Entry {
            difficulty,
            maze,
            route,
            ..
        } = &self.0[index];
        match is_solved {
            true => count(route.len() - 1, "step"),
            false => format!("{}  ·  {}", difficulty.label(), maze.tiling()),
        }
    }

    fn draw(
        &self,
        index: usize,
        is_solved: bool,
        page: &mut Page,
        area: Rect,
    ) -> Result<(), Stopped> {
        let Entry { maze, route, .. } = &self.0[index];
        page::draw(page, area, maze, is_solved.then_some(route));
        Ok(())
    }
}
