//! The level workshop: things, places, waves and dials beside the running level.
//!
//! The text of the files is the only model. Every control rewrites a few bytes of it, so comments
//! and layout stay, and the forms, the field and the text pane cannot disagree.
//!
//! It is open while the [`state::Workshop`] resource exists. It has a scene's rooms, and asks the
//! game for a preview or a trial with an [`action::GameRequest`].

pub mod action;
mod commands;
mod files;
mod review;
pub mod state;
mod survey;
pub mod update;
mod view;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::state::{SCENE, Screen};
use crate::app::{Exiting, SceneSet};
use action::{Action, GameRequest};
use state::{PreviewArea, Workshop, WorkshopSystems, WorkshopUpdate};

pub(super) fn plugin(app: &mut App) {
    let is_shown = in_state(Screen::Workshop).and_then(resource_exists::<Workshop>);
    let updates = || WorkshopUpdate.in_set(SceneSet::Update(SCENE));
    app.add_message::<Action>()
        .add_message::<GameRequest>()
        .insert_resource(PreviewArea(egui::Rect::ZERO))
        .configure_sets(
            EguiPrimaryContextPass,
            (WorkshopSystems.in_set(SceneSet::View(SCENE)), updates()),
        )
        .configure_sets(Exiting, updates())
        .add_systems(
            EguiPrimaryContextPass,
            (
                view::show.in_set(WorkshopSystems),
                (update::apply, update::follow_up)
                    .chain()
                    .in_set(WorkshopUpdate),
            )
                .run_if(is_shown),
        )
        .add_systems(Exiting, update::suspend.in_set(WorkshopUpdate));
}
