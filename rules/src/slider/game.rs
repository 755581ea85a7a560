//! One game: a dealt board, the moves made on it, and its clock.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::moves::{Move, Run};
use crate::history::History;
use crate::store::Stored;

/// How a starting board came about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deal {
    Shuffles(usize),
    Random,
    /// From a code, a list of tiles or a file.
    Given,
}

impl Display for Deal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shuffles(shuffles) => shuffles.fmt(out),
            Self::Random => out.pad("random"),
            Self::Given => out.pad("given"),
        }
    }
}

/// A game as it is stored. [`Game::resume`] checks it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGame {
    start: Board,
    deal: Deal,
    history: History<Run>,
    elapsed: Duration,
    assisted: bool,
}

impl Stored for SavedGame {
    const VERSION: u32 = 1;
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    saved: SavedGame,
    board: Board,
}

impl Game {
    pub fn new(start: Board, deal: Deal) -> Self {
        Self {
            board: start.clone(),
            saved: SavedGame {
                start,
                deal,
                history: History::default(),
                elapsed: Duration::ZERO,
                assisted: false,
            },
        }
    }

    /// The same deal from its start. It counts as assisted, as the player has seen it.
    #[must_use]
    pub fn again(&self) -> Self {
        let mut game = Self::new(self.start().clone(), self.deal());
        game.saved.assisted = self.is_assisted() || self.is_under_way() || self.is_won();
        game
    }

    /// `None` if the game is over, or was edited into one that cannot be played.
    pub fn resume(saved: SavedGame) -> Option<Self> {
        let mut board = saved.start.clone();
        let mut valid = saved.history.done().iter().all(|&run| board.slide_run(run));
        let (mut ahead, mut history) = (board.clone(), saved.history.clone());
        while let Some(run) = history.redo() {
            valid &= ahead.slide_run(*run);
        }
        (valid && board.is_solvable() && !board.is_solved()).then_some(Self { saved, board })
    }

    pub fn saved(&self) -> &SavedGame {
        &self.saved
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn start(&self) -> &Board {
        &self.saved.start
    }

    pub fn deal(&self) -> Deal {
        self.saved.deal
    }

    pub fn elapsed(&self) -> Duration {
        self.saved.elapsed
    }

    pub fn is_assisted(&self) -> bool {
        self.saved.assisted
    }

    pub fn is_won(&self) -> bool {
        self.board.is_solved()
    }

    /// Whether the clock should run: from the first move, even one since undone, to the win.
    pub fn is_under_way(&self) -> bool {
        (self.can_undo() || self.can_redo()) && !self.is_won()
    }

    pub fn can_undo(&self) -> bool {
        self.saved.history.can_undo() && !self.is_won()
    }

    pub fn can_redo(&self) -> bool {
        self.saved.history.can_redo() && !self.is_won()
    }

    /// The moves in force, a tile at a time.
    pub fn moves(&self) -> Vec<Move> {
        let runs = self.saved.history.done().iter();
        runs.flat_map(|run| run.moves()).collect()
    }

    pub fn move_count(&self) -> usize {
        let runs = self.saved.history.done().iter();
        runs.map(|&Run(_, tiles)| usize::from(tiles)).sum()
    }

    /// Returns whether any tile moved.
    pub fn play(&mut self, run: Run) -> bool {
        let moved = !self.is_won() && self.board.slide_run(run);
        if moved {
            self.saved.history.push(run);
        }
        moved
    }

    /// Returns the slide that took the last one back.
    pub fn undo(&mut self) -> Option<Run> {
        if !self.can_undo() {
            return None;
        }
        let run = self.saved.history.undo()?.reversed();
        self.board.slide_run(run).then_some(run)
    }

    pub fn redo(&mut self) -> Option<Run> {
        if !self.can_redo() {
            return None;
        }
        let run = *self.saved.history.redo()?;
        self.board.slide_run(run).then_some(run)
    }

    /// Lets time pass. It counts only while the game is under way.
    pub fn tick(&mut self, time: Duration) {
        if self.is_under_way() {
            self.saved.elapsed = self.saved.elapsed.saturating_add(time);
        }
    }

    pub fn mark_assisted(&mut self) {
        self.saved.assisted = true;
    }
}
