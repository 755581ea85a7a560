//! The game in play: its marks, its clock, and the help that is asked for.

use std::time::Duration;

use bevy::prelude::*;
use rules::nonogram::{Advice, Advise, Cell, Game, Mark, Rate, Rating, Record, Stroke};

use crate::app::{Players, Sound};
use crate::platform::jobs::{Jobs, Task};
use crate::scenes::nonogram::action::{Action, Brush, Gesture, Move};
use crate::scenes::nonogram::state::{Helps, Play, Session, Win};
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
    mut helps: ResMut<Helps>,
    players: Res<Players>,
    jobs: Res<Jobs>,
    ctx: Res<UiContext>,
) {
    let Play { session, tool, .. } = &mut *play;
    for action in actions.read() {
        match (action, session.as_mut()) {
            (Action::SetHelps(chosen), _) => *helps = *chosen,
            (&Action::ChooseMark(Mark::Filled(ink)), Some(session))
                if session.inks.contains(&ink) =>
            {
                (*tool, session.ink) = (Mark::Filled(1), ink);
            }
            (Action::ChooseMark(mark), _) => *tool = *mark,
            (Action::Move(chosen), Some(session)) => {
                let mistakes = session.game.mistakes;
                make_move(session, *chosen, (tool, *helps), &jobs, &mut commands);
                if session.game.mistakes > mistakes {
                    commands.trigger(Sound::Error);
                }
            }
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
            previous_best: best.and_then(|solved| solved.best_time()),
        });
        (session.advice, session.stroke, session.is_paused) = (None, None, false);
        note_change(session);
        commands.trigger(Sound::Win);
        ctx.request_repaint();
    }
}

fn make_move(
    session: &mut Session,
    chosen: Move,
    (tool, helps): (&mut Mark, Helps),
    jobs: &Jobs,
    commands: &mut Commands,
) {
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
        Move::Gesture(gesture) => follow(session, gesture, (*tool, helps), commands),
        Move::PressNumber(line, place) => {
            // The puzzle may have changed within this frame.
            let clues = session.game.clues();
            let line = clues.lines().find(|&it| it == line);
            if let Some((line, run)) =
                line.and_then(|line| Some((line, *clues.clue(line).get(place)?)))
            {
                if session.inks.len() > 1 {
                    (*tool, session.ink) = (Mark::Filled(1), run.ink);
                }
                if helps.ticks_by_hand {
                    change(session, |game| game.toggle_tick(line, place));
                }
            }
        }
        Move::TickNext(line) => change(session, |game| game.tick_next(line)),
        Move::ToggleTrial if session.game.has_trial() => {
            let mut kept = Vec::new();
            change(session, |game| kept = game.keep_trial());
            count_mistakes(session, kept, helps);
        }
        Move::ToggleTrial => change(session, Game::begin_trial),
        Move::DropTrial => change(session, Game::drop_trial),
        Move::Undo => change(session, Game::undo),
        Move::Redo => change(session, Game::redo),
        Move::Clear => change(session, Game::clear),
        Move::EraseMaybes => change(session, |game| game.replace_all(Mark::Maybe, Mark::Blank)),
        Move::FillMaybes => {
            let marks = session.game.marks();
            let maybes = marks.cells().filter(|&cell| marks[cell] == Mark::Maybe);
            let changes = maybes
                .map(|cell| (cell, Mark::Filled(session.ink)))
                .collect();
            mark(session, changes, helps);
        }
        Move::Hint => match &mut session.advice {
            Some(Advice::Hint { shows_cells, .. }) if !*shows_cells => *shows_cells = true,
            Some(Advice::Hint { hint, .. }) => {
                let marks = std::mem::take(&mut hint.marks);
                session.advice = None;
                mark(session, marks, helps);
            }
            _ => ask(session, true, jobs),
        },
        Move::Check => ask(session, false, jobs),
    }
}

fn follow(
    session: &mut Session,
    gesture: Gesture,
    (tool, helps): (Mark, Helps),
    commands: &mut Commands,
) {
    match gesture {
        Gesture::Begin(cell, brush) => {
            let mark = match brush {
                Brush::Primary if matches!(tool, Mark::Filled(_)) => Mark::Filled(session.ink),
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
                mark(session, changes, helps);
                commands.trigger(Sound::Mark);
            }
        }
    }
}

fn mark(session: &mut Session, mut changes: Vec<(Cell, Mark)>, helps: Helps) {
    let cells = Vec::from_iter(changes.iter().map(|&(cell, _)| cell));
    if helps.crosses_finished_lines {
        changes = session.game.with_crosses(changes);
    }
    change(session, |game| game.set(changes));
    // A trial's marks are judged when they are kept.
    if !session.game.has_trial() {
        count_mistakes(session, cells, helps);
    }
}

/// However many of these are wrong, it is one mistake. Only a single solution can show one.
fn count_mistakes(session: &mut Session, mut cells: Vec<Cell>, helps: Helps) {
    let is_counting = helps.counts_mistakes && matches!(session.rating, Some(Rating::Unique(_)));
    let Some(solution) = session.puzzle.picture.as_ref().filter(|_| is_counting) else {
        return;
    };
    cells.retain(|&cell| {
        session.game.marks()[cell]
            .claim()
            .is_some_and(|ink| ink != solution[cell])
    });
    if !cells.is_empty() {
        if let Some(Advice::Mistakes(earlier)) = session.advice.take() {
            cells.extend(earlier);
        }
        session.advice = Some(Advice::Mistakes(cells));
        let game = &mut session.game;
        (game.mistakes, game.assists) = (
            game.mistakes.saturating_add(1),
            game.assists.saturating_add(1),
        );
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
