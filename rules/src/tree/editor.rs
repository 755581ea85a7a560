//! The operations on a tree: a cursor and a selection, edits that keep the rules, and undo.

use std::collections::HashSet;
use std::mem;

use super::branch::Branch;
use super::edits::Spot;
use super::kind::Kind;
use super::markup::document::Document;
use super::markup::syntax::NodeKey;
use super::model::Tree;
use super::model::{Node, ROOT, Slot};
use super::refusal::Refusal;
use super::settings::Assignment;
use crate::history::History;

/// Undo forgets its oldest steps once they hold about this many nodes of their own.
const UNDO_BUDGET: usize = 1_000_000;

#[derive(Debug, Clone, Default)]
pub struct Editor {
    tree: Tree,
    cursor: usize,
    /// The nodes that are selected, in order. The cursor is among them.
    selection: Vec<usize>,
    history: History<Version>,
    revision: u64,
    /// The revision, the nodes and the property of the last keystroke, which the next may join.
    typing: Option<(u64, Vec<NodeKey>, String)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Nudge {
    Earlier,
    Later,
    /// Out of its box, to stand right after it.
    Outward,
    /// To the end of the box that stands right before it.
    Inward,
}

/// The tree on the other side of an edit. It shares all that the edit left alone.
#[derive(Debug, Clone)]
struct Version {
    document: Document,
    is_plain: bool,
    cursor: usize,
    other_cursor: usize,
    weight: usize,
}

impl Version {
    /// Turns into its own reverse, so it serves both undo and redo. Returns the cursor.
    fn swap(&mut self, tree: &mut Tree) -> usize {
        let old = mem::replace(tree, Tree::unchecked(self.document.clone(), self.is_plain));
        (self.document, self.is_plain) = (old.document, old.is_plain);
        mem::swap(&mut self.cursor, &mut self.other_cursor);
        self.other_cursor
    }
}

impl Editor {
    pub fn new(tree: Tree) -> Self {
        Self {
            tree,
            ..Self::default()
        }
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// The node at the cursor.
    pub fn current(&self) -> &Node {
        &self.tree.nodes[self.cursor]
    }

    /// In order, and never empty.
    pub fn selection(&self) -> &[usize] {
        match &self.selection[..] {
            [] => std::slice::from_ref(&self.cursor),
            several => several,
        }
    }

    /// The selected nodes that lie in no other.
    pub fn selected_tops(&self) -> Vec<usize> {
        let mut end = 0;
        let is_top = |&node: &usize| {
            node >= end && mem::replace(&mut end, self.tree.subtree(node).end) <= node
        };
        self.selection().iter().copied().filter(is_top).collect()
    }

    /// Rises whenever the tree changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Moves the cursor to a node, or to the last one if the index is past the end.
    pub fn select(&mut self, node: usize) {
        self.cursor = node.min(self.tree.nodes.len() - 1);
        self.selection.clear();
    }

    /// Selects these nodes, with the cursor on the last that is given.
    pub fn select_all(&mut self, nodes: impl IntoIterator<Item = usize>) {
        self.selection = nodes
            .into_iter()
            .filter(|&node| node < self.tree.nodes.len())
            .collect();
        self.cursor = self.selection.last().copied().unwrap_or(self.cursor);
        self.selection.sort_unstable();
        self.selection.dedup();
    }

    pub fn select_keys(&mut self, keys: &[NodeKey]) {
        let keys = HashSet::<_>::from_iter(keys);
        let nodes = self
            .tree
            .nodes
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, node)| keys.contains(&node.key));
        self.select_all(Vec::from_iter(nodes.map(|(index, _)| index)));
    }

    pub fn selected_keys(&self) -> Vec<NodeKey> {
        self.selection()
            .iter()
            .map(|&node| self.tree.nodes[node].key)
            .collect()
    }

    /// Adds a node to the selection, or takes it out if others are left.
    pub fn toggle(&mut self, node: usize) {
        let others = Vec::from_iter(
            self.selection()
                .iter()
                .copied()
                .filter(|&other| other != node),
        );
        let is_added = others.is_empty() || others.len() == self.selection().len();
        self.select_all(others.into_iter().chain(is_added.then_some(node)));
    }

    pub fn go_to_parent(&mut self) -> Result<(), Refusal> {
        self.select(self.tree.parent(self.cursor).ok_or(Refusal::AboveRoot)?);
        Ok(())
    }

