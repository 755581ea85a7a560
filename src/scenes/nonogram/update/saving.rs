//! Keeps the game in play. Marks go to a small file of their own within a second, and into the
//! profile when the game is won or the player turns to something else.

use bevy::prelude::*;
use rules::job::Ready;
use rules::nonogram::{Checkpoint, Record, Unfiled};
use rules::profile::PlayerKey;

use crate::app::{Autosave, Players, Slot, Toasts};
use crate::platform::jobs::Jobs;
use crate::scenes::nonogram::files::CHECKPOINT_STEM;
use crate::scenes::nonogram::state::{Play, Pool, Session, Tab};

/// Takes up what a crash left behind, and starts afresh for another player.
pub fn enter(
    mut play: ResMut<Play>,
    mut pool: ResMut<Pool>,
    mut players: ResMut<Players>,
    mut toasts: ResMut<Toasts>,
) {
    let player = players.key().clone();
    if play.player.as_ref() != Some(&player) {
        *play = Play {
            player: Some(player.clone()),
            ..default()
        };
        *pool = Pool {
            needs_scan: true,
            ..default()
        };
    }
    let slot = Slot::claim(&players.folder(&player), |number| {
        format!("{CHECKPOINT_STEM}-{number}")
    });
    let mut file = Autosave::new(slot, "Your marks cannot be kept safe from a crash.");
    if let Some(left) = toasts.report(file.recover(Ok)).flatten()
        && write_to_profile(left, &player, &mut players, &mut toasts)
    {
        file.clear_now();
    }
    play.checkpoint = Some(file);
}

pub fn keep(
    mut play: ResMut<Play>,
    mut players: ResMut<Players>,
    mut toasts: ResMut<Toasts>,
    pool: Res<Pool>,
    tab: Res<Tab>,
    jobs: Res<Jobs>,
) {
    let play = &mut *play;
    let (Some(session), Some(file)) = (&play.session, &mut play.checkpoint) else {
        return;
    };
    if *tab != Tab::Play || session.win.is_some() {
        suspend(play, &pool, &mut players, &mut toasts);
    } else if !session.is_in_profile && session.stroke.is_none() {
        file.keep(&jobs, &mut toasts, session.revision, || {
            Ready(checkpoint(session, &pool))
        });
    }
}

pub fn leave(
    mut play: ResMut<Play>,
    pool: Res<Pool>,
    mut players: ResMut<Players>,
    mut toasts: ResMut<Toasts>,
) {
    suspend(&mut play, &pool, &mut players, &mut toasts);
    play.checkpoint = None;
}

/// Stops the clock, and writes the game to the profile if it has changed.
pub fn suspend(play: &mut Play, pool: &Pool, players: &mut Players, toasts: &mut Toasts) {
    let (Some(player), Some(session), Some(file)) =
        (&play.player, &mut play.session, &mut play.checkpoint)
    else {
        return;
    };
    (session.is_clock_running, session.was_ticking) = (false, false);
    if std::mem::replace(&mut session.is_in_profile, true) {
        return;
    }
    let latest = checkpoint(session, pool);
    session.stored_marks = session.game.marks().clone();
    match write_to_profile(latest.clone(), player, players, toasts) {
        true => file.clear_now(),
        false => file.keep_now(session.revision, || Ready(latest)),
    }
}

fn checkpoint(session: &Session, pool: &Pool) -> Checkpoint {
    let is_filed = pool.library.place_of(&session.id).is_some();
    let unfiled = (!is_filed).then(|| Unfiled::new(&session.label, &session.puzzle));
    Checkpoint::of(&session.game, &session.stored_marks, unfiled)
}

/// Returns whether the disk took it. If not, `players` goes on trying.
fn write_to_profile(
    game: Checkpoint,
    player: &PlayerKey,
    players: &mut Players,
    toasts: &mut Toasts,
) -> bool {
    let was_failing = players.is_unsaved(player);
    players.change(player, move |record: &mut Record| record.keep(&game));
    let saved = players.save();
    if let (Err(error), false) = (&saved, was_failing) {
        toasts.error(format!("Your records are not saved yet. {error}"));
    }
    saved.is_ok()
}
