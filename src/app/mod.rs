//! What every scene stands on: the window, the home folder, players, settings and sound.

mod audio;
mod autosave;
mod crash;
pub mod embedded;
mod home;
mod launch;
mod navigation;
mod players;
mod preflight;
mod saving;
mod scenes;
mod screenshot;
mod settings;
mod shell;
mod task;
mod window;

use bevy::prelude::*;

pub use audio::Sound;
pub(crate) use autosave::Autosave;
pub use crash::report_panics;
pub use home::Home;
pub use launch::{Launch, headless, windowed};
pub use navigation::Navigation;
pub use players::Players;
pub(crate) use saving::Exporter;
pub use scenes::{Editor, RegisterScene, Scene, SceneInfo, SceneRegistry};
pub use settings::Settings;
pub(crate) use shell::Shell;
pub(crate) use task::Task;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        scenes::plugin,
        settings::plugin,
        players::plugin,
        audio::plugin,
        navigation::plugin,
        window::plugin,
        screenshot::plugin,
    ));
}
