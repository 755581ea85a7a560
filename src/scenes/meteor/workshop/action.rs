//! What the user asks of the workshop, and what the workshop asks of the game.

use bevy::prelude::Message;
use rules::meteor::{Field, Mode, Setup, Value};

#[derive(Message, Debug, Clone)]
pub enum Action {
    Open(Mode),
    Set(&'static Field, Value),
    ChooseLevel(u32),
    PreviousLevel,
    NextLevel,
    /// A file's name, and a level of its range.
    ChooseFile(String, u32),
    New,
    Duplicate,
    AskToDelete,
    Delete(String),
    Undo,
    Redo,
    Save,
    /// Saves over what another program has done to the same fields.
    Overwrite,
    Discard,
    Reshuffle,
    PauseSurvey(bool),
    Play,
    Close,
}

#[derive(Message, Debug)]
pub enum GameRequest {
    /// `Workshop::preview` has changed: run it on autopilot, in place of the last one.
    Preview,
    /// Let the player play this game, and then come back.
    Play(Setup),
    Close,
}
