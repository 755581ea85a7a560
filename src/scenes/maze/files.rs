//! New, open, save and export, and the draft that outlives a crash.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use rules::draft::Draft;
use rules::files;
use rules::maze::{self, Export, Maze, Name, Note, Opened, Output, Size, Source, Tile, Transform};
use rules::problem::Problem;
use rules::text::sentence;

use super::NAME;
use super::action::Action;
use super::document::Document;
use super::pen::Edit;
use super::studio::{Outcome, Studio, Tab};
use crate::app::{Autosave, Scene, Shell, embedded};
use crate::ui::Pick;

#[derive(Debug, Clone)]
pub enum FileAction {
    AskForNew,
    ChooseToOpen,
    /// Replaces the maze, after asking about unsaved changes.
    Start(Start),
    StartUnasked(Start),
    /// In place, if the maze has a file.
    Save,
    SaveAs,
    SaveTo(PathBuf),
    AskToExport,
    ChooseWhereToExport(ExportChoice),
    Export(PathBuf, ExportChoice),
}

#[derive(Debug, Clone)]
pub enum Start {
    New(Size),
    Load(Source),
}

#[derive(Debug, Clone, Copy)]
pub struct ExportChoice {
    pub output: Output,
    pub solution: bool,
}

impl From<FileAction> for Action {
    fn from(action: FileAction) -> Self {
        Self::File(action)
    }
}

impl From<Start> for Action {
    fn from(start: Start) -> Self {
        Self::File(FileAction::Start(start))
    }
}

pub fn apply(shell: &mut Shell, studio: &mut Studio, action: FileAction) {
    let document = &studio.document;
    match action {
        FileAction::AskForNew => studio.forms.new = Some(studio.size_form()),
        FileAction::ChooseToOpen => {
            let pick = Pick::open(
                "Open a maze",
                "Mazes",
                &["txt", "maze", "map", "png", "csv"],
            );
            let load = |path| Action::from(Start::Load(Source::File(path)));
            shell.picker.ask(pick.beside(document.path()), load);
        }
        FileAction::Start(start) => {
            let then = Action::File(FileAction::StartUnasked(start));
            shell.navigation.after_saving(Scene::Maze, then);
        }
        FileAction::StartUnasked(Start::New(size)) => {
            let mut document = blank(size);
            document.editor.mark_unsaved();
            studio.set_document(document);
            studio.open_tab(Tab::Draw);
        }
        FileAction::StartUnasked(Start::Load(source)) => studio.start_job(
            &shell.ctx(),
            ["Opening…", "Cannot open the maze"],
            move |_| {
                let opened = source.load()?;
                Ok(Outcome::Loaded(source, opened))
            },
        ),
        FileAction::Save => match document.path().map(Path::to_owned) {
            Some(path) => save(shell, studio, path),
            None => apply(shell, studio, FileAction::SaveAs),
        },
        FileAction::SaveAs => {
            let name = match document.path().and_then(Path::file_name) {
                Some(name) => name.to_string_lossy().into_owned(),
                None => suggested_name(document, Output::Text),
            };
            let pick = Pick::save("Save the maze", &name).beside(document.path());
            shell
                .picker
                .ask(pick, |path| Action::File(FileAction::SaveTo(path)));
        }
        FileAction::SaveTo(path) => match Output::for_path(&path) {
            // Text in a file called `.png` would open nowhere else.
            Ok(output) if output != Output::Text => {
                let solution = false;
                export(shell, studio, path, ExportChoice { output, solution })
            }
            _ => save(shell, studio, path),
        },
        FileAction::AskToExport => {
            studio.forms.export = Some(ExportChoice {
                output: Output::Pdf,
                solution: false,
            })
        }
        FileAction::ChooseWhereToExport(choice) => {
            let pick = Pick::save("Export the maze", &suggested_name(document, choice.output));
            let export = move |path| Action::File(FileAction::Export(path, choice));
            shell.picker.ask(pick.beside(document.path()), export);
        }
        FileAction::Export(path, choice) => {
            // An extension that the user typed outranks the format that they chose before.
            let typed = Output::for_path(&path)
                .ok()
                .filter(|_| path.extension().is_some());
            let output = typed.unwrap_or(choice.output);
            export(shell, studio, path, ExportChoice { output, ..choice });
        }
    }
}

pub fn mazes_folder(shell: &Shell) -> PathBuf {
    shell.home.levels().join("mazes")
}

/// The work that a crash left behind, or else the first built-in maze.
pub fn first_document(shell: &mut Shell, autosave: &Autosave) -> Document {
    let read = |text: &str| maze::read(text.as_bytes()).map_err(|problems| problems[0].to_string());
    let recovered = autosave.recover(shell, read).map(|(opened, origin)| {
        let title = origin
            .as_deref()
            .map_or("Recovered maze".into(), maze::title_of);
        let mut document = Document::new(opened.maze, title, origin);
        document.editor.mark_unsaved();
        document
    });
    let built_in = || {
        let &(path, bytes) = embedded::levels_under("mazes").first()?;
        Some(Document::new(
            maze::read(bytes).ok()?.maze,
            maze::title_of(path),
            None,
        ))
    };
    recovered
        .or_else(built_in)
        .unwrap_or_else(|| blank(Size::clamped(21, 21)))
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

fn blank(size: Size) -> Document {
    Document::new(Maze::filled(size, Tile::Wall), "Untitled".into(), None)
}

fn save(shell: &mut Shell, studio: &mut Studio, path: PathBuf) {
    studio.pen.put_down(&mut studio.document.editor);
    if !shell.report_save("maze", &path, files::save(&path, studio.maze().to_text())) {
        return;
    }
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

fn export(shell: &Shell, studio: &mut Studio, path: PathBuf, choice: ExportChoice) {
    studio.pen.put_down(&mut studio.document.editor);
    let (maze, title) = (
        studio.document.editor.maze().clone(),
        studio.document.title().to_owned(),
    );
    studio.exporter.start(shell, path, move |path, progress| {
        let about_file = |cause: String| Problem::new(cause).in_file(path);
        let route = choice
            .solution
            .then(|| maze::shortest_path(&maze, progress));
        let route = route
            .transpose()
            .map_err(|cause| about_file(cause.to_string()))?;
        let export = Export {
            maze: &maze,
            title: &title,
            solution: route.as_deref(),
            tile_size: None,
        };
        let bytes =
            (export.to_bytes(choice.output)).map_err(|cause| about_file(cause.to_string()))?;
        progress
            .check()
            .map_err(|cause| about_file(cause.to_string()))?;
        files::save(path, bytes).map_err(Problem::erase)?;
        Ok(Vec::new())
    });
}

fn suggested_name(document: &Document, output: Output) -> String {
    let stem = files::stem_for(document.title(), NAME);
    format!("{stem}.{}", output.extension())
}
