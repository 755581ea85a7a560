//! Each edit of what a node says: its properties, its text and its type.

use super::edits::Spot;
use super::kind::Kind;
use super::limits::MAX_TEXT;
use super::literals::{escape, number};
use super::markup::document::Document;
use super::markup::syntax::is_namespace;
use super::markup::values::Written;
use super::model::{ROOT, Tree, check_plain_text, is_too_long};
use super::property::{IN_ANCHOR_PANE, IN_PANE, Property, Section, Value};
use super::refusal::{Refusal, check_text};
use crate::text::clip;
use crate::xml::MAX_ATTRIBUTES;

/// The attributes of FXML's own that people write.
const FX_ATTRIBUTES: [&str; 5] = ["id", "controller", "value", "constant", "factory"];

/// Besides those in the table.
const OF_EVERY_CONTROL: [&str; 9] = [
    "id",
    "layoutX",
    "layoutY",
    "opacity",
    "cursor",
    "effect",
    "focusTraversable",
    "stylesheets",
    "xmlns",
];

/// A property and what to make it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Assignment {
    /// The node's text, whichever property holds it.
    Text(String),
    /// As people type it. It is checked, text stays text, and an empty value unsets it.
    Typed(String, String),
    /// An attribute exactly as given, so `%key` and `${binding}` keep their meaning.
    Raw(String, Option<String>),
}

