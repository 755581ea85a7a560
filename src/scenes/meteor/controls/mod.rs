//! Turns keys, the mouse and gamepads into what each player intends.
//!
//! Input arrives by the frame and is used by the tick. So a press is remembered until a tick has
//! taken it, and no tap is missed or doubled at any frame rate.

mod bindings;
mod control;
mod devices;

use bevy::app::RunFixedMainLoopSystems;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowFocused};
use rules::meteor::{Aim, Input, Inputs};

pub(super) use bindings::{Action, Bindings, Layout};
pub(super) use control::Control;
pub(super) use devices::{Buttons, Habits};

use super::draw::View;
use super::flow::Request;
use super::preferences::Preferences;
use super::sim::{Body, Craft, Game};
use super::stage::{Flight, Stage};
use crate::app::Scene;
use crate::ui::{GamepadInPlay, UiContext, keys};

/// A stick must lean this far to aim, so that one springing back does not turn the craft.
const STICK_DEAD_ZONE: f32 = 0.45;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Intent>()
        .init_resource::<Habits>()
        .add_systems(
            RunFixedMainLoop,
            (
                devices::note_habits,
                pause_when_away,
                pause_and_restart,
                collect,
                aim_at_pointer,
            )
                .chain()
                .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop)
                .run_if(in_state(Scene::Meteor)),
        );
}

#[derive(Resource, Default)]
pub(super) struct Intent {
    held: Inputs,
    /// Pressed since the last tick, even if let go again.
    tapped: Inputs,
}

impl Intent {
    /// The inputs for one tick.
    pub fn take(&mut self) -> Inputs {
        let tapped = std::mem::take(&mut self.tapped);
        std::array::from_fn(|player| either(self.held[player], tapped[player]))
    }
}

fn either(one: Input, other: Input) -> Input {
    Input {
        left: one.left || other.left,
        right: one.right || other.right,
        thrust: one.thrust || other.thrust,
        fire: one.fire || other.fire,
        hyperspace: one.hyperspace || other.hyperspace,
        aim: one.aim.or(other.aim),
    }
}

fn input_from(is_on: impl Fn(Action) -> bool) -> Input {
    Input {
        left: is_on(Action::Left),
        right: is_on(Action::Right),
        thrust: is_on(Action::Thrust),
        fire: is_on(Action::Fire),
        hyperspace: is_on(Action::Hyperspace),
        aim: None,
    }
}

/// Pauses when the window loses focus, a dialog opens or a gamepad is unplugged.
fn pause_when_away(
    mut focus_changes: MessageReader<WindowFocused>,
    mut unplugged: RemovedComponents<Gamepad>,
    mut keyboard: ResMut<ButtonInput<KeyCode>>,
    mut mouse: ResMut<ButtonInput<MouseButton>>,
    ctx: Res<UiContext>,
    mut stage: ResMut<Stage>,
) {
    let lost_focus = focus_changes
        .read()
        .filter(|change| !change.focused)
        .count()
        > 0;
    if lost_focus {
        // Their releases will go to another window.
        keyboard.reset_all();
        mouse.reset_all();
    }
    let is_away = unplugged.read().count() > 0 || lost_focus || keys::covered(&ctx);
    if let Some(run) = stage.run_mut().filter(|_| is_away) {
        run.flight = Flight::Paused;
    }
}

fn pause_and_restart(
    buttons: Buttons,
    preferences: Res<Preferences>,
    ctx: Res<UiContext>,
    mut stage: ResMut<Stage>,
    mut requests: MessageWriter<Request>,
) {
    let Some(run) = stage.run_mut().filter(|_| !keys::covered(&ctx)) else {
        return;
    };
    let pressed = |action| {
        buttons
            .just_pressed()
            .any(|control| preferences.bindings.does(control, action))
    };
    if pressed(Action::Pause) {
        run.flight = if run.flight == Flight::Paused {
            Flight::Flying
        } else {
            Flight::Paused
        };
    }
    if pressed(Action::Restart) {
        requests.write(Request::Restart);
    }
}

fn collect(
    buttons: Buttons,
    preferences: Res<Preferences>,
    habits: Res<Habits>,
    game: Res<Game>,
    mut stage: ResMut<Stage>,
    mut intent: ResMut<Intent>,
    mut gamepad_in_play: ResMut<GamepadInPlay>,
) {
    let run = stage
        .run_mut()
        .filter(|run| run.flight != Flight::Paused && !game.is_over());
    gamepad_in_play.0 = run.is_some();
    intent.held = Inputs::default();
    let Some(run) = run else {
        intent.tapped = Inputs::default();
        return;
    };

    let last_player = run.pilots.len() - 1;
    let pads = buttons.pads();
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
    sources.extend(habits.pointer_on_field.then_some((Layout::Mouse, 0, None)));
    sources.extend(
        pads.iter()
            .enumerate()
            .map(|(index, &pad)| (Layout::Gamepad, pad_owner(index), Some(pad))),
    );

    for (layout, player, pad) in sources {
        let bound = |action| preferences.bindings.get(layout, action);
        let mut held =
            input_from(|action| bound(action).is_some_and(|control| buttons.is_held(control, pad)));
        let tapped = input_from(|action| {
            bound(action).is_some_and(|control| buttons.was_pressed(control, pad))
        });
        let lean = pad
            .map(Gamepad::left_stick)
            .filter(|lean| lean.length() > STICK_DEAD_ZONE);
        held.aim = lean.map(|lean| Aim::from_radians(lean.to_angle()));
        intent.held[player] = either(intent.held[player], held);
        intent.tapped[player] = either(intent.tapped[player], tapped);
        if tapped != Input::default() || held.aim.is_some() {
            run.flight = Flight::Flying;
        }
    }
}

/// A click hands player one's steering to the mouse, and turning by other means takes it back.
fn aim_at_pointer(
    preferences: Res<Preferences>,
    mouse: Res<ButtonInput<MouseButton>>,
    window: Single<&Window, With<PrimaryWindow>>,
    view: Res<View>,
    crafts: Query<(&Craft, &Body)>,
    mut habits: ResMut<Habits>,
    mut intent: ResMut<Intent>,
) {
    let input = either(intent.held[0], intent.tapped[0]);
    let clicked = habits.pointer_on_field && mouse.get_just_pressed().len() > 0;
    let turns = input.left || input.right || input.aim.is_some();
    habits.aims_with_mouse = preferences.mouse_aim && (habits.aims_with_mouse || clicked) && !turns;

    let craft = crafts.iter().find(|(craft, _)| craft.player == 0);
    if let (true, Some(pointer), Some((_, body))) =
        (habits.aims_with_mouse, window.cursor_position(), craft)
    {
        let way = (pointer - view.to_window(body.position)) * Vec2::new(1.0, -1.0);
        intent.held[0].aim = Some(Aim::from_radians(way.to_angle()));
    }
}
