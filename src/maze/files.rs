//! New, open, save and export, and the draft that outlives a crash.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use rules::draft::Draft;
use rules::files::file_name;
use rules::maze::{self, Export, Maze, Name, Note, Opened, Output, Size, Source, Tile, Transform};
use rules::problem::Problem;
use rules::progress::Progress;
use rules::text::sentence;

use super::NAME;
use super::action::Action;
use super::document::Document;
use super::panels::forms::Form;
use super::pen::Edit;
use super::studio::{Outcome, Studio, Tab};
use crate::app::{Autosave, Scene, Shell, Task, embedded};
use crate::ui::Pick;

const UNTITLED: &str = "Untitled maze";
/// A disk that never answers must not keep the program from ending.
const LONGEST_EXPORT: Duration = Duration::from_secs(120);

#[derive(Debug)]
pub enum FileAction {
    /// Each `Ask` first makes sure that no work is lost.
    AskForNew,
    ShowNewForm,
    New(Size),
    AskToOpen,
    ShowOpenPicker,
    AskToLoad(Source),
    Load(Source),
    /// In place, if the maze has a file.
    Save,
    SaveAs,
    SaveTo(PathBuf),
    ShowExportPicker {
        output: Output,
        solution: bool,
    },
    Export {
        path: PathBuf,
        output: Output,
        solution: bool,
    },
    Exit,
}

pub fn apply(shell: &mut Shell, studio: &mut Studio, action: FileAction) {
    let mut once_safe = |then| {
        shell
            .navigation
            .after_saving(Scene::Maze, Action::File(then))
    };
    match action {
        FileAction::AskForNew => once_safe(FileAction::ShowNewForm),
        FileAction::AskToOpen => once_safe(FileAction::ShowOpenPicker),
        FileAction::AskToLoad(source) => once_safe(FileAction::Load(source)),
        FileAction::ShowNewForm => studio.form = Some(Form::new_maze(studio.maze().size())),
        FileAction::New(size) => {
            let mut document = Document::new(Maze::filled(size, Tile::Wall), UNTITLED.into(), None);
            document.editor.mark_unsaved();
            studio.set_document(document);
            studio.open_tab(Tab::Draw);
        }
        FileAction::ShowOpenPicker => {
            let pick = Pick::open(
                "Open a maze",
                "Mazes",
                &["txt", "maze", "map", "png", "csv"],
            );
            let load = |path| Action::File(FileAction::Load(Source::File(path)));
            shell.picker.ask(beside(&studio.document, pick), load);
        }
        FileAction::Load(source) => studio.start_job(
            &shell.ctx(),
            ["Opening…", "Cannot open the maze"],
            move |_| {
                let opened = source.load()?;
                Ok(Outcome::Loaded(source, opened))
            },
        ),
        FileAction::Save => match studio.document.path().map(Path::to_owned) {
            Some(path) => save(shell, studio, path),
            None => apply(shell, studio, FileAction::SaveAs),
        },
        FileAction::SaveAs => {
            let name = (studio.document.path().map(file_name))
                .unwrap_or_else(|| suggested_name(&studio.document, Output::Text));
            let pick = beside(&studio.document, Pick::save("Save the maze", &name));
            shell
                .picker
                .ask(pick, |path| Action::File(FileAction::SaveTo(path)));
        }
        FileAction::SaveTo(path) => match Output::for_path(&path) {
            // Text in a file called `.png` would open nowhere else.
            Ok(output) if output != Output::Text => export(shell, studio, path, output, false),
            _ => save(shell, studio, path),
        },
        FileAction::ShowExportPicker { output, solution } => {
            let pick = Pick::save("Export the maze", &suggested_name(&studio.document, output));
            let export = move |path| {
                Action::File(FileAction::Export {
                    path,
                    output,
                    solution,
                })
            };
            shell.picker.ask(beside(&studio.document, pick), export);
        }
        FileAction::Export {
            path,
            output,
            solution,
        } => {
            // An extension that the user typed outranks the format that they chose before.
            let typed = Output::for_path(&path)
                .ok()
                .filter(|_| path.extension().is_some());
            export(shell, studio, path, typed.unwrap_or(output), solution);
        }
        FileAction::Exit => shell.navigation.exit(),
    }
}

pub fn mazes_folder(shell: &Shell) -> PathBuf {
    shell.home.levels().join("mazes")
}

