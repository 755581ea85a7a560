//! The scenes, as a state, and what each tells the app about itself.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use rules::files::FileError;
use rules::kind::Kind;
use rules::problem::Problem;
use rules::profile::Profile;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Scene>().init_resource::<SceneRegistry>();
}

#[derive(
    States, Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, clap::ValueEnum,
)]
pub enum Scene {
    #[default]
    #[value(skip)]
    Menu,
    Meteor,
    Slider,
    Maze,
    Nonogram,
    Tree,
}

impl Scene {
    /// The scene that opens a file, by its content. `preferred` settles what that leaves open.
    pub fn for_file(path: &Path, preferred: Option<Self>) -> Result<Self, Problem<FileError>> {
        let hint = match preferred {
            Some(Self::Maze) => Some(Kind::Maze),
            Some(Self::Nonogram) => Some(Kind::Nonogram),
            _ => None,
        };
        Ok(match Kind::of_file(path, hint)? {
            // A picture may be a maze, a nonogram to be or a slider's tiles.
            Some(Kind::Picture) => preferred
                .filter(|scene| matches!(scene, Self::Slider | Self::Nonogram))
                .unwrap_or(Self::Maze),
            Some(Kind::Meteor) => Self::Meteor,
            Some(Kind::Slider) => Self::Slider,
            Some(Kind::Maze) => Self::Maze,
            Some(Kind::Nonogram) => Self::Nonogram,
            Some(Kind::Tree) => Self::Tree,
            // The scene's own reader says best what is wrong with it.
            None => preferred.unwrap_or(Self::Nonogram),
        })
    }
}

/// All that the app knows of a scene.
#[derive(Clone, Copy)]
pub struct SceneInfo {
    pub scene: Scene,
    pub title: &'static str,
    /// One line for the menu card, of up to about 30 characters.
    pub tagline: &'static str,
    /// Paints the card's picture to fill the rectangle, whatever its shape.
    pub picture: fn(&egui::Painter, egui::Rect),
    /// The player's best in a few words, if they have one.
    pub best: fn(&Profile) -> Option<String>,
    /// Names and values for the player's page; none if they have not played.
    pub records: fn(&Profile) -> Vec<(String, String)>,
    /// The body of the F1 dialog.
    pub help: fn(&mut egui::Ui, &World),
    /// Opens a file from the command line or a drop. The scene is active by then.
    pub open: fn(&mut World, PathBuf),
    pub editor: Option<Editor>,
}

/// For a scene whose work can be unsaved. `save` and `discard` are called while it is active.
#[derive(Clone, Copy)]
pub struct Editor {
    /// The name of the work, while it has unsaved changes.
    pub unsaved: fn(&World) -> Option<String>,
    /// Does what Ctrl+S does, which may open the file picker. If the work is still unsaved once
    /// the picker has closed, whatever waited for the save is called off.
    pub save: fn(&mut World),
    /// The program is exiting, and the user gave the work up: drop its draft.
    pub discard: fn(&mut World),
}

/// The registered scenes, in menu order.
#[derive(Resource, Default, Deref)]
pub struct SceneRegistry(Vec<SceneInfo>);

impl SceneRegistry {
    pub fn info(&self, scene: Scene) -> Option<SceneInfo> {
        self.0.iter().find(|info| info.scene == scene).copied()
    }
}

pub trait RegisterScene {
    fn register_scene(&mut self, info: SceneInfo) -> &mut Self;
}

impl RegisterScene for App {
    fn register_scene(&mut self, info: SceneInfo) -> &mut Self {
        let mut registry = self.world_mut().resource_mut::<SceneRegistry>();
        registry.0.push(info);
        registry.0.sort_by_key(|info| info.scene);
        self
    }
}
