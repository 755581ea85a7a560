//! Moves a whole home as one file, to another machine or between a browser and a desktop.
//!
//! An import waits for the next start, so that nothing which is open can write over it.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use rules::files::extension;
use rules::home_archive::{FOLDERS, HomeArchive, MAX_BYTES};
use rules::problem::Problem;
use rules::text::count;

use super::dialogs::Dialogs;
use super::exports::Exports;
use super::file_picker::{FilePicker, Pick};
use super::home::Home;
use super::navigation::Navigation;
use super::schedule::ServiceSet;
use crate::platform::{clock, storage};

const WAITING: &str = "import.zip";

#[derive(Message, Debug, Clone)]
pub enum MoveHome {
    AskToExport,
    Export(PathBuf),
    AskToImport,
    Check(PathBuf),
    Import(PathBuf),
}

/// Add it before anything reads the home.
pub(super) fn plugin(app: &mut App) {
    if let Err(problem) = take_in(app.world().resource()) {
        let mut dialogs = app.world_mut().resource_mut::<Dialogs>();
        dialogs.alert(
            "The import is not finished",
            format!("{problem}\nIt goes on at the next start."),
        );
    }
    app.add_message::<MoveHome>()
        .add_systems(EguiPrimaryContextPass, apply.in_set(ServiceSet::Moving));
}

fn apply(
    mut actions: MessageReader<MoveHome>,
    home: Res<Home>,
    (mut picker, mut dialogs): (ResMut<FilePicker>, ResMut<Dialogs>),
    (mut exports, mut navigation): (ResMut<Exports>, ResMut<Navigation>),
) {
    for action in actions.read() {
        dialogs.close_page();
        let outcome = match action {
            MoveHome::AskToExport => {
                let name = clock::now().format("pentacade-%Y-%m-%d.zip").to_string();
                picker.ask(Pick::save("Export everything", &name), MoveHome::Export);
                Ok(())
            }
            MoveHome::Export(path) => gather(&home).map(|all| exports.start("home", path.clone(), all)),
            MoveHome::AskToImport => {
                picker.ask(Pick::open("Import everything", "Exported homes", &["zip"]), MoveHome::Check);
                Ok(())
            }
            MoveHome::Check(path) => read(path).map(|archive| {
                let replaced = archive.0.iter().filter(|file| replaces(&home, file)).count();
                let message = format!(
                    "It holds {}, and would replace {replaced} of yours. Those are kept in profiles/replaced. \
                     Pentacade closes now, and takes them in as it next starts.",
                    count(archive.0.len(), "file")
                );
                dialogs.confirm("Import this home?", message, "Import", MoveHome::Import(path.clone()));
            }),
            MoveHome::Import(path) => storage::read(path, MAX_BYTES)
                .and_then(|bytes| storage::save_with_folders(&home.root().join(WAITING), bytes))
                .map(|()| navigation.exit())
                .map_err(Problem::erase),
        };
        if let Err(problem) = outcome {
            dialogs.alert("Cannot move the home", problem);
        }
    }
}

fn gather(home: &Home) -> Result<HomeArchive, Problem> {
    let folders = FOLDERS.map(|name| home.root().join(name));
    let entries = folders
        .iter()
        .filter(|it| storage::exists(it))
        .flat_map(|it| storage::walk(it));
    let (mut files, mut room) = (Vec::new(), MAX_BYTES);
    for entry in entries {
        let storage::Entry { path, is_folder } = entry.map_err(Problem::erase)?;
        let name = path
            .strip_prefix(home.root())
            .ok()
            .filter(|_| !is_folder && extension(&path) != "lock");
        if let Some(name) = name {
            let bytes = storage::read(&path, room).map_err(Problem::erase)?;
            room -= bytes.len() as u64;
            files.push((
                Vec::from_iter(name.iter().map(|it| it.to_string_lossy())).join("/"),
                bytes,
            ));
        }
    }
    Ok(HomeArchive(files))
}

fn read(path: &Path) -> Result<HomeArchive, Problem> {
    let bytes = storage::read(path, MAX_BYTES).map_err(Problem::erase)?;
    HomeArchive::read(&bytes).map_err(|problem| problem.in_file(path))
}

fn replaces(home: &Home, (name, bytes): &(String, Vec<u8>)) -> bool {
    let path = home.root().join(name);
    storage::exists(&path) && !storage::read(&path, MAX_BYTES).is_ok_and(|old| old == *bytes)
}

/// If it is cut short, it can run again.
fn take_in(home: &Home) -> Result<(), Problem> {
    let waiting = home.root().join(WAITING);
    if !storage::exists(&waiting) {
        return Ok(());
    }
    let aside = home
        .profiles()
        .join(clock::now().format("replaced/%Y-%m-%d-%H%M%S").to_string());
    for file @ (name, bytes) in &read(&waiting)?.0 {
        let path = home.root().join(name);
        if replaces(home, file) {
            let old = storage::read(&path, MAX_BYTES).map_err(Problem::erase)?;
            storage::save_with_folders(&aside.join(name), old).map_err(Problem::erase)?;
        }
        storage::save_with_folders(&path, bytes).map_err(Problem::erase)?;
    }
    storage::remove(&waiting).map_err(Problem::erase)
}
