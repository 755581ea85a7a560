//! One game: a dealt board, the moves made on it, and its clock.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::moves::{Move, Run};
use super::splits::{self, Split};
use crate::history::History;
use crate::store::Stored;

/// How a starting board came about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

/// What the player is trying to keep low.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Contest {
    #[default]
    Speed,
    FewestMoves,
}

impl Display for Contest {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Speed => "speed",
            Self::FewestMoves => "fewest moves",
        })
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
    #[serde(default)]
    contest: Contest,
    #[serde(default)]
    by_solver: bool,
    /// The clock at each run in force, in milliseconds, as far as it is known.
    #[serde(default)]
    times: Vec<u64>,
    /// Unfinished games that this one has replaced, the latest last.
    #[serde(default)]
    pub set_aside: Vec<SavedGame>,
}

impl Stored for SavedGame {
    const VERSION: u32 = 2;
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
                contest: Contest::Speed,
                by_solver: false,
                times: Vec::new(),
                set_aside: Vec::new(),
            },
        }
    }

    #[must_use]
    pub fn in_contest(mut self, contest: Contest) -> Self {
        self.saved.contest = contest;
        self
    }

    /// The game once these moves have been made in this time.
    #[must_use]
    pub(super) fn after(mut self, moves: &[Move], elapsed: Duration) -> Self {
        for &step in moves {
            if self.board.slide(step) {
                self.saved.history.push(step.into());
            }
        }
        self.saved.elapsed = elapsed;
        self
    }

    /// The same deal from its start. It counts as assisted, as the player has seen it.
    #[must_use]
    pub fn again(&self) -> Self {
        let mut game = Self::new(self.start().clone(), self.deal()).in_contest(self.contest());
        game.saved.assisted = self.is_assisted() || self.is_under_way() || self.is_won();
        game
    }

    /// `None` if the game is over, or was edited into one that cannot be played.
    pub fn resume(mut saved: SavedGame) -> Option<Self> {
        saved.set_aside.clear();
        saved.times.truncate(saved.history.done().len());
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

    pub fn saved_with(&self, set_aside: &[Self]) -> SavedGame {
        SavedGame {
            set_aside: set_aside.iter().map(|game| game.saved.clone()).collect(),
            ..self.saved.clone()
        }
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

    pub fn millis(&self) -> u64 {
        self.saved.elapsed.as_millis() as u64
    }

    pub fn contest(&self) -> Contest {
        self.saved.contest
    }

    /// Whether the solver has played in it, so that it can never be a win.
    pub fn is_by_solver(&self) -> bool {
        self.saved.by_solver
    }

    /// Whether it is an attempt at a record, which is a DNF if it is given up.
    pub fn is_attempt(&self) -> bool {
        self.is_under_way() && !self.is_assisted() && self.deal() != Deal::Given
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

    /// The rows and columns that are solved so far.
    pub fn splits(&self) -> Vec<Split> {
        let runs = self.saved.history.done().iter().zip(&self.saved.times);
        let times = runs.flat_map(|(run, &millis)| run.moves().map(move |_| millis));
        let times = Vec::from_iter(std::iter::once(0).chain(times));
        let mut splits = splits::of(self.start(), &self.moves());
        for split in splits.iter_mut().filter(|_| !self.saved.times.is_empty()) {
            split.millis = times.get(split.moves).copied();
        }
        splits
    }

    /// Returns whether any tile moved.
    pub fn play(&mut self, run: Run) -> bool {
        let moved = !self.is_won() && self.board.slide_run(run);
        if moved {
            self.saved.history.push(run);
            self.note_time();
        }
        moved
    }

    /// Returns the slide that took the last one back.
    pub fn undo(&mut self) -> Option<Run> {
        if !self.can_undo() {
            return None;
        }
        let run = self.saved.history.undo()?.reversed();
        self.saved.times.truncate(self.saved.history.done().len());
        self.board.slide_run(run).then_some(run)
    }

    pub fn redo(&mut self) -> Option<Run> {
        if !self.can_redo() {
            return None;
        }
        let run = *self.saved.history.redo()?;
        self.note_time();
        self.board.slide_run(run).then_some(run)
    }

    fn note_time(&mut self) {
        if self.saved.times.len() + 1 == self.saved.history.done().len() {
            self.saved.times.push(self.millis());
        }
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

    pub fn hand_to_solver(&mut self) {
        (self.saved.assisted, self.saved.by_solver) = (true, true);
    }
}
