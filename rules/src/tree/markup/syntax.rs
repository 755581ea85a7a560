//! XML as it was written: every byte of a root element belongs to one field here.
//!
//! Elements share their children, so an edit copies only the path down to its place, and undo
//! keeps whole documents.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use roxmltree::Node as Xml;

use crate::tree::kind::Kind;

/// Names one node for as long as the program runs, wherever edits move it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeKey(u64);

impl NodeKey {
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

pub(super) type Text = Cow<'static, str>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Tags,
    Comment,
    /// Text, CDATA and instructions between tags.
    Words,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Attribute {
    pub(super) lead: Text,
    pub name: Text,
    pub value: String,
    /// From the end of the name to the closing quote.
    pub(super) written: String,
}

/// What counts towards a file's limits. It may be too high, and is never too low.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Weight {
    pub bytes: usize,
    pub pieces: usize,
    pub attributes: usize,
}

#[derive(Debug, Clone)]
pub struct Element {
    pub key: NodeKey,
    pub shape: Shape,
    /// The white space before it.
    pub(super) lead: Text,
    pub name: Text,
    pub attributes: Vec<Attribute>,
    /// The rest of the start tag, or the whole of a comment or of words.
    pub(super) tag_end: Text,
    pub children: Vec<Arc<Element>>,
    /// The white space before the end tag.
    pub(super) trail: Text,
    /// What follows the name in the end tag. `None` if the start tag closes itself.
    pub(super) close: Option<Text>,
    /// These three follow from the rest: see [`Element::refresh`].
    pub kind: Kind,
    pub text: Arc<str>,
    pub(super) weight: Weight,
    pub(super) is_stale: bool,
}

impl Element {
    pub fn new(name: impl Into<Text>) -> Self {
        Self {
            key: NodeKey::fresh(),
            shape: Shape::Tags,
            lead: "".into(),
            name: name.into(),
            attributes: Vec::new(),
            tag_end: " />".into(),
            children: Vec::new(),
            trail: "".into(),
            close: None,
            kind: Kind::Other,
            text: Arc::default(),
            weight: Weight::default(),
            is_stale: false,
        }
    }

    /// `source` has the same offsets as the text that was parsed. The caller bounds the nesting.
    pub(super) fn read(source: &str, xml: Xml, lead: &str) -> Self {
        let whole = &source[xml.range()];
        let mut element = Self::new("");
        element.lead = kept(lead);
        if xml.is_comment() {
            return element.shaped(Shape::Comment, whole, xml.text().unwrap_or_default());
        }
        let mut at = xml.range().start + element.read_start_tag(whole, xml);
        if at < xml.range().end {
            let end_tag = xml.range().start + whole.rfind('<').unwrap_or_default();
            let mut words = String::new();
            for child in xml.children() {
                if child.is_element() || child.is_comment() {
                    let lead = element.read_gap(&source[at..child.range().start], &mut words);
                    element
                        .children
                        .push(Arc::new(Self::read(source, child, lead)));
                    at = child.range().end;
                } else {
                    words.extend(child.text());
                }
            }
            element.trail = kept(element.read_gap(&source[at..end_tag], &mut words));
            element.close = Some(kept(
                &source[end_tag + 2 + element.name.len()..xml.range().end],
            ));
        }
        element.refreshed()
    }

    fn shaped(mut self, shape: Shape, written: &str, text: &str) -> Self {
        (self.shape, self.tag_end, self.text) = (shape, kept(written), text.into());
        self.refreshed()
    }

    /// Returns the tag's length. The parser has found it well formed.
    fn read_start_tag(&mut self, whole: &str, xml: Xml) -> usize {
        let word = |text: &str| {
            text.find(|it| is_space(it) || "=/>".contains(it))
                .unwrap_or(0)
        };
        let (name, mut rest) = whole[1..].split_at(word(&whole[1..]));
        self.name = kept(name);
        // The parser lists no namespace among the attributes.
        let mut values = xml.attributes().map(|attribute| attribute.value());
        loop {
            let (lead, after) = split_space(rest);
            let (name, after) = after.split_at(word(after));
            let Some(open) = after.find(['"', '\'']).filter(|_| !name.is_empty()) else {
                let end = rest.find('>').map_or(0, |end| end + 1);
                self.tag_end = kept(&rest[..end]);
                return whole.len() - rest.len() + end;
            };
            let quoted = after[open + 1..]
                .split(&after[open..=open])
                .next()
                .unwrap_or_default();
            let written;
            (written, rest) = after.split_at(open + quoted.len() + 2);
            let value = if is_namespace(name) {
                None
            } else {
                values.next()
            };
            self.attributes.push(Attribute {
                lead: kept(lead),
                name: kept(name),
                value: value.unwrap_or(quoted).to_owned(),
                written: written.to_owned(),
            });
        }
    }

