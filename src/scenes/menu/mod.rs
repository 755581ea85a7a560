//! The main menu: a card for each registered scene, over a drifting backdrop. Left alone for a
//! while, it hands the window to whichever scene offers a demo.

mod action;
mod commands;
mod update;
mod view;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use self::view::{backdrop, demo, front_page};
use crate::app::{Attract, DemoOffered, Scene, SceneSet};
use crate::shell::players::PlayersPage;

pub fn plugin(app: &mut App) {
    let shows_cards = in_state(PlayersPage::Closed).and_then(in_state(Attract::Menu));
    let views = (
        front_page::show.run_if(shows_cards),
        demo::show_caption.run_if(in_state(Attract::Demo)),
    );
    let updates = (
        update::apply,
        update::watch_for_idleness.run_if(resource_exists::<DemoOffered>),
    );
    app.add_message::<action::Action>()
        .add_plugins(backdrop::plugin)
        .add_systems(
            EguiPrimaryContextPass,
            (
                views.chain().in_set(SceneSet::View(Scene::MENU)),
                updates.chain().in_set(SceneSet::Update(Scene::MENU)),
            ),
        );
}
