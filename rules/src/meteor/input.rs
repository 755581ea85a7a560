//! What a player asks for in one tick.

use std::f32::consts::TAU;

use super::design::Button;

pub const MAX_PLAYERS: usize = 2;

/// One input for each player. An absent player's is ignored.
pub type Inputs = [Input; MAX_PLAYERS];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Input {
    pub left: bool,
    pub right: bool,
    pub thrust: bool,
    /// Held, it fires at the level's rate. A press during the reload fires as soon as that ends.
    pub fire: bool,
    /// Also Down, for a ship that moves any way, as `thrust` is Up.
    pub hyperspace: bool,
    pub special: bool,
    /// The heading to turn to, from a mouse or a stick. `left` and `right` override it.
    pub aim: Option<Aim>,
    /// Which of the upgrades on offer to take, from 0.
    pub pick: Option<u8>,
}

impl Input {
    pub fn button(&mut self, button: Button) -> &mut bool {
        match button {
            Button::Fire => &mut self.fire,
            Button::Special => &mut self.special,
            Button::Up => &mut self.thrust,
            Button::Down => &mut self.hyperspace,
            Button::Left => &mut self.left,
            Button::Right => &mut self.right,
        }
    }

    pub fn holds(mut self, button: Button) -> bool {
        *self.button(button)
    }
}

/// A direction in 65,536ths of a turn, so that a replay stores exactly what the game was given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Aim(pub u16);

impl Aim {
    const STEP: f32 = TAU / 65_536.0;

    /// From an angle anticlockwise from the right.
    pub fn from_radians(angle: f32) -> Self {
        // The second cast drops whole turns.
        Self((angle / Self::STEP).round() as i32 as u16)
    }

    pub fn radians(self) -> f32 {
        f32::from(self.0) * Self::STEP
    }
}
