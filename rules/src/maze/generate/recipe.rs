//! All that decides a generated maze, and the steps from there to its tiles.

use super::algorithm::Algorithm;
use super::error::GenerateError;
use super::lattice::Lattice;
use super::rng::Rng;
use super::shape::Shape;
use super::{carvers, drawing, join};
use crate::maze::board::{Maze, Size, Tile};
use crate::maze::place::{Direction, Spot};
use crate::maze::trace::{self, Mark, Step, Trace};
use crate::progress::Progress;

/// What the maze fills.
#[derive(Debug, Clone, Copy)]
pub enum Layout<'a> {
    Board {
        size: Size,
        /// Keeps the maze within an outline.
        shape: Option<&'a Shape>,
        /// The percentage of dead ends that are opened into loops.
        braid: u8,
    },
    /// The room around a drawn solution. No new way leads from the entry to the exit.
    Around(&'a Maze),
}

#[derive(Debug, Clone, Copy)]
pub struct Recipe<'a> {
    pub algorithm: Algorithm,
    pub seed: u64,
    pub layout: Layout<'a>,
}

impl Recipe<'_> {
    pub fn generate(&self, progress: &Progress) -> Result<Maze, GenerateError> {
        Ok(self.run(false, progress)?.0)
    }

    /// The same maze as [`Recipe::generate`] gives, and a trace of its making.
    pub fn trace(&self, progress: &Progress) -> Result<(Maze, Trace), GenerateError> {
        let initial = match self.layout {
            Layout::Board { size, .. } => Maze::filled(size, Tile::Wall),
            Layout::Around(drawing) => drawing.clone(),
        };
        trace::check_size(initial.size())?;
        let (maze, mut steps) = self.run(true, progress)?;
        // Whatever was done to tiles, not to the lattice, makes the last steps.
        let mut carved = Trace::new(initial.clone(), steps.clone());
        carved.seek(usize::MAX);
        let rest = (maze.area().spots()).filter(|&spot| carved.maze().get(spot) != maze.get(spot));
        steps.extend(rest.map(|spot| (spot, Mark::Becomes(maze.get(spot)))));
        Ok((maze, Trace::new(initial, steps)))
    }

    fn run(&self, traced: bool, progress: &Progress) -> Result<(Maze, Vec<Step>), GenerateError> {
        let mut rng = Rng::new(self.seed, progress);
        match self.layout {
            Layout::Around(drawn) => drawing::complete(drawn, self.algorithm, traced, &mut rng),
            Layout::Board { size, .. } if size.rows().min(size.cols()) < 3 => {
                Ok((sliver(size), Vec::new()))
            }
            Layout::Board { size, shape, braid } => {
                let mut lattice = match shape {
                    Some(shape) => shape.lattice(size, traced),
                    None => Lattice::new(size, traced, |_| true),
                };
                carvers::carve(self.algorithm, &mut lattice, &mut rng)?;
                if shape.is_some() {
                    lattice.trim_to_shape();
                    join::bridge_islands(&mut lattice);
                    join::repair_forest(&mut lattice, &[], &mut rng)?;
                }
                join::braid(&mut lattice, braid, &mut rng)?;
                let mut maze = Maze::filled(size, Tile::Wall);
                lattice.lay_on(&mut maze);
                // A wide shape is crossed from side to side, or most of it would be off the way.
                let way = if shape.is_some_and(Shape::is_wide) {
                    Direction::Right
                } else {
                    Direction::Down
                };
                let (first, last) = lattice.ends(way);
                tunnel(&mut maze, first, way.opposite(), Tile::Entry);
                tunnel(&mut maze, last, way, Tile::Exit);
                Ok((maze, lattice.into_steps()))
            }
        }
    }
}

/// A board two tiles thick is all edge, so its entry and exit face each other.
fn sliver(size: Size) -> Maze {
    let mut maze = Maze::filled(size, Tile::Wall);
    let (entry, across) = match size.rows() {
        2 => (Spot::new(0, size.cols() / 2), Direction::Down),
        rows => (Spot::new(rows / 2, 0), Direction::Right),
    };
    maze.set(entry, Tile::Entry);
    maze.set(entry.toward(across), Tile::Exit);
    maze
}

/// Digs straight from `spot` to the edge, and puts `endpoint` there.
fn tunnel(maze: &mut Maze, mut spot: Spot, direction: Direction, endpoint: Tile) {
    while maze.is_inner(spot) {
        maze.set(spot, Tile::Path);
        spot = spot.toward(direction);
    }
    maze.set(spot, endpoint);
}
