//! Seeded generators. One recipe gives one maze in every version, so the order in which this
//! code draws its random numbers is part of the product.
//!
//! Every algorithm carves a [`Lattice`] of cells, which then becomes tiles. A shape or a drawing
//! only changes which cells there are, and [`stitch`](join::stitch) joins what they cut apart.

mod carvers;
mod dice;
mod drawing;
mod join;
mod lattice;
mod shape;

use std::str::FromStr;

use super::film::{self, Mark, Step};
use super::{Direction, Film, Maze, Size, SolveError, Spot, Tile, TooLargeToWatch};
use crate::progress::{Progress, Stopped};
use dice::Dice;
use lattice::Lattice;
pub use shape::Shape;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Algorithm {
    #[default]
    Backtracker,
    Prim,
    Kruskal,
    Wilson,
    Eller,
    HuntAndKill,
    Division,
}

impl Algorithm {
    pub const ALL: [Self; 7] = [
        Self::Backtracker,
        Self::Prim,
        Self::Kruskal,
        Self::Wilson,
        Self::Eller,
        Self::HuntAndKill,
        Self::Division,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn label(self) -> &'static str {
        self.words().1
    }

    pub fn description(self) -> &'static str {
        self.words().2
    }

    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Backtracker => (
                "backtracker",
                "Backtracker",
                "Long corridors and few dead ends.",
            ),
            Self::Prim => ("prim", "Prim", "Spreads out, with many dead ends."),
            Self::Kruskal => ("kruskal", "Kruskal", "Joins scraps into an even texture."),
            Self::Wilson => ("wilson", "Wilson", "Makes every maze equally likely."),
            Self::Eller => ("eller", "Eller", "Builds one row at a time."),
            Self::HuntAndKill => (
                "hunt-and-kill",
                "Hunt-and-kill",
                "Winds about, then hunts for a gap.",
            ),
            Self::Division => (
                "division",
                "Recursive division",
                "Long straight walls and boxy rooms.",
            ),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("no such algorithm")]
pub struct UnknownAlgorithm;

impl FromStr for Algorithm {
    type Err = UnknownAlgorithm;

    fn from_str(name: &str) -> Result<Self, UnknownAlgorithm> {
        (Self::ALL.into_iter())
            .find(|algorithm| algorithm.name().eq_ignore_ascii_case(name))
            .ok_or(UnknownAlgorithm)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error("the picture has no shape that stands out from its background")]
    NoShape,
    #[error("draw a path from an entry to an exit first: {0}")]
    NoSolutionDrawn(SolveError),
    #[error("the drawing has a second {} at {}", .1.name(), .0)]
    SecondGate(Spot, Tile),
    #[error("the drawing at {0} is not joined to the rest")]
    Stray(Spot),
    #[error("the drawing opens the edge at {0}, where only the entry and the exit may")]
    OpenEdge(Spot),
    #[error(transparent)]
    TooLargeToWatch(#[from] TooLargeToWatch),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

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

    /// The same maze as [`Recipe::generate`] gives, and a film of its making.
    pub fn film(&self, progress: &Progress) -> Result<(Maze, Film), GenerateError> {
        let opening = match self.layout {
            Layout::Board { size, .. } => Maze::filled(size, Tile::Wall),
            Layout::Around(drawing) => drawing.clone(),
        };
        film::check_size(opening.size())?;
        let (maze, mut steps) = self.run(true, progress)?;
        // Whatever was done to tiles, not to the lattice, makes the last steps.
        let mut carved = Film::new(opening.clone(), steps.clone());
        carved.seek(usize::MAX);
        let rest = (maze.area().spots()).filter(|&spot| carved.maze().get(spot) != maze.get(spot));
        steps.extend(rest.map(|spot| (spot, Mark::Becomes(maze.get(spot)))));
        Ok((maze, Film::new(opening, steps)))
    }

    fn run(&self, filmed: bool, progress: &Progress) -> Result<(Maze, Vec<Step>), GenerateError> {
        let mut dice = Dice::new(self.seed, progress);
        match self.layout {
            Layout::Around(drawn) => drawing::complete(drawn, self.algorithm, filmed, &mut dice),
            Layout::Board { size, .. } if size.rows().min(size.cols()) < 3 => {
                Ok((sliver(size), Vec::new()))
            }
            Layout::Board { size, shape, braid } => {
                let mut lattice = match shape {
                    Some(shape) => shape.lattice(size, filmed),
                    None => Lattice::new(size, filmed, |_| true),
                };
                carvers::carve(self.algorithm, &mut lattice, &mut dice)?;
                if shape.is_some() {
                    lattice.trim_to_shape();
                    join::bridge_islands(&mut lattice);
                    join::stitch(&mut lattice, &[], &mut dice)?;
                }
                join::braid(&mut lattice, braid, &mut dice)?;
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

/// Digs straight from `spot` to the edge, and puts `gate` there.
fn tunnel(maze: &mut Maze, mut spot: Spot, direction: Direction, gate: Tile) {
    while maze.is_inner(spot) {
        maze.set(spot, Tile::Path);
        spot = spot.toward(direction);
    }
    maze.set(spot, gate);
}
