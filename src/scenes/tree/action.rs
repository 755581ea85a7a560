//! Everything that the user can do to the tree.

use std::path::PathBuf;

use bevy::prelude::Message;
use rules::tree::{Assignment, Branch, Editor, Kind, NodeKey, Nudge, Refusal, Slot, Spot, Tree};

use crate::app::FileAction;
use crate::ui::zoom::Zoom;

/// Actions name nodes by key, because an earlier one of the same frame may shift every index.
#[derive(Message, Debug, Clone, PartialEq)]
pub enum Action {
    File(FileAction<Tree>),
    New,
    OpenExample(String),
    Export,
    ExportTo(PathBuf),
    /// The user has seen what the file will lack.
    ExportAnyway(PathBuf),
    /// Makes a plain tree an FXML document, and then does what it could not.
    MakeFxml(Option<Box<Action>>),

    Select(NodeKey),
    /// Moves the cursor to a selected node, and keeps the selection.
    Lead(NodeKey),
    /// Adds a node to the selection, or takes it out.
    Toggle(NodeKey),
    /// Selects the outline's rows from the cursor to a node.
    SelectTo(NodeKey),
    /// Adds the row above or below to the selection.
    Widen(isize),
    SelectSiblings,
    Step(Step),
    ToggleFold(NodeKey),
    GoToChild(usize),
    GoToParent,
    GoToRoot,
    SetQuery(String),
    FindNext,
    FindPrevious,

    /// Adds a node at the cursor, and offers its usual text for typing over.
    Add(Kind),
    /// Adds a node to the box at or around the cursor.
    AddAt {
        index: usize,
        kind: Kind,
        text: String,
    },
    Drop {
        item: DragItem,
        parent: NodeKey,
        index: usize,
        spot: Spot,
    },
    /// Moves the selection by so many pixels, in a Pane or an AnchorPane.
    Shift([i64; 2]),
    Assign(Assignment),
    /// A keystroke in a field that edits these nodes.
    Type(Vec<NodeKey>, Assignment),
    EndTyping,
    /// What was typed is no value, so the old one comes back.
    CancelTyping(Refusal),
    SetKind(Kind),
    Nudge(Nudge),
    Wrap(Kind),
    Unwrap,
    Duplicate,
    Delete,
    DeleteChild(usize),
    Cut,
    Copy,
    /// With the text on the system's clipboard, which may be a tree from another window.
    Paste(Option<String>),
    Undo,
    Redo,

    AskWhatToAdd,
    AskWhichChild,
    AskWhatToDelete,
    CloseQuestion,
    EditText,
    Search,
    Show(Tab),
    NextTab,
    Zoom(Zoom),
    Leave,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Preview,
    Text,
    Fxml,
    Controller,
}

/// A move of the cursor by the arrow keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Rows(isize),
    /// Folds the box, or else goes to the parent.
    Out,
    /// Unfolds the box, or else goes to its first child.
    In,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DragItem {
    New(Kind),
    /// The selection, held this far from the cursor's top left corner.
    Selection([i64; 2]),
}

impl DragItem {
    pub fn put(self, editor: &mut Editor, slot: Slot, spot: Spot) -> Result<(), Refusal> {
        match self {
            Self::New(kind) => editor.insert_at(slot, spot, &Branch::usual(kind)?),
            Self::Selection(_) => editor.relocate(slot, spot),
        }
    }
}

/// What an action asks of the view, which keeps its own scroll, zoom and keyboard focus.
#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
pub enum ViewRequest {
    /// Another tree is open.
    Reset,
    ScrollToCursor,
    FocusSearch,
    FocusText,
    Zoom(Zoom),
}
