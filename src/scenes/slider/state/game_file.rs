//! The file that keeps the game in progress for the next start.

use bevy::prelude::Resource;
use rules::job::Ready;
use rules::slider::{Game, SavedGame};

use crate::app::Autosave;

#[derive(Resource)]
pub struct GameFile {
    pub autosave: Autosave<SavedGame>,
    pub game: Game,
    pub set_aside: Vec<Game>,
    /// 0 while there is nothing to write.
    pub revision: u64,
}

/// Whatever the last second has changed is written before the file's lock is released.
impl Drop for GameFile {
    fn drop(&mut self) {
        if self.revision > 0 {
            self.autosave.keep_now(self.revision, || {
                Ready(self.game.saved_with(&self.set_aside))
            });
        }
    }
}
