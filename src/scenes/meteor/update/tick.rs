//! Steps the simulation at exactly 60 Hz, whatever the frame rate.
//!
//! Pause and replay speed are set on Bevy's virtual clock, so the ticks, the interpolation between
//! them and the particles all follow.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::autopilot;
use super::hit_stop::HitStop;
use crate::app::Settings;
use crate::scenes::meteor::input::flight::PendingInputs;
use crate::scenes::meteor::sim::{self, Game, SimEvents};
use crate::scenes::meteor::state::{Play, Screen, TicksSinceGameOver, Viewer};
use crate::scenes::meteor::workshop::state::Workshop;
use crate::ui::{UiContext, keys};

pub fn count_after_game_over(game: Res<Game>, mut ticks: ResMut<TicksSinceGameOver>) {
    ticks.0 += u32::from(game.is_over());
}

pub fn is_on_autopilot(screen: Option<Res<State<Screen>>>) -> bool {
    screen.is_some_and(|screen| screen.is_autopilot())
}

pub fn step_autopilot(world: &mut World) {
    if !autopilot::step(world) {
        return;
    }
    trigger_events(world);
    if world.resource::<TicksSinceGameOver>().explosion_has_ended() {
        autopilot::start_game(world);
    }
}

pub fn step_players(world: &mut World) {
    let inputs = world.resource_mut::<PendingInputs>().take();
    sim::step(world, inputs);
    trigger_events(world);
}

pub fn step_replay(world: &mut World) {
    let has_stepped = world.resource_scope(|world, mut viewer: Mut<Viewer>| {
        !viewer.paused && viewer.seeking.is_none() && viewer.playback.advance(world)
    });
    if has_stepped {
        trigger_events(world);
    }
}

/// Hands the tick's events to the observers that make effects and sounds.
fn trigger_events(world: &mut World) {
    for event in world.resource::<SimEvents>().0.clone() {
        world.trigger(event);
        world.flush();
    }
}

/// Runs the clock and asks for the next frame while anything moves, and does neither otherwise.
pub fn set_clock(
    (screen, play): (Res<State<Screen>>, Option<Res<State<Play>>>),
    (game, since_game_over): (Res<Game>, Res<TicksSinceGameOver>),
    (viewer, workshop): (Option<Res<Viewer>>, Option<Res<Workshop>>),
    settings: Res<Settings>,
    window: Single<&Window, With<PrimaryWindow>>,
    ctx: Res<UiContext>,
    (mut time, real, mut stop): (ResMut<Time<Virtual>>, Res<Time<Real>>, ResMut<HitStop>),
) {
    let is_uncovered = !keys::covered(&ctx);
    let is_moving = match **screen {
        Screen::Demo | Screen::Lobby => is_uncovered && window.focused && !settings.reduced_motion,
        Screen::Workshop => is_uncovered && workshop.is_some_and(|it| it.held_tick().is_none()),
        Screen::Play => play.is_some_and(|play| matches!(**play, Play::Flying | Play::GameOver)),
        Screen::Viewer => viewer.as_ref().is_some_and(|viewer| {
            let is_exploding = game.is_over() && !since_game_over.explosion_has_ended();
            is_uncovered && !viewer.paused && (is_exploding || !viewer.has_ended(&game))
        }),
    };
    time.set_relative_speed(
        stop.speed_after(real.delta_secs()) * viewer.map_or(1.0, |viewer| viewer.speed),
    );
    // One more frame after stopping lets the sound follow.
    if is_moving || !time.is_paused() {
        ctx.request_repaint();
    }
    if is_moving {
        time.unpause();
    } else {
        time.pause();
    }
}
