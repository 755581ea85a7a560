//! A tree: FXML's elements, seen as a list of nodes.
//!
//! The nodes lie in preorder, so a subtree is a slice. A plain tree is one that keeps the rules of
//! a `.txt` file, and whose elements are written nowhere.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

use super::kind::Kind;
use super::limits::{MAX_DEPTH, MAX_NODES, MAX_TEXT, SIZE_LIMIT};
use super::literals::escape;
use super::markup::document::Document;
use super::markup::manner::Manner;
use super::markup::syntax::{Element, NodeKey, Shape};
use super::markup::values;
use super::markup::values::Setting;
use super::property;
use super::property::Property;
use super::refusal::Refusal;
use crate::text;

/// The root's index.
pub const ROOT: usize = 0;

#[derive(Debug, Clone)]
pub struct Node {
    pub key: NodeKey,
    /// The root's is 0.
    pub depth: usize,
    pub kind: Kind,
    pub text: Arc<str>,
    pub element: Arc<Element>,
    parent: usize,
    /// Its place in the parent's element, and in the property element there if it has one.
    pub(super) place: (usize, Option<usize>),
}

impl Node {
    /// A node of a plain tree, for [`Tree::checked`].
    pub(super) fn new(depth: usize, kind: Kind, text: &str) -> Result<Self, Refusal> {
        if kind == Kind::AnchorPane && depth > 0 {
            return Err(Refusal::NestedAnchorPane);
        }
        check_plain_text(text)?;
        Ok(Self::of(&Arc::new(new_element(kind, text)?), depth))
    }

    pub(super) fn of(element: &Arc<Element>, depth: usize) -> Self {
        Self {
            key: element.key,
            depth,
            kind: element.kind,
            text: element.text.clone(),
            element: element.clone(),
            parent: ROOT,
            place: (0, None),
        }
    }

    /// Its class without the package, or `fx:include` and the like.
    pub fn name(&self) -> &str {
        match self.kind {
            Kind::Other if self.element.is_property() => &self.element.name,
            Kind::Other => self.element.class().rsplit('.').next().unwrap_or_default(),
            kind => kind.name(),
        }
    }

    pub fn id(&self) -> Option<&str> {
        self.element.attribute("fx:id")
    }

    pub fn has_text(&self) -> bool {
        self.kind == Kind::Comment || self.kind.text_property().is_some()
    }

    /// Whether something new goes into it, and not after it.
    pub fn is_container(&self) -> bool {
        let is_object = |child: &Arc<Element>| child.shape == Shape::Tags;
        !self.kind.is_control()
            || self.kind == Kind::Other && self.element.children.iter().any(is_object)
    }

    pub fn get(&self, property: &'static Property) -> Option<Setting<'_>> {
        values::get(&self.element, property)
    }

    /// Like the node's `Display`, but short enough for a message.
    pub fn brief(&self) -> String {
        text::clip(&self.to_string())
    }

    /// The bytes of its line in a text file.
    fn line_length(&self) -> usize {
        2 * self.depth + self.kind.name().len() + self.text.len() + 4
    }
}

pub(super) fn new_element(kind: Kind, text: &str) -> Result<Element, Refusal> {
    let mut element = Element::new(kind.name());
    if kind.property("mnemonicParsing").is_some() {
        // Otherwise an underscore is hidden, and marks a shortcut key.
        element.set_attribute("mnemonicParsing", "false", &Manner::UNWRITTEN);
    }
    if !text.is_empty() {
        let property = kind.text_property().ok_or(Refusal::TextOnContainer(kind))?;
        element.set_attribute(property.name, &escape(text), &Manner::UNWRITTEN);
    }
    Ok(element.refreshed())
}

pub(super) fn is_too_long(text: &str) -> bool {
    text.len() > MAX_TEXT && text.chars().nth(MAX_TEXT).is_some()
}

pub(super) fn check_plain_text(text: &str) -> Result<(), Refusal> {
    match text {
        _ if is_too_long(text) => Err(Refusal::TextTooLong),
        _ if text.contains(['\n', '\r']) => Err(Refusal::LineBreak),
        // A file with a zero byte is not text, and would not open again.
        _ if text.contains('\0') => Err(Refusal::ZeroCharacter),
        _ => Ok(()),
    }
}

/// Keys do not count: a tree equals its copy read back from a file.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        (self.depth, self.kind, &self.text) == (other.depth, other.kind, &other.text)
    }
}

/// `HBox` or `Button: Bark`, safe to print on a terminal.
impl Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.text.is_empty() {
            self.name().fmt(out)
        } else {
            write!(out, "{}: {}", self.name(), text::printable(&self.text))
        }
    }
}

/// A place among a node's children, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slot {
    pub parent: usize,
    pub index: usize,
}

