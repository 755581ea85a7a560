//! The solvers at work: a plan for hints, a shorter one when it comes, and the review of a win.

use std::path::PathBuf;

use bevy::prelude::*;
use rules::progress::Progress;
use rules::slider::{Board, Move, OPTIMAL_CELLS, Plan, ReviewWin, Size, TableError};

use crate::platform::jobs::Task;
use crate::platform::storage;

/// Where the optimal solver's tables are kept: the platform's cache folder, if it has one.
#[derive(Resource, Clone)]
pub struct CacheFolder(pub Option<PathBuf>);

impl Default for CacheFolder {
    fn default() -> Self {
        Self(storage::cache_folder())
    }
}

/// Up to this many cells, a quick plan takes about a frame, and needs no job.
const INSTANT_CELLS: usize = 100;

/// Once an optimal solver is ready, a warning if its tables could not be cached.
pub type Prepared = Result<Option<String>, TableError>;

#[derive(Resource, Default)]
pub struct SolverState {
    pub plan: Option<Plan>,
    /// The starting board of the game that the plan and the search are for.
    pub game_start: Option<Board>,
    /// If so, quick plans serve for the rest of this game.
    pub search_was_cancelled: bool,
    /// The sizes whose tables are loaded.
    pub prepared: Vec<Size>,
    pub preparing: Option<Task<Prepared>>,
    pub size_in_preparation: Option<Size>,
    pub search: Option<Task<Option<Plan>>>,
    pub review: Option<Task<Option<Vec<u8>>>>,
    pub under_review: Option<ReviewWin>,
}

/// The next move from a board, and how many remain.
#[derive(Clone, Copy)]
pub struct Hint {
    pub next: Move,
    pub length: usize,
    pub is_optimal: bool,
}

impl SolverState {
    pub fn hint(&self, board: &Board) -> Option<Hint> {
        let plan = self.plan.as_ref()?;
        let moves = plan.remaining(board)?;
        Some(Hint {
            next: *moves.first()?,
            length: moves.len(),
            is_optimal: plan.is_optimal(),
        })
    }

    /// Like [`SolverState::hint`], and makes a quick plan if the board has left the last one.
    /// That of a large board is left to a job.
    pub fn hint_or_replan(&mut self, board: &Board) -> Option<Hint> {
        if self.hint(board).is_none() && board.size().cells() <= INSTANT_CELLS {
            (self.plan, self.search) = (Plan::quick(board), None);
        }
        self.hint(board)
    }

    /// Whether a shorter plan for this board may yet come.
    pub fn may_improve(&self, board: &Board) -> bool {
        let is_rough = self.hint(board).is_some_and(|hint| !hint.is_optimal);
        is_rough && board.size().cells() <= OPTIMAL_CELLS && !self.search_was_cancelled
    }

    /// What the player may be waiting for.
    pub fn work(&self) -> Option<(&'static str, &Progress)> {
        let preparing = self.preparing.as_ref().map(Task::progress);
        let search = self.search.as_ref().map(Task::progress);
        let review = self.review.as_ref().map(Task::progress);
        let is_optimal = |start: &Board| start.size().cells() <= OPTIMAL_CELLS;
        let searching = match self.game_start.as_ref().is_some_and(is_optimal) {
            true => "Finding the shortest solution…",
            false => "Finding a solution…",
        };
        [
            ("Preparing the solver…", preparing),
            (searching, search),
            ("Reviewing the moves…", review),
        ]
        .into_iter()
        .find_map(|(label, progress)| Some((label, progress?)))
    }

    /// Drops the work on a game that has been replaced. The review of the last win goes on.
    pub fn forget_game(&mut self) {
        (self.plan, self.search) = (None, None);
        self.search_was_cancelled = false;
    }
}
