//! All that the player can ask of the scene.

use std::path::PathBuf;

use bevy::prelude::Message;
use rules::document::Name;
use rules::nonogram::{
    Cell, Credits, Drawing, Export, Grid, Ink, Line, Mark, Puzzle, RandomSettings, Source, Unfiled,
};
use rules::pdf::Colour;
use rules::pdf::book::Wishes;

use super::state::{Helps, Seek, Tab, Tool};
use crate::app::{FileAction, Start};
use crate::ui::zoom::Zoom;

#[derive(Message, Clone)]
pub enum Action {
    Show(Tab),
    /// The view follows these two itself, as it keeps the zoom and the forms.
    Zoom(Zoom),
    Ask(Form),

    ChooseFile,
    /// Opens a puzzle in the editor if that is showing, and else plays it. Imports a picture.
    Open(PathBuf),
    CopyId,
    ChooseWhereToExport(Export),
    Export(Export, PathBuf),
    /// Without a path, it asks for one.
    MakeBook(Vec<Source>, Wishes, Option<PathBuf>),
    /// Opens the puzzle in play in the editor, but first asks if that would spoil it.
    AskToEditPlayed,
    EditPlayed,
    /// Plays the editor's picture.
    PlayEdited,

    Play(PuzzleChoice),
    Next(Seek),
    ChooseMark(Mark),
    SetHelps(Helps),
    Move(Move),

    Rescan,
    CancelScan,
    ChooseFolder,
    AddFolder(PathBuf),
    RemoveFolder(PathBuf),

    Edit(Edit),
    File(FileAction<Drawing>),
}

#[derive(Clone, Copy)]
pub enum Form {
    RandomPuzzle,
    GameId,
    Export,
    Helps,
    Book,
    NewPicture,
    Resize,
}

/// A puzzle to play. A `String` is what to call it.
#[derive(Clone)]
pub enum PuzzleChoice {
    Filed(Source),
    Puzzle(String, Box<Puzzle>),
    Text(Unfiled),
    Random(RandomSettings),
}

/// What is done to the game in play.
#[derive(Clone, Copy)]
pub enum Move {
    Gesture(Gesture),
    Undo,
    Redo,
    /// Asks for a hint, or for the next stage of the one that shows.
    Hint,
    Check,
    DismissAdvice,
    FillMaybes,
    EraseMaybes,
    /// A number of a clue was clicked: that chooses its ink, and ticks it.
    PressNumber(Line, usize),
    /// Ticks the clue's next number, or after the last unticks them all.
    TickNext(Line),
    /// Begins a trial, or keeps the one that is on.
    ToggleTrial,
    DropTrial,
    Clear,
    TogglePause,
    PlayAgain,
}

/// What is done in the editor.
#[derive(Clone)]
pub enum Edit {
    Gesture(Gesture),
    ChooseTool(Tool),
    ChooseInk(Ink),
    AddInk,
    RemoveInk,
    Recolour(Ink, Colour),
    SetPlain(bool),
    Transform(Transform),
    Resize((usize, usize)),
    SetCredits(Credits),
    Undo,
    Redo,
    ApplyFix,
    ChooseImage,
    Import(PathBuf),
}

pub type Transform = fn(&Grid) -> Grid;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gesture {
    Begin(Cell, Brush),
    Move(Cell),
    End,
    Cancel,
}

/// Which button or key made a gesture. Play and the editor each give these a meaning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Brush {
    Primary,
    Secondary,
    Note,
    Eraser,
}

impl Action {
    pub fn play_pasted(text: String) -> Self {
        let label = "Pasted puzzle".into();
        Self::Play(PuzzleChoice::Text(Unfiled { label, text }))
    }
}

/// Work that is in no file counts as unsaved, unless it is blank.
pub fn unfiled(content: Drawing) -> Start<Drawing> {
    Start {
        has_changes: !content.picture.is_blank(),
        name: Name::default(),
        content,
    }
}

impl From<Move> for Action {
    fn from(chosen: Move) -> Self {
        Self::Move(chosen)
    }
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<Form> for Action {
    fn from(form: Form) -> Self {
        Self::Ask(form)
    }
}

impl From<FileAction<Drawing>> for Action {
    fn from(action: FileAction<Drawing>) -> Self {
        Self::File(action)
    }
}
