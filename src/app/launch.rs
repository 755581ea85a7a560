//! Puts the app together, with a window or without one.

use std::path::PathBuf;

use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::audio::AudioPlugin;
use bevy::gilrs::GilrsPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::window::WindowResolution;
use bevy::winit::WinitPlugin;

use super::{Home, Scene, crash, embedded, preflight};
use crate::ui::UiContext;

const DEFAULT_SIZE: UVec2 = UVec2::new(1280, 720);

/// What the command line asked of the window.
#[derive(Resource, Debug, Clone, Default)]
pub struct Launch {
    pub scene: Option<Scene>,
    /// Opens in `scene`, which [`Scene::for_file`] chooses.
    pub file: Option<PathBuf>,
    pub seed: Option<u64>,
    pub mute: bool,
    pub size: Option<UVec2>,
    pub screenshot: Option<PathBuf>,
}

impl Launch {
    /// The seed for a new game or deal: the one that the user gave, or else a fresh one.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(rules::random::fresh_seed)
    }
}

/// The app with its window, ready to run.
pub fn windowed(home: Home, launch: Launch) -> Result<App, preflight::Missing> {
    preflight::check_display()?;
    let graphics = preflight::open_graphics()?;
    crash::report_panics(&home);
    let log = LogPlugin {
        level: Level::WARN,
        // Missing sound and gamepads are normal, and X11 warns of every setting it lacks.
        filter:
            "bevy_audio=error,winit=error,wgpu=error,wgpu_hal=off,gilrs=error,bevy_render=error"
                .into(),
        ..default()
    };
    let plugins = bevy_plugins(&launch, graphics).set(log);
    let mut app = assemble(
        home,
        launch,
        plugins.disable::<TerminalCtrlCHandlerPlugin>(),
    );
    app.add_plugins((crate::plugin, exit_on_interrupt));
    Ok(app)
}

/// Bevy's own Ctrl+C handler waits for a frame, which a sleeping scene would never run.
fn exit_on_interrupt(app: &mut App) {
    let ctx = app.world().resource::<UiContext>().clone();
    let handler = move || {
        TerminalCtrlCHandlerPlugin::gracefully_exit();
        ctx.request_repaint();
    };
    if ctrlc::set_handler(handler).is_ok() {
        app.add_systems(Update, TerminalCtrlCHandlerPlugin::exit_on_flag);
    }
}

/// The whole app with no display, graphics or sound. `App::update` runs one frame.
pub fn headless(home: Home, launch: Launch) -> App {
    let no_graphics = WgpuSettings {
        backends: None,
        ..default()
    };
    let plugins = bevy_plugins(&launch, no_graphics.into())
        .disable::<WinitPlugin>()
        .disable::<AudioPlugin>()
        .disable::<GilrsPlugin>()
        .disable::<LogPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = assemble(home, launch, plugins);
    app.init_asset::<AudioSource>().add_plugins(crate::plugin);
    app.finish();
    app.cleanup();
    app
}

fn assemble(home: Home, launch: Launch, plugins: PluginGroupBuilder) -> App {
    let mut app = App::new();
    app.insert_resource(home)
        .insert_resource(launch)
        .add_plugins((embedded::asset_source_plugin, plugins));
    app
}

fn bevy_plugins(launch: &Launch, render_creation: RenderCreation) -> PluginGroupBuilder {
    let window = Window {
        title: "Pentacade".into(),
        name: Some("pentacade".into()),
        resolution: WindowResolution::from(launch.size.unwrap_or(DEFAULT_SIZE)),
        ..default()
    };
    DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            // `navigation` closes it, after asking about unsaved work.
            close_when_requested: false,
            ..default()
        })
        // The software Vulkan driver can crash at exit while other threads still use it.
        .set(RenderPlugin {
            render_creation,
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .disable::<PipelinedRenderingPlugin>()
}
