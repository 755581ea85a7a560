//! The controls that fly a craft.
//!
//! Input arrives by the frame and is used by the tick. So a press is remembered until a tick has
//! taken it, and no tap is missed or doubled at any frame rate.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use rules::meteor::design::Movement;
use rules::meteor::{Aim, Input, Inputs};

use super::devices::{Buttons, DeviceUse};
use crate::scenes::meteor::action::Action;
use crate::scenes::meteor::preferences::Preferences;
use crate::scenes::meteor::preferences::bindings::{Layout, PlayerAction};
use crate::scenes::meteor::preferences::control::Control;
use crate::scenes::meteor::sim::{Body, Craft, Rules};
use crate::scenes::meteor::sprites::viewport::Viewport;
use crate::scenes::meteor::state::{GameReplaced, Play};

/// A stick must lean this far to aim, so that one springing back does not turn the craft.
const STICK_DEAD_ZONE: f32 = 0.45;
/// A mouse that has moved fewer pixels than this was only knocked.
const NUDGE: f32 = 40.0;
/// The controls that press a button such as Play while they go down.
const BUTTON_PRESSERS: [Control; 4] = [
    Control::Key(KeyCode::Enter),
    Control::Key(KeyCode::NumpadEnter),
    Control::Key(KeyCode::Space),
    Control::Pad(GamepadButton::South),
];

#[derive(Resource, Default)]
pub struct PendingInputs {
    held: Inputs,
    /// Pressed since the last tick, even if let go again.
    tapped: Inputs,
}

impl PendingInputs {
    /// The inputs for one tick.
    pub fn take(&mut self) -> Inputs {
        let tapped = std::mem::take(&mut self.tapped);
        std::array::from_fn(|player| either(self.held[player], tapped[player]))
    }
}

pub(super) fn forget_inputs(_: On<GameReplaced>, mut pending: ResMut<PendingInputs>) {
    *pending = default();
}

fn either(one: Input, other: Input) -> Input {
    Input {
        left: one.left || other.left,
        right: one.right || other.right,
        thrust: one.thrust || other.thrust,
        fire: one.fire || other.fire,
        hyperspace: one.hyperspace || other.hyperspace,
        special: one.special || other.special,
        aim: one.aim.or(other.aim),
        pick: None,
    }
}

fn input_from(is_on: impl Fn(PlayerAction) -> bool) -> Input {
    Input {
        left: is_on(PlayerAction::Left),
        right: is_on(PlayerAction::Right),
        thrust: is_on(PlayerAction::Thrust),
        fire: is_on(PlayerAction::Fire),
        hyperspace: is_on(PlayerAction::Hyperspace),
        special: is_on(PlayerAction::Special),
        ..default()
    }
}

/// The left stick points a ship that thrusts. It moves any other, which aims and fires by the right.
fn from_sticks(pad: &Gamepad, movement: &Movement) -> Input {
    let aim =
        |lean: Vec2| (lean.length() > STICK_DEAD_ZONE).then(|| Aim::from_radians(lean.to_angle()));
    if matches!(movement, Movement::Thrust { .. }) {
        return Input {
            aim: aim(pad.left_stick()),
            ..default()
        };
    }
    let (lean, aim) = (pad.left_stick() + pad.dpad(), aim(pad.right_stick()));
    let aim = aim.filter(|_| movement.aims_apart());
    Input {
        left: lean.x < -STICK_DEAD_ZONE,
        right: lean.x > STICK_DEAD_ZONE,
        thrust: lean.y > STICK_DEAD_ZONE,
        hyperspace: lean.y < -STICK_DEAD_ZONE,
        fire: aim.is_some(),
        aim,
        ..default()
    }
}

