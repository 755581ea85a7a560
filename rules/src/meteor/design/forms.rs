//! The edits that a form makes to a design's text. Each returns the whole file, changed only there.

use super::schema::{FieldInfo, Schema, VariantInfo, entries};
use crate::meteor::value::{Kind, Value};
use crate::ron_syntax::{self, Node, Shape};

/// What a level can name.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Names {
    pub things: Vec<String>,
    pub counters: Vec<String>,
    pub images: Vec<String>,
    pub sounds: Vec<String>,
}

pub fn quoted(text: &str) -> String {
    Value::Text(text.to_owned()).to_string()
}

pub fn unquoted(node: &Node) -> Option<String> {
    ron::from_str(node.text()).ok()
}

impl Schema {
    /// A value to begin with.
    pub fn starter(&self, names: &Names) -> String {
        let first = |list: &[String], liked: &str| {
            let name = list.iter().find(|name| *name == liked).or(list.first());
            quoted(name.map_or(liked, String::as_str))
        };
        match self {
            Self::Simple(Kind::Flag) => "true".into(),
            Self::Simple(kind) | Self::Span(kind) => match *kind {
                Kind::Whole(least, greatest) => 1.clamp(least, greatest).to_string(),
                Kind::Real(least, greatest) => 1.0_f32.clamp(least, greatest).to_string(),
                _ => quoted("Text"),
            },
            Self::Value => "1".into(),
            Self::Point => "(0, 100)".into(),
            Self::Colour => quoted("#4fd9ff"),
            Self::Image => first(&names.images, "aliens.png"),
            Self::Sound => first(&names.sounds, "fire.wav"),
            Self::Thing | Self::Things => first(&names.things, "bullet"),
            Self::Counter => first(&names.counters, "counter"),
            Self::Filter => "Enemy".into(),
            Self::List(item, _) => format!("[{}]", item.starter(names)),
            Self::Map(_) => "{}".into(),
            Self::Group(_, fields) => format!("({})", starters(&fields(), names)),
            Self::Choice(_, variants) => variants()[0].starter(names),
        }
    }
}

/// The fields that must be given, or without which the whole would do nothing.
fn starters(fields: &[FieldInfo], names: &Names) -> String {
    let is_needed = |field: &&FieldInfo| {
        field.is_required
            || field.default.is_empty() && ["thing", "do", "points"].contains(&field.name)
    };
    let entry = |field: &FieldInfo| format!("{}: {}", field.name, field.starter(names));
    Vec::from_iter(fields.iter().filter(is_needed).map(entry)).join(", ")
}

impl FieldInfo {
    pub fn starter(&self, names: &Names) -> String {
        match self.default {
            "" => (self.schema)().starter(names),
            default => default.to_owned(),
        }
    }
}

impl VariantInfo {
    pub fn starter(&self, names: &Names) -> String {
        match starters(&self.fields, names) {
            _ if self.is_plain => self.fields[0].starter(names),
            given if given.is_empty() => self.name.to_owned(),
            given => format!("{}({given})", self.name),
        }
    }
}

/// A value that has fields, however it is written: `Chase`, `Chase(Enemy, 5)`, `(size: 3)` or, for
/// its first field alone, `"ships.png"`.
pub struct Fields<'n, 'a> {
    node: &'n Node<'a>,
    /// Empty unless it is a variant.
    name: &'a str,
    pub given: Vec<(&'a str, &'n Node<'a>)>,
}

impl<'n, 'a> Fields<'n, 'a> {
    pub fn of_group(node: &'n Node<'a>, fields: &[FieldInfo]) -> Self {
        let (name, given) = ("", entries(node, fields));
        Self { node, name, given }
    }

    pub fn of_variant(node: &'n Node<'a>, variant: &VariantInfo) -> Self {
        let given = match node.shape {
            Shape::Atom => Vec::new(),
            _ => entries(node, &variant.fields),
        };
        let name = variant.name;
        Self { node, name, given }
    }

    fn is_by_name(&self) -> bool {
        self.node.shape == Shape::Group && self.node.items.iter().all(|item| item.key.is_some())
    }

    /// Written out by name, as values in order would shift.
    fn respelled<'v>(&self, entries: impl Iterator<Item = (&'v str, &'v str)>) -> String {
        let entries = Vec::from_iter(entries.map(|(name, value)| format!("{name}: {value}")));
        (self.node).replaced(&format!("{}({})", self.name, entries.join(", ")))
    }

    fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.given.iter().map(|&(name, node)| (name, node.text()))
    }

    pub fn get(&self, field: &str) -> Option<&'n Node<'a>> {
        self.given
            .iter()
            .find(|(name, _)| *name == field)
            .map(|it| it.1)
    }

    pub fn with(&self, field: &str, value: &str) -> String {
        match self.get(field) {
            Some(node) => node.replaced(value),
            None if self.is_by_name() => self.node.appended(&format!("{field}: {value}")),
            None => self.respelled(self.texts().chain([(field, value)])),
        }
    }

    pub fn without(&self, index: usize) -> String {
        let others = self
            .texts()
            .enumerate()
            .filter(|&(other, _)| other != index);
        match self.is_by_name() {
            true => self.node.without(index),
            false => self.respelled(others.map(|(_, entry)| entry)),
        }
    }
}

/// With `value` at the end of a list, which may be one value with no brackets.
pub fn pushed(list: &Node, value: &str) -> String {
    match list.shape {
        Shape::List | Shape::Map => list.appended(value),
        _ => list.replaced(&format!("[{}, {value}]", list.text())),
    }
}

pub fn removed(list: &Node, index: usize) -> String {
    match list.shape {
        Shape::List | Shape::Map => list.without(index),
        _ => list.replaced("[]"),
    }
}

/// With `value` in one of a file's own lists or maps, which is begun with `empty` if it is not there.
/// A file of dials alone becomes a design. `None` if the file cannot be read.
pub fn added(source: &str, field: &str, empty: &str, value: &str) -> Option<String> {
    let source = designed(source)?;
    let file = ron_syntax::parse(&source).ok()?;
    match file.find(field) {
        Some(list) => Some(pushed(list, value)),
        None => added(&file.with(field, empty)?, field, empty, value),
    }
}

/// As a file of version 2, which plays the same.
pub fn designed(source: &str) -> Option<String> {
    let file = ron_syntax::parse(source).ok()?;
    match file.find("version")?.text() {
        "1" => file.with("version", "2"),
        _ => Some(source.to_owned()),
    }
}

/// With another name for a thing, wherever the file names it. `None` if it never does.
pub fn renamed(source: &str, old: &str, new: &str) -> Option<String> {
    /// Where the same word is not a thing's name.
    const OTHER_WORDS: [&str; 10] = [
        "counters", "counter", "name", "title", "about", "label", "text", "meter", "Count", "Say",
    ];
    fn find(node: &Node, name: &str, spans: &mut Vec<std::ops::Range<usize>>) {
        spans.extend((node.text() == name).then(|| node.span()));
        let is_other = |word| OTHER_WORDS.contains(&word);
        for item in node
            .items
            .iter()
            .filter(|it| !is_other(it.name()) && !is_other(it.value.type_name))
        {
            (item.key.iter().chain([&item.value])).for_each(|node| find(node, name, spans));
        }
    }
    let (mut spans, mut text) = (Vec::new(), source.to_owned());
    find(&ron_syntax::parse(source).ok()?, &quoted(old), &mut spans);
    (spans.iter().rev()).for_each(|span| text.replace_range(span.clone(), &quoted(new)));
    (!spans.is_empty()).then_some(text)
}
