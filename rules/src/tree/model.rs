//! The tree and its rules.
//!
//! Nodes lie in one list, in preorder, and each knows only its depth. A subtree is then a slice,
//! an edit is a splice, and nothing here recurses.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};

use crate::files::MIB;
use crate::text::{self, thousands};

pub const MAX_CHILDREN: usize = 10;
/// Levels, of which the root's is the first.
pub const MAX_DEPTH: usize = 256;
pub const MAX_NODES: usize = 250_000;
/// Characters in one control's text.
pub const MAX_TEXT: usize = 100_000;
/// Bytes in a file.
pub const SIZE_LIMIT: u64 = 64 * MIB;
/// The root's index.
pub const ROOT: usize = 0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Kind {
    AnchorPane,
    HBox,
    VBox,
    Button,
    Label,
    TextArea,
}

impl Kind {
    /// Every kind but the root's.
    pub const ADDABLE: [Self; 5] = [
        Self::HBox,
        Self::VBox,
        Self::Button,
        Self::Label,
        Self::TextArea,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::AnchorPane => "AnchorPane",
            Self::HBox => "HBox",
            Self::VBox => "VBox",
            Self::Button => "Button",
            Self::Label => "Label",
            Self::TextArea => "TextArea",
        }
    }

    /// The kind with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let mut kinds = Self::ADDABLE.into_iter().chain([Self::AnchorPane]);
        kinds.find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    /// How many children it may have.
    pub fn capacity(self) -> usize {
        match self {
            Self::AnchorPane => 1,
            Self::HBox | Self::VBox => MAX_CHILDREN,
            Self::Button | Self::Label | Self::TextArea => 0,
        }
    }

    /// A control has text and no children; a container is the other way round.
    pub fn is_control(self) -> bool {
        self.capacity() == 0
    }

    /// Whether it fills the space that it is offered. The rest stay as large as their text.
    pub fn stretches(self) -> bool {
        !matches!(self, Self::Button | Self::Label)
    }

    /// Whether it has room for a child at this index.
    pub fn admits(self, index: usize) -> Result<(), Refusal> {
        match self {
            _ if index < self.capacity() => Ok(()),
            Self::AnchorPane => Err(Refusal::SecondChildOfRoot),
            Self::HBox | Self::VBox => Err(Refusal::Full(self)),
            _ => Err(Refusal::ChildOfControl(self)),
        }
    }
}

impl Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// The rule that an edit, a move or a line of a file would break.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the {0} is full: it holds at most {MAX_CHILDREN} children")]
    Full(Kind),
    #[error("the root is full: an AnchorPane holds only one child")]
    SecondChildOfRoot,
    #[error("a {0} is a control, and cannot have children")]
    ChildOfControl(Kind),
    #[error("that would leave a hole: the next free child number is {next}")]
    Hole { next: usize },
    #[error("there is no child {number}: the {parent} has {}", children_in_words(*.count))]
    NoSuchChild {
        parent: Kind,
        number: usize,
        count: usize,
    },
    #[error("the {0} is a container, and cannot have text")]
    TextOnContainer(Kind),
    #[error("text must be one line")]
    LineBreak,
    #[error("text cannot hold the character U+0000")]
    ZeroCharacter,
    #[error("text is limited to {} characters", thousands(MAX_TEXT as u64))]
    TextTooLong,
    #[error("the cursor is already at the root, which has no parent")]
    AboveRoot,
    #[error("the root always stays where it is")]
    RootStays,
    #[error("the root must be an AnchorPane")]
    RootKind,
    #[error("only the root can be an AnchorPane")]
    NestedAnchorPane,
    #[error("a box cannot move into itself")]
    IntoItself,
    #[error("nothing can stand outside the root")]
    OutsideRoot,
    #[error("there is no box before it to move into")]
    NothingBefore,
    #[error("the depth is limited to {MAX_DEPTH} levels")]
    TooDeep,
    #[error("a tree is limited to {} nodes", thousands(MAX_NODES as u64))]
    TooManyNodes,
    #[error("the tree's file would be over the limit of {} MiB", SIZE_LIMIT / MIB)]
    TooLarge,
}

impl Refusal {
    /// The reason as a whole sentence, for when it stands alone.
    pub fn sentence(&self) -> String {
        crate::text::sentence(self)
    }
}

fn children_in_words(count: usize) -> String {
    match count {
        0 => "no children".to_owned(),
        1 => "only 1 child".to_owned(),
        _ => format!("only {count} children"),
    }
}

/// Names one node for as long as the program runs, wherever edits move it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeKey(u64);

impl NodeKey {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Debug, Clone)]
pub struct Node {
    pub key: NodeKey,
    /// The root's is 0.
    pub depth: usize,
    pub kind: Kind,
    /// Shared, so that copying a whole tree is cheap.
    pub text: Arc<str>,
}

