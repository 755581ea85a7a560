//! Keeps the window in step with the settings and the scene.

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowMode};

use super::{Launch, Scene, SceneRegistry, Settings};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            follow_full_screen,
            name_window.run_if(state_changed::<Scene>),
        ),
    );
}

fn follow_full_screen(
    settings: Res<Settings>,
    launch: Res<Launch>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut applied: Local<Option<bool>>,
) {
    let previous = applied.replace(settings.full_screen);
    // `--size` wins over the remembered setting, until the user changes that.
    let overruled = previous.is_none() && launch.size.is_some();
    if previous != Some(settings.full_screen) && !overruled {
        window.mode = if settings.full_screen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
    }
}

fn name_window(
    scene: Res<State<Scene>>,
    scenes: Res<SceneRegistry>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    window.title = match scenes.info(*scene.get()) {
        Some(info) => format!("{} - Pentacade", info.title),
        None => "Pentacade".to_owned(),
    };
}
