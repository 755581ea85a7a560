//! Joins egui to AccessKit. bevy_egui's own feature describes every frame whether or not anyone
//! listens, and passes on nothing that a screen reader asks for.

use std::time::Duration;

use bevy::a11y::{AccessibilityRequested, ActionRequest, ManageAccessibilityUpdates};
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy::winit::accessibility::ACCESS_KIT_ADAPTERS;
use bevy_egui::{EguiInput, EguiOutput, EguiPostUpdateSet, EguiPreUpdateSet};

use super::wake::wake_after;
use crate::ui::context::UiContext;
use crate::ui::icon;

/// A screen reader's request does not wake the window.
const POLL_INTERVAL: Duration = Duration::from_millis(200);

pub(super) fn plugin(app: &mut App) {
    let is_heard = |requested: Res<AccessibilityRequested>| requested.get();
    app.world_mut()
        .resource_mut::<ManageAccessibilityUpdates>()
        .set(false);
    app.add_systems(
        PreUpdate,
        pass_requests
            .run_if(is_heard)
            .after(EguiPreUpdateSet::InitContexts)
            .before(EguiPreUpdateSet::ProcessInput),
    )
    .add_systems(
        PostUpdate,
        describe
            .run_if(is_heard)
            .in_set(EguiPostUpdateSet::PostProcessOutput),
    );
}

fn pass_requests(
    ctx: Res<UiContext>,
    mut requests: MessageReader<ActionRequest>,
    mut input: Single<&mut EguiInput>,
) {
    ctx.enable_accesskit();
    wake_after(&ctx, POLL_INTERVAL);
    let requests = requests.read().map(|request| request.0.clone());
    input
        .events
        .extend(requests.map(egui::Event::AccessKitActionRequest));
}

fn describe(
    output: Single<&EguiOutput>,
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    _on_main_thread: NonSendMarker,
) {
    let Some(mut update) = output.platform_output.accesskit_update.clone() else {
        return;
    };
    let root = update.tree.as_ref().map(|tree| tree.root);
    for (id, node) in &mut update.nodes {
        if Some(*id) == root {
            node.set_label(window.1.title.as_str());
        } else if let Some(label) = node.label() {
            node.set_label(icon::without(label).to_owned());
        }
    }
    ACCESS_KIT_ADAPTERS.with_borrow_mut(|adapters| {
        if let Some(adapter) = adapters.get_mut(&window.0) {
            adapter.update_if_active(|| update);
        }
    });
}
