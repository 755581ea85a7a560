//! Moves, deals, pauses and playback.

use bevy::prelude::*;
use rules::slider::{Game, Outcome, Record, Run, Size};

use super::results;
use crate::app::{Players, Sound, Toasts, merge_fields};
use crate::platform::clock;
use crate::scenes::slider::action::Action;
use crate::scenes::slider::state::playback::SPEEDS;
use crate::scenes::slider::state::recording::{Recording, local_date};
use crate::scenes::slider::state::session::{Mode, PLAYING, Session};
use crate::scenes::slider::state::solver::SolverState;
use crate::ui::UiContext;
use crate::ui::transport::{self, Transport};

pub fn apply(
    mut actions: MessageReader<Action>,
    mut session: ResMut<Session>,
    mut solver: ResMut<SolverState>,
    mut players: ResMut<Players>,
    mut toasts: ResMut<Toasts>,
    ctx: Res<UiContext>,
    mut commands: Commands,
) {
    if actions.is_empty() {
        return;
    }
    let (start, board) = (session.game.start().clone(), session.shown_board());
    for action in actions.read() {
        let (options, was_won) = (session.options, session.game.is_won());
        match action {
            Action::ReplayResult(result) => replay_result(result, &mut session, &mut toasts),
            _ => apply_one(action.clone(), &mut session, &mut solver),
        }
        results::record_dnfs(&mut session, &mut players);
        if session.options != options {
            let ours = session.options;
            // Another running copy may have changed other options.
            players.change(&session.player, move |record: &mut Record| {
                record.options = merge_fields(&options, &ours, &record.options).unwrap_or(ours)
            });
        }
        if session.game.is_won() && !was_won {
            solver.forget_game();
            results::finish(&mut session, &mut players);
            if !session.game.is_by_solver() {
                commands.trigger(Sound::Win);
            }
        }
    }
    if *session.game.start() == start && session.shown_board() != board {
        commands.trigger(Sound::Slide);
    }
    session.clock_is_running = session.can_pause() && session.game.is_under_way();
    ctx.request_repaint();
}

pub fn suspend(mut session: ResMut<Session>, mut solver: ResMut<SolverState>) {
    session.suspend();
    solver.search = None;
}

fn apply_one(action: Action, session: &mut Session, solver: &mut SolverState) {
    match action {
        Action::Slide(step) if session.is_playing() => play(session, step.into()),
        Action::SlideFrom(cell) if session.is_playing() => {
            if let Some(run) = session.game.board().run_from(cell) {
                play(session, run);
            }
        }
        Action::Undo if session.can_undo() => {
            if session.game.undo().is_none() {
                session.restore_replaced();
            }
            session.mode = PLAYING;
        }
        Action::Redo if session.can_redo() => {
            session.game.redo();
            session.mode = PLAYING;
        }
        Action::Hint if session.mode == (Mode::Playing { hint: true }) => {
            follow_hints(session, solver, 1)
        }
        Action::Hint if session.is_playing() => take_help(session, Mode::Playing { hint: true }),
        Action::Solve if session.is_playing() => take_help(session, Mode::Solving),

        Action::Deal(size) => session.deal(size),
        Action::Enter(game) => enter(session, *game),
        Action::Reshuffle => session.deal(session.size()),
        Action::Restart => session.deal(Size::SMALLEST),
        Action::TryAgain => session.start(session.shown_game().again()),
        Action::SetOptions(options) => {
            let before = std::mem::replace(&mut session.options, options);
            if before.category(session.size()) != options.category(session.size()) {
                session.deal(session.size());
            }
        }

        Action::TogglePause => toggle_pause(session),
        Action::Proceed => match session.mode {
            Mode::Won { .. } => session.deal_next(),
            Mode::Solving | Mode::Replaying { .. } => toggle_playback(session),
            Mode::Playing { .. } | Mode::Paused => toggle_pause(session),
        },
        Action::Back => session.return_to_game(),
        Action::Save(_)
        | Action::Share(_)
        | Action::CopyBoard
        | Action::CopyMoves
        | Action::AskWhereToPrint
        | Action::PrintToViewer => {
            session.stop_countdown();
        }
        Action::Replay if session.last_win.is_some() => session.replay(None),
        Action::Advance(moves) => advance(session, solver, moves),
        Action::Transport(control) if session.is_in_playback() => {
            control_playback(session, solver, control)
        }
        Action::Seek(position) => {
            session.playback.is_playing = false;
            seek(session, position);
        }
        Action::SetSpeed(speed) => session.playback.speed = speed,
        _ => {}
    }
}