impl Node {
    pub(super) fn new(depth: usize, kind: Kind, text: &str) -> Result<Self, Refusal> {
        match kind {
            Kind::AnchorPane if depth > 0 => Err(Refusal::NestedAnchorPane),
            _ if !kind.is_control() && !text.is_empty() => Err(Refusal::TextOnContainer(kind)),
            _ if text.chars().nth(MAX_TEXT).is_some() => Err(Refusal::TextTooLong),
            _ if text.contains(['\n', '\r']) => Err(Refusal::LineBreak),
            // A file with a zero byte is not text, and would not open again.
            _ if text.contains('\0') => Err(Refusal::ZeroCharacter),
            _ => Ok(Self {
                key: NodeKey::fresh(),
                depth,
                kind,
                text: text.into(),
            }),
        }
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
            self.kind.fmt(out)
        } else {
            write!(out, "{}: {}", self.kind, text::printable(&self.text))
        }
    }
}

/// A place among a node's children, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slot {
    pub parent: usize,
    pub index: usize,
}

/// A subtree outside any tree: something new, or what was copied. Its top has depth 0.
#[derive(Debug, Clone, PartialEq)]
pub struct Branch(pub(super) Vec<Node>);

impl Branch {
    pub fn new(kind: Kind, text: &str) -> Result<Self, Refusal> {
        if kind == Kind::AnchorPane {
            return Err(Refusal::NestedAnchorPane);
        }
        Ok(Self(vec![Node::new(0, kind, text)?]))
    }

    /// A new node from the palette, with a text to make it visible.
    pub fn usual(kind: Kind) -> Result<Self, Refusal> {
        Self::new(kind, if kind.stretches() { "" } else { kind.name() })
    }

    pub fn top(&self) -> &Node {
        &self.0[0]
    }

    /// Its nodes as new ones, for a place at `depth`.
    pub(super) fn copy_at_depth(&self, depth: usize) -> impl Iterator<Item = Node> {
        self.0.iter().map(move |node| Node {
            key: NodeKey::fresh(),
            depth: node.depth + depth,
            ..node.clone()
        })
    }
}

/// A tree that keeps every rule. A node is named by its index in [`Tree::nodes`].
#[derive(Debug, Clone, PartialEq)]
pub struct Tree {
    pub(super) nodes: Vec<Node>,
}

impl Default for Tree {
    fn default() -> Self {
        let root = Node {
            key: NodeKey::fresh(),
            depth: 0,
            kind: Kind::AnchorPane,
            text: "".into(),
        };
        Self { nodes: vec![root] }
    }
}

impl Tree {
    /// Every reader and every edit ends here, with the root and its descendants in preorder.
    pub(super) fn checked(nodes: Vec<Node>) -> Result<Self, Refusal> {
        if nodes.len() > MAX_NODES {
            return Err(Refusal::TooManyNodes);
        }
        // The ancestors of the node at hand, each with its children so far.
        let mut ancestors: Vec<(Kind, usize)> = Vec::new();
        for node in &nodes {
            ancestors.truncate(node.depth);
            if let Some((parent, children)) = ancestors.last_mut() {
                parent.admits(*children)?;
                *children += 1;
            }
            if node.depth >= MAX_DEPTH {
                return Err(Refusal::TooDeep);
            }
            ancestors.push((node.kind, 0));
        }
        // Whatever can be saved must open again.
        if nodes.iter().map(Node::line_length).sum::<usize>() as u64 > SIZE_LIMIT {
            return Err(Refusal::TooLarge);
        }
        Ok(Self { nodes })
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
        let depth = self.nodes[node].depth;
        let before = &self.nodes[..node];
        before.iter().rposition(|other| other.depth < depth)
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

    /// A copy of a subtree.
    pub fn branch(&self, node: usize) -> Result<Branch, Refusal> {
        if node == ROOT {
            return Err(Refusal::RootStays);
        }
        let top = self.nodes[node].depth;
        let nodes = self.nodes[self.subtree(node)].iter().map(|node| Node {
            depth: node.depth - top,
            ..node.clone()
        });
        Ok(Branch(nodes.collect()))
    }

    /// The nodes whose `Type: text` holds `query`, in any letter case.
    pub fn search(&self, query: &str) -> Vec<usize> {
        let query = caseless::default_case_fold_str(query);
        let matches = |&index: &usize| {
            let Node { kind, text, .. } = &self.nodes[index];
            caseless::default_case_fold_str(&format!("{kind}: {text}")).contains(&query)
        };
        let searched = if query.is_empty() {
            0
        } else {
            self.nodes.len()
        };
        (0..searched).filter(matches).collect()
    }

    /// The index that a node put in `slot` would have.
    pub(super) fn index_for(&self, slot: Slot) -> Result<usize, Refusal> {
        let children = self.children(slot.parent);
        if slot.index > children.len() {
            // If the node takes no more children at all, say that and not which numbers are valid.
            self.nodes[slot.parent].kind.admits(children.len())?;
            let next = children.len() + 1;
            return Err(Refusal::Hole { next });
        }
        let end = self.subtree(slot.parent).end;
        Ok(children.get(slot.index).copied().unwrap_or(end))
    }
}
