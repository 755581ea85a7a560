//! The cursor, the edits and the clipboard.

use bevy::prelude::*;
use rules::tree::{Branch, Editor, Kind, ROOT, Refusal, Slot};

use crate::app::{Document, Sound, Toasts};
use crate::scenes::tree::action::{Action, DragItem, Step, Tab, ViewRequest};
use crate::scenes::tree::state::{Clipboard, Outline, Question, Workspace};
use crate::ui::UiContext;

pub fn apply(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    mut workspace: ResMut<Workspace>,
    mut clipboard: ResMut<Clipboard>,
    mut requests: MessageWriter<ViewRequest>,
    mut toasts: ResMut<Toasts>,
    ctx: Res<UiContext>,
) {
    for action in actions.read() {
        let workspace = &mut *workspace;
        let (revision, cursor) = (workspace.revision(), workspace.editor.cursor());
        let editor = &mut workspace.editor;
        let (converted, action) = match action {
            Action::MakeFxml(then) => (editor.make_fxml(), then.as_deref().unwrap_or(action)),
            action => (Ok(()), action),
        };
        let applied = converted
            .and_then(|()| use_clipboard(action, editor, &mut clipboard, &mut toasts, &ctx))
            .and_then(|()| edit(action, editor))
            .and_then(|()| navigate(action, editor, &mut workspace.outline))
            .and_then(|()| change_panels(action, workspace));
        match applied {
            Ok(request) => _ = requests.write_batch(request),
            Err(refusal) if refusal.is_plain_rule() => {
                workspace.question = Some(Question::MakeFxml(refusal, action.clone()))
            }
            Err(refusal) => {
                toasts.warning(refusal.sentence());
                commands.trigger(Sound::Error);
            }
        }
        let is_edited = workspace.revision() != revision;
        if is_edited || workspace.editor.cursor() != cursor {
            if unfold_to_cursor(workspace) || is_edited {
                workspace.outline.refresh(workspace.editor.tree());
            }
            requests.write(ViewRequest::ScrollToCursor);
        }
        ctx.request_repaint();
    }
}

fn edit(action: &Action, editor: &mut Editor) -> Result<(), Refusal> {
    match *action {
        Action::Add(kind) => editor.insert(editor.natural_slot(kind), &Branch::usual(kind)?)?,
        Action::AddAt {
            index,
            kind,
            ref text,
        } => {
            let parent = editor.natural_slot(kind).parent;
            editor.insert(Slot { parent, index }, &Branch::new(kind, text)?)?;
        }
        Action::Drop {
            item,
            parent,
            index,
            spot,
        } => {
            if let Some(parent) = editor.tree().find(parent) {
                item.put(editor, Slot { parent, index }, spot)?;
            }
        }
        Action::Shift(by) => editor.shift(by)?,
        Action::Assign(ref assignment) => editor.assign(assignment)?,
        Action::Type(ref keys, ref assignment) => {
            // A click in the same frame may already have moved the cursor on.
            let (selected, cursor) = (editor.selected_keys(), editor.current().key);
            editor.select_keys(keys);
            let typed = if editor.selected_keys() == *keys {
                editor.type_in(assignment)
            } else {
                Ok(())
            };
            editor.select_keys(&selected);
            editor.select_all([editor.selection(), editor.tree().find(cursor).as_slice()].concat());
            typed?;
        }
        Action::EndTyping => editor.end_typing(),
        Action::CancelTyping(ref refusal) => {
            editor.cancel_typing();
            return Err(refusal.clone());
        }
        Action::SetKind(kind) => editor.set_kind(kind)?,
        Action::Nudge(nudge) => editor.nudge(nudge)?,
        Action::Wrap(kind) => editor.wrap(kind)?,
        Action::Unwrap => editor.unwrap_box()?,
        Action::Duplicate => editor.duplicate()?,
        Action::Delete => drop(editor.remove(&editor.selected_tops())?),
        Action::DeleteChild(index) => drop(editor.remove(&[editor.child(index)?])?),
        Action::Undo => editor.undo(),
        Action::Redo => editor.redo(),
        _ => {}
    }
    Ok(())
}

fn use_clipboard(
    action: &Action,
    editor: &mut Editor,
    clipboard: &mut Clipboard,
    toasts: &mut Toasts,
    ctx: &egui::Context,
) -> Result<(), Refusal> {
    let taken = match action {
        Action::Cut => editor.remove(&editor.selected_tops())?,
        Action::Copy => {
            let branch = editor.tree().branch(&editor.selected_tops())?;
            toasts.info(match branch.count() {
                1 => format!("Copied {}", branch.top().brief()),
                count => format!("Copied {count} nodes"),
            });
            branch
        }
        Action::Paste(text) => {
            let from_elsewhere = text
                .as_deref()
                .filter(|&text| clipboard.0.as_ref().is_none_or(|own| own.to_text() != text));
            let from_elsewhere = from_elsewhere.and_then(Branch::from_text);
            match from_elsewhere.as_ref().or(clipboard.0.as_ref()) {
                Some(branch) => editor.insert(editor.natural_slot(branch.top().kind), branch)?,
                None => toasts.info("There is nothing to paste: copy a node first."),
            }
            return Ok(());
        }
        _ => return Ok(()),
    };
    ctx.copy_text(taken.to_text());
    clipboard.0 = Some(taken);
    Ok(())
}

