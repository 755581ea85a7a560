//! Runs the optimal solver, and tells of its progress on stderr.

use std::collections::HashMap;
use std::time::Duration;

use rules::job::Job;
use rules::progress::{Progress, Stopped};
use rules::slider::{Board, Move, Size, SolveOptimally, cache_files};

use crate::cli::failure::{Failure, tell};
use crate::platform::clock::Stopwatch;
use crate::platform::jobs::{Jobs, Task};
use crate::scenes::slider::{CacheFolder, Prepared, prepare_solver};

const POLL: Duration = Duration::from_millis(20);
/// A search is spoken of only once it has taken this long, and then this seldom.
const TELL_EVERY_SECONDS: u64 = 5;
const FIRST_TRY: Duration = Duration::from_millis(100);

pub struct OptimalSolver {
    jobs: Jobs,
    /// The tables of each size met so far. The task is gone once they are ready, and goes on
    /// through a timeout, for the sake of the next board.
    tables: HashMap<Size, Option<Task<Prepared>>>,
}

impl OptimalSolver {
    pub fn new(jobs: Jobs) -> Self {
        let tables = HashMap::new();
        Self { jobs, tables }
    }

    /// `board` must be solvable, and small enough. `line` names it in messages.
    pub fn solve(
        &mut self,
        board: &Board,
        line: usize,
        deadline: &Progress,
    ) -> Result<Result<Vec<Move>, Stopped>, Failure> {
        if self.load_tables(board.size(), deadline)?.is_err() {
            tell(
                "The solver's tables were not ready. Once built, with no --timeout, they are kept.",
            );
            return Ok(Err(Stopped));
        }
        // Most boards take so little time that starting a thread for each would show.
        if let Some(plan) = SolveOptimally(board.clone()).run(&deadline.with_timeout(FIRST_TRY)) {
            return Ok(Ok(plan.moves().to_vec()));
        }
        let mut search = Some(self.jobs.spawn(SolveOptimally(board.clone())));
        let (clock, mut told) = (Stopwatch::start(), 0);
        let plan = wait(&mut search, deadline, |done| {
            let period = clock.elapsed().as_secs() / TELL_EVERY_SECONDS;
            if std::mem::replace(&mut told, period) != period {
                tell(format!("Searching line {line}: about {:.0}%", done * 100.0));
            }
        });
        match plan.map(Option::flatten) {
            Ok(Some(plan)) => Ok(Ok(plan.moves().to_vec())),
            Ok(None) => Err(self.breakdown()),
            Err(stopped) => Ok(Err(stopped)),
        }
    }

    fn load_tables(
        &mut self,
        size: Size,
        deadline: &Progress,
    ) -> Result<Result<(), Stopped>, Failure> {
        let prepare = || {
            let is_worth_caching = !cache_files(size).is_empty();
            is_worth_caching.then(|| prepare_solver(size, &self.jobs, &CacheFolder::default()))
        };
        let (task, mut told) = (self.tables.entry(size).or_insert_with(prepare), None);
        if task.is_none() {
            return Ok(Ok(()));
        }
        let prepared = wait(task, deadline, |done| {
            let quarter = (done * 4.0) as u32;
            if done > 0.0 && told.replace(quarter) != Some(quarter) {
                tell(format!("Building the {size} tables: {}%", quarter * 25));
            }
        });
        match prepared {
            Ok(Some(Ok(warning))) => {
                warning.into_iter().for_each(tell);
                Ok(Ok(()))
            }
            Ok(Some(Err(error))) => Err(Failure::BadInput(error.to_string())),
            Ok(None) => Err(self.breakdown()),
            Err(stopped) => Ok(Err(stopped)),
        }
    }

    fn breakdown(&self) -> Failure {
        let causes = self.jobs.take_failures().join("; ");
        Failure::BadInput(format!("the optimal solver failed: {causes}"))
    }
}

/// The task's reply, or `None` if it died. Meanwhile `watch` learns how far it is.
fn wait<Reply>(
    task: &mut Option<Task<Reply>>,
    deadline: &Progress,
    mut watch: impl FnMut(f32),
) -> Result<Option<Reply>, Stopped> {
    while let Some(running) = task {
        deadline.check()?;
        watch(running.progress().fraction());
        if let Some(reply) = Task::wait(task, POLL) {
            return Ok(Some(reply));
        }
    }
    Ok(None)
}
