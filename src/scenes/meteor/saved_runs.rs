//! The runs that wait to be continued: one for each player and pack.

use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy::prelude::Resource;
use rules::meteor::{Campaign, Checkpoint};
use rules::problem::Problem;
use rules::profile::PlayerKey;

use crate::app::Players;
use crate::platform::storage::{self, stored};

#[derive(Resource, Default)]
pub struct SavedRuns {
    /// The current player's, in the pack that the lobby shows.
    pub chosen: Option<Checkpoint>,
    /// What each file is to hold, until the disk has taken it. `None` is for a run that has ended.
    unwritten: BTreeMap<PathBuf, Option<Checkpoint>>,
}

/// `None` unless the campaign's runs are saved.
fn path_of(players: &Players, key: &PlayerKey, campaign: &Campaign) -> Option<PathBuf> {
    let id = &campaign.pack().filter(|_| campaign.is_journey())?.id;
    let name = format!("checkpoint-{}.ron", rules::files::stem_for(id, "pack"));
    Some(players.folder(key).join("runs").join(name))
}

impl SavedRuns {
    pub fn choose(&mut self, players: &Players, campaign: &Campaign) -> Result<(), Problem> {
        self.chosen = None;
        if let Some(path) = path_of(players, players.key(), campaign) {
            self.chosen = match self.unwritten.get(&path) {
                Some(run) => run.clone(),
                None => stored::load(&path).map_err(Problem::erase)?,
            };
        }
        self.chosen
            .take_if(|run| run.results.len() != run.replay.setup.players);
        Ok(())
    }

    /// A run is saved exactly as it goes on record, so that its result can be replaced later.
    pub fn keep(&mut self, players: &Players, run: &Checkpoint) {
        let owner = run.results.first().map(|result| &result.player);
        let path = owner.and_then(|owner| path_of(players, owner, &run.replay.setup.campaign));
        (self.unwritten).extend(path.map(|path| (path, (!run.is_over).then(|| run.clone()))));
    }

    /// Keeps what the disk refuses, for the next try.
    pub fn write(&mut self) -> Result<(), Problem> {
        let mut outcome = Ok(());
        self.unwritten.retain(|path, run| {
            let written = match run {
                Some(run) => stored::save(path, run).map_err(Problem::erase),
                None if storage::exists(path) => storage::remove(path).map_err(Problem::erase),
                None => Ok(()),
            };
            written.map_err(|problem| outcome = Err(problem)).is_err()
        });
        outcome
    }
}