/// A tree that keeps every rule. A node is named by its index in [`Tree::nodes`].
#[derive(Clone)]
pub struct Tree {
    pub(super) document: Document,
    pub(super) is_plain: bool,
    pub(super) nodes: Arc<Vec<Node>>,
}

impl Default for Tree {
    fn default() -> Self {
        let root = Element::new(Kind::AnchorPane.name()).refreshed();
        Self::unchecked(Document::unwritten(Arc::new(root)), true)
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.document.source())
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        (self.is_plain, &self.nodes) == (other.is_plain, &other.nodes)
            && (self.is_plain || self.document.source() == other.document.source())
    }
}

impl Tree {
    /// A plain tree of these nodes, in preorder.
    pub(super) fn checked(nodes: Vec<Node>) -> Result<Self, Refusal> {
        check_plain(&nodes)?;
        // Going backwards, a node's children are the last ones that still wait for a parent.
        let mut waiting: Vec<(usize, Arc<Element>)> = Vec::new();
        for Node {
            depth, mut element, ..
        } in nodes.into_iter().rev()
        {
            while let Some((_, child)) = waiting.pop_if(|(other, _)| *other > depth) {
                let parent = Arc::make_mut(&mut element);
                parent.adopt(
                    parent.children.len(),
                    Arc::unwrap_or_clone(child),
                    "",
                    &Manner::UNWRITTEN,
                );
            }
            waiting.push((depth, element));
        }
        let (_, root) = waiting.pop().ok_or(Refusal::RootKind)?;
        Self::new(
            Document::unwritten(Arc::new(Arc::unwrap_or_clone(root).refreshed())),
            true,
        )
    }

    /// Every reader and every edit ends here.
    pub(super) fn new(document: Document, is_plain: bool) -> Result<Self, Refusal> {
        let tree = Self::unchecked(document, is_plain);
        if tree.nodes.len() > MAX_NODES {
            return Err(Refusal::TooManyNodes);
        } else if is_plain {
            check_plain(&tree.nodes)?;
        } else if tree.nodes.iter().any(|node| node.depth >= MAX_DEPTH) {
            return Err(Refusal::TooDeep);
        } else if tree
            .nodes
            .iter()
            .any(|node| is_too_long(&node.text) && node.kind.package().is_some())
        {
            return Err(Refusal::TextTooLong);
        }
        Ok(tree)
    }

    pub(super) fn unchecked(mut document: Document, is_plain: bool) -> Self {
        document.settle();
        let mut nodes = Vec::new();
        flatten(Node::of(&document.root, 0), &mut nodes);
        let is_shadowed = |kind: &&Kind| document.shadows(kind.name());
        for &kind in Kind::ALL.iter().filter(is_shadowed) {
            let shadowed = nodes
                .iter_mut()
                .filter(|node| node.element.class() == kind.name());
            shadowed.for_each(|node| node.kind = Kind::Other);
        }
        let nodes = Arc::new(nodes);
        Self {
            document,
            is_plain,
            nodes,
        }
    }

    /// `None` for a plain tree.
    pub fn fxml(&self) -> Option<&Document> {
        (!self.is_plain).then_some(&self.document)
    }

    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The indexes of a node and all its descendants.
    pub fn subtree(&self, node: usize) -> Range<usize> {
        let depth = self.nodes[node].depth;
        let below = self.nodes[node + 1..].iter();
        node..node + 1 + below.take_while(|other| other.depth > depth).count()
    }

    pub fn children(&self, node: usize) -> Vec<usize> {
        let depth = self.nodes[node].depth + 1;
        let is_child = |&other: &usize| self.nodes[other].depth == depth;
        self.subtree(node).filter(is_child).collect()
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        (node != ROOT).then(|| self.nodes[node].parent)
    }

