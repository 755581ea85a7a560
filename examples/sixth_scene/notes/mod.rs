//! A notepad. Opening, saving, drafts and changes made outside all come from `DocumentPlugin`.

mod action;
mod card;
mod commands;
pub mod model;
pub mod state;
mod update;
mod view;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use pentacade::app::{DocumentPlugin, FileAction, FileKind, SceneInfo, SceneSet, send};
use rules::document::Content;
use rules::profile::RecordKind;

use action::Action;
use model::{Note, NotesRecord};
use state::{Notepad, SCENE};

pub const INFO: SceneInfo = SceneInfo {
    title: "Notes",
    tagline: "Write something down",
    picture: card::paint,
    help: |ui, _| _ = ui.label("Type, and save with Ctrl+S."),
    record: Some(RecordKind::of::<NotesRecord>()),
    best: card::best,
    files: &[FileKind {
        name: "notes",
        recognises: |bytes| bytes.starts_with(b"Note:"),
        precedence: 5,
        could_be: |_| false,
        folders: &["notes"],
        extensions: &["note"],
        size_limit: Note::SIZE_LIMIT,
        check: |_, bytes| Note::parse(bytes).err().into_iter().collect(),
    }],
    open: |world, path| send(Action::File(FileAction::Open(path)))(world),
    ..SceneInfo::new(SCENE, plugin)
};

fn plugin(app: &mut App) {
    app.init_resource::<Notepad>()
        .add_message::<Action>()
        .add_plugins(DocumentPlugin::<Notepad>::default())
        .add_systems(
            EguiPrimaryContextPass,
            (
                view::show.in_set(SceneSet::View(SCENE)),
                (update::apply, update::count_saves)
                    .chain()
                    .in_set(SceneSet::Update(SCENE)),
            ),
        );
}
