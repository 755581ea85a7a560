//! Starts the solvers' jobs as the game needs them, and collects their replies.

use bevy::prelude::*;
use rules::files::MIB;
use rules::slider::{
    CACHE_FILES, CORNER, CacheFile, OPTIMAL_LIMIT, PrepareSolver, ReviewWin, SolveOptimally,
};

use crate::app::Toasts;
use crate::platform::jobs::{Jobs, Task};
use crate::platform::storage;
use crate::scenes::slider::action::Action;
use crate::scenes::slider::state::session::{Mode, Review, Session};
use crate::scenes::slider::state::solver::{CacheFolder, Prepared, SolverState};
use crate::ui::UiContext;

const CACHE_FILE_LIMIT: u64 = 32 * MIB;

/// Readies the 4x4 solver. Tables that the cache lacks, or holds damaged, are built and saved.
pub fn prepare_4x4(jobs: &Jobs, cache: &CacheFolder) -> Task<Prepared> {
    let (source, target) = (cache.0.clone(), cache.0.clone());
    let read = move |name: &str| {
        let bytes = storage::read_block(&source.as_ref()?.join(name), CACHE_FILE_LIMIT)?;
        Some(CacheFile {
            name: name.to_owned(),
            bytes,
        })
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
            let cached = CACHE_FILES.into_iter().filter_map(read).collect();
            Ok(PrepareSolver {
                size: OPTIMAL_LIMIT,
                cached,
            })
        },
        move |built, _| Ok(built?.into_iter().find_map(save)),
    )
}

pub fn warm_up(jobs: Res<Jobs>, mut solver: ResMut<SolverState>) {
    let job = PrepareSolver {
        size: CORNER,
        cached: Vec::new(),
    };
    solver.warming_up.get_or_insert_with(|| jobs.spawn(job));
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
            solver.has_4x4_tables = true;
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
        Some(None) => solver.search_was_cancelled = true,
        _ => {}
    }
    if let (Some(review), Some(win)) = (ended(&mut solver.review), session.unreviewed_win()) {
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
    let has_tables = |solver: &mut SolverState, size| {
        let is_ready = size < OPTIMAL_LIMIT || solver.has_4x4_tables;
        if !is_ready {
            solver
                .preparing
                .get_or_insert_with(|| prepare_4x4(&jobs, &cache));
        }
        is_ready
    };
    if matches!(session.mode, Mode::Playing { hint: true } | Mode::Solving) {
        let board = session.game.board();
        solver.hint_or_replan(board);
        if solver.search.is_none()
            && solver.may_improve(board)
            && has_tables(&mut solver, board.size())
        {
            solver.search = Some(jobs.spawn(SolveOptimally(board.clone())));
        }
    }
    if solver.review.is_none()
        && let Some(win) = session.unreviewed_win()
        && let size = win.game.board().size()
        && has_tables(&mut solver, size)
    {
        let moves = win.game.moves();
        solver.review = Some(jobs.spawn(ReviewWin { size, moves }));
    }
}

fn cancel(solver: &mut SolverState, session: &mut Session) {
    (solver.preparing, solver.search, solver.review) = (None, None, None);
    solver.search_was_cancelled = true;
    if let Some(win) = session.unreviewed_win() {
        win.review = Review::Skipped;
    }
}
