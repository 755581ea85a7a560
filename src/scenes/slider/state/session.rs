//! The current game, and what the player is doing with it.

use bevy::prelude::Resource;
use rules::profile::PlayerKey;
use rules::random::{self, Random};
use rules::slider::{Board, Deal, Game, Options, SHUFFLES, Size};

use super::playback::Playback;
use super::recording::{Recording, Review};

/// A result shows for this many seconds before the next deal, unless the player holds it.
pub const RESULT_SECONDS: f32 = 6.0;
/// Wins lead up to this size, and no further.
const LAST_LEVEL: usize = 10;
const MOST_SET_ASIDE: usize = 5;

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
    /// [`Session::replayed`], after this many of its moves.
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
    Watched,
}

/// What the player's record has yet to learn.
pub enum DnfChange {
    Add(Game),
    /// The player has come back to the game.
    Withdraw(Game),
}

/// It exists from the time that the scene first opens.
#[derive(Resource)]
pub struct Session {
    pub game: Game,
    pub player: PlayerKey,
    pub options: Options,
    pub mode: Mode,
    pub playback: Playback,
    /// The last game that reached the goal, even by the solver.
    pub last_win: Option<Recording>,
    /// A result from the list, or pasted moves, while it is replayed.
    watched: Option<Recording>,
    pub dnf_changes: Vec<DnfChange>,
    /// Whether the time until the next frame counts.
    pub clock_is_running: bool,
    /// The unfinished games that deals have replaced. Undo brings back the last.
    pub set_aside: Vec<Game>,
    /// Whether the last of those was in play when a given board came.
    was_interrupted: bool,
    /// The deal after a win. It is made at once, so that a restart of the program finds it.
    upcoming: Option<Game>,
    random: Random,
}

