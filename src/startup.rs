//! Puts the app together, with a window or without one.

use bevy::app::PluginGroupBuilder;
use bevy::gilrs::GilrsPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::window::WindowResolution;
use bevy::winit::WinitPlugin;

use crate::app::{self, Home, Launch, SceneRegistry};
use crate::platform::audio_output;
#[cfg(not(target_family = "wasm"))]
use crate::platform::{crash, embedded, graphics, missing::Missing, signals};
use crate::{shell, ui};

const DEFAULT_SIZE: UVec2 = UVec2::new(1280, 720);

/// The app with its window, ready to run.
#[cfg(not(target_family = "wasm"))]
pub fn windowed(home: Home, launch: Launch, scenes: SceneRegistry) -> Result<App, Missing> {
    #[derive(Resource)]
    struct NoGraphics;

    #[cfg(target_os = "linux")]
    crate::platform::display::choose()?;
    crash::report_panics(home.crashes());
    // Only a plugin can see the display, which `WinitPlugin` opens.
    let open_graphics = |app: &mut App| {
        let graphics = graphics::open(app).unwrap_or_else(|| {
            app.insert_resource(NoGraphics);
            no_graphics()
        });
        app.add_plugins(renderer(graphics));
    };
    let plugins = bevy_plugins(&launch)
        .disable::<RenderPlugin>()
        .add_before::<RenderPlugin>(open_graphics)
        .add(audio_output::plugin)
        .add(signals::plugin);
    let app = assemble(home, launch, scenes, plugins);
    match app.world().contains_resource::<NoGraphics>() {
        true => Err(Missing::Graphics),
        false => Ok(app),
    }
}

/// The app on the page's canvas.
#[cfg(target_family = "wasm")]
pub fn on_page(home: Home, launch: Launch, scenes: SceneRegistry) -> App {
    let assets = AssetPlugin {
        file_path: crate::platform::page::asset_folder(),
        meta_check: bevy::asset::AssetMetaCheck::Never,
        ..default()
    };
    let plugins = bevy_plugins(&launch).set(assets);
    assemble(home, launch, scenes, plugins.add(audio_output::plugin))
}

/// The whole app with no display, graphics or sound. `App::update` runs one frame.
pub fn headless(home: Home, launch: Launch, scenes: SceneRegistry) -> App {
    headless_with(home, launch, scenes, |_: &mut App| {})
}

/// Like [`headless`], but it plays through the default sound device.
pub fn headless_with_sound(home: Home, launch: Launch, scenes: SceneRegistry) -> App {
    headless_with(home, launch, scenes, audio_output::plugin)
}

fn headless_with(home: Home, launch: Launch, scenes: SceneRegistry, sound: impl Plugin) -> App {
    let plugins = bevy_plugins(&launch)
        .set(renderer(no_graphics()))
        .disable::<WinitPlugin>()
        .disable::<GilrsPlugin>()
        .disable::<LogPlugin>()
        .add(sound);
    let mut app = assemble(home, launch, scenes, plugins);
    app.finish();
    app.cleanup();
    app
}

fn assemble(home: Home, launch: Launch, scenes: SceneRegistry, bevy: PluginGroupBuilder) -> App {
    let mut app = App::new();
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins(embedded::asset_source_plugin);
    app.insert_resource(home)
        .insert_resource(launch)
        .insert_resource(scenes.clone())
        .add_plugins(bevy)
        .add_plugins((ui::plugin, app::plugin, shell::plugin));
    app.add_plugins(crate::scenes::menu::plugin);
    for scene in scenes.iter() {
        (scene.plugin)(&mut app);
    }
    app
}

fn no_graphics() -> RenderCreation {
    RenderCreation::from(WgpuSettings {
        backends: None,
        ..default()
    })
}

fn renderer(render_creation: RenderCreation) -> RenderPlugin {
    RenderPlugin {
        render_creation,
        // The software Vulkan driver can crash at exit while other threads still use it.
        synchronous_pipeline_compilation: true,
        ..default()
    }
}

fn bevy_plugins(launch: &Launch) -> PluginGroupBuilder {
    let window = Window {
        title: "Pentacade".into(),
        name: Some("pentacade".into()),
        resolution: WindowResolution::from(launch.size.unwrap_or(DEFAULT_SIZE)),
        canvas: Some("canvas".into()),
        fit_canvas_to_parent: true,
        // The page decides which keys the browser keeps, so that copy and paste work.
        prevent_default_event_handling: false,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(LogPlugin {
            level: Level::WARN,
            // Missing sound and gamepads are normal, and X11 warns of every setting it lacks.
            filter: "bevy_kira_audio=error,winit=error,wgpu=error,wgpu_hal=off,gilrs=error,\
                     bevy_render=error"
                .into(),
            ..default()
        })
        .set(WindowPlugin {
            primary_window: Some(window),
            // `navigation` closes it, after asking about unsaved work.
            close_when_requested: false,
            ..default()
        });
    #[cfg(not(target_family = "wasm"))]
    let plugins = plugins
        .disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>()
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    plugins
}
