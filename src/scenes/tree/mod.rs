//! The GUI tree editor: an outline, a palette, an inspector and a live preview of a JavaFX layout.
//!
//! The panels in `view` only read the [`Workspace`], and send an action for each thing that the
//! user does. `update` applies it through the editor that the text shell also uses.

mod action;
mod card;
mod commands;
mod state;
mod update;
mod view;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use rules::tree::{self, Tree};

use crate::app::{DocumentPlugin, FileAction, FileKind, SceneInfo, SceneSet};
use action::{Action, ViewRequest};
use state::{Clipboard, Examples};
pub use state::{SCENE, Workspace};

pub const INFO: SceneInfo = SceneInfo {
    title: "GUI Tree",
    tagline: "Design JavaFX windows",
    picture: card::picture,
    help: view::help::show,
    files: &[FileKind {
        name: "GUI trees and FXML",
        recognises: tree::recognises,
        precedence: 20,
        could_be: |_| false,
        folders: &["trees"],
        extensions: &["txt", "fxml"],
        size_limit: tree::SIZE_LIMIT,
        check: tree::check,
    }],
    open: |world, path| _ = world.write_message(FileAction::<Tree>::Open(path)),
    ..SceneInfo::new(SCENE, plugin)
};

fn plugin(app: &mut App) {
    let updates = (
        update::files::collect_examples,
        update::files::follow_events,
        update::editing::apply,
        update::files::apply,
    );
    app.init_resource::<Workspace>()
        .init_resource::<Clipboard>()
        .init_resource::<Examples>()
        .init_resource::<view::ViewState>()
        .add_message::<Action>()
        .add_message::<ViewRequest>()
        .add_plugins(DocumentPlugin::<Workspace>::default())
        .add_systems(OnEnter(SCENE), update::files::find_examples)
        .add_systems(OnExit(SCENE), view::forget_typing)
        .add_systems(
            EguiPrimaryContextPass,
            (
                view::show.in_set(SceneSet::View(SCENE)),
                updates.chain().in_set(SceneSet::Update(SCENE)),
            ),
        );
}
