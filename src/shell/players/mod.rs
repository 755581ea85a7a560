//! The Players page, which the menu opens: choose, search, register, rename and delete.

mod action;
mod state;
mod update;
mod view;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use action::PlayersAction;
pub use state::PlayersPage;

use crate::app::{Scene, SceneSet};
use crate::ui::UiSet;

pub(super) fn plugin(app: &mut App) {
    app.add_sub_state::<PlayersPage>()
        .add_message::<PlayersAction>()
        .init_resource::<state::Outcomes>()
        .add_systems(
            EguiPrimaryContextPass,
            (
                view::page::show
                    .run_if(in_state(PlayersPage::Open))
                    .in_set(UiSet::View)
                    .before(SceneSet::View(Scene::MENU)),
                update::apply
                    .run_if(state_exists::<PlayersPage>)
                    .in_set(UiSet::Update)
                    .before(SceneSet::Files(Scene::MENU))
                    .after(SceneSet::Update(Scene::MENU)),
            ),
        );
}
