//! What the tree adds to the shared document plugin: examples, imports and the export.

use std::convert::Infallible;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use rules::document::Name;
use rules::job::Job;
use rules::problem::Problem;
use rules::progress::Progress;
use rules::tree::jobs::{ExportOtherFormat, ReadExamples};
use rules::tree::{Format, SIZE_LIMIT, Tree, fxml};

use crate::app::{
    Dialogs, Document, Exports, FileAction, FileEvent, FilePicker, FileWritten, Home, Navigation,
    Pick, Scene, Settings, Start,
};
use crate::platform::jobs::{Jobs, Task};
use crate::platform::{embedded, storage};
use crate::scenes::tree::action::{Action, ViewRequest};
use crate::scenes::tree::state::{Examples, Import, Question, SCENE, UNTITLED, Workspace};
use crate::ui::UiContext;

const EXAMPLES_FOLDER: &str = "trees";

pub fn apply(
    mut actions: MessageReader<Action>,
    mut workspace: ResMut<Workspace>,
    examples: Res<Examples>,
    mut file_actions: MessageWriter<FileAction<Tree>>,
    (mut dialogs, mut picker): (ResMut<Dialogs>, ResMut<FilePicker>),
    mut exports: ResMut<Exports>,
    mut navigation: ResMut<Navigation>,
) {
    let start = |content, title: &str| {
        let (name, has_changes) = (Name::unfiled(title), false);
        FileAction::Start(Start {
            content,
            name,
            has_changes,
        })
    };
    for action in actions.read() {
        match action {
            Action::File(action) => _ = file_actions.write(action.clone()),
            Action::New => _ = file_actions.write(start(Tree::default(), UNTITLED)),
            Action::OpenExample(name) => match examples.trees.get(name) {
                Some(Ok(tree)) => _ = file_actions.write(start(tree.clone(), name)),
                Some(Err(problems)) => {
                    let lines: Vec<_> = problems.iter().map(Problem::to_string).collect();
                    dialogs.alert("Cannot open the tree", lines.join("\n"));
                }
                None => {}
            },
            Action::Export if !workspace.editor.tree().is_plain() => {
                _ = file_actions.write(FileAction::SaveAs)
            }
            Action::Export => match fxml::check(workspace.editor.tree()) {
                Ok(()) => picker.ask(where_to_export(&workspace), Action::ExportTo),
                Err(unwritable) => {
                    let node = workspace.editor.tree().nodes()[unwritable.node].key;
                    let message = format!("Edit this node first: {unwritable}.");
                    dialogs.alert_then("Cannot export the tree", message, Action::Select(node));
                }
            },
            Action::ExportTo(path)
                if Format::for_path(path) == Some(workspace.editor.tree().format()) =>
            {
                file_actions.write(FileAction::SaveTo(path.clone()));
            }
            Action::ExportTo(path) if !workspace.editor.tree().is_plain() => {
                match workspace.editor.tree().to_plain(path) {
                    Ok(kept) => workspace.question = Some(Question::SaveAsText(path.clone(), kept)),
                    Err(problems) => dialogs.alert("Cannot export the tree", &problems[0].cause),
                }
            }
            Action::ExportTo(path) | Action::ExportAnyway(path) => {
                match picker.check_writable(path) {
                    Ok(()) => {
                        exports.start("tree", path.clone(), ExportOtherFormat(workspace.content()))
                    }
                    Err(problem) => dialogs.alert("Cannot export the tree", problem),
                }
            }
            Action::Leave => navigation.go_to(Scene::MENU),
            _ => {}
        }
    }
}

fn where_to_export(workspace: &Workspace) -> Pick {
    let imported = workspace.import.as_ref().map(|import| &*import.path);
    let name = format!("{}.fxml", workspace.stem_for(Format::Fxml));
    Pick::save("Export FXML", &name).beside(workspace.name().path.as_deref().or(imported))
}

pub fn follow_events(
    mut events: MessageReader<FileEvent<Tree>>,
    mut written: MessageReader<FileWritten>,
    mut workspace: ResMut<Workspace>,
    mut actions: MessageWriter<Action>,
    mut requests: MessageWriter<ViewRequest>,
    mut settings: ResMut<Settings>,
) {
    for event in events.read() {
        match event.clone() {
            FileEvent::ConsentNeeded(path, opened) => {
                workspace.question = Some(Question::Import(path, opened))
            }
            FileEvent::Opened(path, losses) => {
                let is_partial = !losses.is_empty();
                workspace.import =
                    (workspace.name().path.is_none()).then_some(Import { path, is_partial });
                requests.write(ViewRequest::Reset);
            }
            FileEvent::Started => _ = requests.write(ViewRequest::Reset),
            FileEvent::ExportAsked(path) => _ = actions.write(Action::ExportTo(path)),
            FileEvent::InQuestion => workspace.question = None,
            _ => {}
        }
    }
    for FileWritten(path) in written.read() {
        if Format::for_path(path) == Some(Format::Fxml) {
            settings.add_recent(SCENE.0, path);
        }
    }
}

/// The built-in examples are there at once. The home's follow, and win where a name is the same.
pub fn find_examples(mut examples: ResMut<Examples>, home: Res<Home>, jobs: Res<Jobs>) {
    let with_bytes = |(path, bytes): (&Path, &[u8])| (path.to_owned(), Ok(bytes.to_vec()));
    let built_in = embedded::levels_under(EXAMPLES_FOLDER);
    let mut files: Vec<_> = built_in.into_iter().map(with_bytes).collect();
    if examples.trees.is_empty() {
        examples.trees = ReadExamples(files.clone()).run(&Progress::default());
    }
    let folder = home.levels().join(EXAMPLES_FOLDER);
    let read_files = move |_: &Progress| {
        files.extend(trees_in(&folder).map(|path| {
            let bytes = storage::read(&path, SIZE_LIMIT).map_err(Problem::erase);
            (path, bytes)
        }));
        Ok::<_, Infallible>(ReadExamples(files))
    };
    examples.reading = Some(jobs.spawn_between(read_files, |trees, _| Ok(trees)));
}

fn trees_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = storage::list(folder).unwrap_or_default().into_iter();
    let files = entries
        .filter(|entry| !entry.is_folder)
        .map(|entry| entry.path);
    files.filter(|path| Format::for_path(path).is_some())
}

pub fn collect_examples(mut examples: ResMut<Examples>, ctx: Res<UiContext>) {
    if let Some(Ok(trees)) = Task::finished(&mut examples.reading) {
        examples.trees = trees;
        ctx.request_repaint();
    }
}
