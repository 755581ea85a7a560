//! Reading and setting a property, whether it stands in an attribute or in an element.

use std::borrow::Cow;
use std::sync::Arc;

use super::manner::Manner;
use super::syntax::Element;
use super::syntax::Shape;
use crate::tree::kind::Kind;
use crate::tree::literals::sides;
use crate::tree::literals::{escape, font, unescape};
use crate::tree::property::{Property, Value};
use crate::tree::refusal::{Refusal, check_text};

const SIDES: [&str; 4] = ["top", "right", "bottom", "left"];
const ALL_SIDES: &str = "topRightBottomLeft";

/// A property's value, as the inspector and `tree set` word it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Setting<'element> {
    pub text: Cow<'element, str>,
    /// JavaFX looks it up: `%key`, `$variable`, `${binding}` or `@path`.
    pub is_reference: bool,
}

impl<'element> Setting<'element> {
    fn of_attribute(written: &'element str) -> Self {
        let plain = unescape(written);
        Self {
            text: plain.unwrap_or(written).into(),
            is_reference: plain.is_none(),
        }
    }

    fn plain(text: impl Into<Cow<'element, str>>) -> Self {
        let (text, is_reference) = (text.into(), false);
        Self { text, is_reference }
    }
}

/// Each of an element's properties that `find` knows, with its value.
pub fn settings<'element>(
    element: &'element Element,
    find: impl Fn(&str) -> Option<&'static Property> + Copy,
) -> impl Iterator<Item = (&'static Property, Setting<'element>)> {
    let attributes = (element.attributes.iter())
        .filter_map(move |it| Some((find(&it.name)?, Setting::of_attribute(&it.value))));
    let elements = element
        .children
        .iter()
        .filter(|child| child.is_property())
        .filter_map(move |child| {
            let property = find(&child.name)?;
            Some((property, simple_value(child, property.value)?))
        });
    attributes.chain(elements)
}

pub fn get<'element>(
    element: &'element Element,
    property: &'static Property,
) -> Option<Setting<'element>> {
    let found = settings(element, |name| (name == property.name).then_some(property)).next();
    let bare =
        || Some(element.words()).filter(|words| property.name == "text" && !words.is_empty());
    found
        .map(|(_, setting)| setting)
        .or_else(|| bare().map(Setting::plain))
}

/// Whether a property element of `owner` shows as a value in the inspector, and not as nodes.
pub fn is_absorbed(owner: Kind, child: &Element) -> bool {
    let property = match child.name.split_once('.') {
        Some((parent, _)) => Kind::of_class(parent).child_property(&child.name),
        None => owner.property(&child.name),
    };
    // What has a name of its own is a node, as others may refer to it.
    let is_named = || {
        child
            .children
            .iter()
            .any(|it| it.attribute("fx:id").is_some())
    };
    property.is_some_and(|property| simple_value(child, property.value).is_some()) && !is_named()
}

fn simple_value(holder: &Element, value: Value) -> Option<Setting<'_>> {
    let objects = Vec::from_iter(
        holder
            .children
            .iter()
            .filter(|it| it.shape != Shape::Words)
            .map(Arc::as_ref),
    );
    let is_simple = |it: &&Element| it.children.is_empty();
    if !holder.attributes.is_empty() || !objects.iter().all(is_simple) {
        return None;
    }
    match objects[..] {
        [] => Some(Setting::plain(holder.words())),
        _ => value_of(&objects, value),
    }
}

/// What an `<Insets>`, a `<Font>` and the like stand for, or a list of strings.
pub fn value_of<'element>(
    objects: &[&'element Element],
    value: Value,
) -> Option<Setting<'element>> {
    let &object = objects.first()?;
    let part = |name| object.attribute(name);
    let text = match (value, object.name.rsplit('.').next()?) {
        (Value::Insets, "Insets") if part("fx:constant").is_none() => {
            let sides = SIDES.map(|side| part(side).or(part(ALL_SIDES)).unwrap_or("0"));
            let sides = sides.map(|side| side.strip_suffix(".0").unwrap_or(side));
            if sides == [sides[0]; 4] {
                sides[0].to_owned()
            } else {
                sides.join(" ")
            }
        }
        (Value::Font, "Font") => {
            let size = part("size").map(|size| size.strip_suffix(".0").unwrap_or(size));
            Vec::from_iter(part("name").into_iter().chain(size)).join(" ")
        }
        (Value::Tooltip, "Tooltip") => {
            return Some(Setting::of_attribute(part("text").unwrap_or_default()));
        }
        (Value::Colour, "Color") if part("red").is_some() => {
            let byte = |name| {
                (255.0 * part(name).map_or(Ok(1.0), str::parse::<f64>).unwrap_or(0.0)).round() as u8
            };
            let [red, green, blue, opacity] = ["red", "green", "blue", "opacity"].map(byte);
            format!("#{red:02x}{green:02x}{blue:02x}{opacity:02x}")
        }
        (Value::Insets | Value::Font | Value::Tooltip, _) => return None,
        _ => {
            let word = |it: &&Element| {
                it.attribute("fx:value")
                    .or(it.attribute("fx:constant"))
                    .map(str::to_owned)
            };
            objects
                .iter()
                .map(word)
                .collect::<Option<Vec<_>>>()?
                .join(", ")
        }
    };
    Some(Setting::plain(text))
}

