//! The solvers' work as requests and replies.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::moves::Move;
use super::optimal::{CacheFile, Solver, TableError};
use super::plan::Plan;
use super::size::Size;
use crate::job::Job;
use crate::progress::Progress;

/// Tables are large, so they stay with whoever runs the jobs and travel only once. This builds
/// them if no [`PrepareSolver`] has brought them, as in a worker that was restarted.
fn solver(size: Size, progress: &Progress) -> Option<&'static Solver> {
    let (solver, _) = Solver::shared(size, Vec::new(), progress).ok()?;
    Some(solver)
}

/// Readies the optimal solver of one shape. Replies with the files that the cache should gain.
#[derive(Serialize, Deserialize)]
pub struct PrepareSolver {
    pub size: Size,
    pub cached: Vec<CacheFile>,
}

impl Job for PrepareSolver {
    type Reply = Result<Vec<CacheFile>, TableError>;

    fn run(self, progress: &Progress) -> Self::Reply {
        let (_, built) = Solver::shared(self.size, self.cached, progress)?;
        Ok(built)
    }
}

/// Replies with `None` if the board has no solution, or the job was stopped.
#[derive(Serialize, Deserialize)]
pub struct SolveQuickly(pub Board);

impl Job for SolveQuickly {
    type Reply = Option<Plan>;

    fn run(self, progress: &Progress) -> Option<Plan> {
        Plan::quick_unless_stopped(&self.0, progress)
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
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ReviewWin {
    pub size: Size,
    pub moves: Vec<Move>,
}

impl Job for ReviewWin {
    type Reply = Option<Vec<u8>>;

    fn run(self, progress: &Progress) -> Option<Vec<u8>> {
        let solver = solver(self.size, progress)?;
        solver.review(self.size, &self.moves, progress).ok()
    }
}