/// The work that a crash left behind, or else the first built-in maze.
pub fn first_document(shell: &mut Shell, autosave: &Autosave) -> Document {
    let recovered = autosave.recover(shell).and_then(|Draft { origin, text }| {
        let opened = maze::read(text.as_bytes())
            .map_err(|problems| format!("The unsaved maze cannot be recovered: {}", problems[0]));
        let title = origin
            .as_deref()
            .map_or("Recovered maze".into(), maze::title_of);
        let mut document = Document::new(shell.report(opened)?.maze, title, origin);
        document.editor.mark_unsaved();
        shell
            .toasts
            .info("Your unsaved maze is back as you left it.");
        Some(document)
    });
    let built_in = || {
        let &(path, bytes) = embedded::levels_under("mazes").first()?;
        Some(Document::new(
            maze::read(bytes).ok()?.maze,
            maze::title_of(path),
            None,
        ))
    };
    recovered.or_else(built_in).unwrap_or_else(|| {
        Document::new(
            Maze::filled(Size::clamped(21, 21), Tile::Wall),
            UNTITLED.into(),
            None,
        )
    })
}

/// Makes a maze that has been read the open one.
pub fn adopt(shell: &mut Shell, studio: &mut Studio, source: &Source, opened: Opened) {
    let file = match source {
        Source::File(path) => Some(path.clone()),
        Source::BuiltIn(..) => None,
    };
    file.iter()
        .for_each(|path| shell.settings.add_recent(NAME, path));
    let path = file.filter(|_| opened.is_ours());
    studio.set_document(Document::new(
        opened.maze,
        maze::title_of(source.path()),
        path,
    ));
    for note in opened.notes {
        if note == Note::LooksInverted {
            let message = format!("{} Invert swaps wall and path.", sentence(&note));
            let invert = Action::Edit(Edit::Transform(Transform::Invert));
            shell
                .dialogs
                .confirm("Invert this maze?", message, "Invert", invert);
        } else {
            shell.toasts.info(sentence(&note));
        }
    }
}

/// Runs in every scene, as the last change may come just before leaving this one.
pub fn keep_draft(mut shell: Shell, mut studio: ResMut<Studio>) {
    let revision = studio.revision();
    let Studio {
        document,
        autosave,
        pen,
        ..
    } = &mut *studio;
    if document.editor.is_saved() {
        autosave.clear();
    } else if !pen.is_down() {
        autosave.keep(&mut shell, revision, || {
            let (maze, origin) = (
                document.editor.maze().clone(),
                document.path().map(Path::to_owned),
            );
            move || Draft {
                origin,
                text: maze.to_text(),
            }
        });
    }
}

/// Holds the exit until any export has been written.
pub fn finish_exports(mut studio: ResMut<Studio>) {
    let started = Instant::now();
    for export in &mut studio.exports {
        while export.is_some() && started.elapsed() < LONGEST_EXPORT {
            match Task::finished(export) {
                Some(Err(problem)) => error!("{problem}"),
                _ => std::thread::sleep(Duration::from_millis(5)),
            }
        }
    }
}

fn save(shell: &mut Shell, studio: &mut Studio, path: PathBuf) {
    studio.pen.put_down(&mut studio.document.editor);
    if let Err(problem) = rules::files::save(&path, studio.maze().to_text()) {
        return shell.dialogs.alert("Cannot save the maze", problem);
    }
    shell.toasts.success(format!("Saved {}", file_name(&path)));
    shell.settings.add_recent(NAME, &path);
    if path.starts_with(mazes_folder(shell)) {
        studio.list_library(shell);
    }
    studio.document.editor.mark_saved();
    studio.document.editor.name = Name {
        title: maze::title_of(&path),
        path: Some(path),
    };
}

fn export(shell: &Shell, studio: &mut Studio, path: PathBuf, output: Output, solution: bool) {
    let (maze, title) = (
        studio.document.editor.maze().clone(),
        studio.document.title().to_owned(),
    );
    let write = move |progress: &Progress| {
        let route = solution
            .then(|| maze::shortest_path(&maze, progress))
            .transpose();
        let route = route.map_err(sentence)?;
        let export = Export {
            maze: &maze,
            title: &title,
            solution: route.as_deref(),
            tile_size: None,
        };
        let bytes = export
            .to_bytes(output)
            .map_err(|cause| Problem::new(cause).in_file(&path).to_string())?;
        rules::files::save(&path, bytes).map_err(|problem| problem.to_string())?;
        Ok(format!("Exported {}", file_name(&path)))
    };
    studio.exports.push(Some(Task::spawn(&shell.ctx(), write)));
}

fn beside(document: &Document, pick: Pick) -> Pick {
    match document.path().and_then(Path::parent) {
        Some(folder) => pick.in_folder(folder),
        None => pick,
    }
}

fn suggested_name(document: &Document, output: Output) -> String {
    let stem = rules::files::stem_for(document.title(), NAME);
    format!("{stem}.{}", output.extension())
}
