//! Reads values from the syntax tree: numbers, lists, and groups of fields.

use std::ops::{Deref, RangeInclusive};

use super::reader::Reader;
use super::schema::{FieldInfo, Schema, VariantInfo, entries};
use crate::meteor::error::LevelError;
use crate::meteor::fields::{FIELDS, Field};
use crate::meteor::value::{Kind, Value};
use crate::ron_syntax::{self, Node, Shape, Slip, nearest};
use crate::text::clip;

/// How many items a list may have, unless its field says otherwise.
const MAX_ITEMS: usize = 64;

/// A field's name, and the range of its number or else the most items in its list.
#[derive(Debug, Clone)]
pub struct Slot {
    pub name: &'static str,
    pub limits: Option<RangeInclusive<f32>>,
}

impl Slot {
    pub const UNNAMED: Self = Self {
        name: "this",
        limits: None,
    };

    pub(super) fn real(&self) -> Kind {
        let limits = self.limits.clone().unwrap_or(-1e6..=1e6);
        Kind::Real(*limits.start(), *limits.end())
    }

    fn whole(&self) -> Kind {
        let limits = self.limits.clone().unwrap_or(0.0..=1e6);
        Kind::Whole(*limits.start() as u32, *limits.end() as u32)
    }

    fn max_items(&self) -> usize {
        (self.limits.as_ref()).map_or(MAX_ITEMS, |limits| *limits.end() as usize)
    }

    fn of_item(&self) -> Self {
        Self {
            name: self.name,
            limits: None,
        }
    }
}

pub trait Read: Default {
    /// Whether a field of this type can be left out though it states no default.
    const IS_OPTIONAL: bool = false;

    /// Reads over the value that is there, so that a group keeps the fields that it inherits.
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader);

    fn schema(slot: &Slot) -> Schema;

    fn from_node(node: &Node, slot: &Slot, reader: &mut Reader) -> Self {
        let mut value = Self::default();
        value.read(node, slot, reader);
        value
    }
}

/// A field's default, from its RON.
pub(super) fn initial<Value: Read>(default: &str) -> Value {
    if default.is_empty() {
        return Value::default();
    }
    let mut reader = Reader::default();
    let node = ron_syntax::parse(default).expect("a default is valid RON");
    let value = Value::from_node(&node, &Slot::UNNAMED, &mut reader);
    debug_assert_eq!(reader.problems, []);
    value
}

/// A struct that `group!` has declared.
pub trait Group: Default {
    const NAME: &'static str;

    fn fields() -> Vec<FieldInfo>;

    fn read_field(&mut self, name: &str, node: &Node, reader: &mut Reader);
}

/// What holds across a group's fields.
pub trait Review {
    /// These fields are read first, as they decide [`Review::is_idle`].
    const GATES: &'static [&'static str] = &[];

    /// Whether it can never take effect, as a rule whose condition is always false.
    fn is_idle(&self) -> bool {
        false
    }

    /// Runs before the fields are read.
    fn prepare(&mut self, _node: &Node, _reader: &mut Reader) {}

    fn review(&mut self, _node: &Node, _reader: &mut Reader) {}
}

impl<Fields: Group + Review> Read for Fields {
    const IS_OPTIONAL: bool = true;

    fn read(&mut self, node: &Node, _: &Slot, reader: &mut Reader) {
        let (mistakes, was_idle) = (reader.problems.len(), reader.is_idle);
        let (gates, rest) = checked_entries(node, &Self::fields(), reader)
            .into_iter()
            .partition::<Vec<_>, _>(|(name, _)| Self::GATES.contains(name));
        self.prepare(node, reader);
        for (name, value) in gates {
            self.read_field(name, value, reader);
        }
        reader.is_idle |= self.is_idle();
        for (name, value) in rest {
            self.read_field(name, value, reader);
        }
        // A field that could not be read would only bring false alarms.
        if reader.problems.len() == mistakes {
            self.review(node, reader);
        }
        reader.is_idle = was_idle;
    }

    fn schema(_: &Slot) -> Schema {
        Schema::Group(Self::NAME, Self::fields)
    }
}

