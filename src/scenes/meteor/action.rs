//! All that a player can ask of the scene.

use std::path::PathBuf;

use bevy::prelude::Message;
use rules::meteor::{MAX_PLAYERS, Mode, Score};
use rules::profile::PlayerKey;

use super::preferences::bindings::Bindings;
use crate::ui::transport::Transport;

#[derive(Message, Debug, Clone, PartialEq)]
pub enum Action {
    /// To the lobby, or to the workshop if that is open.
    Back,
    ChooseMode(Mode),
    /// By its id.
    ChoosePack(String),
    /// This and `Restart` ask first, where a saved run would be lost.
    Play(Crew),
    PlayAnyway(Crew),
    /// The saved run.
    Continue,
    /// By its place in the offer.
    Upgrade(u8),
    Pause,
    Resume,
    Restart,
    RestartAnyway,

    WatchThisGame,
    /// A line of a leaderboard.
    WatchScore(PlayerKey, Score),
    Viewer(ViewerAction),
    TakeOver,
    AskToSaveReplay,
    SaveReplay(PathBuf),
    /// Tries again to save the replays of records, which the disk has refused.
    RetrySaves,
    AskToSaveElsewhere,
    SaveElsewhere(PathBuf),

    AskToOpen,
    /// A replay, a level file to try out, or a pack to install.
    Open(PathBuf),
    /// A pack whose name is taken: in place of the other, or beside it.
    Install {
        path: PathBuf,
        replaces: bool,
    },
    /// Copies the mode's levels to the home folder, and says where that is.
    Customise,
    OpenWorkshop,

    ShowControls(bool),
    SetBindings(Bindings),
    SetMouseAim(bool),
}

/// What is chosen before a game.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Crew {
    pub partner: Option<PlayerKey>,
    pub ships: [u8; MAX_PLAYERS],
    pub difficulty: u8,
    /// The level to practise, in place of a game that counts.
    pub practice: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ViewerAction {
    Transport(Transport),
    Seek(u64),
    SetSpeed(f32),
}
