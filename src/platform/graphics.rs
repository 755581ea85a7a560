//! Opens the graphics device. Bevy would panic where there is none, and it does not tell OpenGL
//! which display to draw on.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::renderer::{
    RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper,
};
use bevy::render::settings::{RenderCreation, RenderResources, WgpuSettings};
use bevy::tasks::block_on;
use bevy::winit::DisplayHandleWrapper;
use wgpu::{
    Backends, DeviceDescriptor, Features, Instance, InstanceDescriptor, RequestAdapterOptions,
};

/// Vulkan, DirectX or Metal if there is one, and otherwise OpenGL. It needs `WinitPlugin`.
pub fn open(app: &App) -> Option<RenderCreation> {
    let settings = WgpuSettings::default();
    let display = app.world().resource::<DisplayHandleWrapper>();
    let allowed = settings.backends?;
    [Backends::PRIMARY, Backends::GL]
        .into_iter()
        .find_map(|backends| {
            let instance = Instance::new(InstanceDescriptor {
                backends: backends & allowed,
                flags: settings.instance_flags,
                ..InstanceDescriptor::new_with_display_handle(Box::new(display.0.clone()))
            });
            block_on(open_device(instance, &settings))
        })
        .map(RenderCreation::Manual)
}

async fn open_device(instance: Instance, settings: &WgpuSettings) -> Option<RenderResources> {
    let wishes = RequestAdapterOptions {
        power_preference: settings.power_preference,
        ..default()
    };
    let adapter = instance.request_adapter(&wishes).await.ok()?;
    // Sprites and egui need nothing that WebGL2 lacks.
    let description = DeviceDescriptor {
        required_features: Features::empty(),
        required_limits: adapter.limits(),
        ..default()
    };
    let (device, queue) = adapter.request_device(&description).await.ok()?;
    Some(RenderResources(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
