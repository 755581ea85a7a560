//! The puzzle in play, and the one on its way.

use bevy::prelude::Resource;
use rules::job::Job;
use rules::nonogram::{
    Advice, Checkpoint, Game, Grid, Ink, Mark, Puzzle, PuzzleId, Rate, Rating, Source, Started,
    Stroke,
};
use rules::problem::Problem;
use rules::profile::PlayerKey;
use rules::progress::Stopped;

use crate::app::Autosave;
use crate::platform::jobs::Task;

#[derive(Resource)]
pub struct Play {
    /// Whose game it is; nobody's until the scene first opens.
    pub player: Option<PlayerKey>,
    pub session: Option<Session>,
    /// The library is to supply a puzzle as soon as it has been read.
    pub seek: Option<Seek>,
    pub loading: Option<Loading>,
    /// What the left button marks.
    pub tool: Mark,
    /// So that one `--seed` gives a series.
    pub random_puzzles_made: u64,
    /// Holds the game while it is ahead of the profile. It exists only while the scene shows.
    pub checkpoint: Option<Autosave<Checkpoint>>,
}

impl Default for Play {
    fn default() -> Self {
        Self {
            player: None,
            session: None,
            seek: Some(Seek::NextFile),
            loading: None,
            tool: Mark::Filled(1),
            random_puzzles_made: 0,
            checkpoint: None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seek {
    /// The next unsolved puzzle, or a bad file that lies before it.
    NextFile,
    /// The next unsolved puzzle: the player has been told of the bad files.
    PastBadFiles,
}

pub struct Loading {
    pub task: Option<Task<Result<Started, Problem>>>,
    pub label: String,
    pub source: Option<Source>,
    /// The problems of the files between this one and the next good one.
    pub also_bad: Vec<Problem>,
}

pub struct Session {
    pub id: PuzzleId,
    pub label: String,
    pub source: Option<Source>,
    pub puzzle: Puzzle,
    pub game: Game,
    /// The inks that the clues name, and the one to fill with.
    pub inks: Vec<Ink>,
    pub ink: Ink,
    /// What the player should know of the puzzle.
    pub notice: Option<String>,
    /// `None` until the solver has answered.
    pub rating: Option<Rating>,
    pub rater: Option<Task<<Rate as Job>::Reply>>,
    pub stroke: Option<Stroke>,
    pub advice: Option<Advice>,
    pub thinking: Option<Task<Result<Advice, Stopped>>>,
    pub win: Option<Win>,
    pub is_paused: bool,
    /// The clock waits for the first move, so that a board that is only looked at stays still.
    pub is_clock_running: bool,
    pub was_ticking: bool,
    /// Grows with each change that a crash should not lose, and from one session to the next.
    pub revision: u64,
    /// Tells one session from another.
    pub first_revision: u64,
    pub is_in_profile: bool,
    /// The marks as of the last time that it was.
    pub stored_marks: Grid<Mark>,
}

pub struct Win {
    pub previous_best: Option<u64>,
}

impl Session {
    /// Whether marks can be made.
    pub fn is_live(&self) -> bool {
        self.win.is_none() && !self.is_paused
    }

    /// The puzzle, with the player's own picture if they have solved it and it had none.
    pub fn puzzle_as_solved(&self) -> Puzzle {
        let mut puzzle = self.puzzle.clone();
        if self.win.is_some() {
            puzzle.picture.get_or_insert_with(|| self.game.picture());
        }
        puzzle
    }
}