fn play(session: &mut Session, run: Run) {
    if session.game.play(run) && session.is_playing() {
        session.mode = PLAYING;
    }
}

fn enter(session: &mut Session, game: Game) {
    if game.move_count() == 0 {
        return session.start(game);
    }
    // Moves for the board in play are help with it.
    if [session.game.start(), session.game.board()].contains(&game.start())
        && !session.game.is_won()
    {
        session.give_up();
        session.game.mark_assisted();
    }
    session.replay(Some(Recording::new(game, clock::now())));
}

fn replay_result(result: &Outcome, session: &mut Session, toasts: &mut Toasts) {
    match result.replay() {
        Some((game, splits)) => session.replay(Some(Recording {
            splits,
            ..Recording::new(game, local_date(result.finished))
        })),
        None => toasts.error("This result cannot be replayed: its moves do not fit its board"),
    }
}

fn take_help(session: &mut Session, mode: Mode) {
    session.give_up();
    match mode {
        Mode::Solving => session.game.hand_to_solver(),
        _ => session.game.mark_assisted(),
    }
    session.mode = mode;
    session.playback.start();
}

fn follow_hints(session: &mut Session, solver: &mut SolverState, moves: usize) {
    solver.hint_or_replan(session.game.board());
    let plan = solver.plan.as_ref();
    let remaining = plan.and_then(|plan| plan.remaining(session.game.board()));
    for &step in remaining.unwrap_or_default().iter().take(moves) {
        play(session, step.into());
    }
}

fn control_playback(session: &mut Session, solver: &mut SolverState, control: Transport) {
    let shifted = |notches| transport::shifted(&SPEEDS, session.playback.speed, notches);
    match control {
        Transport::PlayOrPause => toggle_playback(session),
        Transport::Slower => session.playback.speed = shifted(-1),
        Transport::Faster => session.playback.speed = shifted(1),
        Transport::Back => rewind(session, 1),
        Transport::ToStart => rewind(session, usize::MAX),
        Transport::Forward | Transport::ToEnd => {
            session.playback.is_playing = false;
            let moves = if control == Transport::ToEnd {
                usize::MAX
            } else {
                1
            };
            advance(session, solver, moves);
        }
    }
}

/// Takes a playback on by this many moves, or to its end.
fn advance(session: &mut Session, solver: &mut SolverState, moves: usize) {
    match session.mode {
        Mode::Replaying { position } => seek(session, position.saturating_add(moves)),
        Mode::Solving => follow_hints(session, solver, moves),
        _ => {}
    }
}

fn toggle_pause(session: &mut Session) {
    if session.mode == Mode::Paused {
        session.return_to_game();
    } else if session.can_pause() {
        session.mode = Mode::Paused;
    }
}

fn toggle_playback(session: &mut Session) {
    if session.playback.is_playing {
        session.playback.is_playing = false;
        return;
    }
    if session.mode
        == (Mode::Replaying {
            position: replay_length(session),
        })
    {
        seek(session, 0);
    }
    session.playback.start();
}

/// Takes a playback back by this many steps, or to its start.
fn rewind(session: &mut Session, steps: usize) {
    session.playback.is_playing = false;
    match session.mode {
        Mode::Replaying { position } => seek(session, position.saturating_sub(steps)),
        _ => _ = (0..steps).try_for_each(|_| session.game.undo().map(drop)),
    }
}

fn seek(session: &mut Session, target: usize) {
    let length = replay_length(session);
    if let Mode::Replaying { position } = &mut session.mode {
        *position = target.min(length);
        session.playback.is_playing &= target < length;
    }
}

fn replay_length(session: &Session) -> usize {
    session.shown_game().move_count()
}
