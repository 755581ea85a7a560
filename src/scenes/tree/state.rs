//! The tree being edited, what the panels show of it, the clipboard and the examples.

use std::collections::HashSet;
use std::convert::Infallible;
use std::path::PathBuf;

use bevy::prelude::*;
use rules::document::{Name, Opened};
use rules::problem::Problem;
use rules::tree::jobs::ExampleTrees;
use rules::tree::{Branch, Editor, Format, Loss, NodeKey, ROOT, Refusal, Tree};

use super::action::{Action, Tab};
use crate::app::{Document, Scene, Start};
use crate::platform::jobs::Task;

pub const SCENE: Scene = Scene("tree");
pub const UNTITLED: &str = "Untitled";

#[derive(Resource)]
pub struct Workspace {
    pub editor: Editor,
    /// The tree as it was last opened or saved.
    pub saved: Tree,
    name: Name,
    /// Its name while the tree has another format than its file, which Save must then not write.
    unfiled: Name,
    pub import: Option<Import>,
    pub outline: Outline,
    pub tab: Tab,
    pub question: Option<Question>,
    /// The revisions of the trees that were open before this one.
    earlier_revisions: u64,
}

/// A file that the tree came from, and that Save does not write.
pub struct Import {
    pub path: PathBuf,
    pub is_partial: bool,
}

impl Workspace {
    fn new(tree: Tree, name: Name, earlier_revisions: u64) -> Self {
        let mut outline = Outline::default();
        outline.refresh(&tree);
        Self {
            saved: tree.clone(),
            editor: Editor::new(tree),
            unfiled: Name::unfiled(&name.title),
            name,
            import: None,
            outline,
            tab: Tab::Preview,
            question: None,
            earlier_revisions,
        }
    }

    /// The name to offer for a file, which is never that of one that may not be written over.
    pub fn stem_for(&self, format: Format) -> String {
        let is_taken = (self.import.as_ref()).is_some_and(|import| {
            import.is_partial && Format::for_path(&import.path) == Some(format)
        });
        let suffix = match format {
            _ if !is_taken => "",
            Format::Text => "-copy",
            Format::Fxml => "-export",
        };
        format!("{}{suffix}", self.name.title)
    }
}

impl Default for Workspace {
    fn default() -> Self {
        Self::new(Tree::default(), Name::unfiled(UNTITLED), 0)
    }
}

impl Document for Workspace {
    type Content = Tree;

    const SCENE: Scene = SCENE;
    const NOUN: &'static str = "tree";
    const FILE_TYPES: (&'static str, &'static [&'static str]) =
        ("Trees and FXML", &["txt", "fxml"]);
    const EXPORT_EXTENSIONS: &'static [&'static str] = &["txt", "fxml"];

    fn extension(&self) -> &'static str {
        if self.editor.tree().is_plain() {
            "txt"
        } else {
            "fxml"
        }
    }

    fn content(&self) -> Tree {
        self.editor.tree().clone()
    }

    fn name(&self) -> &Name {
        match self.editor.tree().format() == self.saved.format() {
            true => &self.name,
            false => &self.unfiled,
        }
    }

    fn revision(&self) -> u64 {
        self.earlier_revisions + self.editor.revision()
    }

    fn has_changes(&self) -> bool {
        !self.editor.is_saved()
    }

    fn mark_saved(&mut self, name: Name) {
        self.editor.mark_saved();
        (self.saved, self.unfiled) = (self.content(), Name::unfiled(&name.title));
        self.name = name;
    }

    fn replace(&mut self, start: Start<Tree>) {
        let mut next = Self::new(start.content, start.name, self.revision() + 1);
        if start.has_changes {
            next.editor.mark_unsaved();
        }
        // A file that is read again leaves the user where they were.
        if next.name.path.is_some() && next.name == self.name {
            next.tab = self.tab;
            next.editor.select(self.editor.cursor());
        }
        *self = next;
    }

    fn suggested_stem(&self) -> String {
        self.stem_for(self.editor.tree().format())
    }

    fn needs_consent(losses: &[Problem<Loss>]) -> bool {
        !losses.is_empty()
    }
}

/// A dialog of the scene's own.
pub enum Question {
    WhatToAdd,
    WhichChild,
    WhatToDelete,
    /// Whether to open a file without what is listed.
    Import(PathBuf, Opened<Tree>),
    /// Whether to write a `.txt` file without what is listed.
    SaveAsText(PathBuf, Opened<Tree>),
    /// Whether to make the tree FXML, which allows what was refused.
    MakeFxml(Refusal, Action),
}

#[derive(Default)]
pub struct Outline {
    pub query: String,
    pub folded: HashSet<NodeKey>,
    /// The nodes that no folded box hides.
    pub rows: Vec<usize>,
    /// The nodes that the query finds.
    pub matches: Vec<usize>,
}

impl Outline {
    /// Call this when the tree, the folds or the query have changed.
    pub fn refresh(&mut self, tree: &Tree) {
        let after = |&node: &usize| {
            let is_folded = self.folded.contains(&tree.nodes()[node].key);
            let next = if is_folded {
                tree.subtree(node).end
            } else {
                node + 1
            };
            (next < tree.nodes().len()).then_some(next)
        };
        self.rows = std::iter::successors(Some(ROOT), after).collect();
        self.matches = tree.search(&self.query);
    }

    pub fn toggle_fold(&mut self, key: NodeKey, tree: &Tree) {
        if !self.folded.remove(&key) {
            self.folded.insert(key);
        }
        self.refresh(tree);
    }

    /// After the last match comes the first.
    pub fn first_match_from(&self, node: usize) -> Option<usize> {
        let later = self.matches.iter().find(|&&other| other >= node);
        later.or(self.matches.first()).copied()
    }

    pub fn row_of(&self, node: usize) -> usize {
        self.rows.partition_point(|&other| other < node)
    }
}

#[derive(Resource, Default)]
pub struct Clipboard(pub Option<Branch>);

#[derive(Resource, Default)]
pub struct Examples {
    pub trees: ExampleTrees,
    /// Those of the home folder, which may be large.
    pub reading: Option<Task<Result<ExampleTrees, Infallible>>>,
}
