//! Writes the game in progress on a thread of its own, so that no move waits for the disk.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rules::slider::SavedGame;
use rules::store;

/// Changes that come within this time of each other are written as one.
const GATHERING: Duration = Duration::from_millis(500);

pub struct Keeper {
    kept: SavedGame,
    writer: Option<(Sender<SavedGame>, JoinHandle<()>)>,
    failure: Arc<Mutex<Option<String>>>,
}

impl Keeper {
    /// `kept` is a game that need not be written.
    pub fn new(path: PathBuf, kept: &SavedGame, ctx: egui::Context) -> Self {
        let (sender, games) = mpsc::channel();
        let failure = Arc::new(Mutex::new(None));
        let report = failure.clone();
        let thread = thread::spawn(move || {
            let mut unsaved = None;
            while let Some(game) = latest(&games) {
                let problem = store::save(&path, &game).err();
                // One message for a run of failures is enough.
                if let (Some(problem), None, Ok(mut report)) = (&problem, &unsaved, report.lock()) {
                    *report = Some(format!("This game will not survive a restart. {problem}"));
                    ctx.request_repaint();
                }
                unsaved = problem.map(|_| game);
            }
            // The player may have made room since the message, so it gets a last try.
            if let Some(game) = unsaved {
                let _ = store::save(&path, &game);
            }
        });
        Self {
            kept: kept.clone(),
            writer: Some((sender, thread)),
            failure,
        }
    }

    pub fn keep(&mut self, game: &SavedGame) {
        if let Some((sender, _)) = &self.writer
            && self.kept != *game
        {
            self.kept = game.clone();
            let _ = sender.send(game.clone());
        }
    }

    pub fn take_failure(&self) -> Option<String> {
        self.failure.lock().ok()?.take()
    }
}

fn latest(games: &Receiver<SavedGame>) -> Option<SavedGame> {
    let mut game = games.recv().ok()?;
    let deadline = Instant::now() + GATHERING;
    while let Ok(newer) = games.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
        game = newer;
    }
    Some(game)
}

impl Drop for Keeper {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