/// The known fields that `node` gives. Reports the unknown, the repeated and the missing.
pub(super) fn checked_entries<'n, 'a>(
    node: &'n Node<'a>,
    fields: &[FieldInfo],
    reader: &mut Reader,
) -> Vec<(&'a str, &'n Node<'a>)> {
    if node.shape == Shape::Map {
        reader.report(|| node.problem(Slip::NotRoundBrackets.into()));
        return Vec::new();
    }
    let (mut known, mistakes) = (Vec::<(&str, &Node)>::new(), reader.problems.len());
    for (index, (name, value)) in entries(node, fields).into_iter().enumerate() {
        let head = node.items.get(index).map_or(node, |item| item.head());
        if name.is_empty() || fields.is_empty() {
            reader.report(|| head.problem(Slip::Extra(clip(head.text())).into()));
        } else if fields.iter().all(|field| field.name != name) {
            reader.report(|| {
                let nearest = nearest(name, fields.iter().map(|field| field.name));
                let (found, nearest) = (clip(name), nearest.unwrap_or_default().to_owned());
                let suggestion = Some(nearest.clone());
                (head.problem(Slip::UnknownField { found, nearest }.into())).suggesting(suggestion)
            });
        } else if known.iter().any(|(earlier, _)| *earlier == name) {
            reader.report(|| head.problem(Slip::Repeated(name.into()).into()));
        } else {
            known.push((name, value));
        }
    }
    // A misspelt field is not missing as well.
    if reader.problems.len() == mistakes {
        report_missing(node, fields, &known, reader);
    }
    known
}

fn report_missing(node: &Node, fields: &[FieldInfo], given: &[(&str, &Node)], reader: &mut Reader) {
    let is_missing = |field: &&FieldInfo| given.iter().all(|(name, _)| *name != field.name);
    for field in fields.iter().filter(|it| it.is_required).filter(is_missing) {
        reader.report(|| node.problem(Slip::MissingField(field.name.into()).into()));
    }
}

/// Which of `variants` a node is, with the fields that it gives.
pub(super) fn variant<'n, 'a>(
    node: &'n Node<'a>,
    variants: &[VariantInfo],
    slot: &Slot,
    reader: &mut Reader,
) -> Option<(&'static str, Vec<(&'a str, &'n Node<'a>)>)> {
    let plain = variants.iter().find(|variant| variant.is_plain);
    let name = VariantInfo::name_of(node);
    let Some(variant) = VariantInfo::of(variants, node) else {
        reader.report(|| {
            let found = name.unwrap_or(node.text().trim_matches('"'));
            let names = variants.iter().filter(|it| !it.is_plain).map(|it| it.name);
            let nearest = nearest(found, names.clone()).unwrap_or_default();
            let mut expected = match Vec::from_iter(names) {
                few if few.len() <= 8 => format!("one of {}", few.join(", ")),
                _ => format!("a known name, such as {nearest}"),
            };
            expected
                .extend(plain.map(|plain| format!(", or {}", plain.help.trim().to_lowercase())));
            let slip = Slip::BadValue {
                subject: format!("`{}`", slot.name).into(),
                expected: expected.trim_end_matches('.').into(),
                found: clip(name.unwrap_or(node.text())).into(),
            };
            let rest = name.map_or("", |name| &node.text()[name.len()..]);
            (node.problem(slip.into())).suggesting(Some(format!("{nearest}{rest}")))
        });
        return None;
    };
    let mistakes = reader.problems.len();
    let given = if variant.is_plain {
        vec![(variant.fields[0].name, node)]
    } else if node.shape == Shape::Atom {
        report_missing(node, &variant.fields, &[], reader);
        Vec::new()
    } else {
        checked_entries(node, &variant.fields, reader)
    };
    (reader.problems.len() == mistakes).then_some((variant.name, given))
}

/// The value of the dial that `node` names, such as `"boss.speed"`, if it names one.
pub(super) fn dial(node: &Node, reader: &mut Reader) -> Option<f32> {
    let field = Field::find(node.text().strip_prefix('"')?.strip_suffix('"')?)?;
    let number = match field.get(reader.level?) {
        Value::Whole(whole) => whole as f32,
        Value::Real(real) => real,
        Value::Flag(flag) => flag.into(),
        Value::Text(_) => return None,
    };
    if !reader.is_idle {
        reader.dials_read.insert(field.path);
    }
    Some(number)
}

/// A number of this `kind`: written out, a dial's, or `Times(dial, factor)`.
pub(super) fn number(node: &Node, kind: Kind, name: &str, reader: &mut Reader) -> Option<f32> {
    let named = match &node.items[..] {
        [a, b] if node.type_name == "Times" => {
            let [a, b] = [a, b].map(|it| number(&it.value, Slot::UNNAMED.real(), name, reader));
            Some(a? * b?)
        }
        _ => dial(node, reader),
    };
    let fits = |number: f32| match kind {
        Kind::Whole(least, most) => {
            number.fract() == 0.0 && (least as f32..=most as f32).contains(&number)
        }
        Kind::Real(least, most) => (least..=most).contains(&number),
        _ => false,
    };
    match named {
        Some(number) if fits(number) => return Some(number),
        Some(number) => reader.refuse(node, format!("`{name}` must be {kind}; this is {number}")),
        None => match kind.read(name, node) {
            Ok(Value::Whole(whole)) => return Some(whole as f32),
            Ok(Value::Real(real)) => return Some(real),
            Ok(_) => {}
            Err(_)
                if as_dial_name(node)
                    .is_some_and(|it| reader.counters.iter().any(|known| known == it)) =>
            {
                let cause = format!(
                    "`{name}` is fixed, so a counter cannot stand here; ask about it in a rule's `if`"
                );
                reader.refuse(node, cause);
            }
            Err(_) if let Some(name) = as_dial_name(node) => {
                let dials = Vec::from_iter(FIELDS.iter().map(|field| field.path));
                reader.unknown(node, "dial", name, &dials);
            }
            Err(problem) => reader.report(|| problem),
        },
    }
    None
}

