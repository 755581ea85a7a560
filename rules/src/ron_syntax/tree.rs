//! The tree: values, each a span of the source.

use std::ops::Range;

use crate::problem::Problem;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A number, text, a unit variant, or whatever was typed in place of one.
    Atom,
    /// A struct, a tuple or a variant: `(..)` or `Name(..)`.
    Group,
    List,
    Map,
}

/// A value, without the blanks and comments around it.
#[derive(Debug, Clone)]
pub struct Node<'a> {
    pub shape: Shape,
    /// The `Name` of `Name(..)`; otherwise empty.
    pub type_name: &'a str,
    pub items: Vec<Item<'a>>,
    pub(super) source: &'a str,
    pub(super) span: Range<usize>,
}

/// What stands between two commas.
#[derive(Debug, Clone)]
pub struct Item<'a> {
    /// A field's name or a map's key.
    pub key: Option<Node<'a>>,
    pub value: Node<'a>,
    /// The offset of the comma after it.
    pub(super) comma: Option<usize>,
}

impl<'a> Node<'a> {
    pub fn text(&self) -> &'a str {
        &self.source[self.span.clone()]
    }

    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// Whether this is `(name: value, ...)`, with any number of fields.
    pub fn has_fields(&self) -> bool {
        self.shape == Shape::Group && self.items.iter().all(|item| item.key.is_some())
    }

    /// A list's values. Any other value stands for a list of one.
    pub fn listed(&self) -> Vec<&Self> {
        match self.shape {
            Shape::List => self.items.iter().map(|item| &item.value).collect(),
            _ => vec![self],
        }
    }

    /// The first item of that name or, where items have none, of that number.
    pub fn get(&self, step: &str) -> Option<&Item<'a>> {
        let named = self.items.iter().find(|item| item.name() == step);
        named
            .or_else(|| (self.items.get(step.parse::<usize>().ok()?)).filter(|it| it.key.is_none()))
    }

    /// The value at a path such as `waves.2.count`, or the deepest that the file has on the way to
    /// it, with the rest of the path.
    pub fn towards<'path>(&self, path: &'path str) -> (&Self, &'path str) {
        let (step, rest) = path.split_once('.').unwrap_or((path, ""));
        match self.get(step).filter(|_| !path.is_empty()) {
            Some(item) => item.value.towards(rest),
            None => (self, path),
        }
    }

    pub fn find(&self, path: &str) -> Option<&Self> {
        let (node, rest) = self.towards(path);
        rest.is_empty().then_some(node)
    }

    /// A problem that marks this value.
    pub fn problem<Cause>(&self, cause: Cause) -> Problem<Cause> {
        Problem::marking(self.source, self.span(), cause)
    }
}

impl<'a> Item<'a> {
    /// Empty for an item of a list or a tuple.
    pub fn name(&self) -> &'a str {
        let name = self.key.as_ref().map_or("", Node::text);
        name.strip_prefix("r#").unwrap_or(name)
    }

    /// The key or, if it has none, the value.
    pub fn head(&self) -> &Node<'a> {
        self.key.as_ref().unwrap_or(&self.value)
    }

    pub fn span(&self) -> Range<usize> {
        self.head().span.start..self.value.span.end
    }

    /// A problem that marks the whole of `name: value`.
    pub fn problem<Cause>(&self, cause: Cause) -> Problem<Cause> {
        Problem::marking(self.value.source, self.span(), cause)
    }
}
