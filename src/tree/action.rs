//! Everything that the user can do to the tree, and the one system that does it.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use rules::tree::{Branch, Editor, Kind, NodeKey, Nudge, ROOT, Refusal, Slot, text_file};

use super::Document;
use super::drag::Cargo;
use super::files::FileAction;
use super::outline::Step;
use super::questions::Question;
use super::screen::{Field, Tab, View};
use crate::app::{Scene, Shell};
use crate::ui::UiSet;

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
    AddChild {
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
    NextTab,
    Leave,
}

impl Action {
    /// Whether the keys that follow are meant for a field or a dialog.
    pub fn takes_the_keyboard(&self) -> bool {
        use Action::{AskWhatToAdd, AskWhatToDelete, AskWhichChild, EditText, File, Leave, Search};
        matches!(
            self,
            File(_) | AskWhatToAdd | AskWhichChild | AskWhatToDelete | EditText | Search | Leave
        )
    }
}

#[derive(Resource, Default)]
pub struct Clipboard(Option<Branch>);

pub fn apply_actions(
    mut actions: ResMut<Messages<Action>>,
    mut document: ResMut<Document>,
    mut view: ResMut<View>,
    mut clipboard: ResMut<Clipboard>,
    mut file_actions: MessageWriter<FileAction>,
    mut shell: Shell,
) {
    for action in actions.drain() {
        let before = (document.revision(), document.editor.cursor());
        let outcome = match action {
            Action::File(action) => {
                file_actions.write(action);
                Ok(())
            }
            Action::Cut | Action::Copy | Action::Paste(_) => {
                use_clipboard(action, &mut document.editor, &mut clipboard, &mut shell)
            }
            Action::Leave => {
                shell.navigation.go_to(Scene::Menu);
                Ok(())
            }
            _ => apply(action, &mut document.editor, &mut view),
        };
        if let Err(refusal) = outcome {
            shell.toasts.warning(refusal.sentence());
            shell.play("error");
        }
        if before != (document.revision(), document.editor.cursor()) {
            view.reveal_cursor(&document.editor);
        }
        shell.ctx().request_repaint();
    }
}

fn apply(action: Action, editor: &mut Editor, view: &mut View) -> Result<(), Refusal> {
    let cursor = editor.cursor();
    let kind = editor.current().kind;
    match action {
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
        Action::AddChild { index, kind, text } => editor.insert(
            Slot {
                parent: cursor,
                index,
            },
            &Branch::new(kind, &text)?,
        )?,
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
        Action::Undo => editor.undo(),
        Action::Redo => editor.redo(),

        Action::AskWhatToAdd => {
            let slot = editor.natural_slot();
            let parent = editor.tree().nodes()[slot.parent].kind;
            parent.admits(editor.tree().children(slot.parent).len())?;
            editor.select(slot.parent);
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
        Action::NextTab => {
            view.tab = match view.tab {
                Tab::Preview => Tab::Text,
                Tab::Text => Tab::Fxml,
                Tab::Fxml => Tab::Preview,
            };
            view.reveal_cursor(editor);
        }
        Action::File(_) | Action::Cut | Action::Copy | Action::Paste(_) | Action::Leave => {}
    }
    Ok(())
}

fn use_clipboard(
    action: Action,
    editor: &mut Editor,
    clipboard: &mut Clipboard,
    shell: &mut Shell,
) -> Result<(), Refusal> {
    if let Action::Paste(text) = action {
        let from_elsewhere = text.and_then(|text| text_file::parse_branch(&text));
        return match from_elsewhere.as_ref().or(clipboard.0.as_ref()) {
            Some(branch) => editor.insert(editor.natural_slot(), branch),
            None => {
                shell
                    .toasts
                    .info("There is nothing to paste: copy a node first.");
                Ok(())
            }
        };
    }
    let branch = editor.tree().branch(editor.cursor())?;
    if action == Action::Cut {
        editor.remove(editor.cursor())?;
    } else {
        shell
            .toasts
            .info(format!("Copied {}", branch.top().brief()));
    }
    shell.ctx().copy_text(text_file::write_branch(&branch));
    clipboard.0 = Some(branch);
    Ok(())
}
