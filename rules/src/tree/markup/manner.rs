//! How one file is written, so that what an edit adds looks like the rest.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

use super::syntax::Text;
use super::syntax::{Attribute, Element, NodeKey, Shape};

/// Scene Builder's.
const USUAL_INDENT: &str = "   ";

#[derive(Debug, Clone, PartialEq)]
pub struct Manner {
    pub(super) newline: &'static str,
    /// One level of indentation.
    step: String,
    pub(super) encoding: &'static Encoding,
    /// Java reads nothing higher as we would write it.
    highest: char,
}

impl Manner {
    /// For a tree that is in no FXML file.
    pub const UNWRITTEN: Self = Self {
        newline: "\n",
        step: String::new(),
        encoding: UTF_8,
        highest: char::MAX,
    };

    pub(super) fn of(source: &str, root: &Element, encoding: &'static Encoding) -> Self {
        let line_end = source.find(['\r', '\n']).map_or("", |at| &source[at..]);
        let step = root.walk().find_map(|parent| {
            let inner = parent.children.first()?.indent()?;
            inner
                .strip_prefix(parent.indent().unwrap_or_default())
                .filter(|step| !step.is_empty())
        });
        let label = crate::text::declared_label(source.as_bytes()).map(str::to_ascii_lowercase);
        let declared = label
            .as_ref()
            .map(|label| Encoding::for_label(label.as_bytes()));
        Self {
            newline: ["\r\n", "\r"]
                .into_iter()
                .find(|end| line_end.starts_with(end))
                .unwrap_or("\n"),
            step: step.unwrap_or(USUAL_INDENT).to_owned(),
            encoding,
            highest: match label.as_deref() {
                // The web takes these names for Windows-1252, and Java does not.
                Some("iso-8859-1" | "latin1") if encoding != UTF_8 => '\u{ff}',
                Some("us-ascii" | "ascii") => '\x7f',
                _ if declared.unwrap_or(Some(UTF_8)) == Some(encoding) => char::MAX,
                _ if source.starts_with('\u{feff}') => char::MAX,
                _ => '\x7f',
            },
        }
    }

    pub fn holds(&self, character: char) -> bool {
        character.is_ascii()
            || character <= self.highest
                && !self.encoding.encode(character.encode_utf8(&mut [0; 4])).2
    }

    pub fn quoted(&self, value: &str, quote: char) -> String {
        let escaped = crate::xml::escape(value).replace(quote, "&apos;");
        // Bare, these three would be read as spaces.
        let escaped = self.referring(&escaped, |it| matches!(it, '\t' | '\n' | '\r'));
        format!("{quote}{escaped}{quote}")
    }

    /// Writes by its number each character that the file cannot hold, or that is `also` wanted so.
    fn referring(&self, text: &str, also: impl Fn(char) -> bool) -> String {
        let mut written = String::with_capacity(text.len());
        for character in text.chars() {
            match also(character) || !self.holds(character) {
                true => written += &format!("&#{};", u32::from(character)),
                false => written.push(character),
            }
        }
        written
    }

    /// Markup from another file, with this one's line ends and characters.
    fn adapted(&self, written: &str) -> String {
        let lines = written.replace("\r\n", "\n").replace('\r', "\n");
        self.referring(&lines.replace('\n', self.newline), |_| false)
    }

    fn line(&self, indent: &str) -> String {
        [self.newline, indent].concat()
    }

    pub fn deeper(&self, indent: &str) -> String {
        [indent, &self.step].concat()
    }
}

fn indent_in(space: &str) -> Option<&str> {
    space.rsplit_once(['\n', '\r']).map(|(_, indent)| indent)
}

impl Element {
    /// `None` unless it starts a line.
    pub fn indent(&self) -> Option<&str> {
        indent_in(&self.lead)
    }

