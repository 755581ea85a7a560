//! Fire is also the key that presses a button. So a player who is still tapping it at game over,
//! or as a level ends, must stop for a moment before the next card takes any press.

use std::time::Duration;

use bevy::prelude::*;

use super::devices::Buttons;
use crate::scenes::meteor::preferences::Preferences;
use crate::scenes::meteor::preferences::bindings::PlayerAction;
use crate::scenes::meteor::state::Play;
use crate::ui::GamepadInPlay;

const QUIET_TIME: Duration = Duration::from_secs(1);

#[derive(Resource, Default)]
pub struct ResultsLock {
    pub time_left: Duration,
}

impl ResultsLock {
    pub fn is_locked(&self) -> bool {
        !self.time_left.is_zero()
    }
}

pub(super) fn note_taps(
    buttons: Buttons,
    preferences: Res<Preferences>,
    time: Res<Time<Real>>,
    play: Option<Res<State<Play>>>,
    mut lock: ResMut<ResultsLock>,
    mut gamepad_in_play: ResMut<GamepadInPlay>,
) {
    lock.time_left = lock.time_left.saturating_sub(time.delta());
    let is_firing_not_choosing = match play.as_deref().map(State::get) {
        Some(Play::Waiting | Play::Flying | Play::GameOver) => true,
        Some(Play::Results | Play::Choosing) => lock.is_locked(),
        Some(Play::Paused) | None => false,
    };
    if is_firing_not_choosing && buttons.pressed_for(&preferences.bindings, PlayerAction::Fire) {
        lock.time_left = QUIET_TIME;
    }
    gamepad_in_play.0 = is_firing_not_choosing;
}
