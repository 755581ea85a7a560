//! New, Open, Save, Save As, recent files, drafts, changes made outside and the question about
//! unsaved work: written once, for every editor that implements [`Document`].

mod drafts;
mod interface;
mod opening;
mod outside;
mod saving;
mod state;

use std::marker::PhantomData;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use interface::{Document, FileAction, FileEvent, Start};

use super::dialogs::send;
use super::navigation::{Editor, Navigation};
use super::schedule::{Exiting, SceneSet};
use drafts::Drafts;
use state::{Files, Step};

pub struct DocumentPlugin<D>(PhantomData<D>);

impl<D> Default for DocumentPlugin<D> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<D: Document> Plugin for DocumentPlugin<D> {
    fn build(&self, app: &mut App) {
        let editor = Editor {
            unsaved: state::unsaved_name::<D>,
            reveal: |world| send(FileEvent::<D::Content>::InQuestion)(world),
            save: |world| send(FileAction::<D::Content>::Save)(world),
            discard: |world| world.resource_mut::<Drafts<D>>().give_up(),
        };
        app.world_mut()
            .resource_mut::<Navigation>()
            .add_editor(D::SCENE, editor);

        let is_first_visit = in_state(D::SCENE)
            .and_then(resource_exists::<D>)
            .and_then(not(resource_exists::<Drafts<D>>));
        let is_ready = || resource_exists::<D>.and_then(resource_exists::<Drafts<D>>);
        let each_frame = (
            saving::save::<D>,
            opening::start::<D>,
            opening::finish::<D>,
            outside::follow::<D>.run_if(in_state(D::SCENE)),
            drafts::keep::<D>,
        );
        app.init_resource::<Files<D>>()
            .add_message::<FileAction<D::Content>>()
            .add_message::<FileEvent<D::Content>>()
            .add_message::<Step<D::Content>>()
            .add_systems(
                EguiPrimaryContextPass,
                (
                    drafts::recover::<D>.run_if(is_first_visit),
                    each_frame.chain().run_if(is_ready()),
                )
                    .chain()
                    .in_set(SceneSet::Files(D::SCENE)),
            )
            .add_systems(
                Exiting,
                drafts::keep_at_exit::<D>
                    .run_if(is_ready())
                    .in_set(SceneSet::Files(D::SCENE)),
            );
    }
}
