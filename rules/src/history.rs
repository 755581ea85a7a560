//! Undo and redo for every scene.

use serde::{Deserialize, Serialize};

/// A list of edits with a cursor. The owner decides what an edit is and applies it both ways.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct History<Edit> {
    done: Vec<Edit>,
    undone: Vec<Edit>,
    /// How many edits were done at the last save; `None` once undo and redo cannot return there.
    saved_at: Option<usize>,
}

impl<Edit> Default for History<Edit> {
    fn default() -> Self {
        Self {
            done: Vec::new(),
            undone: Vec::new(),
            saved_at: Some(0),
        }
    }
}

impl<Edit> History<Edit> {
    /// Records an edit that the owner has applied, and drops whatever could be redone.
    pub fn push(&mut self, edit: Edit) {
        self.saved_at = self.saved_at.filter(|&saved| saved <= self.done.len());
        self.undone.clear();
        self.done.push(edit);
    }

    /// The edit for the owner to reverse.
    pub fn undo(&mut self) -> Option<&mut Edit> {
        self.undone.push(self.done.pop()?);
        self.undone.last_mut()
    }

    /// The edit for the owner to apply again.
    pub fn redo(&mut self) -> Option<&mut Edit> {
        self.done.push(self.undone.pop()?);
        self.done.last_mut()
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The edits in force, oldest first.
    pub fn done(&self) -> &[Edit] {
        &self.done
    }

    pub fn mark_saved(&mut self) {
        self.saved_at = Some(self.done.len());
    }

    /// For work that is in no file yet, such as an import or a recovered draft.
    pub fn mark_unsaved(&mut self) {
        self.saved_at = None;
    }

    pub fn is_saved(&self) -> bool {
        self.saved_at == Some(self.done.len())
    }

    /// Forgets the oldest edits until the rest weigh at most `budget`. The newest always stays.
    pub fn trim(&mut self, budget: usize, weight: impl Fn(&Edit) -> usize) {
        let mut total = 0;
        let within_budget = self.done.iter().rev().take_while(|edit| {
            total += weight(edit);
            total <= budget
        });
        let forgotten = self.done.len().saturating_sub(within_budget.count().max(1));
        self.done.drain(..forgotten);
        self.saved_at = self.saved_at.and_then(|saved| saved.checked_sub(forgotten));
    }
}