    pub fn set_attribute(&mut self, name: impl Into<Text>, value: &str, manner: &Manner) {
        let name = name.into();
        if let Some(old) = self.attributes.iter_mut().find(|it| it.name == name) {
            if old.value != value {
                let open = old.written.find(['"', '\'']).unwrap_or_default();
                let quote = if old.written.ends_with('\'') {
                    '\''
                } else {
                    '"'
                };
                old.written
                    .replace_range(open.., &manner.quoted(value, quote));
                value.clone_into(&mut old.value);
            }
            return;
        }
        let is_one_to_a_line = self
            .attributes
            .iter()
            .skip(1)
            .all(|it| it.lead.contains('\n'));
        let last = self.attributes.last().filter(|_| is_one_to_a_line);
        let mut new = Attribute {
            lead: last.map_or(" ".into(), |last| last.lead.clone()),
            written: format!("={}", manner.quoted(value, '"')),
            value: value.to_owned(),
            name,
        };
        // Scene Builder puts the id first, and the namespaces last.
        let mut place = self.attributes.len();
        if let Some(first) = self.attributes.first().filter(|_| new.name == "fx:id") {
            (new.lead, place) = (first.lead.clone(), 0);
        }
        self.attributes.insert(place, new);
    }

    /// A new element like this one, laid out in `manner` as if it stood at `indent`.
    #[must_use]
    pub fn copied(&self, indent: &str, manner: &Manner) -> Self {
        let mut copy = self.clone();
        copy.key = NodeKey::fresh();
        let inner = manner.deeper(indent);
        for attribute in &mut copy.attributes {
            attribute.written = manner.adapted(&attribute.written);
            if indent_in(&attribute.lead).is_some() {
                attribute.lead = manner.line(&inner).into();
            }
        }
        for child in &mut copy.children {
            *child = Arc::new(child.copied(&inner, manner));
        }
        (copy.lead, copy.trail) = (manner.line(indent).into(), manner.line(indent).into());
        copy.tag_end = manner.adapted(&copy.tag_end).into();
        if copy
            .children
            .iter()
            .all(|child| child.shape == Shape::Words)
        {
            copy.trail = "".into();
            copy.children
                .iter_mut()
                .for_each(|words| Arc::make_mut(words).lead = "".into());
        }
        copy.refreshed()
    }

    /// Moves its lines from one indentation to another.
    fn shift(&mut self, old: &str, new: &str) {
        let leads = self
            .attributes
            .iter_mut()
            .map(|attribute| &mut attribute.lead);
        for space in leads.chain([&mut self.lead, &mut self.trail]) {
            if let Some(rest) = indent_in(space).and_then(|indent| indent.strip_prefix(old)) {
                *space = [&space[..space.len() - rest.len() - old.len()], new, rest]
                    .concat()
                    .into();
            }
        }
        self.children
            .iter_mut()
            .for_each(|child| Arc::make_mut(child).shift(old, new));
        self.refresh();
    }

    /// Puts `child` at `place`, set out like its neighbours. `indent` is this element's.
    pub fn adopt(&mut self, place: usize, child: Self, indent: &str, manner: &Manner) {
        let neighbour = self.children.get(place).or(self.children.last());
        let lead = match neighbour.map(|neighbour| (neighbour, neighbour.indent())) {
            Some((_, Some(indent))) => manner.line(indent),
            Some((neighbour, None)) => neighbour.lead.to_string(),
            None => manner.line(&manner.deeper(indent)),
        };
        if self.close.is_none() {
            (self.tag_end, self.close) = (">".into(), Some(">".into()));
        }
        if self.children.is_empty() && indent_in(&self.trail).is_none() {
            self.trail = manner.line(indent).into();
        }
        self.children.insert(place, Arc::new(child.led_by(lead)));
    }

    /// Takes the place of `other`, whose white space it keeps.
    pub fn replace(other: &mut Arc<Self>, with: Self) {
        *other = Arc::new(with.led_by(other.lead.to_string()));
    }

    fn led_by(mut self, lead: String) -> Self {
        if let Some((old, new)) = self
            .indent()
            .zip(indent_in(&lead))
            .filter(|(old, new)| old != new)
        {
            let old = old.to_owned();
            self.shift(&old, new);
        }
        self.lead = lead.into();
        self.refreshed()
    }

    /// An element that is left empty closes itself.
    pub fn release(&mut self, place: usize) -> Arc<Self> {
        let child = self.children.remove(place);
        if self.children.is_empty() {
            (self.tag_end, self.trail, self.close) = (" />".into(), "".into(), None);
        }
        child
    }

    /// An element to be filled by [`Element::adopt`] with an empty `indent`, and then placed.
    pub fn unplaced(name: &str) -> Self {
        let mut element = Self::new(name.to_owned());
        element.lead = "\n".into();
        element
    }
}
