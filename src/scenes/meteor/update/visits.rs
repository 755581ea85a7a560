//! Leaving the scene, and finding it again as it was left.

use bevy::prelude::*;

use super::screens;
use crate::app::{Players, Scene};
use crate::platform::jobs::Jobs;
use crate::scenes::meteor::live_levels::LiveLevels;
use crate::scenes::meteor::sim::{self, Game, SuspendedGame};
use crate::scenes::meteor::state::{ControlsOpen, Play, Run, SCENE, Screen, Viewer};
use crate::scenes::meteor::workshop::state::Workshop;
use crate::ui::GamepadInPlay;

/// The run or the replay that waits while another scene is open.
#[derive(Resource)]
pub struct Suspended {
    game: SuspendedGame,
    run: Option<Run>,
    viewer: Option<Viewer>,
}

/// A sub-state starts at its default when its parent is entered, unless a next state is already
/// waiting. So this runs just before the scene is entered, and sets one.
pub fn choose_first_screen(
    (scene, next_scene): (Res<State<Scene>>, Res<NextState<Scene>>),
    (suspended, workshop): (Option<Res<Suspended>>, Option<Res<Workshop>>),
    players: Res<Players>,
    (mut screen, mut play): (ResMut<NextState<Screen>>, ResMut<NextState<Play>>),
) {
    let is_asked_for = matches!(
        *next_scene,
        NextState::Pending(SCENE) | NextState::PendingIfNeq(SCENE)
    );
    if !is_asked_for || **scene == SCENE {
        return;
    }
    screen.set(match suspended.as_deref() {
        Some(Suspended {
            viewer: Some(_), ..
        }) => Screen::Viewer,
        // A run is not handed on to the next player. It went on record when it was suspended.
        Some(Suspended { run: Some(run), .. }) if run.pilots[0].key == *players.key() => {
            Screen::Play
        }
        _ => screens::lobby_or_workshop(workshop.is_some()),
    });
    play.set(Play::Paused);
}

pub fn resume(world: &mut World) {
    let suspended = world.remove_resource::<Suspended>();
    let is_wanted = !world.resource::<State<Screen>>().is_autopilot();
    let Some(Suspended { game, run, viewer }) = suspended.filter(|_| is_wanted) else {
        return;
    };
    game.restore(world);
    if let Some(run) = run {
        world.insert_resource(run);
    } else if let Some(viewer) = viewer {
        world.insert_resource(Viewer {
            paused: true,
            ..viewer
        });
    }
    screens::announce_new_game(world);
    // This finds any level that was saved meanwhile.
    let jobs = world.resource::<Jobs>().clone();
    world.resource_mut::<LiveLevels>().watch(&jobs);
}

pub fn suspend(world: &mut World) {
    let is_over = world.resource::<Game>().is_over();
    let run = world.remove_resource::<Run>().filter(|_| !is_over);
    let viewer = world.remove_resource::<Viewer>();
    if run.is_some() || viewer.is_some() {
        let game = SuspendedGame::take(world);
        world.insert_resource(Suspended { game, run, viewer });
    }
}

/// Leaves nothing of the game in the world, and hands back the gamepad and the clock.
pub fn close(world: &mut World) {
    sim::stop(world);
    world.resource_mut::<LiveLevels>().stop_watching();
    world.insert_resource(ControlsOpen(false));
    world.insert_resource(GamepadInPlay(false));
    let mut time = world.resource_mut::<Time<Virtual>>();
    time.set_relative_speed(1.0);
    time.unpause();
}