impl Session {
    /// Goes on with the `saved` game, or else makes a first deal.
    pub fn new(player: PlayerKey, mut options: Options, saved: Option<Game>, seed: u64) -> Self {
        options.shuffles = options.shuffles.clamp(*SHUFFLES.start(), *SHUFFLES.end());
        let mut random = random::seeded(seed);
        let game = saved.unwrap_or_else(|| options.deal(Size::SMALLEST, &mut random));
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
            watched: None,
            dnf_changes: Vec::new(),
            clock_is_running: false,
            set_aside: Vec::new(),
            was_interrupted: true,
            upcoming: None,
            random,
        }
    }

    pub fn size(&self) -> Size {
        self.game.board().size()
    }

    /// During a replay, its game and the moves made so far.
    pub fn replayed(&self) -> Option<(&Recording, usize)> {
        let Mode::Replaying { position } = self.mode else {
            return None;
        };
        Some((self.watched.as_ref().or(self.last_win.as_ref())?, position))
    }

    pub fn shown_game(&self) -> &Game {
        (self.replayed()).map_or(&self.game, |(recording, _)| &recording.game)
    }

    /// The board to draw, which in a replay is not the game's.
    pub fn shown_board(&self) -> Board {
        let Some((recording, position)) = self.replayed() else {
            return self.game.board().clone();
        };
        let mut board = recording.game.start().clone();
        for step in recording.game.moves().into_iter().take(position) {
            board.slide(step);
        }
        board
    }

    pub fn which_is_shown(&self) -> WhichGame {
        match self.mode {
            Mode::Replaying { .. } if self.watched.is_some() => WhichGame::Watched,
            Mode::Won { .. } | Mode::Replaying { .. } => WhichGame::LastWin,
            _ => WhichGame::Current,
        }
    }

    /// `None` stands for the current game.
    pub fn recording(&self, which: WhichGame) -> Option<&Recording> {
        match which {
            WhichGame::Current => None,
            WhichGame::LastWin => self.last_win.as_ref(),
            WhichGame::Watched => self.watched.as_ref(),
        }
    }

    /// A fresh deal has no result yet, so Save then takes the last win.
    pub fn game_to_save(&self) -> WhichGame {
        if self.game.is_under_way() || self.watched.is_some() {
            self.which_is_shown()
        } else {
            WhichGame::LastWin
        }
    }

    /// In a replay, the wrong moves before and after the one shown.
    pub fn detours_around(&self) -> [Option<usize>; 2] {
        let Some((win, position)) = self.replayed() else {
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
        !self.set_aside.is_empty() && !self.game.can_undo()
    }

    pub fn restore_replaced(&mut self) {
        let Some(game) = self.set_aside.pop() else {
            return;
        };
        self.give_up();
        if game.is_attempt() {
            self.dnf_changes.push(DnfChange::Withdraw(game.clone()));
        }
        (self.game, self.upcoming, self.mode) = (game, None, PLAYING);
    }

    /// Call this before the game is replaced, or helped.
    pub fn give_up(&mut self) {
        if self.game.is_attempt() {
            self.dnf_changes.push(DnfChange::Add(self.game.clone()));
        }
    }

    pub fn deal(&mut self, size: Size) {
        let game = self.options.deal(size, &mut self.random);
        self.start(game);
    }

    pub fn start(&mut self, game: Game) {
        self.give_up();
        self.was_interrupted = self.game.is_under_way() || self.has_game_waiting();
        let replaced = std::mem::replace(&mut self.game, game);
        if replaced.is_under_way() {
            if self.set_aside.len() >= MOST_SET_ASIDE {
                self.set_aside.remove(0);
            }
            self.set_aside.push(replaced);
        }
        (self.upcoming, self.watched, self.mode) = (None, None, PLAYING);
        self.note_shown(&self.game.start().clone());
    }

    /// A waiting game whose board is seen while its clock stands is no fair attempt any more.
    fn note_shown(&mut self, board: &Board) {
        let seen = |game: &&mut Game| game.start() == board || game.board() == board;
        self.set_aside
            .iter_mut()
            .filter(seen)
            .for_each(Game::mark_assisted);
    }

    /// Replays this, or else the last win. The game in progress waits.
    pub fn replay(&mut self, recording: Option<Recording>) {
        (self.watched, self.mode) = (recording, Mode::Replaying { position: 0 });
        self.playback.start();
        self.note_shown(&self.shown_game().start().clone());
    }

    /// Whether the board in play is a visitor, after which the game that it replaced goes on.
    pub fn has_game_waiting(&self) -> bool {
        self.game.deal() == Deal::Given && self.was_interrupted && !self.set_aside.is_empty()
    }

    pub fn upcoming_size(&self) -> Size {
        let size = self.size();
        let is_level = size.is_square() && size.width() < LAST_LEVEL;
        let goes_up = is_level && !self.options.keep_size && !self.game.is_by_solver();
        size.grown(goes_up.into()).unwrap_or(size)
    }

    pub fn deal_next(&mut self) {
        if self.has_game_waiting() {
            self.restore_replaced();
            self.mode = Mode::Paused;
            return;
        }
        let size = self.upcoming_size();
        match self.upcoming.take().filter(|it| it.board().size() == size) {
            Some(game) => self.start(game),
            None => self.deal(size),
        }
    }

    pub fn show_win(&mut self, win: Recording) {
        self.last_win = Some(win);
        self.upcoming = Some(self.options.deal(self.upcoming_size(), &mut self.random));
        if !self.has_game_waiting() {
            self.set_aside.clear();
        }
        self.mode = Mode::Won {
            countdown: Some(RESULT_SECONDS),
        };
    }

    /// The game that the solver should review next.
    pub fn unreviewed(&mut self) -> Option<&mut Recording> {
        let mut recordings = self.watched.iter_mut().chain(&mut self.last_win);
        recordings.find(|recording| recording.review == Review::Wanted)
    }

    /// The next deal must not come while the player is busy with a result.
    pub fn stop_countdown(&mut self) {
        if let Mode::Won { countdown } = &mut self.mode {
            *countdown = None;
        }
    }

    /// Ends a hint, a pause, the solver's play or a replay, and holds a result on the screen.
    pub fn return_to_game(&mut self) {
        self.watched = None;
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
