//! The one egui context, its camera, and the order of the systems that draw with it.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiPrimaryContextPass, PrimaryEguiContext};

pub(super) fn plugin(app: &mut App) {
    let mut context = EguiContext::default();
    app.insert_resource(UiContext(context.get_mut().clone()));
    // Multisampling halves the frame rate of a software renderer, and egui smooths its own edges.
    app.world_mut().spawn((
        Name::new("Camera"),
        Camera2d,
        Msaa::Off,
        context,
        PrimaryEguiContext,
    ));
    app.configure_sets(
        EguiPrimaryContextPass,
        (
            UiSet::Begin,
            UiSet::View,
            UiSet::Update,
            UiSet::Services,
            UiSet::Overlays,
            UiSet::End,
        )
            .chain(),
    );
}

/// Draw with it only in `UiSet::View` and `UiSet::Overlays`.
#[derive(Resource, Clone, Deref)]
pub struct UiContext(pub egui::Context);

/// The order of the systems in `EguiPrimaryContextPass`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum UiSet {
    Begin,
    /// The active scene draws itself, and turns input into actions.
    View,
    /// Scenes apply their actions to their state.
    Update,
    /// Navigation, players and exports do what the scenes have asked of them.
    Services,
    /// Dialogs, the file picker and toasts.
    Overlays,
    End,
}
