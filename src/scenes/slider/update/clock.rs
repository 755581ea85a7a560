//! What time does by itself: the stopwatch, playback and the next deal.

use std::time::Duration;

use bevy::prelude::*;

use crate::scenes::slider::action::Action;
use crate::scenes::slider::state::session::{Mode, Session};
use crate::scenes::slider::state::solver::SolverState;
use crate::ui::{UiContext, keys};

pub fn tick(
    time: Res<Time<Real>>,
    ctx: Res<UiContext>,
    solver: Res<SolverState>,
    mut session: ResMut<Session>,
    mut actions: MessageWriter<Action>,
) {
    // A still scene runs few frames, so the previous one decides whether the time since counts.
    if session.clock_is_running {
        session.game.tick(time.delta());
    }
    let is_covered = keys::covered(&ctx);
    let runs = !is_covered && session.can_pause() && session.game.is_under_way();
    if std::mem::replace(&mut session.clock_is_running, runs) != runs {
        ctx.request_repaint();
    }

    let waits_for_solver = match session.mode {
        Mode::Solving => solver.may_improve(session.game.board()),
        Mode::Won { .. } => session.unreviewed().is_some(),
        _ => false,
    };
    if !waits_for_solver && !is_covered {
        actions.write_batch(advance(&mut session, time.delta(), &ctx));
    }
}

fn advance(session: &mut Session, delta: Duration, ctx: &egui::Context) -> Option<Action> {
    // The first frame after a sleep is long, and must not skip a countdown or a playback ahead.
    let seconds = delta.as_secs_f32().min(0.25);
    match &mut session.mode {
        Mode::Solving | Mode::Replaying { .. } if session.playback.is_playing => {
            ctx.request_repaint();
            Some(session.playback.advance(seconds))
                .filter(|&moves| moves > 0)
                .map(Action::Advance)
        }
        Mode::Won {
            countdown: Some(left),
        } => {
            ctx.request_repaint_after(Duration::from_millis(50));
            *left -= seconds;
            (*left <= 0.0).then_some(Action::Proceed)
        }
        _ => None,
    }
}
