//! The game on the table, and what the player is doing with it.

use bevy::prelude::Resource;
use chrono::{DateTime, Local};
use rules::profile::PlayerKey;
use rules::random::{self, Random};
use rules::slider::{Board, Game, OPTIMAL_LIMIT, Options, SHUFFLES, SIZES, Statistics};

use super::keeper::Keeper;
use super::replay::Playback;
use crate::app::Shell;

/// A result shows for this many seconds before the next deal, unless the player lingers.
pub const RESULT_SECONDS: f32 = 6.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mode {
    Playing {
        hint: bool,
    },
    Paused,
    /// The solver makes the moves.
    Solving,
    /// With the seconds left until the next deal.
    Won {
        countdown: Option<f32>,
    },
    /// The last win, after this many of its moves.
    Replaying {
        position: usize,
    },
}

pub const PLAYING: Mode = Mode::Playing { hint: false };

pub struct Win {
    pub game: Game,
    pub date: DateTime<Local>,
    /// The records that it beat, in words.
    pub records: Vec<&'static str>,
    pub review: Review,
}

#[derive(PartialEq)]
pub enum Review {
    Wanted,
    Skipped,
    /// The fewest moves that remained before each move, and after the last.
    Done(Vec<u8>),
}

impl Win {
    /// Empty unless the review is done.
    pub fn remaining(&self) -> &[u8] {
        match &self.review {
            Review::Done(remaining) => remaining,
            Review::Wanted | Review::Skipped => &[],
        }
    }

    pub fn optimum(&self) -> Option<usize> {
        self.remaining().first().map(|&moves| moves.into())
    }

    /// The positions from which the player's next move led away from the goal.
    pub fn detours(&self) -> impl DoubleEndedIterator<Item = usize> {
        let pairs = self.remaining().windows(2).enumerate();
        pairs.filter_map(|(position, pair)| (pair[1] > pair[0]).then_some(position))
    }
}

/// It exists from the time that the scene first opens.
#[derive(Resource)]
pub struct Table {
    pub game: Game,
    pub(super) player: PlayerKey,
    pub(super) options: Options,
    pub(super) mode: Mode,
    pub(super) playback: Playback,
    pub(super) last_win: Option<Win>,
    /// Whether the time until the next frame counts.
    pub(super) clock_is_running: bool,
    pub(super) keeper: Keeper,
    /// The unfinished game that the last deal replaced. Undo brings it back.
    set_aside: Option<Game>,
    /// The deal after a win. It is made at once, so that a restart of the program finds it.
    upcoming: Option<Game>,
    random: Random,
}

impl Table {
    /// The current player's game in progress, or else their first deal.
    pub(super) fn open(shell: &mut Shell) -> Self {
        let player = shell.players.key().clone();
        let mut options = shell.players.profile().slider.options;
        options.shuffles = options.shuffles.clamp(*SHUFFLES.start(), *SHUFFLES.end());
        let mut random = random::seeded(shell.launch.seed());
        let path = shell.players.folder(&player).join("slider.ron");
        let saved = shell.load(&path).and_then(Game::resume);
        let game = saved.unwrap_or_else(|| options.deal(*SIZES.start(), &mut random));
        Self {
            mode: if game.is_under_way() {
                Mode::Paused
            } else {
                PLAYING
            },
            keeper: Keeper::new(path, game.saved(), shell.ctx()),
            game,
            player,
            options,
            playback: Playback::default(),
            last_win: None,
            clock_is_running: false,
            set_aside: None,
            upcoming: None,
            random,
        }
    }

    pub(super) fn size(&self) -> usize {
        self.game.board().size()
    }

    /// The game on screen, which in a replay is the last win.
    pub(super) fn shown_game(&self) -> &Game {
        match (self.mode, &self.last_win) {
            (Mode::Replaying { .. }, Some(win)) => &win.game,
            _ => &self.game,
        }
    }

    /// The board to draw, which in a replay is not the game's.
    pub(super) fn shown_board(&self) -> Board {
        let (Mode::Replaying { position }, Some(win)) = (self.mode, &self.last_win) else {
            return self.game.board().clone();
        };
        let mut board = win.game.start().clone();
        for step in win.game.moves().into_iter().take(position) {
            board.slide(step);
        }
        board
    }

