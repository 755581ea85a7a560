//! Which controls do what.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::control::Control;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum PlayerAction {
    Left,
    Right,
    Thrust,
    Fire,
    Hyperspace,
    Special,
    Pause,
    Restart,
}

impl PlayerAction {
    pub const ALL: [Self; 8] = [
        Self::Left,
        Self::Right,
        Self::Thrust,
        Self::Fire,
        Self::Hyperspace,
        Self::Special,
        Self::Pause,
        Self::Restart,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "Turn left",
            Self::Right => "Turn right",
            Self::Thrust => "Thrust",
            Self::Fire => "Fire",
            Self::Hyperspace => "Hyperspace",
            Self::Special => "Special",
            Self::Pause => "Pause",
            Self::Restart => "Restart",
        }
    }
}

/// A set of controls with at most one for each action. A lone player may use them all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Layout {
    PlayerOne,
    PlayerTwo,
    Mouse,
    Gamepad,
}

impl Layout {
    pub const ALL: [Self; 4] = [Self::PlayerOne, Self::PlayerTwo, Self::Mouse, Self::Gamepad];

    pub fn name(self) -> &'static str {
        match self {
            Self::PlayerOne => "Player 1",
            Self::PlayerTwo => "Player 2",
            Self::Mouse => "Mouse",
            Self::Gamepad => "Gamepad",
        }
    }

    pub fn takes(self, control: Control) -> bool {
        let fits = match control {
            Control::Key(_) => matches!(self, Self::PlayerOne | Self::PlayerTwo),
            Control::Mouse(_) => self == Self::Mouse,
            Control::Pad(_) => self == Self::Gamepad,
        };
        fits && control.can_be_bound()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<Layout, BTreeMap<PlayerAction, Control>>);

impl Default for Bindings {
    fn default() -> Self {
        use {GamepadButton as Pad, KeyCode::*};
        let in_order = |controls: &[Control]| {
            PlayerAction::ALL
                .into_iter()
                .zip(controls.iter().copied())
                .collect()
        };
        let pad = [
            Pad::DPadLeft,
            Pad::DPadRight,
            Pad::RightTrigger2,
            Pad::South,
            Pad::West,
            Pad::North,
            Pad::Start,
            Pad::Select,
        ];
        let mouse = [
            (PlayerAction::Thrust, MouseButton::Right),
            (PlayerAction::Fire, MouseButton::Left),
            (PlayerAction::Hyperspace, MouseButton::Middle),
        ];
        Self(BTreeMap::from([
            (
                Layout::PlayerOne,
                in_order(&[KeyA, KeyD, KeyW, Space, KeyS, ShiftLeft, KeyP, F2].map(Control::Key)),
            ),
            (
                Layout::PlayerTwo,
                in_order(
                    &[ArrowLeft, ArrowRight, ArrowUp, Enter, ArrowDown, ShiftRight]
                        .map(Control::Key),
                ),
            ),
            (
                Layout::Mouse,
                mouse
                    .map(|(action, button)| (action, Control::Mouse(button)))
                    .into(),
            ),
            (Layout::Gamepad, in_order(&pad.map(Control::Pad))),
        ]))
    }
}

impl Bindings {
    pub fn get(&self, layout: Layout, action: PlayerAction) -> Option<Control> {
        self.0.get(&layout)?.get(&action).copied()
    }

    pub fn set(&mut self, layout: Layout, action: PlayerAction, control: Option<Control>) {
        let controls = self.0.entry(layout).or_default();
        match control {
            Some(control) => controls.insert(action, control),
            None => controls.remove(&action),
        };
    }

    /// Gives an action its usual controls, where those are free.
    pub fn add_defaults(&mut self, action: PlayerAction) {
        for layout in Layout::ALL {
            self.set(layout, action, Self::default().get(layout, action));
            if self.conflict(layout, action).is_some() {
                self.set(layout, action, None);
            }
        }
    }

    pub fn does(&self, control: Control, action: PlayerAction) -> bool {
        Layout::ALL
            .into_iter()
            .any(|layout| self.get(layout, action) == Some(control))
    }

    /// Another use of the control that is bound here, if there is one.
    pub fn conflict(&self, layout: Layout, action: PlayerAction) -> Option<(Layout, PlayerAction)> {
        let control = self.get(layout, action)?;
        let mut places = Layout::ALL
            .into_iter()
            .flat_map(|layout| PlayerAction::ALL.map(|action| (layout, action)));
        places
            .find(|&other| other != (layout, action) && self.get(other.0, other.1) == Some(control))
    }
}
