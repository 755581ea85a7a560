//! Flying by touch: a stick wherever the left thumb lands, Fire under the right, and one button.

use bevy::prelude::*;
use rules::meteor::design::Movement;
use rules::meteor::{Aim, Input};

/// In pixels: how far a stick leans, and the size of the button.
pub const REACH: f32 = 46.0;
pub const BUTTON_RADIUS: f32 = 28.0;
/// The pause button is up there.
const TOP_MARGIN: f32 = 60.0;
/// These are shares of the reach.
const DEAD_ZONE: f32 = 0.3;
const THRUST_ZONE: f32 = 0.85;

#[derive(Debug, Clone, Copy)]
pub struct Stick {
    pub centre: Vec2,
    /// Up to 1 long, with y down. `None` while no thumb is on it.
    pub lean: Option<Vec2>,
}

#[derive(Debug, Clone, Copy)]
pub struct Thumbs {
    pub left: Stick,
    pub right: Stick,
    pub button: Vec2,
    pub is_button_down: bool,
}

impl Thumbs {
    pub fn read(touches: &Touches, window: Vec2) -> Self {
        let at_rest = |x| Stick {
            centre: Vec2::new(x, window.y - 110.0),
            lean: None,
        };
        let mut thumbs = Self {
            left: at_rest(90.0),
            right: at_rest(window.x - 90.0),
            button: window - Vec2::new(52.0, 212.0),
            is_button_down: false,
        };
        for touch in touches.iter().chain(touches.iter_just_released()) {
            let centre = touch.start_position();
            let lean = Some(((touch.position() - centre) / REACH).clamp_length_max(1.0));
            match centre {
                _ if centre.distance(thumbs.button) < 1.3 * BUTTON_RADIUS => {
                    thumbs.is_button_down = true
                }
                Vec2 { y, .. } if y < TOP_MARGIN => {}
                Vec2 { x, .. } if x < window.x / 2.0 => thumbs.left = Stick { centre, lean },
                _ => thumbs.right = Stick { centre, lean },
            }
        }
        thumbs
    }

    /// The left stick points a ship that thrusts, and thrusts at its rim. It moves any other.
    pub(super) fn input(&self, movement: &Movement) -> Input {
        let [left, right] =
            [self.left, self.right].map(|it| it.lean.unwrap_or_default() * Vec2::new(1.0, -1.0));
        let aim =
            |lean: Vec2| (lean.length() > DEAD_ZONE).then(|| Aim::from_radians(lean.to_angle()));
        let buttons = Input {
            fire: self.right.lean.is_some(),
            special: self.is_button_down,
            ..default()
        };
        match movement {
            Movement::Thrust { .. } => Input {
                aim: aim(left),
                thrust: left.length() > THRUST_ZONE,
                hyperspace: self.is_button_down,
                ..buttons
            },
            _ => Input {
                left: left.x < -DEAD_ZONE,
                right: left.x > DEAD_ZONE,
                thrust: left.y > DEAD_ZONE,
                hyperspace: left.y < -DEAD_ZONE,
                aim: aim(right).filter(|_| movement.aims_apart()),
                ..buttons
            },
        }
    }
}
