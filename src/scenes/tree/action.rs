//! Everything that the user can do to the tree, and the one system that does it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use rules::tree::{Branch, Kind, NodeKey, Nudge, ROOT, Refusal, Slot, text_file};

use super::Document;
use super::drag::Cargo;
use super::files::{FileAction, Start};
use super::outline::Step;
use super::questions::Question;
use super::screen::{Field, Tab, View};
use crate::app::{Scene, Shell};
use crate::ui::UiSet;
use crate::ui::zoom::Zoom;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Action>()
        .init_resource::<Clipboard>()
        .add_systems(
            EguiPrimaryContextPass,
            apply_actions
                .in_set(UiSet::Actions)
                .run_if(in_state(Scene::Tree)),
        );
}

/// Actions name nodes by key, because an earlier one of the same frame may shift every index.
#[derive(Message, Debug, Clone, PartialEq)]
pub enum Action {
    File(FileAction),

    Select(NodeKey),
    Step(Step),
    GoToChild(usize),
    GoToParent,
    GoToRoot,
    FindNext,
    FindPrevious,

    /// Adds a node at the cursor, with its usual text.
    Add(Kind),
    /// Adds a node where [`Action::AskWhatToAdd`] said that it would, at the index chosen there.
    AddAt {
        index: usize,
        kind: Kind,
        text: String,
    },
    Drop {
        cargo: Cargo,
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
    EditText,
    Search,
    Show(Tab),
    NextTab,
    Zoom(Zoom),
    Leave,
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

#[derive(Resource, Default)]
struct Clipboard(Option<Branch>);

impl Clipboard {
    fn hold(&mut self, branch: Branch, shell: &Shell) {
        shell.ctx().copy_text(text_file::write_branch(&branch));
        self.0 = Some(branch);
    }
}

/// What an action can touch.
#[derive(SystemParam)]
pub struct Workbench<'w> {
    document: ResMut<'w, Document>,
    view: ResMut<'w, View>,
    clipboard: ResMut<'w, Clipboard>,
    file_actions: MessageWriter<'w, FileAction>,
    shell: Shell<'w>,
}

pub fn apply_actions(mut actions: ResMut<Messages<Action>>, mut bench: Workbench) {
    let state = |document: &Document| (document.revision(), document.editor.cursor());
    for action in actions.drain() {
        // The tree on its way would take any change with it.
        if bench.view.opening.is_some() {
            continue;
        }
        let before = state(&bench.document);
        if let Err(refusal) = apply(action, &mut bench) {
            bench.shell.toasts.warning(refusal.sentence());
            bench.shell.play("error");
        }
        if state(&bench.document) != before {
            bench.view.reveal_cursor(&bench.document.editor);
        }
        bench.shell.ctx().request_repaint();
    }
}

fn apply(action: Action, bench: &mut Workbench) -> Result<(), Refusal> {
    let Workbench {
        document,
        view,
        clipboard,
        file_actions,
        shell,
    } = bench;
    let editor = &mut document.editor;
    let (cursor, kind) = (editor.cursor(), editor.current().kind);
    match action {
        Action::File(action) => _ = file_actions.write(action),

        Action::Select(key) => editor.select(editor.tree().find(key).unwrap_or(cursor)),
        Action::Step(step) => editor.select(view.outline.step(editor, step)),
        Action::GoToChild(index) => editor.select(editor.child(index)?),
        Action::GoToParent => editor.go_to_parent()?,
        Action::GoToRoot => editor.select(ROOT),
        Action::FindNext | Action::FindPrevious => {
            let matches = editor.tree().search(&view.outline.query);
            let found = if action == Action::FindNext {
                matches
                    .iter()
                    .find(|&&node| node > cursor)
                    .or(matches.first())
            } else {
                matches
                    .iter()
                    .rfind(|&&node| node < cursor)
                    .or(matches.last())
            };
            editor.select(found.copied().unwrap_or(cursor));
        }

        Action::Add(kind) => editor.insert(editor.natural_slot(), &Branch::usual(kind)?)?,
        Action::AddAt { index, kind, text } => {
            let slot = Slot {
                index,
                ..editor.natural_slot()
            };
            editor.insert(slot, &Branch::new(kind, &text)?)?;
        }
        Action::Drop {
            cargo,
            parent,
            index,
        } => {
            if let Some(parent) = editor.tree().find(parent) {
                cargo.put(editor, Slot { parent, index })?;
            }
        }
        Action::Type(key, text) => {
            // A click in the same frame may already have moved the cursor on.
            if let Some(node) = editor.tree().find(key) {
                editor.select(node);
                let typed = editor.type_text(&text);
                editor.select(cursor);
                typed?;
            }
        }
        Action::EndTyping => editor.end_typing(),
        Action::SetKind(kind) => editor.set_kind(kind)?,
        Action::Nudge(nudge) => editor.nudge(nudge)?,
        Action::Wrap(kind) => editor.wrap(kind)?,
        Action::Unwrap => editor.unwrap_box()?,
        Action::Duplicate => editor.duplicate()?,
        Action::Delete => drop(editor.remove(cursor)?),
        Action::DeleteChild(index) => drop(editor.remove(editor.child(index)?)?),
        Action::Cut => clipboard.hold(editor.remove(cursor)?, shell),
        Action::Copy => {
            clipboard.hold(editor.tree().branch(cursor)?, shell);
            shell
                .toasts
                .info(format!("Copied {}", editor.current().brief()));
        }
        Action::Paste(text) => {
            let from_elsewhere = text.and_then(|text| text_file::parse_branch(&text));
            match from_elsewhere.as_ref().or(clipboard.0.as_ref()) {
                Some(branch) => editor.insert(editor.natural_slot(), branch)?,
                None => shell
                    .toasts
                    .info("There is nothing to paste: copy a node first."),
            }
        }
        Action::Undo => editor.undo(),
        Action::Redo => editor.redo(),

        Action::AskWhatToAdd => {
            let slot = editor.natural_slot();
            let parent = editor.tree().nodes()[slot.parent].kind;
            parent.admits(editor.tree().children(slot.parent).len())?;

            view.question = Some(Question::add_at(slot.index));
        }
        Action::AskWhichChild => {
            view.question = Some(editor.child(0).map(|_| Question::WhichChild)?)
        }
        Action::AskWhatToDelete if editor.tree().has_children(cursor) => {
            view.question = Some(Question::WhatToDelete)
        }
        Action::AskWhatToDelete => drop(editor.remove(cursor)?),
        Action::EditText if kind.is_control() => view.focus = Some(Field::Text),
        Action::EditText => return Err(Refusal::TextOnContainer(kind)),
        Action::Search => view.focus = Some(Field::Search),
        Action::Show(tab) => {
            view.tab = tab;
            view.reveal_cursor(editor);
        }
        Action::Zoom(zoom) => view.preview.zoom(zoom),
        Action::NextTab => {
            view.tab = match view.tab {
                Tab::Preview => Tab::Text,
                Tab::Text => Tab::Fxml,
                Tab::Fxml => Tab::Preview,
            };
            view.reveal_cursor(editor);
        }
        Action::Leave => shell.navigation.go_to(Scene::Menu),
    }
    Ok(())
}