    /// The cursor's child at `index`, counted from 0.
    pub fn child(&self, index: usize) -> Result<usize, Refusal> {
        let children = self.tree.children(self.cursor);
        children.get(index).copied().ok_or(Refusal::NoSuchChild {
            parent: self.current().kind,
            number: index.saturating_add(1),
            count: children.len(),
        })
    }

    /// Where something new goes unless the user says: last in the container at the cursor if that
    /// takes it, and else after the cursor.
    pub fn natural_slot(&self, kind: Kind) -> Slot {
        let takes = |node: &Node| {
            node.kind == Kind::Other && node.is_container()
                || node.kind.row().roles.iter().any(|role| role.takes(kind))
        };
        match self.tree.slot_of(self.cursor) {
            Some(slot) if !takes(self.current()) => Slot {
                index: slot.index + 1,
                ..slot
            },
            _ => self.tree.last_slot(self.cursor),
        }
    }

    /// Inserts a copy of `branch`, shifting later children, and selects it.
    pub fn insert(&mut self, slot: Slot, branch: &Branch) -> Result<(), Refusal> {
        self.insert_at(slot, Spot::Any, branch)
    }

    pub fn insert_at(&mut self, slot: Slot, spot: Spot, branch: &Branch) -> Result<(), Refusal> {
        let spot = match spot {
            Spot::Any if self.tree.nodes[slot.parent].kind == Kind::GridPane => {
                Spot::Cell(self.tree.free_cell(slot.parent))
            }
            spot => spot,
        };
        let (tree, keys) = self.tree.inserted(slot, spot, branch)?;
        self.commit(tree, &keys);
        Ok(())
    }

    /// Moves the selection to `slot`, as numbered before the move.
    pub fn relocate(&mut self, slot: Slot, spot: Spot) -> Result<(), Refusal> {
        let tree = self.tree.relocated(&self.selected_tops(), slot, spot)?;
        self.commit(tree, &self.selected_keys());
        Ok(())
    }

    /// Moves the selection by so many pixels, where its parents let it stand anywhere.
    pub fn shift(&mut self, by: [i64; 2]) -> Result<(), Refusal> {
        self.commit(
            self.tree.shifted(&self.selected_tops(), by)?,
            &self.selected_keys(),
        );
        Ok(())
    }

    /// Moves the selection one step among its siblings or its levels. At an end it stays.
    pub fn nudge(&mut self, nudge: Nudge) -> Result<(), Refusal> {
        let tops = self.selected_tops();
        let leader = if nudge == Nudge::Later {
            tops[tops.len() - 1]
        } else {
            tops[0]
        };
        let here = self.tree.slot_of(leader).ok_or(Refusal::RootStays)?;
        let siblings = self.tree.children(here.parent);
        let beside = |index: usize| Slot { index, ..here };
        let slot = match nudge {
            Nudge::Earlier => beside(here.index.saturating_sub(1)),
            Nudge::Later => beside(siblings.len().min(here.index + 2)),
            Nudge::Outward => {
                let outer = self.tree.slot_of(here.parent).ok_or(Refusal::OutsideRoot)?;
                Slot {
                    index: outer.index + 1,
                    ..outer
                }
            }
            Nudge::Inward => {
                let before = here.index.checked_sub(1).ok_or(Refusal::NothingBefore)?;
                self.tree.last_slot(siblings[before])
            }
        };
        self.relocate(slot, Spot::Any)
    }

    pub fn set_text(&mut self, text: &str) -> Result<(), Refusal> {
        self.assign(&Assignment::Text(text.to_owned()))
    }

    /// Sets a property of each selected node.
    pub fn assign(&mut self, assignment: &Assignment) -> Result<(), Refusal> {
        self.commit(
            self.tree.assigned(self.selection(), assignment)?,
            &self.selected_keys(),
        );
        Ok(())
    }

    /// Like [`Editor::assign`], but a run of calls on one property is a single step to undo.
    pub fn type_in(&mut self, assignment: &Assignment) -> Result<(), Refusal> {
        let name = match assignment {
            Assignment::Text(_) => String::new(),
            Assignment::Typed(name, _) | Assignment::Raw(name, _) => name.clone(),
        };
        let keys = self.selected_keys();
        let continues = self.typing.take() == Some((self.revision, keys.clone(), name.clone()));
        if continues {
            self.undo();
            self.select_keys(&keys);
        }
        let revision = self.revision;
        let typed = self.assign(assignment);
        if typed.is_err() && continues {
            self.redo();
            self.select_keys(&keys);
        }
        self.typing = (self.revision != revision).then_some((self.revision, keys, name));
        typed
    }

