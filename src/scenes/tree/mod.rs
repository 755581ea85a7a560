//! The GUI tree editor: an outline, a palette, an inspector and a live preview of a JavaFX layout.
//!
//! The panels only read the [`Document`]. They send an [`Action`](action::Action) for each thing
//! that the user does, and `action` applies it through the editor that the text shell also uses.

mod action;
mod cached;
mod card;
mod commands;
mod document;
mod drag;
mod files;
mod gallery;
mod inspector;
mod modena;
mod outline;
mod palette;
mod preview;
mod questions;
mod screen;
mod shapes;
mod source;
mod typeahead;

use bevy::prelude::*;

use crate::app::{RegisterScene, Scene, SceneInfo};
pub use document::Document;

/// The scene's name among recent files and drafts.
const NAME: &str = "tree";

pub fn plugin(app: &mut App) {
    app.init_resource::<Document>()
        .add_plugins((
            screen::plugin,
            action::plugin,
            files::plugin,
            gallery::plugin,
        ))
        .register_scene(SceneInfo {
            scene: Scene::Tree,
            title: "GUI Tree",
            tagline: "Design windows, export FXML",
            picture: card::picture,
            best: |_| None,
            records: |_| Vec::new(),
            help: commands::help,
            open: files::open,
            editor: Some(files::EDITOR),
        });
}
