//! Starts the solvers' jobs as the game needs them, and collects their replies.

use bevy::prelude::*;
use rules::files::MIB;
use rules::slider::{
    CacheFile, PrepareSolver, ReviewWin, Size, SolveOptimally, SolveQuickly, cache_files,
};

use crate::app::Toasts;
use crate::platform::jobs::{Jobs, Task};
use crate::platform::storage;
use crate::scenes::slider::action::Action;
use crate::scenes::slider::state::recording::{Recording, Review};
use crate::scenes::slider::state::session::{Mode, Session};
use crate::scenes::slider::state::solver::{CacheFolder, Prepared, SolverState};
use crate::ui::UiContext;

const CACHE_FILE_LIMIT: u64 = 32 * MIB;

/// Readies the optimal solver of a size. Tables that the cache lacks, or holds damaged, are built and saved.
pub fn prepare_solver(size: Size, jobs: &Jobs, cache: &CacheFolder) -> Task<Prepared> {
    let (source, target) = (cache.0.clone(), cache.0.clone());
    let read = move |name: String| {
        let bytes = storage::read_block(&source.as_ref()?.join(&name), CACHE_FILE_LIMIT)?;
        Some(CacheFile { name, bytes })
    };
    let save = move |file: CacheFile| {
        let path = target.as_ref()?.join(file.name);
        let problem = storage::save_with_folders(&path, &*file.bytes).err()?;
        Some(format!(
            "The solver's tables will be built again next time. {problem}"
        ))
    };
    jobs.spawn_between(
        move |_| {
            let cached = cache_files(size).into_iter().filter_map(read).collect();
            Ok(PrepareSolver { size, cached })
        },
        move |built, _| Ok(built?.into_iter().find_map(save)),
    )
}

/// A job that died counts as cancelled, or it would be started again for ever.
pub fn collect(
    mut solver: ResMut<SolverState>,
    mut session: ResMut<Session>,
    mut toasts: ResMut<Toasts>,
    ctx: Res<UiContext>,
) {
    let was_working = solver.work().is_some();
    match ended(&mut solver.preparing) {
        Some(Some(Ok(warning))) => {
            let size = solver.size_in_preparation.take();
            solver.prepared.extend(size);
            warning
                .into_iter()
                .for_each(|warning| toasts.warning(warning));
        }
        Some(failed) => {
            if let Some(Err(error)) = failed {
                toasts.error(error);
            }
            cancel(&mut solver, &mut session);
        }
        None => {}
    }
    match ended(&mut solver.search).map(Option::flatten) {
        // The player may have moved on while the search ran.
        Some(Some(plan)) if plan.remaining(session.game.board()).is_some() => {
            solver.plan = Some(plan)
        }
        Some(None) => stop_searching(&mut solver, &mut session),
        _ => {}
    }
    if let (Some(review), Some(win)) = (ended(&mut solver.review), session.unreviewed())
        && solver.under_review == Some(review_of(win))
    {
        win.review = review.flatten().map_or(Review::Skipped, Review::Done);
    }
    if was_working && solver.work().is_none() {
        ctx.request_repaint();
    }
}

/// Once the job in `slot` has ended, its reply if it gave one.
fn ended<Reply>(slot: &mut Option<Task<Reply>>) -> Option<Option<Reply>> {
    slot.as_ref()?;
    let reply = Task::finished(slot);
    slot.is_none().then_some(reply)
}

pub fn start_jobs(
    mut actions: MessageReader<Action>,
    jobs: Res<Jobs>,
    cache: Res<CacheFolder>,
    mut solver: ResMut<SolverState>,
    mut session: ResMut<Session>,
) {
    if actions
        .read()
        .filter(|action| **action == Action::CancelWork)
        .count()
        > 0
    {
        cancel(&mut solver, &mut session);
    }
    if solver.game_start.as_ref() != Some(session.game.start()) {
        solver.game_start = Some(session.game.start().clone());
        solver.forget_game();
    }
    // The first size that asks is prepared, and the other waits.
    let has_tables = |solver: &mut SolverState, size| {
        let is_ready = solver.prepared.contains(&size) || cache_files(size).is_empty();
        if !is_ready && solver.preparing.is_none() {
            solver.preparing = Some(prepare_solver(size, &jobs, &cache));
            solver.size_in_preparation = Some(size);
        }
        is_ready
    };
    if wants_plan(&session) {
        let board = session.game.board();
        let has_plan = solver.hint_or_replan(board).is_some();
        if solver.search.is_none() && !has_plan {
            solver.search = Some(jobs.spawn(SolveQuickly(board.clone())));
        } else if solver.search.is_none()
            && solver.may_improve(board)
            && has_tables(&mut solver, board.size())
        {
            solver.search = Some(jobs.spawn(SolveOptimally(board.clone())));
        }
    }
    let wanted = session.unreviewed().map(|recording| review_of(recording));
    if solver.under_review != wanted {
        solver.review = None;
    }
    if let Some(job) = wanted.filter(|_| solver.review.is_none())
        && has_tables(&mut solver, job.size)
    {
        solver.review = Some(jobs.spawn(job.clone()));
        solver.under_review = Some(job);
    }
}

fn wants_plan(session: &Session) -> bool {
    matches!(session.mode, Mode::Playing { hint: true } | Mode::Solving)
}

fn review_of(recording: &Recording) -> ReviewWin {
    ReviewWin {
        size: recording.game.board().size(),
        moves: recording.game.moves(),
    }
}

fn cancel(solver: &mut SolverState, session: &mut Session) {
    (solver.preparing, solver.review) = (None, None);
    stop_searching(solver, session);
    while let Some(recording) = session.unreviewed() {
        recording.review = Review::Skipped;
    }
}

/// A hint or the solver goes on with the plan that it has, if any.
fn stop_searching(solver: &mut SolverState, session: &mut Session) {
    (solver.search, solver.search_was_cancelled) = (None, true);
    if wants_plan(session) && solver.hint_or_replan(session.game.board()).is_none() {
        session.return_to_game();
    }
}
