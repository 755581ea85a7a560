//! The current game, and what the player is doing with it.

use bevy::prelude::Resource;
use chrono::{DateTime, Local};
use rules::profile::PlayerKey;
use rules::random::{self, Random};
use rules::slider::{Board, Game, OPTIMAL_LIMIT, Options, SHUFFLES, SIZES};

use super::playback::Playback;

/// A result shows for this many seconds before the next deal, unless the player holds it.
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

/// The game that is to be saved or shared.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WhichGame {
    Current,
    LastWin,
}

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
pub struct Session {
    pub game: Game,
    pub player: PlayerKey,
    pub options: Options,
    pub mode: Mode,
    pub playback: Playback,
    pub last_win: Option<Win>,
    /// Whether the time until the next frame counts.
    pub clock_is_running: bool,
    /// The unfinished game that the last deal replaced. Undo brings it back.
    replaced_game: Option<Game>,
    /// The deal after a win. It is made at once, so that a restart of the program finds it.
    upcoming: Option<Game>,
    random: Random,
}

impl Session {
    /// Goes on with the `saved` game, or else makes a first deal.
    pub fn new(player: PlayerKey, mut options: Options, saved: Option<Game>, seed: u64) -> Self {
        options.shuffles = options.shuffles.clamp(*SHUFFLES.start(), *SHUFFLES.end());
        let mut random = random::seeded(seed);
        let game = saved.unwrap_or_else(|| options.deal(*SIZES.start(), &mut random));
        Self {
            mode: if game.is_under_way() {
                Mode::Paused
            } else {
                PLAYING
            },
            game,
            player,
            options,
            playback: Playback::default(),
            last_win: None,
            clock_is_running: false,
            replaced_game: None,
            upcoming: None,
            random,
        }
    }

    pub fn size(&self) -> usize {
        self.game.board().size()
    }

    /// The game on screen, which in a replay is the last win.
    pub fn shown_game(&self) -> &Game {
        match (self.mode, &self.last_win) {
            (Mode::Replaying { .. }, Some(win)) => &win.game,
            _ => &self.game,
        }
    }

    /// The board to draw, which in a replay is not the game's.
    pub fn shown_board(&self) -> Board {
        let (Mode::Replaying { position }, Some(win)) = (self.mode, &self.last_win) else {
            return self.game.board().clone();
        };
        let mut board = win.game.start().clone();
        for step in win.game.moves().into_iter().take(position) {
            board.slide(step);
        }
        board
    }

    pub fn which_is_shown(&self) -> WhichGame {
        match self.mode {
            Mode::Won { .. } | Mode::Replaying { .. } => WhichGame::LastWin,
            _ => WhichGame::Current,
        }
    }

    /// `None` stands for the current game.
    pub fn win(&self, which: WhichGame) -> Option<&Win> {
        self.last_win
            .as_ref()
            .filter(|_| which == WhichGame::LastWin)
    }

    /// A fresh deal has no result yet, so Save then takes the last win.
    pub fn game_to_save(&self) -> WhichGame {
        if self.game.is_under_way() {
            self.which_is_shown()
        } else {
            WhichGame::LastWin
        }
    }

    /// In a replay, the wrong moves before and after the one shown.
    pub fn detours_around(&self) -> [Option<usize>; 2] {
        let (Mode::Replaying { position }, Some(win)) = (self.mode, &self.last_win) else {
            return [None; 2];
        };
        [
            win.detours().rfind(|&at| at < position),
            win.detours().find(|&at| at > position),
        ]
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.mode, Mode::Playing { .. })
    }

    pub fn is_in_playback(&self) -> bool {
        matches!(self.mode, Mode::Solving | Mode::Replaying { .. })
    }

    pub fn can_pause(&self) -> bool {
        self.is_playing() || self.mode == Mode::Solving
    }

    pub fn can_undo(&self) -> bool {
        self.is_playing() && (self.game.can_undo() || self.can_restore_replaced())
    }

    pub fn can_redo(&self) -> bool {
        self.is_playing() && self.game.can_redo()
    }

    pub fn can_restore_replaced(&self) -> bool {
        self.replaced_game.is_some() && !self.game.can_undo()
    }

    pub fn restore_replaced(&mut self) {
        if let Some(game) = self.replaced_game.take() {
            self.game = game;
            self.mode = PLAYING;
        }
    }

    pub fn deal(&mut self, size: usize) {
        let game = self.options.deal(size, &mut self.random);
        self.start(game);
    }

    pub fn start(&mut self, game: Game) {
        let replaced = std::mem::replace(&mut self.game, game);
        if replaced.is_under_way() {
            self.replaced_game = Some(replaced);
        }
        self.upcoming = None;
        self.mode = PLAYING;
    }

    pub fn upcoming_size(&self) -> usize {
        let step = usize::from(!self.options.keep_size);
        (self.size() + step).min(*SIZES.end())
    }

    pub fn deal_next(&mut self) {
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

    /// Shows the result of the game just won, which beat `records`.
    pub fn show_win(&mut self, date: DateTime<Local>, records: Vec<&'static str>) {
        self.last_win = Some(Win {
            game: self.game.clone(),
            date,
            records,
            review: if self.size() <= OPTIMAL_LIMIT {
                Review::Wanted
            } else {
                Review::Skipped
            },
        });
        self.upcoming = Some(self.options.deal(self.upcoming_size(), &mut self.random));
        self.replaced_game = None;
        self.mode = Mode::Won {
            countdown: Some(RESULT_SECONDS),
        };
    }

    pub fn unreviewed_win(&mut self) -> Option<&mut Win> {
        self.last_win
            .as_mut()
            .filter(|win| win.review == Review::Wanted)
    }

    /// The next deal must not come while the player is busy with a result.
    pub fn stop_countdown(&mut self) {
        if let Mode::Won { countdown } = &mut self.mode {
            *countdown = None;
        }
    }

    /// Ends a hint, a pause, the solver's play or a replay, and holds a result on the screen.
    pub fn return_to_game(&mut self) {
        self.mode = if self.game.is_won() {
            Mode::Won { countdown: None }
        } else {
            PLAYING
        };
    }

    /// The player is leaving the scene.
    pub fn suspend(&mut self) {
        match self.mode {
            Mode::Playing { .. } if self.game.is_under_way() => self.mode = Mode::Paused,
            Mode::Won { .. } => self.stop_countdown(),
            _ => self.playback.is_playing = false,
        }
        self.clock_is_running = false;
    }

    /// The game that a restart of the program should find.
    pub fn game_to_resume(&self) -> &Game {
        self.upcoming.as_ref().unwrap_or(&self.game)
    }
}
