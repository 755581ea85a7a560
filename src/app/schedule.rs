//! The order of the scenes' and the services' systems, in a frame and at the exit.

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::registry::SceneRegistry;
use super::scene::Scene;
use crate::ui::UiSet;

pub(super) fn plugin(app: &mut App) {
    let registry = app.world().resource::<SceneRegistry>();
    let scenes = registry.iter().map(|info| info.scene);
    let scenes: Vec<_> = [Scene::MENU].into_iter().chain(scenes).collect();
    let services = || {
        (
            ServiceSet::Moving,
            ServiceSet::Exports,
            ServiceSet::Players,
            ServiceSet::Remembered,
            ServiceSet::Navigation,
            ServiceSet::Dialogs,
        )
            .chain()
    };
    app.configure_sets(EguiPrimaryContextPass, services().in_set(UiSet::Services))
        .configure_sets(Exiting, services())
        .add_systems(AfterLast, run_exiting.run_if(on_message::<AppExit>));
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_after(Last, AfterLast);

    for &scene in &scenes {
        let update = || (SceneSet::Update(scene), SceneSet::Files(scene)).chain();
        let view = SceneSet::View(scene).run_if(in_state(scene));
        app.configure_sets(
            EguiPrimaryContextPass,
            (view.in_set(UiSet::View), update().in_set(UiSet::Update)),
        )
        .configure_sets(Update, update())
        .configure_sets(Exiting, update().before(ServiceSet::Exports));
    }
    for pair in scenes.windows(2) {
        let updates = || (SceneSet::Files(pair[0]), SceneSet::Update(pair[1])).chain();
        let views = (SceneSet::View(pair[0]), SceneSet::View(pair[1])).chain();
        app.configure_sets(EguiPrimaryContextPass, (views, updates()))
            .configure_sets(Update, updates())
            .configure_sets(Exiting, updates());
    }
}

/// Where a scene's systems go in `EguiPrimaryContextPass`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum SceneSet {
    /// Draws, and turns input into actions. It runs only while the scene shows.
    View(Scene),
    /// Applies actions. It runs whichever scene shows, since a job may end after the user has left.
    /// A scene's systems in `Update` and in [`Exiting`] go here too.
    Update(Scene),
    /// Its document's files and drafts.
    Files(Scene),
}

#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ServiceSet {
    Moving,
    Exports,
    Players,
    Remembered,
    Navigation,
    Dialogs,
}

/// Runs once as the program ends, by Exit or by a signal: the last chance to write to disk.
#[derive(ScheduleLabel, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Exiting;

/// By now every system that may ask for the exit has run.
#[derive(ScheduleLabel, Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct AfterLast;

fn run_exiting(world: &mut World) {
    world.run_schedule(Exiting);
}
