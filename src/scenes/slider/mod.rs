//! The slider puzzle. Tiles are moved, dealt and replayed in a [`Session`]; the solvers, pictures
//! and the saved game are jobs that `update` starts for it.

mod action;
mod card;
mod commands;
mod state;
mod update;
mod view;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use rules::profile::RecordKind;
use rules::{picture, slider, store};

use self::action::Action;
pub use self::state::session::Session;
pub use self::state::solver::{CacheFolder, Prepared};
pub use self::update::solver::prepare_solver;
use self::update::{clock, dialogs, files, pictures, play, printing, saved_game, solver};
use crate::app::{Exiting, FileKind, Scene, SceneInfo, SceneSet, StoredFile, send};

pub const SCENE: Scene = Scene("slider");

pub const INFO: SceneInfo = SceneInfo {
    title: "Slider Puzzle",
    tagline: "Slide every tile back home",
    picture: card::paint,
    help: view::help::show,
    record: Some(RecordKind::of::<slider::Record>()),
    best: card::best,
    records: card::records,
    files: &[FileKind {
        name: "slider boards",
        recognises: slider::recognises,
        precedence: 50,
        could_be: |_| false,
        folders: &[],
        extensions: &["txt"],
        size_limit: slider::TEXT_LIMIT,
        check: slider::check,
    }],
    also_opens: picture::recognises,
    open: |world, path| send(Action::Open(path))(world),
    fits_phone: true,
    share: |world| {
        let code = slider::share_code(world.get_resource::<Session>()?.shown_game().start());
        Some(("board.txt".into(), code.into()))
    },
    stored: &[StoredFile {
        stem: "slider",
        check: store::check::<slider::SavedGame>,
    }],
    ..SceneInfo::new(SCENE, plugin)
};

fn plugin(app: &mut App) {
    let views = (view::screen::show, view::screen::show_dialog);
    let while_showing = (
        clock::tick,
        play::apply,
        dialogs::apply,
        files::open,
        files::save_and_share,
        files::export_results,
        printing::to_file,
        printing::to_viewer,
        pictures::import,
        pictures::load,
        solver::collect,
        solver::start_jobs,
    );
    let updates = (
        while_showing.chain().run_if(in_state(SCENE)),
        saved_game::keep,
    );
    app.add_message::<Action>()
        .init_resource::<CacheFolder>()
        .init_resource::<state::dialog::OpenDialog>()
        .add_systems(OnEnter(SCENE), saved_game::resume)
        .add_systems(
            OnExit(SCENE),
            play::suspend.run_if(resource_exists::<Session>),
        )
        .add_systems(
            EguiPrimaryContextPass,
            (
                views.chain().in_set(SceneSet::View(SCENE)),
                updates.chain().in_set(SceneSet::Update(SCENE)),
            )
                .run_if(resource_exists::<Session>),
        )
        .add_systems(
            Exiting,
            saved_game::keep_at_exit.in_set(SceneSet::Update(SCENE)),
        );
}
