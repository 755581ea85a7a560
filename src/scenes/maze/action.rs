//! Everything that the user can ask of the scene, and all that its view is told.

use std::path::PathBuf;

use bevy::prelude::{Event, Message};
use rules::maze::{
    Area, Colour, Fix, Grid, Output, Point, SharedMaze, Side, Solver, Source, Spot, Tile, Tiling,
    Transform, Walls,
};
use rules::pdf::book::Wishes;

use super::state::{GenerateRequest, Move, PressSource, Tab, Tool};
use crate::app::FileAction;
use crate::ui::transport::Transport;
use crate::ui::zoom::Zoom;

#[derive(Message, Debug, Clone)]
pub enum Action {
    File(FileCommand),
    Edit(Edit),
    Generate(Generate),
    Mode(ModeChange),
    Playback(PlaybackControl),
    Move(Move),
    Prefer(Preference),
    /// Shows the next place of this line of the checklist.
    ShowFinding(usize),
    CancelJob,
    View(ViewEvent),
}

#[derive(Debug, Clone)]
pub enum FileCommand {
    New(Tiling),
    /// What every editor does with its files.
    Document(FileAction<SharedMaze>),
    ChooseWhereToExport(ExportChoice),
    Export(PathBuf, ExportChoice),
}

#[derive(Debug, Clone, Copy)]
pub struct ExportChoice {
    pub output: Output,
    pub solution: bool,
    pub walls: Option<Walls>,
}

impl Default for ExportChoice {
    fn default() -> Self {
        Self {
            output: Output::Pdf,
            solution: false,
            walls: None,
        }
    }
}

#[derive(Debug, Clone)]
pub enum Edit {
    ChooseTool(Tool),
    /// Also puts the tile down, while the keyboard has the cursor.
    ChooseTile(Tile),
    /// Gives the cursor to the keyboard, or back to the mouse.
    UseKeyboard(bool),
    MoveTo(Spot),
    /// At this thin wall of the cell under the cursor, or at none.
    Aim(Option<Side>),
    /// Takes down or puts up this thin wall of the cell under the cursor.
    ToggleWall(Side),
    /// At the cursor. Erasing uses the tool with wall.
    Press {
        by: PressSource,
        erase: bool,
    },
    Release,
    /// Backs out of a gesture, a paste or a selection.
    Cancel,
    SelectAll,
    Copy,
    Cut,
    /// With the text on the system's clipboard, if any.
    Paste(Option<String>),
    Clear,
    /// Of the piece being placed, or else the selection, or else the whole board.
    Transform(Transform),
    Undo,
    Redo,
    Resize(Tiling),
    /// From tiles to thin walls, or back.
    Convert,
    Fix(Fix),
}

#[derive(Debug, Clone)]
pub enum Generate {
    /// Asks first about any unsaved drawing.
    Ask(GenerateRequest),
    Start(GenerateRequest),
    /// The size or the seed that was typed is not valid.
    Refuse,
    ChooseShape,
    /// With what to generate once it is read.
    LoadShape(PathBuf, Option<GenerateRequest>),
    /// Without a path, asks for one.
    Book(BookRequest, Option<PathBuf>),
}

#[derive(Debug, Clone)]
pub struct BookRequest {
    /// What the Generate tab says.
    pub like: GenerateRequest,
    pub grids: Vec<Grid>,
    /// Whether the mazes grow from first to last, or all have the Generate tab's grid and size.
    pub grows: bool,
    pub count: usize,
    pub wishes: Wishes,
}

#[derive(Debug, Clone, Copy)]
pub enum ModeChange {
    Open(Tab),
    Watch(Solver),
    StopWatching,
    RestartWalk,
}

#[derive(Debug, Clone, Copy)]
pub enum PlaybackControl {
    Transport(Transport),
    Scrub(usize),
    Speed(f64),
}

#[derive(Debug, Clone, Copy)]
pub enum Preference {
    Colours([Colour; 4]),
    Toggle(Overlay),
    Fog(bool),
    ThinWalls(bool),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Overlay {
    Route,
    Heat,
    Unreachable,
}

/// Concerns only what the view keeps for itself: its textures, its zoom and its forms.
#[derive(Event, Debug, Clone)]
pub enum ViewEvent {
    Repaint(Area),
    RepaintAll,
    Zoom(Zoom),
    /// Brings a change on screen, if none of it is.
    Reveal(Area),
    PointOut(Spot),
    WalkStarted(Spot),
    WalkerMoved(Point),
    MazeOpened,
    AskForNew,
    AskToResize,
    AskToExport,
    AskForBook,
}

impl From<FileAction<SharedMaze>> for Action {
    fn from(action: FileAction<SharedMaze>) -> Self {
        Self::File(FileCommand::Document(action))
    }
}

impl From<&Source> for Action {
    fn from(source: &Source) -> Self {
        Self::from(match *source {
            Source::BuiltIn(name, bytes) => FileAction::OpenBuiltIn(name.to_owned(), bytes),
            Source::File(ref path) => FileAction::Open(path.clone()),
        })
    }
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<ViewEvent> for Action {
    fn from(event: ViewEvent) -> Self {
        Self::View(event)
    }
}