impl Tree {
    /// The property that a node has by this name. `rowindex` finds `GridPane.rowIndex`.
    pub fn property(&self, node: usize, name: &str) -> Option<&'static Property> {
        let is_end = |it: &&Property| {
            it.name
                .rsplit('.')
                .next()
                .is_some_and(|end| end.eq_ignore_ascii_case(name))
        };
        let of_owner = || Kind::of_class(name.split_once('.')?.0).child_property(name);
        let whole = self
            .properties(node)
            .find(|it| it.name.eq_ignore_ascii_case(name));
        whole
            .or_else(|| self.properties(node).find(is_end))
            .or_else(of_owner)
    }

    pub fn node_with_id(&self, id: &str) -> Result<usize, Refusal> {
        let mut named = (0..self.nodes.len()).filter(|&node| self.nodes[node].id() == Some(id));
        match (named.next(), named.count()) {
            (Some(node), 0) => Ok(node),
            (Some(_), others) => Err(Refusal::SharedId(clip(id), others + 1)),
            (None, _) => Err(Refusal::NoSuchId(clip(id))),
        }
    }

    /// `nodes` are in order.
    pub(super) fn assigned(
        &self,
        nodes: &[usize],
        assignment: &Assignment,
    ) -> Result<Self, Refusal> {
        let mut document = self.document.clone();
        // From the end, so that each path still leads to its node.
        for &node in nodes.iter().rev() {
            self.assign(&mut document, node, assignment)?;
        }
        self.with(document)
    }

    fn assign(
        &self,
        document: &mut Document,
        node: usize,
        assignment: &Assignment,
    ) -> Result<(), Refusal> {
        let (kind, element) = (self.nodes[node].kind, &self.nodes[node].element);
        let (name, written) = match assignment {
            Assignment::Text(text) if is_too_long(text) => {
                return Err(Refusal::TextTooLong);
            }
            Assignment::Text(text) if kind == Kind::Comment => {
                return document.set_comment(&self.path(node), text);
            }
            Assignment::Text(text) => {
                let property = kind.text_property().ok_or(Refusal::TextOnContainer(kind))?;
                let is_reference = self.nodes[node]
                    .get(property)
                    .is_some_and(|it| it.is_reference);
                if self.is_plain {
                    check_plain_text(text)?
                } else {
                    check_text(text)?
                };
                (
                    property.name,
                    match text.as_str() {
                        "" => Written::Unset,
                        // A reference that is being edited stays one.
                        _ if is_reference && text.starts_with(['%', '$']) => {
                            Written::Attribute(text.clone())
                        }
                        _ => Written::Attribute(escape(text)),
                    },
                )
            }
            Assignment::Typed(name, _) | Assignment::Raw(name, _) if self.is_plain => {
                return Err(Refusal::NotPlain(clip(name)));
            }
            Assignment::Typed(name, _) | Assignment::Raw(name, _) if kind == Kind::Comment => {
                return Err(Refusal::BadName(clip(name)));
            }
            Assignment::Typed(name, typed) => match self.property(node, name) {
                Some(property) => (property.name, Written::of(property.value, typed)?),
                None if let Some(parent) = Kind::ALL.iter().find(|it| {
                    it.child_properties()
                        .any(|it| it.name.split_once('.').is_some_and(|it| it.1 == name))
                }) =>
                {
                    return Err(Refusal::OtherParent(clip(name), *parent));
                }
                None => (name.as_str(), Written::of(guess(name), typed)?),
            },
            Assignment::Raw(name, value) => {
                value.as_deref().map(check_text).transpose()?;
                (
                    name.as_str(),
                    value.clone().map_or(Written::Unset, Written::Attribute),
                )
            }
        };
        if element.attribute(name).is_none() || is_namespace(name) {
            check_name(name, node)?;
            if element.attributes.len() + 1 >= MAX_ATTRIBUTES {
                return Err(Refusal::TooLarge);
            }
        }
        if written != Written::Unset {
            name.split_once('.')
                .inspect(|(owner, _)| document.provide_class(owner));
            name.starts_with("fx:")
                .then(|| document.provide_namespace());
        }
        if let Written::Object(class, _) = written {
            document.provide_class(class);
        }
        document.change(&self.path(node), |element, indent, manner| {
            written.apply(element, name, indent, manner)
        });
        Ok(())
    }

    /// Makes a node another kind, with the same text or children, and the properties that both have.
    pub(super) fn retyped(&self, node: usize, kind: Kind) -> Result<Self, Refusal> {
        let old = &self.nodes[node];
        match kind.text_property() {
            _ if node == ROOT && self.is_plain => return Err(Refusal::RootKind),
            _ if kind == old.kind => return Ok(self.clone()),
            _ if self.is_plain && !kind.is_plain() => {
                return Err(Refusal::NotPlain(kind.to_string()));
            }
            None if !old.text.is_empty() => return Err(Refusal::TextOnContainer(kind)),
            _ if kind.is_control() && old.is_container() && self.has_children(node) => {
                return Err(Refusal::ChildOfControl(kind));
            }
            _ => {}
        }
        let own = old
            .element
            .children
            .iter()
            .filter(|it| it.is_property())
            .map(|it| &it.name);
        let mut names = old.element.attributes.iter().map(|it| &it.name).chain(own);
        let is_safe = |name: &str| {
            let is_shared = name.contains(['.', ':'])
                || name.starts_with("on")
                || OF_EVERY_CONTROL.contains(&name);
            is_shared
                || !kind.is_control()
                || old.kind.property(name).is_some()
                || name == "graphic" && !kind.stretches()
        };
        if let Some(name) = names.find(|name| !is_safe(name)) {
            return Err(Refusal::Doubtful(clip(name), kind));
        }
        let mut document = self.document.clone();
        let names = [old.kind, kind].map(|kind| kind.text_property().map(|it| it.name));
        document.change(&self.path(node), |element, indent, manner| {
            let text = names[0].and_then(|name| element.attribute(name).map(str::to_owned));
            let text = text.or_else(|| (!old.text.is_empty()).then(|| escape(&old.text)));
            let is_lost = |name: &&str| {
                kind.property(name).is_none() || Some(*name) == names[0] && names[0] != names[1]
            };
            for name in old.kind.properties().map(|it| it.name).filter(is_lost) {
                Written::Unset.apply(element, name, indent, manner);
            }
            if kind == Kind::Button {
                element.set_attribute("mnemonicParsing", "false", manner);
            }
            if let (Some(name), Some(text)) = (names[1].filter(|_| names[0] != names[1]), text) {
                Written::Attribute(text).apply(element, name, indent, manner);
            }
            match element.name == "fx:root" {
                true => element.set_attribute("type", kind.name(), manner),
                false => element.name = kind.name().into(),
            }
        });
        document.provide_class(kind.name());
        self.with(document)
    }

    /// Puts siblings at a cell or a point: the first there, and the rest below it.
    pub(super) fn placed(&self, nodes: &[usize], spot: Spot) -> Result<Self, Refusal> {
        const STEP: i64 = 32;
        let mut document = self.document.clone();
        let is_placed =
            |&&node: &&usize| self.properties(node).any(|it| it.section == Section::Place);
        let nodes = Vec::from_iter(nodes.iter().filter(is_placed));
        for (rank, &node) in nodes.into_iter().enumerate().rev() {
            let values = match spot {
                Spot::Any | Spot::Side(_) => Vec::new(),
                Spot::Cell([column, row]) => vec![
                    ("columnIndex", column as f64),
                    ("rowIndex", (row + rank) as f64),
                ],
                Spot::Point([x, y]) => vec![
                    ("layoutX", x as f64),
                    ("layoutY", (y + STEP * rank as i64) as f64),
                ],
            };
            for (name, value) in values {
                let old = self
                    .property(node, name)
                    .and_then(|it| self.nodes[node].get(it));
                if old.map_or(Some(0.0), |it| number(&it.text)) != Some(value) {
                    self.assign(
                        &mut document,
                        node,
                        &Assignment::Typed(name.into(), value.to_string()),
                    )?;
                }
            }
        }
        self.with(document)
    }

    /// The first cell of a GridPane, row by row, in which no child starts.
    pub(super) fn free_cell(&self, grid: usize) -> [usize; 2] {
        let children = self.children(grid);
        let cell_of = |&child: &usize| {
            let index = |name| {
                Some(number(
                    &self.nodes[child]
                        .get(self.property(child, name)?)
                        .map_or("0".into(), |it| it.text),
                )? as usize)
            };
            Some([index("columnIndex")?, index("rowIndex")?])
        };
        let taken = std::collections::HashSet::<_>::from_iter(children.iter().filter_map(cell_of));
        let declared = children
            .iter()
            .filter(|&&it| self.nodes[it].kind == Kind::ColumnConstraints)
            .count();
        let columns = taken
            .iter()
            .map(|[column, _]| column + 1)
            .fold(declared.max(1), usize::max);
        let mut cells = (0..=taken.len()).map(|count| [count % columns, count / columns]);
        cells.find(|cell| !taken.contains(cell)).unwrap_or_default()
    }

    /// Moves children of a Pane or an AnchorPane. One that is anchored takes its anchors along.
    pub(super) fn shifted(&self, nodes: &[usize], by: [i64; 2]) -> Result<Self, Refusal> {
        let mut document = self.document.clone();
        for &node in nodes.iter().rev() {
            let has =
                |property: &Property| self.properties(node).any(|it| it.name == property.name);
            let value = |property| {
                self.nodes[node]
                    .get(property)
                    .and_then(|it| number(&it.text))
            };
            for axis in (0..2).filter(|&axis| by[axis] != 0 && has(&IN_PANE[axis])) {
                let anchors = IN_ANCHOR_PANE[2 * axis..].iter().zip([1.0, -1.0]);
                let mut moved =
                    Vec::from_iter(anchors.filter(|it| has(it.0) && value(it.0).is_some()));
                if moved.is_empty() || value(&IN_PANE[axis]).is_some() {
                    moved.push((&IN_PANE[axis], 1.0));
                }
                for (property, sign) in moved {
                    let new = value(property).unwrap_or(0.0) + sign * by[axis] as f64;
                    self.assign(
                        &mut document,
                        node,
                        &Assignment::Typed(property.name.into(), format!("{new:?}")),
                    )?;
                }
            }
        }
        self.with(document)
    }
}

/// The sort of a property that is not in our table.
fn guess(name: &str) -> Value {
    match name.strip_prefix("on") {
        Some(event) if event.starts_with(char::is_uppercase) => Value::Handler,
        _ => Value::Text,
    }
}

fn check_name(name: &str, node: usize) -> Result<(), Refusal> {
    let is_part = |part: &str| {
        part.starts_with(|it: char| it.is_ascii_alphabetic())
            && part
                .chars()
                .all(|it| it.is_ascii_alphanumeric() || it == '_')
    };
    let is_sound = match name.strip_prefix("fx:") {
        Some(own) => FX_ATTRIBUTES.contains(&own) && (own != "controller" || node == ROOT),
        None => name.len() <= MAX_TEXT && !is_namespace(name) && name.split('.').all(is_part),
    };
    if is_sound {
        Ok(())
    } else {
        Err(Refusal::BadName(clip(name)))
    }
}
