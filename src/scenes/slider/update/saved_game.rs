//! Brings back a player's game, and keeps it on disk.

use std::path::Path;

use bevy::prelude::*;
use rules::job::Ready;
use rules::slider::{Game, Record, SavedGame};

use crate::app::{Autosave, Launch, Players, Slot, Toasts};
use crate::platform::jobs::Jobs;
use crate::platform::storage::stored;
use crate::scenes::slider::state::game_file::GameFile;
use crate::scenes::slider::state::pictures::Pictures;
use crate::scenes::slider::state::session::Session;
use crate::scenes::slider::state::solver::SolverState;

/// While no move is made, the stopwatch is still written this often.
const KEEP_EVERY_SECONDS: u64 = 10;

/// Makes a session for the current player, unless the one that is there is theirs.
pub fn resume(
    session: Option<Res<Session>>,
    players: Res<Players>,
    launch: Res<Launch>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let player = players.key();
    if session.is_some_and(|session| session.player == *player) {
        return;
    }
    let stem = |number| match number {
        1 => "slider".to_owned(),
        _ => format!("slider-{number}"),
    };
    let slot = Slot::claim_preferring(&players.folder(player), stem, holds_unfinished_game);
    let mut autosave = Autosave::new(slot, "This game will not survive a restart.");
    let (saved, set_aside) = toasts.report(autosave.recover(playable)).flatten().unzip();
    let options = players.record::<Record>().options;
    let mut session = Session::new(player.clone(), options, saved, launch.seed());
    session.set_aside = set_aside.unwrap_or_default();

    commands.insert_resource(GameFile {
        autosave,
        game: session.game.clone(),
        set_aside: session.set_aside.clone(),
        revision: 0,
    });
    commands.insert_resource(session);
    commands.insert_resource(SolverState::default());
    commands.insert_resource(Pictures::default());
}

/// The game, and those that it has replaced.
fn playable(saved: SavedGame) -> Result<(Game, Vec<Game>), String> {
    let set_aside: Option<_> = saved.set_aside.iter().cloned().map(Game::resume).collect();
    (Game::resume(saved).zip(set_aside)).ok_or("its game cannot be played".to_owned())
}

fn holds_unfinished_game(path: &Path) -> bool {
    let game = stored::load(path).ok().flatten().and_then(Game::resume);
    game.is_some_and(|game| game.is_under_way())
}

pub fn keep(
    session: Res<Session>,
    mut file: ResMut<GameFile>,
    players: Res<Players>,
    jobs: Res<Jobs>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    // A write would bring back the folder of a player who has been deleted.
    if players.get(&session.player).is_none() {
        file.revision = 0;
        commands.remove_resource::<Session>();
        return commands.remove_resource::<GameFile>();
    }
    let (file, game) = (&mut *file, session.game_to_resume());
    let period = |game: &Game| game.elapsed().as_secs() / KEEP_EVERY_SECONDS;
    let only_the_clock_moved = session.clock_is_running
        && (game.board(), game.is_assisted(), period(game))
            == (
                file.game.board(),
                file.game.is_assisted(),
                period(&file.game),
            );
    if !only_the_clock_moved {
        note_change(file, &session);
    }
    if file.revision > 0 {
        let snapshot = || Ready(file.game.saved_with(&file.set_aside));
        file.autosave
            .keep(&jobs, &mut toasts, file.revision, snapshot);
    }
}

/// Dropping the file writes it.
pub fn keep_at_exit(world: &mut World) {
    if let (Some(session), Some(mut file)) =
        (world.remove_resource::<Session>(), world.remove_resource())
    {
        note_change(&mut file, &session);
    }
}

fn note_change(file: &mut GameFile, session: &Session) {
    let game = session.game_to_resume();
    if (&file.game, &file.set_aside) != (game, &session.set_aside) {
        (file.game, file.set_aside) = (game.clone(), session.set_aside.clone());
        file.revision += 1;
    }
}
