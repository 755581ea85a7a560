//! Random puzzles with one solution and a chosen difficulty.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::clues::Clues;
use super::difficulty::Difficulty;
use super::grid::{Cell, Grid};
use super::ink::{EMPTY, Ink};
use super::logic::Logic;
use crate::progress::{Progress, Stopped};
use crate::random::{self, Random};

/// The longest side of a random puzzle.
pub const MAX_RANDOM_SIDE: usize = 30;

/// The search gives up after solving this many lines. Counting work, not time, keeps a seed's
/// puzzle the same on every machine.
const EFFORT: usize = 300_000;
/// The share of that which one attempt at looking ahead may take.
const LOOK_AHEAD_EFFORT: usize = 12_000;
/// A picture that has stopped getting nearer to the goal is dropped after this many changes.
const MAX_STALLED_CHANGES: usize = 150;

/// A picture whose clues have one solution, and how hard they are. That is `wanted`, unless the
/// grid is too small to hold such a puzzle; it is then the nearest that turned up.
pub fn generate(
    (height, width): (usize, usize),
    inks: Ink,
    wanted: Difficulty,
    seed: u64,
    progress: &Progress,
) -> Result<(Grid, Difficulty), Stopped> {
    let mut generator = Generator {
        height,
        width,
        inks,
        wanted,
        random: random::seeded(seed),
        effort: 0,
        progress,
    };
    let mut best = generator.attempt()?;
    while best.difficulty != wanted && generator.effort < EFFORT {
        let next = generator.attempt()?;
        if next.distance < best.distance {
            best = next;
        }
    }
    Ok((best.picture, best.difficulty))
}

struct Generator<'a> {
    height: usize,
    width: usize,
    inks: Ink,
    wanted: Difficulty,
    random: Random,
    effort: usize,
    progress: &'a Progress,
}

/// A picture that is proved to have one solution.
struct Candidate {
    picture: Grid,
    difficulty: Difficulty,
    /// How far it is from the wanted difficulty.
    distance: usize,
}

impl Generator<'_> {
    /// Changes one cell after another, and keeps each change that leads no further from the goal.
    fn attempt(&mut self) -> Result<Candidate, Stopped> {
        let mut current = self.first_candidate()?;
        let mut changes_left = MAX_STALLED_CHANGES;
        while current.difficulty != self.wanted && self.effort < EFFORT && changes_left > 0 {
            changes_left -= 1;
            let mut picture = current.picture.clone();
            let row = self.random.random_range(0..self.height);
            let column = self.random.random_range(0..self.width);
            let cell = Cell { row, column };
            picture[cell] = if picture[cell] == EMPTY {
                self.any_ink()
            } else {
                EMPTY
            };
            if let Ok(next) = self.judge(picture)?
                && next.distance <= current.distance
                && next.picture.inks_used().without(EMPTY)
                    == current.picture.inks_used().without(EMPTY)
            {
                if next.distance < current.distance {
                    changes_left = MAX_STALLED_CHANGES;
                }
                current = next;
            }
        }
        Ok(current)
    }

    fn any_ink(&mut self) -> Ink {
        match self.inks {
            1 => 1,
            inks => self.random.random_range(1..=inks),
        }
    }

    /// Gives undecided cells of a random picture the first ink until none is left. Line logic
    /// never stops at cells that all have one ink, so this ends.
    fn first_candidate(&mut self) -> Result<Candidate, Stopped> {
        let mut picture = self.blobs();
        loop {
            let undecided = match self.judge(picture.clone())? {
                Ok(candidate) => return Ok(candidate),
                Err(undecided) => undecided,
            };
            let others = Vec::from_iter(undecided.into_iter().filter(|&cell| picture[cell] != 1));
            for &cell in others.sample(&mut self.random, 1 + others.len() / 60) {
                picture[cell] = 1;
            }
        }
    }

    /// Smoothed noise. Large, dense shapes give long runs, which are easy to place.
    fn blobs(&mut self) -> Grid {
        let (neighbour_weight, percent_filled) = match self.wanted {
            Difficulty::Easy => (4, 60),
            Difficulty::Medium => (2, 54),
            Difficulty::Hard | Difficulty::Expert => (1, 48),
        };
        // Inks give much away, so a colour puzzle needs more gaps to be as hard.
        let percent_filled = match self.wanted {
            _ if self.inks == 1 => percent_filled,
            Difficulty::Easy => 75,
            Difficulty::Medium => 55,
            Difficulty::Hard | Difficulty::Expert => 40,
        };
        let mut cells = self.cells_by_noise(neighbour_weight, 1);
        cells.truncate((cells.len() * percent_filled).div_ceil(100));
        let mut picture = Grid::new(self.height, self.width, EMPTY);
        cells.iter().for_each(|&cell| picture[cell] = 1);
        if self.inks > 1 {
            // Each ink takes an equal band of a smoother noise.
            let mut cells = self.cells_by_noise(neighbour_weight, 3);
            cells.retain(|&cell| picture[cell] != EMPTY);
            for (rank, &cell) in cells.iter().enumerate() {
                picture[cell] = 1 + (rank * usize::from(self.inks) / cells.len()) as Ink;
            }
        }
        picture
    }

    fn cells_by_noise(&mut self, neighbour_weight: i32, smoothings: usize) -> Vec<Cell> {
        let (height, width) = (self.height, self.width);
        let mut noise = Grid::from_fn(height, width, |_| self.random.random_range(-1000..=1000));
        for _ in 0..smoothings {
            noise = Grid::from_fn(height, width, |cell| {
                let around: i32 = noise.around(cell).map(|near| noise[near]).sum();
                4 * noise[cell] + neighbour_weight * around
            });
        }
        let mut cells: Vec<_> = noise.cells().collect();
        cells.sort_by_key(|&cell| noise[cell]);
        cells
    }

    /// The picture as a candidate, or else the cells that could not be decided.
    fn judge(&mut self, picture: Grid) -> Result<Result<Candidate, Vec<Cell>>, Stopped> {
        let clues = Clues::of(&picture);
        let mut logic = Logic::solve(&clues, self.progress)?;
        let undecided = logic.undecided();
        // A standstill over a last few cells would not make a puzzle for experts.
        let is_real_standstill = undecided.len() >= picture.values().len() / 12;
        if self.wanted == Difficulty::Expert && is_real_standstill && self.effort < EFFORT {
            logic.look_ahead(LOOK_AHEAD_EFFORT, self.progress)?;
        }
        self.effort += logic.effort;
        if logic.solution().is_none() {
            return Ok(Err(logic.undecided()));
        }
        let passes = self.wanted.passes(self.height, self.width);
        let (difficulty, distance) = match (undecided.is_empty(), self.wanted) {
            (false, _) => (Difficulty::Expert, 0),
            // The more passes a puzzle takes, the nearer it is to a standstill.
            (true, Difficulty::Expert) => {
                (Difficulty::of_solved(&logic), usize::MAX - logic.passes)
            }
            (true, _) => {
                let nearest = logic.passes.clamp(*passes.start(), *passes.end());
                (
                    Difficulty::of_solved(&logic),
                    nearest.abs_diff(logic.passes),
                )
            }
        };
        Ok(Ok(Candidate {
            picture,
            difficulty,
            distance,
        }))
    }
}