pub(super) fn collect(
    buttons: Buttons,
    (preferences, devices): (Res<Preferences>, Res<DeviceUse>),
    (play, rules): (Option<Res<State<Play>>>, Res<Rules>),
    crafts: Query<&Craft>,
    mut pending: ResMut<PendingInputs>,
    mut actions: MessageWriter<Action>,
    // These went down on a button, and do nothing more until they are let go.
    mut used_up: Local<Vec<Control>>,
) {
    let pads = buttons.pads();
    used_up.retain(|&control| {
        buttons.is_held_anywhere(control) && buttons.just_pressed().all(|new| new != control)
    });
    let Some(play) = play.filter(|play| play.is_in_control()) else {
        used_up.extend(
            buttons
                .just_pressed()
                .filter(|control| BUTTON_PRESSERS.contains(control)),
        );
        *pending = default();
        return;
    };

    let last_player = rules.players - 1;
    // A lone gamepad goes to player two, since player one has the better half of the keyboard.
    let pad_owner = |index: usize| {
        if pads.len() == 1 {
            last_player
        } else {
            index.min(last_player)
        }
    };
    let mut sources = vec![
        (Layout::PlayerOne, 0, None),
        (Layout::PlayerTwo, last_player, None),
    ];
    sources.extend(devices.pointer_on_field.then_some((Layout::Mouse, 0, None)));
    for (index, &pad) in pads.iter().enumerate() {
        sources.push((Layout::Gamepad, pad_owner(index), Some(pad)));
    }

    let movement = |player| {
        let ship = crafts.iter().find(|craft| craft.player == player);
        &rules
            .stage
            .thing(ship.map_or(rules.stage.ships[0], |craft| craft.kind))
            .movement
    };
    pending.held = Inputs::default();
    if let Some(thumbs) = devices.thumbs {
        pending.held[0] = thumbs.input(movement(0));
        let buttons = Input {
            fire: pending.held[0].fire,
            special: pending.held[0].special,
            ..default()
        };
        pending.tapped[0] = either(pending.tapped[0], buttons);
        if **play == Play::Waiting && pending.held[0] != Input::default() {
            actions.write(Action::Resume);
        }
    }
    for (layout, player, pad) in sources {
        let bound = |action| {
            (preferences.bindings.get(layout, action)).filter(|control| !used_up.contains(control))
        };
        let mut held =
            input_from(|action| bound(action).is_some_and(|control| buttons.is_held(control, pad)));
        let tapped = input_from(|action| {
            bound(action).is_some_and(|control| buttons.was_pressed(control, pad))
        });
        if let Some(pad) = pad {
            held = either(held, from_sticks(pad, movement(player)));
        }
        pending.held[player] = either(pending.held[player], held);
        pending.tapped[player] = either(pending.tapped[player], tapped);
        if **play == Play::Waiting
            && (tapped != Input::default() || pad.is_some() && held != Input::default())
        {
            actions.write(Action::Resume);
        }
    }
}

/// A click hands player one's steering to the mouse, and turning by other means takes it back.
pub(super) fn aim_at_pointer(
    preferences: Res<Preferences>,
    mouse: Res<ButtonInput<MouseButton>>,
    window: Single<&Window, With<PrimaryWindow>>,
    (viewport, rules): (Res<Viewport>, Res<Rules>),
    crafts: Query<(&Craft, &Body)>,
    (mut devices, mut pending): (ResMut<DeviceUse>, ResMut<PendingInputs>),
    mut rested_at: Local<Option<Vec2>>,
) {
    let input = either(pending.held[0], pending.tapped[0]);
    let clicked = devices.pointer_on_field && mouse.get_just_pressed().len() > 0;
    let ship = crafts.iter().find(|(craft, _)| craft.player == 0);
    let turns = input.aim.is_some()
        || match ship.map(|(craft, _)| &rules.stage.thing(craft.kind).movement) {
            Some(Movement::Thrust { .. }) => input.left || input.right,
            movement => !movement.is_some_and(Movement::aims_apart),
        };
    // A ship that aims apart has no other use for the mouse, so moving it is enough.
    let pointer = window
        .cursor_position()
        .filter(|_| devices.pointer_on_field);
    *rested_at = pointer.and(rested_at.or(pointer)).filter(|_| !turns);
    let has_moved = pointer
        .zip(*rested_at)
        .is_some_and(|(now, then)| now.distance(then) > NUDGE)
        && ship.is_some_and(|(craft, _)| rules.stage.thing(craft.kind).movement.aims_apart());
    devices.aims_with_mouse =
        preferences.mouse_aim && (devices.aims_with_mouse || clicked || has_moved) && !turns;

    if devices.aims_with_mouse
        && let Some(pointer) = window.cursor_position()
        && let Some((_, body)) = ship
    {
        let way = (pointer - viewport.to_window(body.position)) * Vec2::new(1.0, -1.0);
        pending.held[0].aim = Some(Aim::from_radians(way.to_angle()));
    }
}
