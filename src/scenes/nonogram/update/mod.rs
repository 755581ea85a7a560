//! Applies the actions. Each system reads them all, and takes those that are its own.

mod book;
mod editor;
mod export;
mod game;
mod loading;
mod pool;
mod saving;
mod tabs;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::state::SCENE;
use crate::app::{Exiting, SceneSet};

pub fn plugin(app: &mut App) {
    let in_scene = (
        (
            editor::ask_before_spoiling,
            tabs::open_files,
            tabs::follow,
            export::apply,
            book::apply,
        )
            .chain(),
        (pool::apply, pool::scan).chain(),
        (game::apply, loading::start, loading::finish).chain(),
        (game::take_replies, game::tick).chain(),
        saving::keep,
        (editor::apply, editor::open, editor::review).chain(),
    );
    let each_frame = (
        pool::notice_written_files,
        in_scene.chain().run_if(in_state(SCENE)),
    );
    app.add_systems(OnEnter(SCENE), saving::enter)
        .add_systems(OnExit(SCENE), saving::leave)
        .add_systems(Exiting, saving::leave.in_set(SceneSet::Update(SCENE)))
        .add_systems(
            EguiPrimaryContextPass,
            each_frame.chain().in_set(SceneSet::Update(SCENE)),
        );
}
