//! Which scene is showing.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.insert_state(Scene::MENU).add_sub_state::<Attract>();
}

/// A scene goes by its name: on the command line, and in the names of its files.
#[derive(States, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scene(pub &'static str);

impl Scene {
    pub const MENU: Self = Self("menu");
}

/// Whether the menu, left alone for a while, has handed the window to a demo.
#[derive(SubStates, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[source(Scene = Scene::MENU)]
pub enum Attract {
    #[default]
    Menu,
    /// The backdrop and the cards are gone, until any input.
    Demo,
}

/// A scene inserts this to say that it plays a demo in [`Attract::Demo`].
#[derive(Resource)]
pub struct DemoOffered;
