//! The scene's states, and the resources that go with them.

use bevy::prelude::*;
use rules::meteor::GameResult;
use rules::profile::PlayerKey;

use super::levels;
use super::sim::{Game, Playback};
use crate::app::{Attract, Scene};

pub const SCENE: Scene = Scene("meteor");

/// What the game on screen is for. This state, and the simulation's resources, exist exactly while
/// there is one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Screen {
    /// Behind the idle main menu.
    Demo,
    /// The choice of mode.
    Lobby,
    Workshop,
    /// People play, and there is a [`Run`].
    Play,
    /// A replay plays, and there is a [`Viewer`].
    Viewer,
}

// Written out, as the derive takes only one parent state.
impl SubStates for Screen {
    type SourceStates = (Scene, Option<Attract>);

    fn should_exist(sources: Self::SourceStates) -> Option<Self> {
        match sources {
            (SCENE, _) => Some(Self::Lobby),
            (_, Some(Attract::Demo)) => Some(Self::Demo),
            _ => None,
        }
    }
}

impl States for Screen {
    const DEPENDENCY_DEPTH: usize = <Self as SubStates>::SourceStates::SET_DEPENDENCY_DEPTH + 1;
}

impl bevy::state::state::FreelyMutableState for Screen {}

impl Screen {
    /// The autopilot plays in silence, and with no HUD.
    pub fn is_autopilot(self) -> bool {
        matches!(self, Self::Demo | Self::Lobby | Self::Workshop)
    }
}

#[derive(SubStates, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Play)]
pub enum Play {
    /// Time stands still until a player touches a control.
    Waiting,
    #[default]
    Flying,
    Paused,
    /// An upgrade, between two levels.
    Choosing,
    /// The last craft's explosion plays out.
    GameOver,
    Results,
}

impl Play {
    /// Whether the controls go to the craft, and not to a card's buttons.
    pub fn is_in_control(self) -> bool {
        matches!(self, Self::Waiting | Self::Flying)
    }
}

/// In `PreUpdate`, so that a pause takes hold before the frame's ticks.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct InputSet;

/// The order of `Update`, which follows the frame's ticks.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum GameSet {
    /// Reloaded levels and a game that is over take effect.
    Change,
    /// The viewport, effects and sound follow the game.
    Observe,
    Draw,
}

/// Another game, or another moment of this one, has taken the screen.
#[derive(Event)]
pub struct GameReplaced;

/// A game that people are playing.
#[derive(Resource)]
pub struct Run {
    pub purpose: Purpose,
    pub pilots: Vec<Pilot>,
    /// The UTC date on which it began.
    pub date: String,
    /// Which of a record's boards it goes on. Games on the modes' own levels have none.
    pub board: Option<String>,
}

pub enum Purpose {
    Records,
    /// Taken over from a replay, whose keyframes make a restart quick.
    Practice {
        playback: Box<Playback>,
        from_tick: u64,
    },
    /// Trying out a level.
    Trial,
}

impl Run {
    pub fn names(&self) -> Vec<String> {
        self.pilots
            .iter()
            .map(|pilot| pilot.gamer_id.clone())
            .collect()
    }

    pub fn why_no_record(&self, game: &Game) -> Option<&'static str> {
        match self.purpose {
            Purpose::Records => game.reloaded.then_some("Levels changed: no record"),
            _ => Some("Practice: no record"),
        }
    }

    pub fn counts_for_rank(&self, game: &Game) -> bool {
        self.sets_records(game) && levels::is_ranked(self.board.as_deref())
    }

    pub fn sets_records(&self, game: &Game) -> bool {
        self.why_no_record(game).is_none()
    }
}

/// One player in a run, and their scores before it.
pub struct Pilot {
    pub key: PlayerKey,
    pub gamer_id: String,
    pub total_before: u64,
    pub best_before: u64,
    /// What their profile already counts of this run.
    pub recorded: Option<GameResult>,
}

/// A replay being watched.
#[derive(Resource)]
pub struct Viewer {
    pub playback: Playback,
    /// What the HUD shows over each player's score.
    pub headings: Vec<String>,
    pub paused: bool,
    pub speed: f32,
    /// The tick that a scrub is heading for, which may take several frames to reach.
    pub seeking: Option<u64>,
}

impl Viewer {
    pub fn has_ended(&self, game: &Game) -> bool {
        game.is_over() || game.tick == self.playback.replay().ticks()
    }
}

#[derive(Resource, Default)]
pub struct TicksSinceGameOver(pub u32);

impl TicksSinceGameOver {
    pub fn explosion_has_ended(&self) -> bool {
        self.0 >= 100
    }
}

/// Whether the Controls dialog is open.
#[derive(Resource, Default)]
pub struct ControlsOpen(pub bool);
