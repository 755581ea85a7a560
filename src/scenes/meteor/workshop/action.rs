//! What the user asks of the workshop, and what the workshop asks of the game.

use std::path::PathBuf;

use bevy::prelude::Message;
use rules::meteor::{Field, Setup, Value};

use crate::scenes::meteor::levels::Origin;

#[derive(Message, Debug, Clone)]
pub enum Action {
    Open(Origin),
    AskToOpenPack,
    AskForNewPack,
    NewPack(String),
    AskToExport,
    Export(PathBuf),

    /// A dial of the chosen level.
    Set(&'static Field, Value),
    /// A file's name, and all that it now says.
    Write(String, String),
    ChooseLevel(u32),
    PreviousLevel,
    NextLevel,
    /// A file's name, and a level of its range.
    ChooseFile(String, u32),
    ChooseThing(String),
    Select(Option<Selection>),
    New,
    /// These two are for the selection or, with none, the level's file.
    Duplicate,
    AskToDelete,
    Delete(String),
    Undo,
    Redo,
    Save,
    /// Saves over what another program has done to the same fields.
    Overwrite,
    Discard,

    Show(Tab),
    ShowText(bool),
    ShowTimeline(bool),
    DrawPath(bool),
    /// Stops the preview at this tick, or lets it run.
    Hold(Option<u64>),
    Reshuffle,
    PauseSurvey(bool),
    Play,
    Close,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Place,
    Things,
    Level,
}

/// One of the level file's placements or waves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Selection {
    pub is_wave: bool,
    pub index: usize,
}

impl Selection {
    pub fn list(self) -> &'static str {
        if self.is_wave { "waves" } else { "place" }
    }
}

#[derive(Message, Debug)]
pub enum GameRequest {
    /// `Workshop::preview` has changed: run it on autopilot, in place of the last one.
    Preview,
    /// Let the player play this game, and then come back.
    Play(Setup),
    /// With the id of the pack that the lobby is to show, if one was open.
    Close(Option<String>),
}