    pub(super) fn is_playing(&self) -> bool {
        matches!(self.mode, Mode::Playing { .. })
    }

    pub(super) fn is_in_playback(&self) -> bool {
        matches!(self.mode, Mode::Solving | Mode::Replaying { .. })
    }

    pub(super) fn can_pause(&self) -> bool {
        self.is_playing() || self.mode == Mode::Solving
    }

    pub(super) fn can_undo(&self) -> bool {
        self.is_playing() && (self.game.can_undo() || self.can_bring_back())
    }

    pub(super) fn can_redo(&self) -> bool {
        self.is_playing() && self.game.can_redo()
    }

    pub(super) fn can_bring_back(&self) -> bool {
        self.set_aside.is_some() && !self.game.can_undo()
    }

    pub(super) fn bring_back(&mut self) {
        if let Some(game) = self.set_aside.take() {
            self.game = game;
            self.mode = PLAYING;
        }
    }

    pub(super) fn deal(&mut self, size: usize) {
        let game = self.options.deal(size, &mut self.random);
        self.start(game);
    }

    pub(super) fn start(&mut self, game: Game) {
        let replaced = std::mem::replace(&mut self.game, game);
        if replaced.is_under_way() {
            self.set_aside = Some(replaced);
        }
        self.upcoming = None;
        self.mode = PLAYING;
    }

    pub(super) fn upcoming_size(&self) -> usize {
        let step = usize::from(!self.options.keep_size);
        (self.size() + step).min(*SIZES.end())
    }

    pub(super) fn deal_next(&mut self) {
        let size = self.upcoming_size();
        match self
            .upcoming
            .take()
            .filter(|game| game.board().size() == size)
        {
            Some(game) => self.start(game),
            None => self.deal(size),
        }
    }

    /// Adds the game just won to the profile, and shows its result.
    pub(super) fn finish(&mut self, shell: &mut Shell) {
        let (size, date) = (self.size(), Local::now());
        let outcome = self.game.outcome(date.timestamp());
        let before = shell.players.profile().slider.statistics(size);
        shell.update_profile(&self.player, |profile| profile.slider.results.push(outcome));
        let after = shell.players.profile().slider.statistics(size);
        self.last_win = Some(Win {
            game: self.game.clone(),
            date,
            records: if outcome.is_ranked() {
                records_beaten(before, after)
            } else {
                Vec::new()
            },
            review: if size <= OPTIMAL_LIMIT {
                Review::Wanted
            } else {
                Review::Skipped
            },
        });
        self.upcoming = Some(self.options.deal(self.upcoming_size(), &mut self.random));
        self.set_aside = None;
        self.mode = Mode::Won {
            countdown: Some(RESULT_SECONDS),
        };
    }

    /// Ends a hint, a pause, the solver's play or a replay, and holds a result on the screen.
    pub(super) fn return_to_game(&mut self) {
        self.mode = if self.game.is_won() {
            Mode::Won { countdown: None }
        } else {
            PLAYING
        };
    }

    /// The player is leaving the scene or the program.
    pub(super) fn step_away(&mut self) {
        match self.mode {
            Mode::Playing { .. } if self.game.is_under_way() => self.mode = Mode::Paused,
            Mode::Won { .. } => self.return_to_game(),
            _ => self.playback.is_playing = false,
        }
        self.clock_is_running = false;
        self.keep();
    }

    /// Has the game written to disk, if it has changed.
    pub(super) fn keep(&mut self) {
        self.keeper
            .keep(self.upcoming.as_ref().unwrap_or(&self.game).saved());
    }
}

fn records_beaten(before: Statistics, after: Statistics) -> Vec<&'static str> {
    let changes = [
        ("Best time", after.best_time != before.best_time),
        ("Fewest moves", after.fewest_moves != before.fewest_moves),
        (
            "Best average of 5",
            after.best_average_of_5 != before.best_average_of_5,
        ),
        (
            "Best average of 12",
            after.best_average_of_12 != before.best_average_of_12,
        ),
    ];
    let beaten = changes.into_iter().filter(|&(_, changed)| changed);
    beaten.map(|(name, _)| name).collect()
}
