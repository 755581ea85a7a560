//! Entering and leaving the scene, and the idle menu's demo.

use bevy::prelude::*;

use super::backdrop;
use crate::app::{Editor, Players, Scene};
use crate::scenes::menu::{Attract, DemoOffered};
use crate::scenes::meteor::sim::{self, Game, SuspendedGame};
use crate::scenes::meteor::stage::{Flight, OpenWorkshop, Stage};
use crate::scenes::meteor::{live_levels, records, tick};
use crate::ui::{GamepadInPlay, Toasts};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(DemoOffered)
        .add_systems(OnEnter(Scene::Meteor), open)
        .add_systems(
            OnExit(Scene::Meteor),
            (records::bank, rest_workshop, shelve, close).chain(),
        )
        .add_systems(OnEnter(Attract::Demo), backdrop::show_demo)
        .add_systems(OnExit(Attract::Demo), close);
}

/// The game that waits while another scene is open.
#[derive(Resource)]
struct Shelf {
    stage: Stage,
    game: SuspendedGame,
}

fn open(world: &mut World) {
    // A game is not handed on to the next player. It went on record when it was suspended.
    let player = world.resource::<Players>().key().clone();
    let is_theirs = |shelf: &Shelf| {
        shelf
            .stage
            .run()
            .is_none_or(|run| run.pilots[0].key == player)
    };
    let Some(Shelf { stage, game }) = world.remove_resource::<Shelf>().filter(is_theirs) else {
        return backdrop::go_back(world);
    };
    game.restore(world);
    world.insert_resource(stage);
    tick::cut(world);
    // This finds whatever was saved meanwhile, and restarts the level with it.
    live_levels::watch(world);
}

/// The workshop saves each edit as it is made, so this matters only when a save has failed.
pub(in crate::scenes::meteor) const EDITOR: Editor = Editor {
    unsaved: |world| {
        let open = world.get_resource::<OpenWorkshop>()?;
        open.workshop
            .is_unsaved()
            .then(|| "The level workshop".to_owned())
    },
    save: |world| _ = world.run_system_cached(rest_workshop),
    // It keeps no draft on disk.
    discard: |_| {},
};

fn rest_workshop(open: Option<ResMut<OpenWorkshop>>, mut toasts: ResMut<Toasts>) {
    if let Some(Err(error)) = open.map(|mut open| open.workshop.rest()) {
        toasts.error(error);
    }
}

fn shelve(world: &mut World) {
    let Some(mut stage) = world
        .remove_resource::<Stage>()
        .filter(|stage| !stage.is_backdrop())
    else {
        return;
    };
    match &mut stage {
        Stage::Playing(_) if world.resource::<Game>().is_over() => return,
        Stage::Playing(run) => run.flight = Flight::Paused,
        Stage::Watching(viewer) => viewer.paused = true,
        _ => {}
    }
    let game = SuspendedGame::take(world);
    world.insert_resource(Shelf { stage, game });
}

/// Leaves nothing of the game in the world, and hands back what the scene borrowed.
fn close(world: &mut World) {
    sim::stop(world);
    world.remove_resource::<Stage>();
    world.insert_resource(GamepadInPlay(false));
    let mut time = world.resource_mut::<Time<Virtual>>();
    time.set_relative_speed(1.0);
    time.unpause();
}