fn as_dial_name<'a>(node: &Node<'a>) -> Option<&'a str> {
    let name = node.text().strip_prefix('"')?.strip_suffix('"')?;
    name.starts_with(char::is_alphabetic).then_some(name)
}

pub(super) fn text(node: &Node, name: &str, reader: &mut Reader) -> Option<String> {
    match Kind::Text.read(name, node) {
        Ok(Value::Text(text)) => return Some(text),
        Ok(_) => {}
        Err(problem) => reader.report(|| problem),
    }
    None
}

impl Read for f32 {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        *self = number(node, slot.real(), slot.name, reader).unwrap_or(*self);
    }

    fn schema(slot: &Slot) -> Schema {
        Schema::Simple(slot.real())
    }
}

impl Read for u32 {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        *self = number(node, slot.whole(), slot.name, reader).map_or(*self, |it| it as u32);
    }

    fn schema(slot: &Slot) -> Schema {
        Schema::Simple(slot.whole())
    }
}

impl Read for bool {
    const IS_OPTIONAL: bool = true;

    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        match Kind::Flag.read(slot.name, node) {
            Ok(flag) => *self = flag == Value::Flag(true),
            Err(problem) => reader.report(|| problem),
        }
    }

    fn schema(_: &Slot) -> Schema {
        Schema::Simple(Kind::Flag)
    }
}

impl Read for String {
    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        *self = text(node, slot.name, reader).unwrap_or_default();
    }

    fn schema(_: &Slot) -> Schema {
        Schema::Simple(Kind::Text)
    }
}

/// `None` takes back what is inherited.
impl<Inner: Read> Read for Option<Inner> {
    const IS_OPTIONAL: bool = true;

    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        match &node.items[..] {
            _ if node.text() == "None" => *self = None,
            [only] if node.type_name == "Some" => {
                let inner = only.value.text();
                let wrapped = node.problem(LevelError::Slip(Slip::Wrapped(clip(inner))));
                reader.report(|| wrapped.suggesting(Some(inner.into())));
            }
            _ => self.get_or_insert_default().read(node, slot, reader),
        }
    }

    fn schema(slot: &Slot) -> Schema {
        Inner::schema(slot)
    }
}

impl<Item: Read> Read for Vec<Item> {
    const IS_OPTIONAL: bool = true;

    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        let (nodes, most) = (node.listed(), slot.max_items());
        if nodes.len() > most {
            return reader.refuse(node, format!("`{}` may hold {most} at most", slot.name));
        }
        let item = |node| Item::from_node(node, &slot.of_item(), reader);
        *self = nodes.into_iter().map(item).collect();
    }

    fn schema(slot: &Slot) -> Schema {
        Schema::List(Item::schema(&slot.of_item()).into(), slot.max_items())
    }
}

/// A list that adds to the one that it inherits.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Added<Item>(pub Vec<Item>);

impl<Item> Deref for Added<Item> {
    type Target = [Item];

    fn deref(&self) -> &[Item] {
        &self.0
    }
}

impl<Item: Read> Read for Added<Item> {
    const IS_OPTIONAL: bool = true;

    fn read(&mut self, node: &Node, slot: &Slot, reader: &mut Reader) {
        self.0.extend(Vec::from_node(node, slot, reader));
        if self.len() > slot.max_items() {
            let (name, most) = (slot.name, slot.max_items());
            reader.refuse(
                node,
                format!("`{name}` may hold {most}, with what it inherits"),
            );
        }
    }

    fn schema(slot: &Slot) -> Schema {
        Vec::<Item>::schema(slot)
    }
}

/// The entries of `{"name": value, ...}`, each with its name.
pub(super) fn named<'n, 'a>(
    map: &'n Node<'a>,
    field: &str,
    reader: &mut Reader,
) -> Vec<(String, &'n ron_syntax::Item<'a>)> {
    if map.shape != Shape::Map {
        let cause = format!("`{field}` goes in curly brackets; write {{\"name\": value, ...}}");
        reader.refuse(map, cause);
        return Vec::new();
    }
    let name = |item: &'n ron_syntax::Item<'a>| Some((text(item.head(), "a name", reader)?, item));
    map.items.iter().filter_map(name).collect()
}
