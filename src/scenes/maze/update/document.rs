//! The maze as a [`Document`], and what it adds to the files of every editor: New and Export.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use rules::document::Name;
use rules::maze::jobs::TileSetJob;
use rules::maze::{
    self, Editor, Export, Grid, Maze, Note, Output, SharedMaze, Tiling, Transform, tiled,
};
use rules::text::sentence;

use crate::app::{
    Dialogs, Document, Exports, FileAction, FileEvent, FilePicker, Navigation, Pick, Scene, Start,
    Toasts,
};
use crate::platform::{embedded, storage};
use crate::scenes::maze::action::{Action, Edit, ExportChoice, FileCommand, ModeChange, ViewEvent};
use crate::scenes::maze::state::{BoardWork, Inspection, Mode, OpenMaze, Pen, SCENE, Tab};

impl Document for OpenMaze {
    type Content = SharedMaze;

    const SCENE: Scene = SCENE;
    const NOUN: &'static str = "maze";
    const FILE_TYPES: (&'static str, &'static [&'static str]) = ("Mazes", maze::EXTENSIONS);
    const EXPORT_EXTENSIONS: &'static [&'static str] = &Output::EXTENSIONS;

    fn extension(&self) -> &'static str {
        self.maze().extension()
    }

    fn content(&self) -> SharedMaze {
        self.maze().clone()
    }

    fn name(&self) -> &Name {
        &self.editor.name
    }

    fn revision(&self) -> u64 {
        (self.opened << 48) + self.editor.revision()
    }

    fn has_changes(&self) -> bool {
        !self.editor.is_saved()
    }

    fn mark_saved(&mut self, name: Name) {
        self.editor.mark_saved();
        self.editor.name = name;
    }

    fn replace(&mut self, start: Start<SharedMaze>) {
        self.end_gesture();
        self.editor = Editor::new(start.content);
        self.editor.name = start.name;
        if start.has_changes {
            self.editor.mark_unsaved();
        }
        self.opened += 1;
    }

    fn is_worth_saving(&self) -> bool {
        self.has_changes() || self.name().path.is_none()
    }

    fn is_mid_edit(&self) -> bool {
        self.pen.is_down()
    }

    fn title_of(path: &Path) -> String {
        maze::title_of(path)
    }
}

/// The first built-in maze stands on the board until the user has one of their own. Until then,
/// every visit asks for a size: the first does so on [`FileEvent::NothingToOpen`].
pub fn enter(
    open: Option<Res<OpenMaze>>,
    mode: Res<Mode>,
    navigation: Res<Navigation>,
    mut commands: Commands,
) {
    match open {
        None => {
            let (name, bytes) = embedded::levels_under("mazes")[0];
            let sample = maze::read(bytes).expect("a built-in maze is valid").maze;
            let mut editor = Editor::new(sample);
            editor.name = Name::unfiled(maze::title_of(name));
            commands.insert_resource(OpenMaze {
                editor,
                pen: Pen::default(),
                opened: 0,
            });
        }
        Some(open) => {
            let is_sample = open.revision() == 0 && open.name().path.is_none();
            if is_sample && mode.tab == Tab::Draw && !navigation.is_busy() {
                commands.trigger(ViewEvent::AskForNew);
            }
        }
    }
}

pub fn apply(
    In(command): In<FileCommand>,
    mut open: ResMut<OpenMaze>,
    mut files: MessageWriter<FileAction<SharedMaze>>,
    mut picker: ResMut<FilePicker>,
    mut exports: ResMut<Exports>,
) {
    open.end_gesture();
    match command {
        FileCommand::New(tiling) => _ = files.write(FileAction::Start(blank(tiling))),
        FileCommand::Document(action) => _ = files.write(action),
        FileCommand::ChooseWhereToExport(choice) => {
            let name = format!("{}.{}", open.suggested_stem(), choice.output.extension());
            let pick = Pick::save("Export the maze", &name).beside(open.name().path.as_deref());
            picker.ask(pick, move |path| export_to(path, choice));
        }
        FileCommand::Export(path, choice) => {
            // An extension that the user typed outranks the format that they chose before.
            let typed = path.extension().and(Output::for_path(&path).ok());
            let job = Export {
                title: open.name().title.clone(),
                solution: choice.solution,
                walls: choice.walls,
                ..Export::new(open.content(), typed.unwrap_or(choice.output))
            };
            // One that is there may be the user's own art.
            let tile_set = path.with_file_name(tiled::TILE_SET);
            let has_tiles = matches!(open.maze().grid(), Grid::Tiles | Grid::Square);
            if job.output.needs_tile_set() && has_tiles && !storage::exists(&tile_set) {
                exports.start("tile set", tile_set, TileSetJob);
            }
            exports.start(OpenMaze::NOUN, path, job);
        }
    }
}

pub fn follow_events(
    mut events: MessageReader<FileEvent<SharedMaze>>,
    mut open: ResMut<OpenMaze>,
    mut actions: MessageWriter<Action>,
    mut dialogs: ResMut<Dialogs>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    for event in events.read() {
        match event {
            FileEvent::NothingToOpen => _ = actions.write(ViewEvent::AskForNew.into()),
            FileEvent::InQuestion => open.end_gesture(),
            FileEvent::ExportAsked(path) => {
                actions.write(export_to(path.clone(), ExportChoice::default()));
            }
            FileEvent::Started => _ = actions.write(Action::Mode(ModeChange::Open(Tab::Draw))),
            FileEvent::Opened(_, notes) => {
                notes
                    .iter()
                    .for_each(|note| tell(note, &mut dialogs, &mut toasts));
            }
            _ => {}
        }
        let is_another = matches!(
            event,
            FileEvent::Started | FileEvent::Opened(..) | FileEvent::Recovered
        );
        if is_another {
            commands.trigger(ViewEvent::MazeOpened);
        }
        if is_another || matches!(event, FileEvent::Reloaded) {
            commands.insert_resource(BoardWork::default());
            commands.insert_resource(Inspection::default());
        }
    }
}

fn tell(note: &Note, dialogs: &mut Dialogs, toasts: &mut Toasts) {
    match note {
        Note::LooksInverted => {
            let message = format!("{} Invert swaps wall and path.", sentence(note));
            let invert = Action::Edit(Edit::Transform(Transform::Invert));
            dialogs.confirm("Invert this maze?", message, "Invert", invert);
        }
        Note::NoEnds(_) | Note::Food(_) => toasts.warning(sentence(note)),
        _ => toasts.info(sentence(note)),
    }
}

fn blank(tiling: Tiling) -> Start<SharedMaze> {
    Start {
        content: Maze::walled(tiling).into(),
        name: Name::unfiled("Untitled"),
        has_changes: false,
    }
}

fn export_to(path: PathBuf, choice: ExportChoice) -> Action {
    Action::File(FileCommand::Export(path, choice))
}
