//! A tree's file line by line: which node each line belongs to, and whether it has changed.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use super::markup::syntax::Element;
use super::markup::values;
use super::model::{Node, Tree};
use crate::document::Content;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    pub bytes: Range<usize>,
    /// The innermost node that holds its first word.
    pub node: Option<usize>,
    pub is_changed: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listing {
    pub text: String,
    pub lines: Vec<Line>,
}

impl Listing {
    /// A text whose lines belong to no node.
    pub fn of_text(text: String) -> Self {
        let ending = if text.contains('\n') { '\n' } else { '\r' };
        let line = |line: &str| {
            let start = crate::text::offset_of(&text, line);
            let bytes = start..start + line.trim_end_matches('\r').len();
            Line {
                bytes,
                node: None,
                is_changed: false,
            }
        };
        let lines = text.split_terminator(ending).map(line).collect();
        Self { text, lines }
    }

    /// The file that Save writes, set against the tree as it was `saved`.
    pub fn of_tree(tree: &Tree, saved: &Tree) -> Self {
        let (changes, losses) = changes(tree, saved);
        let Some(document) = tree.fxml() else {
            let mut listing = Self::of_text(tree.write());
            for (node, line) in listing.lines.iter_mut().enumerate() {
                (line.node, line.is_changed) = (Some(node), changes[node] || losses[node]);
            }
            return listing;
        };
        let mut spans = HashMap::new();
        let mut listing = Self::of_text(
            document.source_noting(|element, bytes| _ = spans.insert(element.key, bytes)),
        );
        let spans = Vec::from_iter(tree.nodes().iter().map(|node| &spans[&node.key]));
        let old_imports = HashSet::<_>::from_iter(saved.document.imports());
        let mut last_started = None;
        for line in &mut listing.lines {
            let words = listing.text[line.bytes.clone()].trim_start();
            let at = line.bytes.end - words.len();
            let next = last_started.map_or(0, |last| last + 1);
            last_started = (next..spans.len())
                .take_while(|&node| spans[node].start <= at)
                .last()
                .or(last_started);
            let mut line_of_descent =
                std::iter::successors(last_started, |&node| tree.parent(node));
            line.node = line_of_descent.find(|&node| at < spans[node].end);
            line.is_changed = match (line.node, words.strip_prefix("<?import ")) {
                (None, Some(class)) => {
                    !old_imports.contains(class.split("?>").next().unwrap_or_default().trim())
                }
                (node, _) => {
                    node.is_some_and(|node| {
                        changes[node] || losses[node] && at == spans[node].start
                    }) && !words.starts_with("</")
                        && !["", "<children>"].contains(&words)
                }
            };
        }
        listing
    }
}

/// Whether each node is new, has moved or says something else; and whether it has lost a child.
fn changes(tree: &Tree, saved: &Tree) -> (Vec<bool>, Vec<bool>) {
    let before = HashMap::<_, _>::from_iter(
        saved
            .nodes()
            .iter()
            .zip(0..)
            .map(|(node, index)| (node.key, index)),
    );
    let mut changes = vec![false; tree.nodes().len()];
    // For each saved node, its children that have not been met yet; for each node, the last that was.
    let (mut missing, mut latest) = (vec![0; saved.nodes().len()], vec![0; tree.nodes().len()]);
    (0..saved.nodes().len())
        .filter_map(|node| saved.parent(node))
        .for_each(|parent| missing[parent] += 1);
    for (index, node) in tree.nodes().iter().enumerate() {
        let Some(&old) = before.get(&node.key) else {
            changes[index] = true;
            continue;
        };
        changes[index] = !says_the_same(node, &saved.nodes()[old]);
        if let Some((parent, old_parent)) = tree.parent(index).zip(saved.parent(old)) {
            let stays = tree.nodes()[parent].key == saved.nodes()[old_parent].key;
            missing[old_parent] -= usize::from(stays);
            changes[index] |= !stays || std::mem::replace(&mut latest[parent], old) > old;
        }
    }
    let has_lost = |node: &Node| before.get(&node.key).is_some_and(|&old| missing[old] > 0);
    (changes, tree.nodes().iter().map(has_lost).collect())
}

fn says_the_same(one: &Node, other: &Node) -> bool {
    fn values(node: &Node) -> impl Iterator<Item = &Arc<Element>> {
        node.element
            .children
            .iter()
            .filter(|it| it.is_property() && values::is_absorbed(node.kind, it))
    }
    Arc::ptr_eq(&one.element, &other.element)
        || (one.kind, &one.text, &one.element.attributes)
            == (other.kind, &other.text, &other.element.attributes)
            && values(one).count() == values(other).count()
            && values(one)
                .zip(values(other))
                .all(|(one, other)| one.is_same(other))
}