    /// The node's parent, then that one's parent, up to the root.
    pub fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parent(node), |&above| self.parent(above))
    }

    /// Where a node sits; `None` for the root.
    pub fn slot_of(&self, node: usize) -> Option<Slot> {
        let parent = self.parent(node)?;
        let depth = self.nodes[node].depth;
        let before = self.nodes[parent..node].iter();
        let index = before.filter(|other| other.depth == depth).count();
        Some(Slot { parent, index })
    }

    /// The place after a node's last child.
    pub fn last_slot(&self, parent: usize) -> Slot {
        let index = self.children(parent).len();
        Slot { parent, index }
    }

    pub fn has_children(&self, node: usize) -> bool {
        let next = self.nodes.get(node + 1);
        next.is_some_and(|next| next.depth > self.nodes[node].depth)
    }

    pub fn find(&self, key: NodeKey) -> Option<usize> {
        self.nodes.iter().position(|node| node.key == key)
    }

    /// The node's position as a file gives it: `0-0-2`.
    pub fn position(&self, node: usize) -> String {
        let slots = std::iter::successors(self.slot_of(node), |slot| self.slot_of(slot.parent));
        let mut steps: Vec<_> = slots.map(|slot| slot.index.to_string()).collect();
        steps.push("0".to_owned());
        steps.reverse();
        steps.join("-")
    }

    /// The property of its parent that a node stands in, such as `center`. Empty if unknown.
    pub fn role_of(&self, node: usize) -> &str {
        let parent = &self.nodes[self.nodes[node].parent];
        match self.nodes[node].place {
            (holder, Some(_)) => &parent.element.children[holder].name,
            // With no element around them, these are not what we add to them.
            _ if matches!(parent.kind, Kind::BorderPane | Kind::TableView) => "",
            _ => parent.kind.row().roles.first().map_or("", |role| role.name),
        }
    }

    /// Those that a node has where it stands.
    pub fn properties(&self, node: usize) -> impl Iterator<Item = &'static Property> + use<> {
        let Node { kind, element, .. } = &self.nodes[node];
        let is_laid_out = |parent: &usize| {
            let mut roles = self.nodes[*parent].kind.row().roles.iter();
            roles.any(|role| role.parts.is_empty() && role.name == self.role_of(node))
        };
        let parent = self
            .parent(node)
            .filter(is_laid_out)
            .map(|parent| self.nodes[parent].kind);
        let all = (kind
            .properties()
            .chain(parent.into_iter().flat_map(Kind::child_properties)))
        .chain(property::ROOT.iter().take(usize::from(node == ROOT)));
        all.take(if element.is_inert() { 0 } else { usize::MAX })
    }

    /// The nodes whose `Type: text` or `fx:id` holds `query`, in any letter case.
    pub fn search(&self, query: &str) -> Vec<usize> {
        let query = caseless::default_case_fold_str(query);
        let matches = |&index: &usize| {
            let node = &self.nodes[index];
            let words = format!(
                "{}: {}\n{}",
                node.name(),
                node.text,
                node.id().unwrap_or_default()
            );
            caseless::default_case_fold_str(&words).contains(&query)
        };
        let searched = if query.is_empty() {
            0
        } else {
            self.nodes.len()
        };
        (0..searched).filter(matches).collect()
    }

    /// Which child to take at each level, from the root element to the node's.
    pub(super) fn path(&self, node: usize) -> Vec<usize> {
        let line = std::iter::once(node)
            .chain(self.ancestors(node))
            .filter(|&it| it != ROOT);
        let steps = line.flat_map(|it| [self.nodes[it].place.1, Some(self.nodes[it].place.0)]);
        let mut path = Vec::from_iter(steps.flatten());
        path.reverse();
        path
    }
}

/// Adds a node and those below it. The nesting of elements is limited, and so is this recursion.
pub(super) fn flatten(node: Node, nodes: &mut Vec<Node>) {
    let (element, depth, parent) = (node.element.clone(), node.depth + 1, nodes.len());
    nodes.push(node);
    let mut add = |child: &Arc<Element>, place| {
        if child.shape != Shape::Words {
            flatten(
                Node {
                    parent,
                    place,
                    ..Node::of(child, depth)
                },
                nodes,
            );
        }
    };
    for (outer, child) in element.children.iter().enumerate() {
        if !child.is_property() {
            add(child, (outer, None));
        } else if values::is_absorbed(element.kind, child) {
            continue;
        } else if child.attributes.is_empty() && child.text.is_empty() {
            for (inner, held) in child.children.iter().enumerate() {
                add(held, (outer, Some(inner)));
            }
        } else {
            add(child, (outer, None));
        }
    }
}

fn check_plain(nodes: &[Node]) -> Result<(), Refusal> {
    if nodes.len() > MAX_NODES {
        return Err(Refusal::TooManyNodes);
    }
    // The ancestors of the node at hand, each with its children so far.
    let mut ancestors: Vec<(Kind, usize)> = Vec::new();
    for node in nodes {
        ancestors.truncate(node.depth);
        if let Some((parent, children)) = ancestors.last_mut() {
            parent.admits(*children)?;
            *children += 1;
        }
        if node.depth >= MAX_DEPTH {
            return Err(Refusal::TooDeep);
        } else if node.kind == Kind::AnchorPane && node.depth > 0 {
            return Err(Refusal::NestedAnchorPane);
        }
        ancestors.push((node.kind, 0));
    }
    // Whatever can be saved must open again.
    if nodes.iter().map(Node::line_length).sum::<usize>() as u64 > SIZE_LIMIT {
        return Err(Refusal::TooLarge);
    }
    Ok(())
}
