//! Draws the scene and writes actions. It keeps only its zoom, its textures and its forms.

mod board;
mod board_view;
mod canvas;
mod cells;
mod colours;
mod cursor;
mod draw;
mod forms;
mod generate;
mod help;
mod input;
mod inspect;
mod ladder;
mod layout;
mod menus;
mod placement;
mod pointer;
mod tiling_form;
mod walk;
mod walker;
mod watch;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::state::SCENE;
use crate::app::SceneSet;
pub use board_view::BoardView;
pub use help::show as show_help;

pub fn plugin(app: &mut App) {
    app.init_resource::<BoardView>()
        .init_resource::<forms::Forms>()
        .init_resource::<generate::GenerateForm>()
        .add_observer(board_view::follow)
        .add_observer(forms::follow)
        .add_systems(
            EguiPrimaryContextPass,
            (layout::show, forms::show)
                .chain()
                .in_set(SceneSet::View(SCENE)),
        );
}
