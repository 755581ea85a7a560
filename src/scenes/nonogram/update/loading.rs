//! Choosing the puzzle to play, and preparing it in the background.

use bevy::prelude::*;
use rules::nonogram::{Format, Library, Origin, PuzzleId, Record, Source, StartGame, Started};
use rules::problem::Problem;
use rules::text;

use super::saving::suspend;
use crate::app::{Dialogs, FilePicker, Launch, Navigation, Players, Toasts};
use crate::platform::jobs::Jobs;
use crate::scenes::nonogram::action::{Action, PuzzleChoice};
use crate::scenes::nonogram::files;
use crate::scenes::nonogram::state::{Loading, Play, Pool, Seek, Session, Tab};
use crate::ui::UiContext;

/// One alert covers a row of bad files, and spells out this many of them.
const MOST_FILES_NAMED: usize = 4;

pub fn start(
    mut actions: MessageReader<Action>,
    mut play: ResMut<Play>,
    (pool, tab): (Res<Pool>, Res<Tab>),
    (mut players, mut toasts): (ResMut<Players>, ResMut<Toasts>),
    (navigation, launch): (Res<Navigation>, Res<Launch>),
    jobs: Res<Jobs>,
    ctx: Res<UiContext>,
) {
    let mut chosen = None;
    for action in actions.read() {
        match action {
            Action::Play(choice) => (chosen, play.seek) = (Some(choice.clone()), None),
            Action::Next(seek) => (chosen, play.seek) = (None, Some(*seek)),
            _ => {}
        }
    }
    // A file named on the command line is still on its way while navigation is busy.
    let can_seek = *tab == Tab::Play && !pool.is_scanning() && !navigation.is_busy();
    let seek = play.seek.take_if(|_| can_seek);
    if chosen.is_none() && seek.is_none() {
        return;
    }
    ctx.request_repaint();
    suspend(&mut play, &pool, &mut players, &mut toasts);
    let record = players.record::<Record>();
    let next = || next(seek?, play.session.as_ref(), &pool.library, &record);
    let Some((choice, also_bad)) = chosen.map(|choice| (choice, Vec::new())).or_else(next) else {
        if play.session.is_some() {
            toasts.info("The library has no other puzzle.");
        }
        return;
    };

    let record = Record::clone(&record);
    let (label, origin) = match choice {
        PuzzleChoice::Filed(source) => {
            play.loading = Some(load_file(source, also_bad, record, &jobs));
            return;
        }
        PuzzleChoice::Puzzle(label, puzzle) => (label, Origin::Puzzle(puzzle)),
        PuzzleChoice::Text(unfiled) => (
            unfiled.label,
            Origin::Bytes(unfiled.text.into(), None, None),
        ),
        PuzzleChoice::Random(settings) => {
            play.random_puzzles_made += 1;
            let seed = launch.seed().wrapping_add(play.random_puzzles_made);
            ("Random puzzle".into(), Origin::Random(settings, seed))
        }
    };
    let task = Some(jobs.spawn(StartGame(origin, record)));
    play.loading = Some(Loading {
        task,
        label,
        source: None,
        also_bad,
    });
}

/// At first the game that was left unfinished; after that, the library's next file. One that was
/// bad is read again, as it may have been mended. It comes with the problems of those behind it.
fn next(
    seek: Seek,
    current: Option<&Session>,
    library: &Library,
    record: &Record,
) -> Option<(PuzzleChoice, Vec<Problem>)> {
    let start = match (current, &record.latest) {
        (Some(Session { id, source, .. }), _) => {
            let of_file = source.as_ref().and_then(|file| library.place_of_file(file));
            let place = of_file.or_else(|| library.place_of(id));
            place.map(|place| place + 1)
        }
        (None, Some(latest)) => {
            let place = library.place_of(latest);
            let attempt = record.started.get(latest);
            let unfiled = attempt.and_then(|attempt| attempt.unfiled.clone());
            if let (None, Some(unfiled), Seek::NextFile) = (place, unfiled, seek) {
                return Some((PuzzleChoice::Text(unfiled), Vec::new()));
            }
            place
        }
        (None, None) => None,
    };
    let current = current.map(|session| &session.id);
    let (bad, good) = library.upcoming(start.unwrap_or(0), current, record);
    let bad = bad.into_iter().filter(|_| seek == Seek::NextFile);
    let mut files = bad.chain(good);
    let source = files.next()?.source.clone();
    let also_bad = files.filter_map(|entry| entry.content.as_ref().err().cloned());
    Some((PuzzleChoice::Filed(source), also_bad.collect()))
}

