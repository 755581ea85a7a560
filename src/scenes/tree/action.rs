//! Everything that the user can do to the tree.

use std::path::PathBuf;

use bevy::prelude::Message;
use rules::tree::{Branch, Editor, Kind, NodeKey, Nudge, Refusal, Slot, Tree};

use super::state::Tab;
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

    Select(NodeKey),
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
    },
    Type(NodeKey, String),
    EndTyping,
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
    Existing(NodeKey),
}

impl DragItem {
    pub fn put(self, editor: &mut Editor, slot: Slot) -> Result<(), Refusal> {
        match self {
            Self::New(kind) => editor.insert(slot, &Branch::usual(kind)?),
            Self::Existing(key) => match editor.tree().find(key) {
                Some(node) => editor.relocate(node, slot),
                None => Ok(()),
            },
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
