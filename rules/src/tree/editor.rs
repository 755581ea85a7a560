//! The operations on a tree: a cursor, edits that keep the rules, and undo.
//!
//! Each edit changes a copy of the nodes and offers it to [`Tree::checked`], so a refused edit
//! changes nothing.

use std::mem;

use super::model::{Branch, Kind, Node, ROOT, Refusal, Slot, Tree};
use crate::history::History;

/// Undo forgets its oldest steps once they hold this many nodes in all.
const UNDO_BUDGET: usize = 1_000_000;

#[derive(Debug, Clone, Default)]
pub struct Editor {
    tree: Tree,
    cursor: usize,
    history: History<Change>,
    revision: u64,
    /// The revision and the node of the last keystroke, which the next may join.
    typing: Option<(u64, usize)>,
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

/// The nodes to put back in place of `length` nodes at `start`. Applying it turns it into its
/// own reverse, so it serves both undo and redo.
#[derive(Debug, Clone)]
struct Change {
    start: usize,
    length: usize,
    nodes: Vec<Node>,
    cursor: usize,
    other_cursor: usize,
}

impl Change {
    fn apply(&mut self, tree: &mut Tree) -> usize {
        let replaced = self.start..self.start + self.length;
        self.length = self.nodes.len();
        let nodes = mem::take(&mut self.nodes);
        self.nodes = tree.nodes.splice(replaced, nodes).collect();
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

    /// Rises whenever the tree changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Moves the cursor to a node, or to the last one if the index is past the end.
    pub fn select(&mut self, node: usize) {
        self.cursor = node.min(self.tree.nodes.len() - 1);
    }

    pub fn go_to_parent(&mut self) -> Result<(), Refusal> {
        self.cursor = self.tree.parent(self.cursor).ok_or(Refusal::AboveRoot)?;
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

    /// Where something new goes unless the user says: last in a container, or after a control.
    pub fn natural_slot(&self) -> Slot {
        match self.tree.slot_of(self.cursor) {
            Some(slot) if self.current().kind.is_control() => Slot {
                index: slot.index + 1,
                ..slot
            },
            _ => self.tree.last_slot(self.cursor),
        }
    }

    /// Inserts a copy of `branch`, shifting later children, and moves the cursor to it.
    pub fn insert(&mut self, slot: Slot, branch: &Branch) -> Result<(), Refusal> {
        let at = self.tree.index_for(slot)?;
        let mut nodes = self.tree.nodes.clone();
        nodes.splice(at..at, branch.copy_at_depth(nodes[slot.parent].depth + 1));
        self.commit(Tree::checked(nodes)?, at);
        Ok(())
    }

    /// Moves a subtree to `slot`, as numbered before the move. The cursor goes with it.
    pub fn relocate(&mut self, node: usize, slot: Slot) -> Result<(), Refusal> {
        let mut moved = self.tree.branch(node)?.0;
        let source = self.tree.subtree(node);
        if source.contains(&slot.parent) {
            return Err(Refusal::IntoItself);
        }
        for node in &mut moved {
            node.depth += self.tree.nodes[slot.parent].depth + 1;
        }
        let mut at = self.tree.index_for(slot)?;
        if at > node {
            at -= source.len();
        }
        let mut nodes = self.tree.nodes.clone();
        nodes.drain(source);
        nodes.splice(at..at, moved);
        self.commit(Tree::checked(nodes)?, at);
        Ok(())
    }

    /// Moves the cursor's subtree one step among its siblings or its levels. At an end it stays.
    pub fn nudge(&mut self, nudge: Nudge) -> Result<(), Refusal> {
        let here = self.tree.slot_of(self.cursor).ok_or(Refusal::RootStays)?;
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
        self.relocate(self.cursor, slot)
    }

    /// Sets the text of the control at the cursor.
    pub fn set_text(&mut self, text: &str) -> Result<(), Refusal> {
        let kind = self.current().kind;
        if !kind.is_control() {
            return Err(Refusal::TextOnContainer(kind));
        }
        self.replace_current(kind, text)
    }

    /// Like [`Editor::set_text`], but a run of calls on one node is a single step to undo.
    pub fn type_text(&mut self, text: &str) -> Result<(), Refusal> {
        let continues = self.typing.take() == Some((self.revision, self.cursor));
        if continues {
            self.undo();
        }
        let revision = self.revision;
        let typed = self.set_text(text);
        if typed.is_err() && continues {
            self.redo();
        }
        self.typing = (self.revision != revision).then_some((self.revision, self.cursor));
        typed
    }

    pub fn end_typing(&mut self) {
        self.typing = None;
    }

    /// Makes the node at the cursor another kind, with the same text or children.
    pub fn set_kind(&mut self, kind: Kind) -> Result<(), Refusal> {
        if self.cursor == ROOT {
            return Err(Refusal::RootKind);
        }
        self.replace_current(kind, &self.current().text.clone())
    }

    /// Removes a subtree and returns it. A cursor inside it moves to the nearest node left.
    pub fn remove(&mut self, node: usize) -> Result<Branch, Refusal> {
        let branch = self.tree.branch(node)?;
        let slot = self.tree.slot_of(node).ok_or(Refusal::RootStays)?;
        let removed = self.tree.subtree(node);
        let mut tree = self.tree.clone();
        tree.nodes.drain(removed.clone());
        let cursor = if removed.contains(&self.cursor) {
            let siblings = tree.children(slot.parent);
            let nearest = siblings.get(slot.index).or(siblings.last());
            nearest.copied().unwrap_or(slot.parent)
        } else if self.cursor > node {
            self.cursor - removed.len()
        } else {
            self.cursor
        };
        self.commit(tree, cursor);
        Ok(branch)
    }

    /// Puts a copy of the cursor's subtree right after it.
    pub fn duplicate(&mut self) -> Result<(), Refusal> {
        let slot = self.tree.slot_of(self.cursor).ok_or(Refusal::RootStays)?;
        let index = slot.index + 1;
        self.insert(Slot { index, ..slot }, &self.tree.branch(self.cursor)?)
    }

    /// Puts the cursor's subtree inside a new box, which takes its place.
    pub fn wrap(&mut self, kind: Kind) -> Result<(), Refusal> {
        if self.cursor == ROOT {
            return Err(Refusal::RootStays);
        }
        let mut nodes = self.tree.nodes.clone();
        for node in &mut nodes[self.tree.subtree(self.cursor)] {
            node.depth += 1;
        }
        nodes.insert(self.cursor, Node::new(self.current().depth, kind, "")?);
        self.commit(Tree::checked(nodes)?, self.cursor);
        Ok(())
    }

    /// Removes the box at the cursor, and leaves its children in its place.
    pub fn unwrap_box(&mut self) -> Result<(), Refusal> {
        if self.cursor == ROOT {
            return Err(Refusal::RootStays);
        }
        self.child(0)?;
        let mut nodes = self.tree.nodes.clone();
        for node in &mut nodes[self.tree.subtree(self.cursor)] {
            node.depth -= 1;
        }
        nodes.remove(self.cursor);
        self.commit(Tree::checked(nodes)?, self.cursor);
        Ok(())
    }

    pub fn undo(&mut self) {
        if let Some(change) = self.history.undo() {
            self.cursor = change.apply(&mut self.tree);
            self.revision += 1;
        }
    }

    pub fn redo(&mut self) {
        if let Some(change) = self.history.redo() {
            self.cursor = change.apply(&mut self.tree);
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

    fn replace_current(&mut self, kind: Kind, text: &str) -> Result<(), Refusal> {
        let Node { key, depth, .. } = *self.current();
        let mut nodes = self.tree.nodes.clone();
        nodes[self.cursor] = Node {
            key,
            ..Node::new(depth, kind, text)?
        };
        self.commit(Tree::checked(nodes)?, self.cursor);
        Ok(())
    }

    /// Takes `tree` as the new one, and keeps for undo only the stretch of nodes that differs.
    fn commit(&mut self, tree: Tree, cursor: usize) {
        let cursor_before = mem::replace(&mut self.cursor, cursor);
        let before = mem::replace(&mut self.tree, tree).nodes;
        let after = &self.tree.nodes;
        let same = |(old, new): &(&Node, &Node)| old.key == new.key && old == new;
        let start = before.iter().zip(after).take_while(same).count();
        let (before, after) = (&before[start..], &after[start..]);
        if before.is_empty() && after.is_empty() {
            return;
        }
        let from_the_end = before.iter().rev().zip(after.iter().rev());
        let tail = from_the_end.take_while(same).count();
        self.history.push(Change {
            start,
            length: after.len() - tail,
            nodes: before[..before.len() - tail].to_vec(),
            cursor: cursor_before,
            other_cursor: cursor,
        });
        self.history
            .trim(UNDO_BUDGET, |change| change.nodes.len() + 1);
        self.revision += 1;
    }
}
