//! New, Open, Save and Export, and the draft that outlives a crash.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use rules::draft::Draft;
use rules::files::file_name;
use rules::problem::Problem;
use rules::tree::{self, Format, Opened, Tree, fxml, text_file};

use super::document::Origin;
use super::gallery::Examples;
use super::questions::Question;
use super::screen::View;
use super::{Document, NAME, action};
use crate::app::{self, Autosave, Scene, Shell, Task};
use crate::ui::dialogs::send;
use crate::ui::{Pick, UiSet};

/// A file of more bytes than this takes longer than a frame to read, and opens in the background.
const LARGEST_OPENED_AT_ONCE: u64 = 256 * 1024;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileAction>()
        .add_systems(
            OnEnter(Scene::Tree),
            recover_draft.run_if(not(resource_exists::<Drafts>)),
        )
        .add_systems(
            EguiPrimaryContextPass,
            (apply_file_actions, keep_draft)
                .chain()
                .after(action::apply_actions)
                .in_set(UiSet::Actions)
                .run_if(resource_exists::<Drafts>),
        );
}

pub const EDITOR: app::Editor = app::Editor {
    unsaved: |world| {
        let document = world.resource::<Document>();
        (!document.editor.is_saved()).then(|| document.title())
    },
    save: |world| send(FileAction::Save)(world),
    discard: |world| world.resource_mut::<Drafts>().give_up(),
};

pub fn open(world: &mut World, path: PathBuf) {
    send(FileAction::Start(Start::File(path)))(world);
}

