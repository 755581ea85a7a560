//! The game in play: its marks, its clock, and the help that is asked for.

use std::time::Duration;

use bevy::prelude::*;
use rules::nonogram::{Advice, Advise, Game, Mark, Rate, Rating, Record, Stroke};

use crate::app::{Players, Sound};
use crate::platform::jobs::{Jobs, Task};
use crate::scenes::nonogram::action::{Action, Brush, Gesture, Move};
use crate::scenes::nonogram::state::{Play, Session, Win};
use crate::ui::{UiContext, keys};

const RATING_TIME: Duration = Duration::from_secs(20);
/// While only the clock moves, it is kept each time that this many seconds have passed.
const SECONDS_BETWEEN_KEEPS: u64 = 30;
/// A running clock draws a frame each second, so a longer wait means that the computer slept.
const LONGEST_FRAME: Duration = Duration::from_secs(5);

pub fn apply(
    mut actions: MessageReader<Action>,
    mut play: ResMut<Play>,
    mut commands: Commands,
    players: Res<Players>,
    jobs: Res<Jobs>,
    ctx: Res<UiContext>,
) {
    let Play { session, tool, .. } = &mut *play;
    for action in actions.read() {
        match (action, session.as_mut()) {
            (Action::ChooseMark(mark), _) => *tool = *mark,
            (Action::Move(Move::Gesture(gesture)), Some(session)) if session.is_live() => {
                follow(session, *gesture, *tool, &mut commands);
            }
            (Action::Move(chosen), Some(session)) => make_move(session, *chosen, &jobs),
            _ => {}
        }
    }
    // Not only after a move: a puzzle with nothing to fill is won as it opens.
    if let Some(session) = session
        && session.win.is_none()
        && session.game.is_won()
    {
        let best = players.record::<Record>().solved.get(&session.id).copied();
        session.win = Some(Win {
            previous_best: best.map(|solved| solved.best_seconds),
        });
        (session.advice, session.stroke, session.is_paused) = (None, None, false);
        note_change(session);
        commands.trigger(Sound::Win);
        ctx.request_repaint();
    }
}

fn make_move(session: &mut Session, chosen: Move, jobs: &Jobs) {
    match chosen {
        Move::TogglePause => {
            session.is_paused ^= session.win.is_none();
            session.stroke = None;
        }
        Move::PlayAgain => {
            (session.game, session.win) = (Game::new(session.puzzle.clues.clone()), None);
            session.stored_marks = session.game.marks().clone();
        }
        Move::DismissAdvice => (session.advice, session.thinking) = (None, None),
        _ if !session.is_live() => {}
        Move::Gesture(_) => {}
        Move::Undo => change(session, Game::undo),
        Move::Redo => change(session, Game::redo),
        Move::Clear => change(session, Game::clear),
        Move::SettleMaybes(mark) => change(session, |game| game.replace_all(Mark::Maybe, mark)),
        Move::Hint => match &mut session.advice {
            Some(Advice::Hint { shows_cells, .. }) if !*shows_cells => *shows_cells = true,
            Some(Advice::Hint { hint, .. }) => {
                let marks = std::mem::take(&mut hint.marks);
                session.advice = None;
                change(session, |game| game.set(marks));
            }
            _ => ask(session, true, jobs),
        },
        Move::Check => ask(session, false, jobs),
    }
}

fn follow(session: &mut Session, gesture: Gesture, tool: Mark, commands: &mut Commands) {
    match gesture {
        Gesture::Begin(cell, brush) => {
            let mark = match brush {
                Brush::Primary => tool,
                Brush::Secondary => Mark::Crossed,
                Brush::Note => Mark::Maybe,
                Brush::Eraser => Mark::Blank,
            };
            session.stroke = Some(Stroke::at(cell, mark));
        }
        Gesture::Move(towards) => {
            session.stroke = session.stroke.map(|stroke| Stroke { towards, ..stroke })
        }
        Gesture::Cancel => session.stroke = None,
        Gesture::End => {
            let stroke = session.stroke.take();
            let changes = stroke.map(|stroke| session.game.changes(stroke));
            if let Some(changes) = changes.filter(|changes| !changes.is_empty()) {
                change(session, |game| game.set(changes));
                commands.trigger(Sound::Mark);
            }
        }
    }
}

fn change(session: &mut Session, change: impl FnOnce(&mut Game)) {
    // A later move of the same frame must not undo the win before it is noticed.
    if session.game.is_won() {
        return;
    }
    let before = session.game.marks().clone();
    change(&mut session.game);
    session.thinking = None;
    let advice = session.advice.take();
    session.advice = advice.and_then(|advice| advice.after(&before, session.game.marks()));
    session.is_clock_running = true;
    note_change(session);
}

fn note_change(session: &mut Session) {
    session.revision += 1;
    session.is_in_profile = false;
}

fn ask(session: &mut Session, wants_hint: bool, jobs: &Jobs) {
    let (puzzle, marks) = (session.puzzle.clone(), session.game.marks().clone());
    session.advice = None;
    session.thinking = Some(jobs.spawn(Advise {
        puzzle,
        marks,
        wants_hint,
    }));
}

pub fn take_replies(mut play: ResMut<Play>, jobs: Res<Jobs>, ctx: Res<UiContext>) {
    let Some(session) = &mut play.session else {
        return;
    };
    if session.rating.is_none() && session.rater.is_none() {
        session.rater = Some(jobs.spawn(Rate(session.puzzle.clues.clone(), RATING_TIME)));
    } else if session.rating.is_none() {
        let reply = Task::finished(&mut session.rater).and_then(Result::ok);
        // A job that died is not started again.
        if session.rater.is_none() {
            let (rating, solution) = reply.unwrap_or((Rating::Unrated, None));
            session.rating = Some(rating);
            if matches!(rating, Rating::Unique(_)) {
                session.puzzle.picture = solution;
            }
            ctx.request_repaint();
        }
    }
    if let Some(Ok(advice)) = Task::finished(&mut session.thinking) {
        session.advice = Some(advice);
        session.game.assists = session.game.assists.saturating_add(1);
        session.is_clock_running = true;
        note_change(session);
        ctx.request_repaint();
    }
}

pub fn tick(mut play: ResMut<Play>, time: Res<Time<Real>>, ctx: Res<UiContext>) {
    let Some(session) = &mut play.session else {
        return;
    };
    let is_ticking = session.is_clock_running && session.is_live() && !keys::covered(&ctx);
    // The wait before the frame that started the clock was not play.
    if std::mem::replace(&mut session.was_ticking, is_ticking) && is_ticking {
        let period = |game: &Game| game.elapsed.as_secs() / SECONDS_BETWEEN_KEEPS;
        let before = period(&session.game);
        session.game.elapsed += time.delta().min(LONGEST_FRAME);
        session.revision += period(&session.game) - before;
    }
    if is_ticking {
        let to_next_second = 1001 - session.game.elapsed.subsec_millis();
        ctx.request_repaint_after(Duration::from_millis(to_next_second.into()));
    }
}
