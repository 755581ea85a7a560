//! The main menu: a card for each scene, and the players' page.

mod backdrop;
mod cards;
mod demo;
mod front_page;
mod mount;
mod players;
mod profile_view;

use bevy::prelude::*;

pub use demo::{Attract, DemoOffered};

use crate::app::Scene;

pub fn plugin(app: &mut App) {
    app.add_sub_state::<Page>().add_plugins((
        backdrop::plugin,
        demo::plugin,
        front_page::plugin,
        players::plugin,
    ));
}

#[derive(SubStates, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[source(Scene = Scene::Menu)]
enum Page {
    #[default]
    Front,
    Players,
}