#[derive(Message, Debug, Clone, PartialEq)]
pub enum FileAction {
    ChooseToOpen,
    /// Replaces the tree, after asking about unsaved changes.
    Start(Start),
    StartUnasked(Start),
    AcceptImport(PathBuf, Tree),
    Save,
    SaveAs,
    Export,
    /// Writes a file, after asking if it is the original of an import.
    Write(PathBuf, Format),
    WriteUnasked(PathBuf, Format),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Start {
    New,
    Example(String),
    File(PathBuf),
}

/// A file, and what came of reading it.
pub type Opening = (PathBuf, Result<Opened, Vec<Problem>>);

#[derive(Resource, Deref, DerefMut)]
struct Drafts(Autosave);

fn apply_file_actions(
    mut actions: ResMut<Messages<FileAction>>,
    mut document: ResMut<Document>,
    mut view: ResMut<View>,
    examples: Res<Examples>,
    mut shell: Shell,
) {
    let (document, shell) = (&mut *document, &mut shell);
    let revision = document.revision();
    if let Some(opening) = Task::finished(&mut view.opening) {
        finish_opening(document, &mut view, shell, opening);
        shell.ctx().request_repaint();
    }
    for action in actions.drain() {
        match action {
            FileAction::ChooseToOpen => {
                let pick = Pick::open("Open a tree or FXML", "Trees and FXML", &["txt", "fxml"])
                    .beside(document.path());
                shell
                    .picker
                    .ask(pick, |path| FileAction::Start(Start::File(path)));
            }
            FileAction::Start(start) => {
                (view.question, view.opening) = (None, None);
                shell
                    .navigation
                    .after_saving(Scene::Tree, FileAction::StartUnasked(start));
            }
            FileAction::StartUnasked(Start::New) => document.replace(Tree::default(), Origin::New),
            FileAction::StartUnasked(Start::Example(name)) => match examples.get(&name) {
                Some(Ok(tree)) => document.replace(tree.clone(), Origin::Example(name)),
                Some(Err(problems)) => refuse_to_open(shell, problems),
                None => {}
            },
            FileAction::StartUnasked(Start::File(path)) => {
                let is_large = path
                    .metadata()
                    .is_ok_and(|file| file.len() > LARGEST_OPENED_AT_ONCE);
                let read = move || {
                    let opened = tree::open(&path);
                    (path, opened)
                };
                if is_large {
                    view.opening = Some(Task::spawn(&shell.ctx(), |_| read()));
                } else {
                    finish_opening(document, &mut view, shell, read());
                }
            }
            FileAction::AcceptImport(path, tree) => {
                shell.settings.add_recent(NAME, &path);
                document.originals.push(path.clone());
                document.replace(tree, Origin::Import(path));
                document.editor.mark_unsaved();
            }
            FileAction::Save => match document.origin.clone() {
                Origin::File(path) => write(document, shell, path, Format::Text),
                _ => choose_where_to_write(document, shell, Format::Text),
            },
            FileAction::SaveAs => choose_where_to_write(document, shell, Format::Text),
            FileAction::Export => match fxml::export(document.tree()) {
                Ok(_) => choose_where_to_write(document, shell, Format::Fxml),
                Err(unwritable) => {
                    document.editor.select(unwritable.node);
                    view.reveal_cursor(&document.editor);
                    shell.dialogs.alert(
                        "Cannot export the tree",
                        format!("Edit the selected node first: {unwritable}."),
                    );
                }
            },
            FileAction::Write(path, format) if is_lossy_original(document, &path) => {
                let message = format!(
                    "{} holds things that the import left out. Replacing it loses them for good.",
                    file_name(&path)
                );
                shell.dialogs.confirm(
                    "Replace the original?",
                    message,
                    "Replace",
                    FileAction::WriteUnasked(path, format),
                );
            }
            FileAction::Write(path, format) | FileAction::WriteUnasked(path, format) => {
                write(document, shell, path, format)
            }
        }
        shell.ctx().request_repaint();
    }
    if document.revision() != revision {
        *view = View::default();
    }
}

fn finish_opening(
    document: &mut Document,
    view: &mut View,
    shell: &mut Shell,
    (path, opened): Opening,
) {
    match opened {
        Ok(opened) if opened.losses.is_empty() => adopt(document, shell, path, opened),
        Ok(opened) => view.question = Some(Question::Import(path, opened)),
        Err(problems) => refuse_to_open(shell, &problems),
    }
}

fn adopt(document: &mut Document, shell: &mut Shell, path: PathBuf, opened: Opened) {
    shell.settings.add_recent(NAME, &path);
    // A draft may be recovered from another working folder.
    let path = std::path::absolute(&path).unwrap_or(path);
    let origin = match opened.format {
        Format::Text => Origin::File(path),
        Format::Fxml => Origin::Import(path),
    };
    document.replace(opened.tree, origin);
}

fn refuse_to_open(shell: &mut Shell, problems: &[Problem]) {
    let lines: Vec<_> = problems.iter().map(Problem::to_string).collect();
    shell
        .dialogs
        .alert("Cannot open the tree", lines.join("\n"));
}

fn choose_where_to_write(document: &Document, shell: &mut Shell, format: Format) {
    let title = document.title();
    let is_taken = |original: &PathBuf| original.file_stem().is_some_and(|stem| *stem == *title);
    let pick = match format {
        Format::Text => Pick::save("Save the tree", &format!("{title}.txt")),
        Format::Fxml if document.originals.iter().any(is_taken) => {
            Pick::save("Export FXML", &format!("{title}-export.fxml"))
        }
        Format::Fxml => Pick::save("Export FXML", &format!("{title}.fxml")),
    };
    shell.picker.ask(pick.beside(document.path()), move |path| {
        let format = Format::for_path(&path).unwrap_or(format);
        FileAction::Write(path, format)
    });
}

fn is_lossy_original(document: &Document, target: &Path) -> bool {
    document
        .originals
        .iter()
        .any(|original| tree::same_file(original, target))
}

fn write(document: &mut Document, shell: &mut Shell, path: PathBuf, format: Format) {
    match (format, tree::save(document.tree(), format, &path)) {
        (Format::Text, saved) => {
            if !shell.report_save("tree", &path, saved) {
                return;
            }
            document.editor.mark_saved();
            document.origin = Origin::File(path.clone());
        }
        (Format::Fxml, Ok(())) => shell
            .toasts
            .success(format!("Exported {}", file_name(&path))),
        (Format::Fxml, Err(problem)) => {
            return shell.dialogs.alert("Cannot export the tree", problem);
        }
    }
    document
        .originals
        .retain(|original| !tree::same_file(original, &path));
    shell.settings.add_recent(NAME, &path);
}

fn recover_draft(mut commands: Commands, mut document: ResMut<Document>, mut shell: Shell) {
    let autosave = Autosave::new(&shell.home, NAME);
    let read = |text: &str| text_file::parse(text).map_err(|problems| problems[0].to_string());
    if let Some((tree, origin)) = autosave.recover(&mut shell, read) {
        document.replace(tree, origin.map_or(Origin::New, Origin::File));
        document.editor.mark_unsaved();
    }
    commands.insert_resource(Drafts(autosave));
}

fn keep_draft(document: Res<Document>, mut drafts: ResMut<Drafts>, mut shell: Shell) {
    if document.editor.is_saved() {
        return drafts.clear();
    }
    drafts.keep(&mut shell, document.revision(), || {
        let tree = document.tree().clone();
        // Only a text file is one that Save may write to without asking.
        let origin = document
            .path()
            .filter(|_| matches!(document.origin, Origin::File(_)))
            .map(Path::to_owned);
        move || Draft {
            origin,
            text: text_file::write(&tree),
        }
    });
}
