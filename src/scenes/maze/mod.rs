//! The maze editor: draw, generate, check, solve and play.
//!
//! `panels`, `menus` and `input` turn what the user does into an [`Action`](action::Action), and
//! `action::apply` hands each to the part of the [`Studio`] that it concerns.

mod action;
mod board;
mod canvas;
mod card;
mod colours;
mod commands;
mod document;
mod files;
mod generator;
mod input;
mod memory;
mod menus;
mod panels;
mod pen;
mod play;
mod screening;
mod studio;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use rules::maze::Source;

use crate::app::{Editor, RegisterScene, Scene, SceneInfo};
use crate::ui::UiSet;
use action::Action;
use files::{FileAction, Start};
pub use studio::Studio;

/// The scene's name in the names of files: its drafts, preferences and recent files.
const NAME: &str = "maze";

pub fn plugin(app: &mut App) {
    app.register_scene(SceneInfo {
        scene: Scene::Maze,
        title: "Maze Editor",
        tagline: "Draw, solve and walk mazes",
        picture: card::paint,
        best: card::best,
        records: card::records,
        help: |ui, _| panels::help::show(ui),
        open: |world, path| _ = world.write_message(Action::from(Start::Load(Source::File(path)))),
        editor: Some(Editor {
            unsaved: |world| world.get_resource::<Studio>()?.document.unsaved_name(),
            save: |world| _ = world.write_message(Action::File(FileAction::Save)),
            discard: |world| world.resource_mut::<Studio>().autosave.give_up(),
        }),
    })
    .add_message::<Action>()
    .add_systems(OnEnter(Scene::Maze), studio::enter)
    .add_systems(
        Last,
        (|mut studio: ResMut<Studio>| studio.exporter.finish())
            .run_if(on_message::<AppExit>.and_then(resource_exists::<Studio>)),
    )
    .add_systems(
        EguiPrimaryContextPass,
        (
            panels::show
                .in_set(UiSet::Scene)
                .run_if(in_state(Scene::Maze)),
            (
                (action::apply, studio::keep_up)
                    .chain()
                    .run_if(in_state(Scene::Maze)),
                files::keep_draft,
            )
                .chain()
                .in_set(UiSet::Actions),
        )
            .run_if(resource_exists::<Studio>),
    );
}
