//! What happens by itself: the stopwatch, playback, the next deal and background work.

use std::time::Duration;

use bevy::prelude::*;

use super::action::{Action, Parts};
use super::table::{Mode, Review, Table};
use crate::ui::keys;

/// While no move is made, the stopwatch is still written to disk this often.
const KEEP_EVERY_SECONDS: u64 = 10;

pub(super) fn run(mut parts: Parts, time: Res<Time<Real>>, mut actions: MessageWriter<Action>) {
    let Parts {
        shell,
        table,
        advisor,
        gallery,
        cache,
        viewer,
        ..
    } = &mut parts;
    let ctx = shell.ctx();
    advisor.update(table, cache, shell);
    actions.write_batch(gallery.update(table, shell));
    viewer.update(shell);
    if let Some(failure) = table.keeper.take_failure() {
        shell.toasts.error(failure);
    }

    // Frames are rare in a still scene, so the last one says whether the time since then counts.
    if table.clock_is_running {
        let period = |table: &Table| table.game.elapsed().as_secs() / KEEP_EVERY_SECONDS;
        let before = period(table);
        table.game.tick(time.delta());
        if period(table) != before {
            table.keep();
        }
    }
    let is_covered = keys::covered(&ctx);
    table.clock_is_running = !is_covered && table.can_pause() && table.game.is_under_way();

    let is_waiting = match table.mode {
        Mode::Solving => advisor.may_improve(table.game.board()),
        Mode::Won { .. } => {
            (table.last_win.as_ref()).is_some_and(|win| win.review == Review::Wanted)
        }
        _ => false,
    };
    if !is_waiting && !is_covered {
        actions.write_batch(advance(table, time.delta(), &ctx));
    }
}

fn advance(table: &mut Table, delta: Duration, ctx: &egui::Context) -> Option<Action> {
    // A long sleep just before a countdown or a playback began is no part of it.
    let seconds = delta.as_secs_f32().min(0.25);
    match &mut table.mode {
        Mode::Solving | Mode::Replaying { .. } if table.playback.is_playing => {
            ctx.request_repaint();
            Some(table.playback.advance(seconds))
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
