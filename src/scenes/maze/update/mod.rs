//! Applies actions and collects jobs: the only writer of the scene's state.

mod board_work;
mod document;
mod generate;
mod inspect;
mod library;
mod mode;
mod pen;
mod playback;
mod walk;
mod wall_pen;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::action::{Action, Overlay, Preference};
use super::state::{
    BoardWork, Generator, Inspection, Library, MazePreferences, Mode, OpenMaze, SCENE,
};
use crate::app::{DocumentPlugin, Exiting, SceneSet, remember};
use crate::ui::{UiContext, keys};

pub fn plugin(app: &mut App) {
    let is_in_front = in_state(SCENE).and_then(|ctx: Res<UiContext>| !keys::covered(&ctx));
    let each_frame = (
        document::follow_events,
        // The time that has passed belongs to things as they were before this frame's actions.
        (playback::advance, walk::advance)
            .chain()
            .run_if(is_in_front),
        dispatch,
        generate::collect_shape,
        board_work::collect,
        mode::prepare,
        inspect::keep_fresh,
        library::keep_fresh,
        pen::report_changes,
    );
    app.init_resource::<BoardWork>()
        .init_resource::<Generator>()
        .init_resource::<Inspection>()
        .init_resource::<Library>()
        .init_resource::<Mode>()
        .add_plugins((
            DocumentPlugin::<OpenMaze>::default(),
            remember::<MazePreferences>,
        ))
        .add_systems(OnEnter(SCENE), (document::enter, library::list).chain())
        .add_systems(
            EguiPrimaryContextPass,
            each_frame
                .chain()
                .run_if(resource_exists::<OpenMaze>)
                .in_set(SceneSet::Update(SCENE)),
        )
        .add_systems(
            Exiting,
            // A piece that has been lifted must be back on the board for the draft.
            (|mut open: ResMut<OpenMaze>| open.end_gesture())
                .run_if(resource_exists::<OpenMaze>)
                .in_set(SceneSet::Update(SCENE)),
        );
}

/// Each kind of action has a system of its own. Commands run them in the order of the actions.
fn dispatch(mut actions: MessageReader<Action>, mut commands: Commands, ctx: Res<UiContext>) {
    for action in actions.read().cloned() {
        ctx.request_repaint();
        match action {
            Action::File(command) => commands.run_system_cached_with(document::apply, command),
            Action::Edit(edit) => commands.run_system_cached_with(pen::apply, edit),
            Action::Generate(step) => commands.run_system_cached_with(generate::apply, step),
            Action::Mode(change) => commands.run_system_cached_with(mode::apply, change),
            Action::Playback(control) => commands.run_system_cached_with(playback::apply, control),
            Action::Move(wish) => commands.run_system_cached_with(walk::apply, wish),
            Action::Prefer(preference) => commands.run_system_cached_with(prefer, preference),
            Action::ShowFinding(line) => {
                commands.run_system_cached_with(inspect::show_finding, line)
            }
            Action::CancelJob => commands.insert_resource(BoardWork::default()),
            Action::View(event) => commands.trigger(event),
        }
    }
}

fn prefer(In(preference): In<Preference>, mut preferences: ResMut<MazePreferences>) {
    match preference {
        Preference::Colours(colours) => preferences.colours = colours,
        Preference::Toggle(Overlay::Route) => preferences.overlays.route ^= true,
        Preference::Toggle(Overlay::Heat) => preferences.overlays.heat ^= true,
        Preference::Toggle(Overlay::Unreachable) => preferences.overlays.unreachable ^= true,
        Preference::Fog(fog) => preferences.fog = fog,
        Preference::ThinWalls(thin) => preferences.thin_walls = thin,
    }
}