/// What a property is to become, once what was typed has been checked.
#[derive(Debug, Clone, PartialEq)]
pub enum Written {
    Unset,
    Attribute(String),
    /// An object of this class, with these attributes set or removed.
    Object(&'static str, Vec<(&'static str, Option<String>)>),
}

impl Written {
    pub fn of(value: Value, typed: &str) -> Result<Self, Refusal> {
        check_text(typed)?;
        let is_text = matches!(value, Value::Text | Value::Tooltip);
        let typed = if is_text { typed } else { typed.trim() };
        let refusal = || Refusal::BadValue(crate::text::clip(typed), value.expected());
        Ok(match value {
            _ if typed.is_empty() => Self::Unset,
            Value::Text => Self::Attribute(escape(typed)),
            Value::Tooltip => Self::Object("Tooltip", vec![("text", Some(escape(typed)))]),
            // No value of the other sorts starts so, and JavaFX looks such a one up.
            _ if typed.starts_with(['$', '%'])
                && typed.len() > 1
                && !matches!(value, Value::Id | Value::Class) =>
            {
                Self::Attribute(typed.to_owned())
            }
            Value::Insets => {
                let sides = sides(typed).ok_or_else(refusal)?;
                let sides = SIDES
                    .into_iter()
                    .zip(sides.map(|it| (it != 0.0).then(|| format!("{it:?}"))));
                Self::Object("Insets", sides.chain([(ALL_SIDES, None)]).collect())
            }
            Value::Font => {
                let (name, size) = font(typed);
                // JavaFX has no Font without a size.
                let size = size.filter(|size| *size > 0.0).ok_or_else(refusal)?;
                let name = match &*name.to_lowercase() {
                    "bold" => "System Bold",
                    "italic" => "System Italic",
                    _ => name,
                };
                let name = Some(escape(name)).filter(|name| !name.is_empty());
                Self::Object(
                    "Font",
                    vec![("name", name), ("size", Some(format!("{size:?}")))],
                )
            }
            _ => Self::Attribute(value.spelled(typed).ok_or_else(refusal)?),
        })
    }

    pub fn apply(&self, element: &mut Element, name: &str, indent: &str, manner: &Manner) {
        let holder = element.children.iter().position(|child| child.name == name);
        let Self::Object(class, parts) = self else {
            holder.map(|place| element.release(place));
            while let Some(place) = (element.children.iter())
                .position(|it| name == "text" && it.shape == Shape::Words && !it.text.is_empty())
            {
                element.release(place);
            }
            return match self {
                Self::Attribute(value) => element.set_attribute(name.to_owned(), value, manner),
                _ => element.remove_attribute(name),
            };
        };
        let fill = |object: &mut Element| {
            for (part, value) in parts {
                let number = |text: &str| text.parse::<f64>().ok().filter(|_| *part != "text");
                let old = object.attribute(part).and_then(number);
                match value {
                    // A number that stays the same stays as it was written.
                    _ if old.is_some() && old == value.as_deref().map_or(Some(0.0), number) => {}
                    Some(value) => object.set_attribute(*part, value, manner),
                    None => object.remove_attribute(part),
                }
            }
            object.remove_attribute("fx:constant");
            object.refresh();
        };
        element.remove_attribute(name);
        let is_it = |it: &Arc<Element>| it.name.rsplit('.').next() == Some(class);
        if let Some(place) = holder
            && let Some(inner) = element.children[place].children.iter().position(is_it)
        {
            let holder = Arc::make_mut(&mut element.children[place]);
            let object = Arc::make_mut(&mut holder.children[inner]);
            object.remove_attribute(ALL_SIDES);
            fill(object);
            return holder.refresh();
        }
        holder.map(|place| element.release(place));
        let (mut holder, mut object) = (Element::unplaced(name), Element::new(*class));
        fill(&mut object);
        holder.adopt(0, object, "", manner);
        element.adopt(element.children.len(), holder, indent, manner);
    }
}

impl Value {
    pub fn check(self, typed: &str) -> Result<(), Refusal> {
        Written::of(self, typed).map(drop)
    }
}

impl Element {
    /// What names it in the outline.
    pub(super) fn current_text(&self) -> Cow<'_, str> {
        if let Some(property) = self.kind.text_property() {
            return get(self, property).map(|it| it.text).unwrap_or_default();
        } else if self.kind != Kind::Other {
            return "".into();
        }
        let hints = [
            "text",
            "promptText",
            "title",
            "source",
            "fx:value",
            "fx:constant",
            "value",
        ];
        let hint = hints.into_iter().find_map(|hint| self.attribute(hint));
        hint.map_or_else(|| self.words().into(), |it| Setting::of_attribute(it).text)
    }
}
