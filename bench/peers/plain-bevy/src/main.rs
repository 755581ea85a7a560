//! The peer of the window and build benchmarks: one full-screen sprite and an empty egui panel.

#[path = "../../../../examples/meter/mod.rs"]
mod meter;
mod scene;

use std::time::Instant;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;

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
        scene::plugin,
    ));
    meter::run(app, started)
}
