//! The interface's sounds.

use bevy::prelude::*;

pub(super) fn plugin(_app: &mut App) {}

/// Trigger one to play it.
#[derive(Event, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sound {
    Click,
    Mark,
    Error,
    Win,
    Slide,
}