    /// Keeps any words between two tags, and returns the white space that ends them.
    fn read_gap<'gap>(&mut self, gap: &'gap str, words: &mut String) -> &'gap str {
        let (lead, rest) = split_space(gap);
        let written = rest.trim_end_matches(is_space);
        if !written.is_empty() {
            let mut piece = Self::new("");
            piece.lead = kept(lead);
            let text = Vec::from_iter(words.split_ascii_whitespace()).join(" ");
            self.children
                .push(Arc::new(piece.shaped(Shape::Words, written, &text)));
        }
        words.clear();
        if written.is_empty() {
            gap
        } else {
            &rest[written.len()..]
        }
    }

    /// Tells `note` of each element, and of its bytes in `out`.
    pub fn write(&self, out: &mut String, note: &mut impl FnMut(&Self, std::ops::Range<usize>)) {
        out.push_str(&self.lead);
        let start = out.len();
        if self.shape == Shape::Tags {
            out.extend(["<", &self.name]);
        }
        for attribute in &self.attributes {
            out.extend([&*attribute.lead, &attribute.name, &attribute.written]);
        }
        out.push_str(&self.tag_end);
        self.children
            .iter()
            .for_each(|child| child.write(out, note));
        if let Some(close) = &self.close {
            out.extend([&*self.trail, "</", &self.name, close]);
        }
        note(self, start..out.len());
    }

    /// Call this after any change.
    pub fn refresh(&mut self) {
        self.kind = match self.shape {
            Shape::Tags => Kind::of_class(self.class()),
            Shape::Comment => Kind::Comment,
            Shape::Words => Kind::Other,
        };
        if self.shape == Shape::Tags {
            let text = self.current_text();
            if *text != *self.text {
                self.text = text.into();
            }
        }
        let own = [
            &self.lead,
            &self.name,
            &self.tag_end,
            &self.trail,
            &self.name,
        ];
        let attributes = self
            .attributes
            .iter()
            .map(|it| it.lead.len() + it.name.len() + it.written.len());
        let mut weight = Weight {
            bytes: own
                .map(|text| text.len())
                .into_iter()
                .chain(attributes)
                .sum::<usize>()
                + 4,
            pieces: 2 + usize::from(self.close.is_some()),
            attributes: self.attributes.len(),
        };
        for child in &self.children {
            weight.bytes += child.weight.bytes;
            weight.pieces += child.weight.pieces;
            weight.attributes += child.weight.attributes;
        }
        self.weight = weight;
    }

    #[must_use]
    pub fn refreshed(mut self) -> Self {
        self.refresh();
        self
    }

    /// As written: `HBox` or `javafx.scene.layout.HBox`.
    pub fn class(&self) -> &str {
        let root_type = (self.name == "fx:root").then(|| self.attribute("type"));
        root_type.flatten().unwrap_or(&self.name)
    }

    /// An element such as `<children>` or `<HBox.margin>` sets a property of the one around it.
    pub fn is_property(&self) -> bool {
        let last = self.name.rsplit('.').next().unwrap_or_default();
        self.kind == Kind::Other && last.starts_with(char::is_lowercase) && !self.name.contains(':')
    }

    /// It adds nothing to the property that it stands in.
    pub fn is_inert(&self) -> bool {
        self.shape != Shape::Tags
            || ["fx:define", "fx:script"].contains(&&*self.name)
            || self.is_property()
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|it| it.name == name);
        found.map(|attribute| attribute.value.as_str())
    }

    /// The text directly inside it, with single spaces.
    pub fn words(&self) -> String {
        let words = self
            .children
            .iter()
            .filter(|it| it.shape == Shape::Words && !it.text.is_empty());
        Vec::from_iter(words.map(|it| &*it.text)).join(" ")
    }

    /// Itself and all below it, in the file's order.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.children.iter().rev().map(Arc::as_ref));
            Some(next)
        })
    }

    /// Whether an edit has changed nothing.
    pub fn is_same(&self, other: &Self) -> bool {
        let mut children = self.children.iter().zip(&other.children);
        (self.key, &self.name, &self.attributes) == (other.key, &other.name, &other.attributes)
            && (&self.tag_end, self.children.len()) == (&other.tag_end, other.children.len())
            && children.all(|(one, other)| Arc::ptr_eq(one, other) || one.is_same(other))
    }

    /// About how many elements' worth of memory it has that `other` does not share.
    pub fn unshared_with(&self, other: &Self) -> usize {
        let (old, new) = (&self.children, &other.children);
        let is_shared = |(one, other): &(&Arc<Self>, &Arc<Self>)| Arc::ptr_eq(one, other);
        let start = old.iter().zip(new).take_while(is_shared).count();
        let (old, new) = (&old[start..], &new[start..]);
        let end = old
            .iter()
            .rev()
            .zip(new.iter().rev())
            .take_while(is_shared)
            .count();
        let below = match (&old[..old.len() - end], &new[..new.len() - end]) {
            ([one], [other]) => one.unshared_with(other),
            (old, _) => old.iter().map(|child| child.weight.pieces / 2).sum(),
        };
        1 + self.children.len() / 32 + below
    }

    /// Gives it and the objects below it these keys, in order.
    pub fn rekey(&mut self, keys: &mut impl Iterator<Item = NodeKey>) {
        if !self.is_property() {
            self.key = keys.next().unwrap_or(self.key);
        }
        self.children
            .iter_mut()
            .for_each(|child| Arc::make_mut(child).rekey(keys));
    }

    pub fn remove_attribute(&mut self, name: &str) {
        self.attributes.retain(|attribute| attribute.name != name);
    }

    pub(super) fn set_comment(&mut self, text: &str, newline: &str) {
        let text = text.replace("\r\n", "\n").replace('\n', newline);
        (self.tag_end, self.text) = (format!("<!--{text}-->").into(), text.into());
    }
}

pub fn is_namespace(attribute: &str) -> bool {
    attribute.split(':').next() == Some("xmlns")
}

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '\r')
}

fn split_space(text: &str) -> (&str, &str) {
    text.split_at(text.len() - text.trim_start_matches(is_space).len())
}

/// The commonest pieces take no memory of their own.
fn kept(text: &str) -> Text {
    let common = ["", " ", ">", " />", "/>", "children", "fx:id", "text"];
    (common.into_iter().find(|&it| it == text)).map_or_else(|| text.to_owned().into(), Cow::from)
}