fn load_file(source: Source, also_bad: Vec<Problem>, record: Record, jobs: &Jobs) -> Loading {
    let (file, path) = (source.clone(), source.path().to_owned());
    let task = jobs.spawn_between(
        move |_| {
            let origin = Origin::Bytes(
                files::read(&file)?,
                Format::of_path(file.path()),
                file.member(),
            );
            Ok(StartGame(origin, record))
        },
        move |started, _| started.map_err(|problem| problem.in_file(path)),
    );
    Loading {
        task: Some(task),
        label: source.label(),
        source: Some(source),
        also_bad,
    }
}

pub fn finish(
    mut play: ResMut<Play>,
    mut pool: ResMut<Pool>,
    mut players: ResMut<Players>,
    mut dialogs: ResMut<Dialogs>,
    mut picker: ResMut<FilePicker>,
    mut toasts: ResMut<Toasts>,
    ctx: Res<UiContext>,
) {
    let Some(loading) = &mut play.loading else {
        return;
    };
    let reply = dialogs.wait_for("Preparing the puzzle", &mut loading.task);
    let ended = play.loading.take_if(|loading| loading.task.is_none());
    let (Some(reply), Some(loading)) = (reply, ended) else {
        return;
    };
    let (source, also_bad) = (loading.source, loading.also_bad);
    ctx.request_repaint();
    if let Some(source) = &source
        && let Some(place) = pool.library.place_of_file(source)
    {
        // The file has been mended or spoilt since the scan, and so may others.
        pool.needs_scan |= pool.library.entries[place].content.is_ok() != reply.is_ok();
    }
    match reply {
        Ok(started) => {
            if let (Some(Source::File(path) | Source::Member(path, _)), false) =
                (&source, started.is_whole)
            {
                picker.protect(path);
            }
            suspend(&mut play, &pool, &mut players, &mut toasts);
            let revision = play.session.as_ref().map_or(0, |last| last.revision + 1);
            play.session = Some(new_session(started, loading.label, source, revision));
        }
        Err(problem) if source.is_none() && play.session.is_some() => {
            dialogs.alert("That is not a puzzle", problem)
        }
        Err(problem) => {
            let count = 1 + also_bad.len();
            let named = [problem].into_iter().chain(also_bad).take(MOST_FILES_NAMED);
            let mut lines = Vec::from_iter(named.map(|problem| problem.to_string()));
            if count > lines.len() {
                let more = text::count(count - lines.len(), "more bad file");
                lines.push(format!("The Library lists {more} under Problems."));
            }
            let go_on = Action::Next(Seek::PastBadFiles);
            dialogs.alert_then("Cannot open the puzzle", lines.join("\n\n"), go_on);
        }
    }
}

fn new_session(started: Started, label: String, source: Option<Source>, revision: u64) -> Session {
    let inks = Vec::from_iter(started.puzzle.clues.inks_used().iter());
    Session {
        ink: inks.first().copied().unwrap_or(1),
        inks,
        id: PuzzleId::of(&started.puzzle.clues),
        stored_marks: started.game.marks().clone(),
        label,
        source,
        puzzle: started.puzzle,
        game: started.game,
        notice: started.notice,
        rating: None,
        rater: None,
        stroke: None,
        advice: None,
        thinking: None,
        win: None,
        is_paused: false,
        is_clock_running: false,
        was_ticking: false,
        revision,
        first_revision: revision,
        is_in_profile: true,
    }
}
