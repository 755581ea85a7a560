//! Everything that the player can do.

use bevy::prelude::Message;

use crate::app::{Page, Scene};

#[derive(Message, Debug, Clone, Copy)]
pub enum Action {
    Open(Scene),
    ShowPlayers,
    Show(Page),
    Quit,
}
