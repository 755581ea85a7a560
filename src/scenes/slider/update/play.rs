//! Moves, deals, pauses and playback.

use bevy::prelude::*;
use rules::slider::{Deal, Game, Record, Run, SIZES, Statistics};

use crate::app::{Players, Sound, merge_fields};
use crate::platform::clock;
use crate::scenes::slider::action::Action;
use crate::scenes::slider::state::playback::SPEEDS;
use crate::scenes::slider::state::session::{Mode, PLAYING, Session};
use crate::scenes::slider::state::solver::SolverState;
use crate::ui::UiContext;
use crate::ui::transport::{self, Transport};

pub fn apply(
    mut actions: MessageReader<Action>,
    mut session: ResMut<Session>,
    mut solver: ResMut<SolverState>,
    mut players: ResMut<Players>,
    ctx: Res<UiContext>,
    mut commands: Commands,
) {
    if actions.is_empty() {
        return;
    }
    let (start, board) = (session.game.start().clone(), session.shown_board());
    for action in actions.read() {
        let (options, was_won) = (session.options, session.game.is_won());
        apply_one(action.clone(), &mut session, &mut solver);
        if session.options != options {
            let ours = session.options;
            // Another running copy may have changed other options.
            players.change(&session.player, move |record: &mut Record| {
                record.options = merge_fields(&options, &ours, &record.options).unwrap_or(ours)
            });
        }
        if session.game.is_won() && !was_won {
            solver.forget_win();
            record_win(&mut session, &mut players);
            commands.trigger(Sound::Win);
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
        Action::DealBoard(board) => session.start(Game::new(board, Deal::Given)),
        Action::Reshuffle => session.deal(session.size()),
        Action::Restart => session.deal(*SIZES.start()),
        Action::TryAgain => session.start(session.game.again()),
        Action::SetOptions(options) => {
            let before = std::mem::replace(&mut session.options, options);
            if (before.shuffles, before.random_boards) != (options.shuffles, options.random_boards)
            {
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
        Action::Save(_) | Action::Share(_) | Action::AskWhereToPrint | Action::PrintToViewer => {
            session.stop_countdown();
        }
        Action::Replay if session.last_win.is_some() => {
            session.mode = Mode::Replaying { position: 0 };
            session.playback.start();
        }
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

fn record_win(session: &mut Session, players: &mut Players) {
    let (size, date) = (session.size(), clock::now());
    let outcome = session.game.outcome(date.timestamp());
    let statistics = |players: &Players| players.record::<Record>().statistics(size);
    let before = statistics(players);
    players.change(&session.player, move |record: &mut Record| {
        record.results.push(outcome)
    });
    let records = match outcome.is_ranked() {
        true => records_beaten(before, statistics(players)),
        false => Vec::new(),
    };
    session.show_win(date, records);
}

fn records_beaten(before: Statistics, after: Statistics) -> Vec<&'static str> {
    let changes = [
        ("Best time", after.best_time != before.best_time),
        ("Fewest moves", after.fewest_moves != before.fewest_moves),
        (
            "Best average of 5",
            after.best_average_of_5 != before.best_average_of_5,
        ),
        (
            "Best average of 12",
            after.best_average_of_12 != before.best_average_of_12,
        ),
    ];
    let beaten = changes.into_iter().filter(|&(_, changed)| changed);
    beaten.map(|(name, _)| name).collect()
}

fn take_help(session: &mut Session, mode: Mode) {
    session.game.mark_assisted();
    session.mode = mode;
    session.playback.start();
}

fn follow_hints(session: &mut Session, solver: &mut SolverState, moves: usize) {
    for _ in 0..moves {
        let Some(hint) = solver.hint_or_replan(session.game.board()) else {
            return;
        };
        play(session, hint.next.into());
        if session.game.is_won() {
            return;
        }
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
    session
        .last_win
        .as_ref()
        .map_or(0, |win| win.game.move_count())
}
