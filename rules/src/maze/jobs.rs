//! The work on a maze that may take longer than a frame.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::board::{Maze, SharedMaze, Tile};
use super::checklist::Fix;
use super::export::{Export, tiled};
use super::generate::{Recipe, Shape};
use super::place::Spot;
use super::read::load;
use super::solvers::{Solver, WatchError};
use super::survey::{Overlays, Survey};
use super::tiling::Tiling;
use super::trace::Trace;
use super::walk::Walk;
use crate::document::Exported;
use crate::job::Job;
use crate::picture;
use crate::problem::Problem;
use crate::progress::{Progress, Stopped};

fn problem(cause: impl ToString) -> Problem {
    Problem::new(cause.to_string())
}

#[derive(Serialize, Deserialize)]
pub struct SurveyJob(pub SharedMaze, pub Overlays);

impl Job for SurveyJob {
    type Reply = Result<Survey, Stopped>;

    fn run(self, progress: &Progress) -> Self::Reply {
        Survey::of(&self.0, self.1, progress)
    }
}

/// Work that gives the editor another board.
#[derive(Serialize, Deserialize)]
pub enum BoardJob {
    Fix(SharedMaze, Fix),
    Fill(SharedMaze, Spot, Tile),
    Generate(Recipe),
    /// Also gives the trace.
    Watch(Recipe),
}

impl Job for BoardJob {
    type Reply = Result<(Maze, Option<Trace>), Problem>;

    fn run(self, progress: &Progress) -> Self::Reply {
        match self {
            Self::Fix(maze, fix) => Ok((fix.apply(&maze, progress).map_err(problem)?, None)),
            Self::Fill(maze, start, tile) => Ok((maze.flooded(start, tile), None)),
            Self::Generate(recipe) => Ok((recipe.generate(progress).map_err(problem)?, None)),
            Self::Watch(recipe) => recipe
                .trace(progress)
                .map(|(maze, trace)| (maze, Some(trace)))
                .map_err(problem),
        }
    }
}

/// Finds the shape in a picture's file.
#[derive(Serialize, Deserialize)]
pub struct ShapeJob {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl Job for ShapeJob {
    type Reply = Result<Shape, Problem>;

    fn run(self, _: &Progress) -> Self::Reply {
        let picture = picture::decode(&self.bytes).map_err(problem);
        let shape = picture.and_then(|picture| Shape::from_picture(&picture).map_err(problem));
        shape.map_err(|problem| problem.in_file(&self.path))
    }
}

/// Runs every solver, to compare them, and keeps the trace of this one.
#[derive(Serialize, Deserialize)]
pub struct SolveJob(pub SharedMaze, pub Solver);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SolverResult {
    pub visited: usize,
    /// `None` if it gave up.
    pub steps: Option<usize>,
}

impl Job for SolveJob {
    /// The results are in the order of [`Solver::ALL`].
    type Reply = Result<(Trace, Vec<SolverResult>), Problem>;

    fn run(self, progress: &Progress) -> Self::Reply {
        let Self(maze, shown) = self;
        let result = |solver: Solver| {
            let attempt = solver.attempt(&maze, progress)?;
            Ok(SolverResult {
                visited: attempt.visited,
                steps: attempt.route.map(|route| route.len() - 1),
            })
        };
        let results: Result<_, WatchError> = Solver::ALL.into_iter().map(result).collect();
        let attempt = shown.attempt(&maze, progress).map_err(problem)?;
        Ok((attempt.trace, results.map_err(problem)?))
    }
}

/// Starts a walk, which needs the shortest path.
#[derive(Serialize, Deserialize)]
pub struct WalkJob {
    pub maze: SharedMaze,
    pub fog: bool,
}

impl Job for WalkJob {
    type Reply = Result<Walk, Problem>;

    fn run(self, progress: &Progress) -> Self::Reply {
        Walk::new(self.maze, self.fog, progress).map_err(problem)
    }
}

impl Job for Export {
    type Reply = Result<Exported, Problem>;

    fn run(self, progress: &Progress) -> Self::Reply {
        Ok(Exported {
            bytes: self.to_bytes(progress).map_err(problem)?,
            warnings: Vec::new(),
        })
    }
}

/// Draws the picture that our Tiled maps take their tiles from.
#[derive(Serialize, Deserialize)]
pub struct TileSetJob;

impl Job for TileSetJob {
    type Reply = Result<Exported, Problem>;

    fn run(self, _: &Progress) -> Self::Reply {
        Ok(Exported {
            bytes: tiled::tile_set(),
            warnings: Vec::new(),
        })
    }
}

/// Reads some files of the library, to say what each holds.
#[derive(Serialize, Deserialize)]
pub struct SummaryJob(pub Vec<Vec<u8>>);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub tiling: Tiling,
    pub fingerprint: u32,
}

impl Job for SummaryJob {
    /// `None` for a faulty file.
    type Reply = Vec<Option<Summary>>;

    fn run(self, progress: &Progress) -> Self::Reply {
        let summary = |bytes| {
            let maze = load(bytes).ok()?.maze;
            Some(Summary {
                tiling: maze.tiling(),
                fingerprint: maze.fingerprint(),
            })
        };
        let files = self.0.into_iter().take_while(|_| progress.check().is_ok());
        files.map(summary).collect()
    }
}
