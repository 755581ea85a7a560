//! The slider puzzle.
//!
//! `input` and the panels write [`Action`]s, `action` applies them to the [`Table`], and `clock`
//! does whatever happens by itself as time passes.

mod action;
mod advisor;
mod board;
mod card;
mod clock;
mod commands;
mod deal_form;
mod dock;
mod exchange;
mod gallery;
mod help;
mod input;
mod keeper;
mod menu;
mod panels;
mod records;
mod replay;
mod result;
mod table;
mod tiles;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use self::action::Action;
use self::advisor::Advisor;
pub use self::advisor::CacheFolder;
use self::gallery::Gallery;
pub use self::table::Table;
use crate::app::{RegisterScene, Scene, SceneInfo, Shell};
use crate::ui::{UiSet, frame, keys};

pub fn plugin(app: &mut App) {
    app.register_scene(SceneInfo {
        scene: Scene::Slider,
        title: "Slider Puzzle",
        tagline: "Slide every tile back home",
        picture: card::paint,
        best: card::best,
        records: card::records,
        help: help::show,
        open: |world, path| _ = world.write_message(Action::Open(path)),
        editor: None,
    })
    .add_message::<Action>()
    .init_resource::<CacheFolder>()
    .add_systems(OnEnter(Scene::Slider), rules::slider::prepare_quick_solver)
    .init_resource::<Advisor>()
    .init_resource::<Gallery>()
    .init_resource::<View>()
    .init_resource::<exchange::Viewer>()
    .add_systems(OnEnter(Scene::Slider), enter)
    .add_systems(OnExit(Scene::Slider), leave)
    .add_systems(
        EguiPrimaryContextPass,
        (
            (clock::run, show).chain().in_set(UiSet::Scene),
            action::apply.in_set(UiSet::Actions),
        )
            .run_if(in_state(Scene::Slider).and_then(resource_exists::<Table>)),
    )
    .add_systems(Last, put_away.run_if(on_message::<AppExit>));
}

/// What the panels remember between frames. None of it is part of the game.
#[derive(Resource, Default)]
struct View {
    board: board::BoardView,
    panels: panels::Panels,
    records: Option<records::RecordsDialog>,
    code: Option<menu::CodeDialog>,
}

/// What the panels read.
#[derive(Clone, Copy)]
struct Model<'a> {
    table: &'a Table,
    advisor: &'a Advisor,
    gallery: &'a Gallery,
}

/// Sets the table for the current player, unless it is theirs already.
fn enter(
    mut commands: Commands,
    mut shell: Shell,
    table: Option<Res<Table>>,
    mut advisor: ResMut<Advisor>,
) {
    if table.is_none_or(|table| table.player != *shell.players.key()) {
        commands.insert_resource(Table::open(&mut shell));
        commands.insert_resource(Gallery::default());
        advisor.forget_win();
    }
}

fn leave(mut table: If<ResMut<Table>>, mut advisor: ResMut<Advisor>) {
    table.step_away();
    advisor.stop_searching();
}

/// Dropping the table waits for its game to be written.
fn put_away(world: &mut World) {
    if let Some(mut table) = world.remove_resource::<Table>() {
        table.step_away();
    }
}

fn show(
    mut shell: Shell,
    table: Res<Table>,
    advisor: Res<Advisor>,
    gallery: Res<Gallery>,
    mut view: ResMut<View>,
    mut writer: MessageWriter<Action>,
) {
    let ctx = shell.ctx();
    let (table, advisor, gallery, view) = (&*table, &*advisor, &*gallery, &mut *view);
    let model = Model {
        table,
        advisor,
        gallery,
    };
    let mut actions = Vec::new();
    let mut ui = frame::root(&ctx);

    frame::menu_bar(&mut ui, &mut shell, Scene::Slider, |ui| {
        menu::show(ui, table, &mut actions)
    });
    let record = &shell.players.profile().slider;
    view.panels.show(&mut ui, model, record, &mut actions);
    let animated = !shell.settings.reduced_motion;
    dock::show(&mut ui, model, animated, &mut actions);
    frame::board(&mut ui, |ui| view.board.show(ui, model, animated));

    input::read(&ctx, table, &mut view.board, &mut actions);
    actions.extend(keys::pasted(&ctx).map(Action::Paste));
    view.records.take_if(|dialog| dialog.show(&ctx, record));
    view.code.take_if(|dialog| dialog.show(&ctx, &mut actions));
    writer.write_batch(actions);
}
