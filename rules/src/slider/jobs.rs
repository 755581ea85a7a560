//! The solvers' work as requests and replies.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::moves::Move;
use super::optimal::{CacheFile, OPTIMAL_LIMIT, Solver, TableError};
use super::plan::Plan;
use super::size::Size;
use crate::job::Job;
use crate::progress::Progress;

/// The 4x4 tables are 36 MB, so they stay with whoever runs the jobs and travel only once.
static FIFTEEN: OnceLock<Solver> = OnceLock::new();

/// Builds the tables if no [`PrepareSolver`] has brought them, as in a worker that was restarted.
fn solver(size: Size, progress: &Progress) -> Option<&'static Solver> {
    if size != Size::square(OPTIMAL_LIMIT) {
        return Solver::small(size.width());
    }
    if FIFTEEN.get().is_none() {
        let cached = Vec::new();
        PrepareSolver { size, cached }.run(progress).ok()?;
    }
    FIFTEEN.get()
}

/// Readies the optimal solver of one size. Replies with the files that the cache should gain.
#[derive(Serialize, Deserialize)]
pub struct PrepareSolver {
    pub size: Size,
    pub cached: Vec<CacheFile>,
}

impl Job for PrepareSolver {
    type Reply = Result<Vec<CacheFile>, TableError>;

    fn run(self, progress: &Progress) -> Self::Reply {
        if self.size != Size::square(OPTIMAL_LIMIT) {
            Solver::small(self.size.width());
            return Ok(Vec::new());
        }
        let (solver, built) = Solver::fifteen(self.cached, progress)?;
        FIFTEEN.get_or_init(|| solver);
        Ok(built)
    }
}

/// Replies with `None` if the board has no solution or no optimal solver, or the job was stopped.
#[derive(Serialize, Deserialize)]
pub struct SolveOptimally(pub Board);

impl Job for SolveOptimally {
    type Reply = Option<Plan>;

    fn run(self, progress: &Progress) -> Option<Plan> {
        let size = self.0.size();
        let moves = solver(size, progress)?.solve(&self.0, progress);
        Some(Plan::optimal(size, moves.ok()??))
    }
}

/// [`Solver::review`] of a game that these moves won.
#[derive(Serialize, Deserialize)]
pub struct ReviewWin {
    pub size: Size,
    pub moves: Vec<Move>,
}

impl Job for ReviewWin {
    type Reply = Option<Vec<u8>>;

    fn run(self, progress: &Progress) -> Option<Vec<u8>> {
        let solver = solver(self.size, progress)?;
        solver.review(&self.moves, progress).ok()
    }
}
