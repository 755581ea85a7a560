//! Joins egui to Bevy. Every patch to bevy_egui's behaviour is here, with its reason.

mod double_click;
mod fallback_fonts;
mod gamepad;
mod keyboard;
mod repaint;
mod screen_reader;
mod touch;
mod wake;

use bevy::asset::{AssetEventSystems, load_internal_asset};
use bevy::prelude::*;
use bevy_egui::render::EGUI_SHADER_HANDLE;
use bevy_egui::{EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet};

pub use gamepad::{GamepadInPlay, LooksForGamepads};
pub use keyboard::KeyboardEvent;
pub use repaint::Minimised;
pub use wake::wake_after;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin {
        bindless_mode_array_size: None,
    });
    app.world_mut()
        .resource_mut::<EguiGlobalSettings>()
        .auto_create_primary_context = false;
    load_internal_asset!(app, EGUI_SHADER_HANDLE, "egui.wgsl", Shader::from_wgsl);
    // Otherwise new glyphs and pictures reach the screen a frame after the shapes that use them.
    app.configure_sets(
        PostUpdate,
        EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
    )
    .add_plugins((
        repaint::plugin,
        wake::plugin,
        keyboard::plugin,
        gamepad::plugin,
        double_click::plugin,
        touch::plugin,
        screen_reader::plugin,
        fallback_fonts::plugin,
    ));
}
