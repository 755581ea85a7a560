//! The solvers at work: a plan for hints, a shorter one when it comes, and the review of a win.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use directories::ProjectDirs;
use rules::progress::Progress;
use rules::slider::{Board, Move, OPTIMAL_LIMIT, Plan, Solver, TableError};

use super::table::{Mode, Review, Table, Win};
use crate::app::{Shell, Task};

/// Where the optimal solver's tables are kept: the platform's cache folder, if it has one.
#[derive(Resource, Clone)]
pub struct CacheFolder(pub Option<PathBuf>);

impl Default for CacheFolder {
    fn default() -> Self {
        Self(ProjectDirs::from("", "", "Pentacade").map(|dirs| dirs.cache_dir().to_owned()))
    }
}

#[derive(Resource, Default)]
pub struct Advisor {
    plan: Option<Plan>,
    /// The player will make do with quick plans for the rest of this game.
    declined: bool,
    fifteen: Option<Arc<Solver>>,
    loading: Option<Task<Result<Solver, TableError>>>,
    search: Option<Task<Option<Plan>>>,
    review: Option<Task<Option<Vec<u8>>>>,
}

/// The way on from a board.
#[derive(Clone, Copy)]
pub struct Advice {
    pub next: Move,
    pub length: usize,
    pub is_optimal: bool,
}

impl Advisor {
    pub fn advice(&self, board: &Board) -> Option<Advice> {
        let plan = self.plan.as_ref()?;
        let moves = plan.remaining(board)?;
        Some(Advice {
            next: *moves.first()?,
            length: moves.len(),
            is_optimal: plan.is_optimal(),
        })
    }

    /// Like [`Advisor::advice`], and makes a quick plan if the board has left the last one.
    pub fn consult(&mut self, board: &Board) -> Option<Advice> {
        if self.advice(board).is_none() {
            self.plan = Plan::quick(board);
            self.stop_searching();
        }
        self.advice(board)
    }

    /// Whether a shorter plan for this board may yet come.
    pub fn may_improve(&self, board: &Board) -> bool {
        let is_rough = self.advice(board).is_some_and(|advice| !advice.is_optimal);
        is_rough && board.size() <= OPTIMAL_LIMIT && !self.declined
    }

    /// What the player may be waiting for.
    pub fn work(&self) -> Option<(&'static str, &Progress)> {
        let loading = self.loading.as_ref().map(Task::progress);
        let search = self.search.as_ref().map(Task::progress);
        let review = self.review.as_ref().map(Task::progress);
        [
            ("Preparing the 4×4 solver…", loading),
            ("Finding the shortest solution…", search),
            ("Reviewing your moves…", review),
        ]
        .into_iter()
        .find_map(|(label, progress)| Some((label, progress?)))
    }

    pub fn cancel(&mut self, table: &mut Table) {
        (self.loading, self.search, self.review) = (None, None, None);
        self.declined = true;
        if let Some(win) = unreviewed(table) {
            win.review = Review::Skipped;
        }
    }

    pub fn stop_searching(&mut self) {
        self.search = None;
    }

    /// Drops the work on a game that has been replaced. The review of the last win goes on.
    pub fn forget_game(&mut self) {
        (self.plan, self.search) = (None, None);
        self.declined = false;
    }

    /// Drops all work, as a new win takes the place of the last.
    pub fn forget_win(&mut self) {
        self.forget_game();
        self.review = None;
    }

    /// Collects finished work, and starts whatever the table now needs.
    pub fn update(&mut self, table: &mut Table, cache: &CacheFolder, shell: &mut Shell) {
        self.collect(table, shell);
        let ctx = &shell.ctx();
        let board = table.game.board();
        if matches!(table.mode, Mode::Playing { hint: true } | Mode::Solving) {
            self.consult(board);
            if self.search.is_none()
                && self.may_improve(board)
                && let Some(solver) = self.solver(board.size(), cache, ctx)
            {
                let board = board.clone();
                self.search = Some(Task::spawn(ctx, move |progress| {
                    Some(Plan::optimal(
                        board.size(),
                        solver.solve(&board, progress).ok()??,
                    ))
                }));
            }
        }
        if self.review.is_none()
            && let Some(win) = unreviewed(table)
            && let Some(solver) = self.solver(win.game.board().size(), cache, ctx)
        {
            let moves = win.game.moves();
            let review = move |progress: &Progress| solver.review(&moves, progress).ok();
            self.review = Some(Task::spawn(ctx, review));
        }
    }

    fn collect(&mut self, table: &mut Table, shell: &mut Shell) {
        match Task::finished(&mut self.loading).map(|loaded| shell.report(loaded)) {
            Some(Some(solver)) => {
                if let Some(problem) = solver.unsaved() {
                    let message =
                        format!("The solver's tables will be built again next time. {problem}");
                    shell.toasts.warning(message);
                }
                self.fifteen = Some(Arc::new(solver));
            }
            Some(None) => self.cancel(table),
            None => {}
        }
        // The player may have moved on while the search ran.
        let is_of_use = |plan: &Plan| plan.remaining(table.game.board()).is_some();
        if let Some(plan) = Task::finished(&mut self.search).flatten().filter(is_of_use) {
            self.plan = Some(plan);
        }
        if let (Some(review), Some(win)) = (Task::finished(&mut self.review), unreviewed(table)) {
            win.review = review.map_or(Review::Skipped, Review::Done);
        }
    }

    /// `None` while its tables load.
    fn solver(
        &mut self,
        size: usize,
        cache: &CacheFolder,
        ctx: &egui::Context,
    ) -> Option<Arc<Solver>> {
        if size < OPTIMAL_LIMIT {
            return Solver::small(size);
        }
        if self.fifteen.is_none() && self.loading.is_none() {
            let folder = cache.0.clone();
            let load = move |progress: &Progress| Solver::fifteen(folder.as_deref(), progress);
            self.loading = Some(Task::spawn(ctx, load));
        }
        self.fifteen.clone()
    }
}

fn unreviewed(table: &mut Table) -> Option<&mut Win> {
    table
        .last_win
        .as_mut()
        .filter(|win| win.review == Review::Wanted)
}