    /// Takes back the run of typing that is under way.
    pub fn cancel_typing(&mut self) {
        if self
            .typing
            .take()
            .is_some_and(|(revision, ..)| revision == self.revision)
        {
            let keys = self.selected_keys();
            self.undo();
            self.select_keys(&keys);
        }
    }

    pub fn end_typing(&mut self) {
        self.typing = None;
    }

    /// Makes the node at the cursor another kind, with the same text or children.
    pub fn set_kind(&mut self, kind: Kind) -> Result<(), Refusal> {
        self.commit(self.tree.retyped(self.cursor, kind)?, &[self.current().key]);
        Ok(())
    }

    /// Removes subtrees and returns them. A cursor inside one moves to the nearest node left.
    pub fn remove(&mut self, nodes: &[usize]) -> Result<Branch, Refusal> {
        let branch = self.tree.branch(nodes)?;
        let slot = self.tree.slot_of(nodes[0]).ok_or(Refusal::RootStays)?;
        let tree = self.tree.removed(nodes)?;
        let cursor = tree.find(self.current().key).unwrap_or_else(|| {
            let siblings = tree.children(slot.parent);
            let nearest = siblings.get(slot.index).or(siblings.last());
            nearest.copied().unwrap_or(slot.parent)
        });
        let key = tree.nodes[cursor].key;
        self.commit(tree, &[key]);
        Ok(branch)
    }

    /// Puts a copy of the selection right after it.
    pub fn duplicate(&mut self) -> Result<(), Refusal> {
        let tops = self.selected_tops();
        let slot = self
            .tree
            .slot_of(tops[tops.len() - 1])
            .ok_or(Refusal::RootStays)?;
        let index = slot.index + 1;
        self.insert(Slot { index, ..slot }, &self.tree.branch(&tops)?)
    }

    /// Puts the selection inside a new box, which takes its place.
    pub fn wrap(&mut self, kind: Kind) -> Result<(), Refusal> {
        let (tree, key) = self.tree.wrapped(&self.selected_tops(), kind)?;
        self.commit(tree, &[key]);
        Ok(())
    }

    /// Removes the box at the cursor, and leaves its children in its place.
    pub fn unwrap_box(&mut self) -> Result<(), Refusal> {
        if self.cursor == ROOT {
            return Err(Refusal::RootStays);
        }
        self.child(0)?;
        let tree = self.tree.unwrapped(self.cursor)?;
        let key = tree.nodes[self.cursor.min(tree.nodes.len() - 1)].key;
        self.commit(tree, &[key]);
        Ok(())
    }

    /// Makes a plain tree an FXML document, with the same nodes under the same keys.
    pub fn make_fxml(&mut self) -> Result<(), Refusal> {
        self.commit(self.tree.to_fxml()?, &self.selected_keys());
        Ok(())
    }

    pub fn undo(&mut self) {
        if let Some(cursor) = self
            .history
            .undo()
            .map(|version| version.swap(&mut self.tree))
        {
            self.select(cursor);
            self.revision += 1;
        }
    }

    pub fn redo(&mut self) {
        if let Some(cursor) = self
            .history
            .redo()
            .map(|version| version.swap(&mut self.tree))
        {
            self.select(cursor);
            self.revision += 1;
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn is_saved(&self) -> bool {
        self.history.is_saved()
    }

    pub fn mark_saved(&mut self) {
        self.history.mark_saved();
    }

    /// For a tree that is in no text file yet: an import, or recovered work.
    pub fn mark_unsaved(&mut self) {
        self.history.mark_unsaved();
    }

    /// Takes `tree` as the new one, with these nodes selected.
    fn commit(&mut self, tree: Tree, selected: &[NodeKey]) {
        let is_same = tree.is_plain == self.tree.is_plain
            && tree.document.root.is_same(&self.tree.document.root);
        if is_same {
            return;
        }
        let (cursor, key) = (self.cursor, self.current().key);
        let old = mem::replace(&mut self.tree, tree);
        self.select(cursor);
        self.select_keys(selected);
        let kept = self
            .selection()
            .iter()
            .find(|&&node| self.tree.nodes[node].key == key);
        self.cursor = kept.copied().unwrap_or(self.cursor);
        self.history.push(Version {
            weight: old.document.root.unshared_with(&self.tree.document.root),
            document: old.document,
            is_plain: old.is_plain,
            cursor,
            other_cursor: self.cursor,
        });
        self.history.trim(UNDO_BUDGET, |version| version.weight);
        self.revision += 1;
    }
}
