//! What the simulation is being used for.

use bevy::prelude::*;
use rules::meteor::{GameResult, Mode, Setup};
use rules::profile::PlayerKey;

use super::sim::Playback;
use super::workshop::Workshop;
use crate::app::Players;

/// This resource exists exactly while a game is on the screen.
#[derive(Resource)]
pub enum Stage {
    /// The autopilot plays behind the idle main menu.
    Demo,
    /// The autopilot plays behind the choice of mode.
    Lobby,
    /// The autopilot plays the level that is being edited.
    Workshop,
    Playing(Run),
    Watching(Box<Viewer>),
}

impl Stage {
    pub fn run(&self) -> Option<&Run> {
        match self {
            Self::Playing(run) => Some(run),
            _ => None,
        }
    }

    pub(super) fn run_mut(&mut self) -> Option<&mut Run> {
        match self {
            Self::Playing(run) => Some(run),
            _ => None,
        }
    }

    pub(super) fn viewer_mut(&mut self) -> Option<&mut Viewer> {
        match self {
            Self::Watching(viewer) => Some(viewer),
            _ => None,
        }
    }

    /// Whether the autopilot is playing, in silence and with no HUD.
    pub(super) fn is_backdrop(&self) -> bool {
        matches!(self, Self::Demo | Self::Lobby | Self::Workshop)
    }
}

/// The workshop, while it is open. It stays open behind a game that tries its level out.
#[derive(Resource)]
pub(super) struct OpenWorkshop {
    pub workshop: Workshop,
    pub preview: Option<Setup>,
}

/// A game that people are playing.
pub struct Run {
    pub(super) flight: Flight,
    pub(super) purpose: Purpose,
    pub(super) pilots: Vec<Pilot>,
    /// The UTC date on which it began.
    pub(super) date: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Flight {
    /// Time stands still until a player touches a control.
    Waiting,
    Flying,
    Paused,
}

pub(super) enum Purpose {
    Records,
    /// Taken over from a replay, whose keyframes make a restart quick.
    Practice {
        playback: Box<Playback>,
        from_tick: u64,
    },
    /// Trying out a level.
    Trial,
}

/// One player in a run, and how they stood before it.
pub(super) struct Pilot {
    pub key: PlayerKey,
    pub gamer_id: String,
    pub total_before: u64,
    pub best_before: u64,
    /// What the profile already holds of this run.
    pub banked: Option<GameResult>,
    /// What its file holds, which is less if a save failed.
    pub saved: Option<GameResult>,
}

impl Pilot {
    pub fn new(key: PlayerKey, players: &Players, mode: Mode, date: &str) -> Self {
        let profile = players.get(&key).unwrap_or(players.profile());
        Self {
            gamer_id: profile.identity.gamer_id.clone(),
            total_before: profile.meteor.total_score,
            best_before: profile.meteor.high_score_in(mode, date),
            banked: None,
            saved: None,
            key,
        }
    }
}

/// A replay being watched.
pub struct Viewer {
    pub(super) playback: Playback,
    /// Whose game it was, or the name of its file.
    pub(super) title: String,
    pub(super) paused: bool,
    pub(super) speed: f32,
    /// The tick that a scrub is making for, which may take several frames.
    pub(super) seeking: Option<u64>,
}
