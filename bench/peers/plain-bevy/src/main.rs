//! The peer of the window and build benchmarks: one full-screen sprite and an empty egui panel.

#[path = "../../../../examples/meter/mod.rs"]
mod meter;

use std::time::Instant;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass};

fn main() -> AppExit {
    let started = Instant::now();
    let mut app = App::new();
    // As in Pentacade: the software Vulkan driver can crash at exit without these two.
    let render = RenderPlugin {
        synchronous_pipeline_compilation: true,
        ..default()
    };
    app.add_plugins((
        DefaultPlugins
            .set(render)
            .disable::<PipelinedRenderingPlugin>(),
        EguiPlugin::default(),
    ))
    .add_systems(Startup, spawn)
    .add_systems(EguiPrimaryContextPass, show_panel);
    meter::run(app, started)
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, Msaa::Off));
    commands.spawn(Sprite::from_image(
        assets.load("backgrounds/nebula-blue.png"),
    ));
}

fn show_panel(mut contexts: EguiContexts) -> Result {
    let ctx = contexts.ctx_mut()?;
    let whole_window = egui::UiBuilder::new().max_rect(ctx.viewport_rect());
    let mut ui = egui::Ui::new(ctx.clone(), "root".into(), whole_window);
    egui::Panel::left("panel")
        .exact_size(200.0)
        .show(&mut ui, |_| {});
    Ok(())
}