/// Moves the cursor, folds and searches.
fn navigate(action: &Action, editor: &mut Editor, outline: &mut Outline) -> Result<(), Refusal> {
    let (tree, cursor) = (editor.tree(), editor.cursor());
    let target = match *action {
        Action::Select(key) => tree.find(key),
        Action::Step(step) => take_step(step, editor, outline),
        // The cursor never hides inside a folded box.
        Action::ToggleFold(key) => {
            outline.toggle_fold(key, tree);
            tree.find(key)
                .filter(|&node| tree.subtree(node).contains(&cursor))
        }
        Action::GoToChild(index) => Some(editor.child(index)?),
        Action::GoToParent => return editor.go_to_parent(),
        Action::GoToRoot => Some(ROOT),
        Action::SetQuery(ref query) => {
            outline.query.clone_from(query);
            outline.refresh(tree);
            outline.first_match_from(cursor)
        }
        Action::FindNext => outline.first_match_from(cursor + 1),
        Action::FindPrevious => {
            let earlier = outline.matches.iter().rfind(|&&node| node < cursor);
            earlier.or(outline.matches.last()).copied()
        }
        _ => None,
    };
    target.inspect(|&node| editor.select(node));
    select_several(action, editor, outline);
    Ok(())
}

fn select_several(action: &Action, editor: &mut Editor, outline: &Outline) {
    let (tree, cursor) = (editor.tree(), editor.cursor());
    let nodes = match *action {
        Action::Toggle(key) => return tree.find(key).map_or((), |node| editor.toggle(node)),
        Action::Lead(key) => [editor.selection(), tree.find(key).as_slice()].concat(),
        Action::SelectTo(key) => {
            let ends = [cursor, tree.find(key).unwrap_or(cursor)];
            let [first, last] =
                [ends[0].min(ends[1]), ends[0].max(ends[1])].map(|node| outline.row_of(node));
            [&outline.rows[first..last], &ends].concat()
        }
        Action::Widen(step) => {
            let next = outline
                .rows
                .get(outline.row_of(cursor).saturating_add_signed(step));
            [editor.selection(), &[*next.unwrap_or(&cursor)]].concat()
        }
        Action::SelectSiblings => [
            tree.parent(cursor)
                .map_or(Vec::new(), |it| tree.children(it)),
            vec![cursor],
        ]
        .concat(),
        _ => return,
    };
    editor.select_all(nodes);
}

/// Returns the node for the cursor, unless the step only folds or unfolds.
fn take_step(step: Step, editor: &Editor, outline: &mut Outline) -> Option<usize> {
    let (tree, cursor, key) = (editor.tree(), editor.cursor(), editor.current().key);
    let is_folded = outline.folded.contains(&key);
    match step {
        Step::Rows(count) => {
            let row = outline.row_of(cursor).saturating_add_signed(count);
            outline.rows.get(row).or(outline.rows.last()).copied()
        }
        Step::Out if is_folded || !tree.has_children(cursor) => tree.parent(cursor),
        Step::In if !is_folded => editor.child(0).ok(),
        Step::Out | Step::In => {
            outline.toggle_fold(key, tree);
            None
        }
    }
}

/// Opens a question or a tab, or passes the keyboard to a field.
fn change_panels(
    action: &Action,
    workspace: &mut Workspace,
) -> Result<Option<ViewRequest>, Refusal> {
    let Workspace {
        editor,
        question,
        tab,
        ..
    } = workspace;
    let (tree, kind, has_text) = (
        editor.tree(),
        editor.current().kind,
        editor.current().has_text(),
    );
    match *action {
        Action::AskWhatToAdd => {
            let Slot { parent, index } = tree.last_slot(editor.natural_slot(Kind::Button).parent);
            if tree.is_plain() {
                tree.nodes()[parent].kind.admits(index)?;
            }
            *question = Some(Question::WhatToAdd);
        }
        Action::AskWhichChild => *question = Some(editor.child(0).map(|_| Question::WhichChild)?),
        Action::AskWhatToDelete if tree.has_children(editor.cursor()) => {
            *question = Some(Question::WhatToDelete)
        }
        Action::AskWhatToDelete => drop(editor.remove(&editor.selected_tops())?),
        Action::CloseQuestion => *question = None,
        Action::EditText
        | Action::Add(_)
        | Action::Drop {
            item: DragItem::New(_),
            ..
        } if has_text => {
            return Ok(Some(ViewRequest::FocusText));
        }
        Action::EditText => return Err(Refusal::TextOnContainer(kind)),
        Action::Search => return Ok(Some(ViewRequest::FocusSearch)),
        Action::Zoom(zoom) => return Ok(Some(ViewRequest::Zoom(zoom))),
        Action::Show(_) | Action::NextTab => {
            *tab = match (action, *tab) {
                (&Action::Show(chosen), _) => chosen,
                (_, Tab::Preview) => Tab::Text,
                (_, Tab::Text) => Tab::Fxml,
                (_, Tab::Fxml) if !tree.is_plain() => Tab::Controller,
                (_, Tab::Fxml | Tab::Controller) => Tab::Preview,
            };
            return Ok(Some(ViewRequest::ScrollToCursor));
        }
        _ => {}
    }
    Ok(None)
}

/// Returns whether any box was folded.
fn unfold_to_cursor(
    Workspace {
        editor, outline, ..
    }: &mut Workspace,
) -> bool {
    let folds = outline.folded.len();
    for above in editor.tree().ancestors(editor.cursor()) {
        outline.folded.remove(&editor.tree().nodes()[above].key);
    }
    outline.folded.len() != folds
}
