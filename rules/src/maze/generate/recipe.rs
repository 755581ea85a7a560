//! All that decides a generated maze, and the steps from there to its board.

use serde::{Deserialize, Serialize};

use super::algorithm::Algorithm;
use super::difficulty::{Difficulty, wrong_turns};
use super::error::GenerateError;
use super::lattice::Lattice;
use super::rng::Rng;
use super::shape::Shape;
use super::topology::{AnyGrid, Squares, Topology};
use super::{carvers, drawing, ends, join};
use crate::maze::board::{Maze, SharedMaze, Tile};
use crate::maze::place::Direction;
use crate::maze::tiling::{Grid, Tiling};
use crate::maze::trace::{self, Mark, Step, Trace};
use crate::parallel;
use crate::progress::Progress;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Recipe {
    pub algorithm: Algorithm,
    pub seed: u64,
    pub tiling: Tiling,
    /// Keeps the maze within an outline.
    pub shape: Option<Shape>,
    /// The percentage of dead ends that are opened into loops.
    pub braid: u8,
    /// Chooses among several mazes. Without it, the first is taken.
    pub difficulty: Option<Difficulty>,
    /// A drawn solution to grow the maze around, in place of a tiling, a shape and braiding.
    /// No new way leads from its entry to its exit.
    pub drawing: Option<SharedMaze>,
}

impl Recipe {
    pub fn new(tiling: Tiling, seed: u64) -> Self {
        Self {
            algorithm: Algorithm::default(),
            seed,
            tiling,
            shape: None,
            braid: 0,
            difficulty: None,
            drawing: None,
        }
    }

    pub fn generate(&self, progress: &Progress) -> Result<Maze, GenerateError> {
        Ok(self.run(self.chosen_seed(progress)?, false, progress)?.0)
    }

    /// The same maze as [`Recipe::generate`] gives, and a trace of its making.
    pub fn trace(&self, progress: &Progress) -> Result<(Maze, Trace), GenerateError> {
        trace::check_size(self.board())?;
        let (maze, mut steps) = self.run(self.chosen_seed(progress)?, true, progress)?;
        let initial = match &self.drawing {
            Some(drawing) => Maze::clone(drawing),
            None if maze.has_thin_walls() => maze.walled_up(),
            None => Maze::walled(self.tiling),
        };
        // Whatever was done to the board, not to the lattice, makes the last steps.
        let mut carved = Trace::new(initial.clone(), steps.clone());
        carved.seek(usize::MAX);
        for spot in maze.tiling().spots() {
            if carved.maze().get(spot) != maze.get(spot) {
                steps.push((spot, Mark::Becomes(maze.get(spot))));
            }
            for side in maze.tiling().sides(spot) {
                let is_open = maze.has_passage(spot, side);
                if carved.maze().has_passage(spot, side) != is_open {
                    let side = side as u8;
                    steps.push((spot, Mark::Passage { side, is_open }));
                }
            }
        }
        Ok((maze, Trace::new(initial, steps)))
    }

    fn board(&self) -> Tiling {
        (self.drawing.as_ref()).map_or(self.tiling, |drawing| drawing.tiling())
    }

    /// The seed of the candidate whose wrong turns rank as the difficulty asks.
    fn chosen_seed(&self, progress: &Progress) -> Result<u64, GenerateError> {
        let Some(difficulty) = self.difficulty else {
            return Ok(self.seed);
        };
        let mut rng = Rng::new(self.seed, progress);
        let count = Difficulty::candidates(self.board().cell_count());
        let seeds = Vec::from_iter((0..count).map(|_| rng.bits()));
        let measure = |&seed: &u64| match self.run(seed, false, progress) {
            Ok((maze, _)) => Ok(Ok((wrong_turns(&maze, progress)?, seed))),
            Err(GenerateError::Stopped(stopped)) => Err(stopped),
            Err(cause) => Ok(Err(cause)),
        };
        let ranked: Result<Vec<_>, _> = parallel::map(&seeds, progress, measure)?
            .into_iter()
            .collect();
        let mut ranked = ranked?;
        ranked.sort_unstable();
        Ok(ranked[difficulty.rank_among(count)].1)
    }

    fn run(
        &self,
        seed: u64,
        traced: bool,
        progress: &Progress,
    ) -> Result<(Maze, Vec<Step>), GenerateError> {
        let rng = &mut Rng::new(seed, progress);
        match self.board().grid() {
            Grid::Tiles | Grid::Square => self.run_on::<Squares>(traced, rng),
            _ => self.run_on::<AnyGrid>(traced, rng),
        }
    }

    fn run_on<T: Topology>(
        &self,
        traced: bool,
        rng: &mut Rng,
    ) -> Result<(Maze, Vec<Step>), GenerateError> {
        let Self {
            algorithm, tiling, ..
        } = *self;
        if let Some(drawn) = &self.drawing {
            return drawing::complete::<T>(drawn, algorithm, traced, rng);
        }
        if tiling.grid() == Grid::Tiles && tiling.rows().min(tiling.cols()) < 3 {
            return Ok((ends::sliver(tiling), Vec::new()));
        }
        let mut lattice = match &self.shape {
            Some(shape) => shape.lattice::<T>(tiling, traced)?,
            None => Lattice::new(tiling, traced, |_| true),
        };
        carvers::carve(algorithm, &mut lattice, rng)?;
        if self.shape.is_some() {
            lattice.trim_to_shape();
            join::bridge_islands(&mut lattice);
            join::repair_forest(&mut lattice, &[], rng)?;
        } else if !carvers::spans(algorithm, tiling.grid()) {
            join::mend(&mut lattice, rng)?;
        }
        join::braid(&mut lattice, self.braid, rng)?;
        let mut maze = Maze::walled(tiling);
        maze.tiles.fill(Tile::Wall);
        lattice.lay_on(&mut maze);
        // A wide shape is crossed from side to side, or most of it would be off the way.
        let way = match &self.shape {
            Some(shape) if shape.is_wide() => Direction::Right,
            _ => Direction::Down,
        };
        ends::mark(&mut maze, &lattice, way);
        Ok((maze, lattice.into_steps()))
    }
}
