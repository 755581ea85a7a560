//! Everything that the player can do.

use std::path::PathBuf;

use bevy::prelude::Message;
use rules::slider::{Category, Game, Move, Options, Outcome, Size};

use super::state::dialog::OpenDialog;
use super::state::session::WhichGame;
use crate::ui::transport::Transport;

#[derive(Message, Debug, Clone, PartialEq)]
pub enum Action {
    Slide(Move),
    /// Slides the tiles from this cell to the gap.
    SlideFrom(usize),
    Undo,
    Redo,
    /// Shows the next move, or makes it if it is showing.
    Hint,
    Solve,
    CancelWork,

    Deal(Size),
    /// Deals a given board, or plays it back if it comes with moves.
    Enter(Box<Game>),
    Reshuffle,
    Restart,
    TryAgain,
    SetOptions(Options),

    TogglePause,
    /// What Space does: the next deal, play or pause.
    Proceed,
    /// What Esc does, while there is something to end.
    Back,
    /// Of the last win.
    Replay,
    ReplayResult(Box<Outcome>),
    /// This many moves of a playback are due.
    Advance(usize),
    Transport(Transport),
    Seek(usize),
    SetSpeed(f32),

    Save(WhichGame),
    SaveTo(WhichGame, PathBuf),
    Share(WhichGame),
    CopyBoard,
    CopyMoves,
    AskWhereToExport(Category),
    ExportTo(Category, PathBuf),
    Paste(String),
    AskForFile,
    AskForPicture,
    /// Deals the board in a file, or puts a picture on the tiles.
    Open(PathBuf),
    ImportPicture(PathBuf, Vec<u8>),
    AskWhereToPrint,
    PrintTo(PathBuf),
    PrintToViewer,
    ShowDialog(OpenDialog),
    Help,
    Exit,
}
