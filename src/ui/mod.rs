//! The theme, and the widgets and dialogs that all scenes share.

pub(crate) mod command;
pub(crate) mod dialogs;
pub(crate) mod editor;
mod fallback_fonts;
mod file_picker;
pub(crate) mod form;
pub(crate) mod frame;
mod gamepad;
pub(crate) mod grid_view;
pub(crate) mod help;
mod keyboard;
pub(crate) mod keys;
pub(crate) mod menu;
pub(crate) mod paint;
mod repaint;
mod settings_dialog;
pub mod theme;
mod toasts;
pub(crate) mod transport;
mod wake;
pub(crate) mod widgets;
pub(crate) mod zoom;

use bevy::asset::load_internal_asset;
use bevy::prelude::*;
use bevy_egui::render::EGUI_SHADER_HANDLE;
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext,
};

pub(crate) use command::Command;
pub use dialogs::Dialogs;
pub(crate) use egui_phosphor::regular as icon;
pub use file_picker::{FilePicker, Pick};
pub(crate) use gamepad::GamepadInPlay;
pub(crate) use toasts::Toasts;
pub(crate) use wake::wake_after;

pub fn plugin(app: &mut App) {
    let mut context = EguiContext::default();
    app.insert_resource(UiContext(context.get_mut().clone()))
        .add_plugins(EguiPlugin {
            bindless_mode_array_size: None,
        });
    app.world_mut()
        .resource_mut::<EguiGlobalSettings>()
        .auto_create_primary_context = false;
    load_internal_asset!(app, EGUI_SHADER_HANDLE, "egui.wgsl", Shader::from_wgsl);
    // Multisampling halves the frame rate of a software renderer, and egui smooths its own edges.
    app.world_mut().spawn((
        Name::new("Camera"),
        Camera2d,
        Msaa::Off,
        context,
        PrimaryEguiContext,
    ));

    // Otherwise new glyphs and pictures reach the screen a frame after the shapes that use them.
    app.configure_sets(
        PostUpdate,
        bevy_egui::EguiPostUpdateSet::PostProcessOutput.before(bevy::asset::AssetEventSystems),
    );
    app.configure_sets(
        EguiPrimaryContextPass,
        (
            UiSet::Begin,
            UiSet::Scene,
            UiSet::Actions,
            UiSet::Navigation,
            UiSet::Overlays,
            UiSet::End,
        )
            .chain(),
    )
    .add_plugins((
        theme::plugin,
        fallback_fonts::plugin,
        keyboard::plugin,
        keys::plugin,
        gamepad::plugin,
        repaint::plugin,
        wake::plugin,
        dialogs::plugin,
        file_picker::plugin,
        toasts::plugin,
    ));
}

/// The one egui context.
#[derive(Resource, Clone, Deref)]
pub struct UiContext(pub egui::Context);

/// The order of the systems in `EguiPrimaryContextPass`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum UiSet {
    Begin,
    /// The active scene draws itself, and turns input into actions.
    Scene,
    /// The active scene applies its actions to its model.
    Actions,
    Navigation,
    /// Dialogs, the file picker and toasts.
    Overlays,
    /// Keys that nothing else took.
    End,
}
