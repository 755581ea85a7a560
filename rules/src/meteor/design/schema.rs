//! A description of what may be written where, for the workshop's forms and for the manual.

use crate::meteor::value::Kind;
use crate::ron_syntax::{Node, Shape};

#[derive(Debug, Clone)]
pub enum Schema {
    /// A number, a switch or text.
    Simple(Kind),
    /// `2` or `(1, 3)`.
    Span(Kind),
    Point,
    Colour,
    Image,
    Sound,
    Thing,
    /// A thing's name, several names, or names with weights.
    Things,
    /// A thing's name or a side.
    Filter,
    Counter,
    /// A number, or a counter's name.
    Value,
    /// With its limit. One item may stand without the brackets.
    List(Box<Schema>, usize),
    /// From text to this.
    Map(Box<Schema>),
    /// With its type's name.
    Group(&'static str, fn() -> Vec<FieldInfo>),
    Choice(&'static str, fn() -> Vec<VariantInfo>),
}

#[derive(Debug, Clone)]
pub struct FieldInfo {
    pub name: &'static str,
    pub help: &'static str,
    /// As RON. Empty if it is required, or if leaving it out means none.
    pub default: &'static str,
    pub is_required: bool,
    pub schema: fn() -> Schema,
}

#[derive(Debug, Clone)]
pub struct VariantInfo {
    pub name: &'static str,
    pub help: &'static str,
    pub fields: Vec<FieldInfo>,
    /// Its value is written alone, without its name: `90` for `Degrees(90)`.
    pub is_plain: bool,
}

impl VariantInfo {
    /// Which of `variants` a node is.
    pub fn of<'v>(variants: &'v [Self], node: &Node) -> Option<&'v Self> {
        let name = Self::name_of(node);
        // A side is a plain value too, where a thing's name would be one.
        let is_plain = |it: &&Self| {
            it.is_plain && (name.is_none() || matches!((it.fields[0].schema)(), Schema::Filter))
        };
        let named = variants
            .iter()
            .find(|it| Some(it.name) == name && !it.is_plain);
        named.or_else(|| variants.iter().find(is_plain))
    }

    /// The name of the variant that `node` is, unless it is a plain value.
    pub fn name_of<'a>(node: &Node<'a>) -> Option<&'a str> {
        let name = match node.shape {
            Shape::Atom => node.text(),
            _ => node.type_name,
        };
        let is_value = matches!(name, "true" | "false" | "Times");
        (name.starts_with(char::is_alphabetic) && !is_value).then_some(name)
    }
}

/// The name and the value of each field that `node` gives. Values without names fill `fields` in
/// order, and so does a lone value with no brackets; one too many has an empty name.
pub fn entries<'n, 'a>(node: &'n Node<'a>, fields: &[FieldInfo]) -> Vec<(&'a str, &'n Node<'a>)> {
    let by_order = |index: usize| fields.get(index).map_or("", |field| field.name);
    if node.shape != Shape::Group {
        return vec![(by_order(0), node)];
    }
    let items = node.items.iter().enumerate();
    let named = items.map(|(index, item)| match item.key {
        Some(_) => (item.name(), &item.value),
        None => (by_order(index), &item.value),
    });
    named.collect()
}
