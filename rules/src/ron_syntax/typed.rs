//! Reads RON through serde, and puts the `ron` crate's errors in plain words at their cause.

use std::ops::Range;

use ron::Error;
use ron::error::Position;
use serde::de::DeserializeOwned;

use super::read::read;
use super::respell::{Respelling, nearest, respellings};
use super::slip::Slip;
use super::tree::{Item, Node, Shape};
use crate::problem::Problem;
use crate::text::clip;

/// The tree takes some fifty times the file's size, so a larger file gets only a place.
const MAX_EXPLAINED_BYTES: usize = 4 << 20;

/// Like `ron::from_str`. The tree is built only for a file that has a mistake.
pub fn from_str<Content: DeserializeOwned>(source: &str) -> Result<Content, Problem<Slip>> {
    ron::from_str(source).or_else(|error| {
        if source.len() > MAX_EXPLAINED_BYTES {
            let at = offset(source, error.span.end);
            let cause = match error.code {
                Error::ExceededRecursionLimit => Slip::TooDeep,
                _ => unreadable(),
            };
            return Err(Problem::marking(source, at..at, cause));
        }
        let whole = |file: &Node| file.deserialize_span(0..file.source.len());
        read(source, |file| whole(file).map_err(|problem| vec![problem]))
            .map_err(|mut problems| problems.swap_remove(0))
    })
}

fn unreadable() -> Slip {
    Slip::Refused("what is written here cannot be read".into())
}

fn offset(text: &str, place: Position) -> usize {
    let lines = text
        .split_inclusive('\n')
        .take(place.line.saturating_sub(1));
    let line_start: usize = lines.map(str::len).sum();
    let column = text[line_start..]
        .char_indices()
        .nth(place.col.saturating_sub(1));
    column.map_or(text.len(), |(within, _)| line_start + within)
}

impl<'a> Node<'a> {
    /// This value as a `Content`.
    pub fn deserialize<Content: DeserializeOwned>(&self) -> Result<Content, Problem<Slip>> {
        self.deserialize_span(self.span())
    }

    /// `whole` covers this value, and perhaps the attributes and comments around it.
    fn deserialize_span<Content: DeserializeOwned>(
        &self,
        whole: Range<usize>,
    ) -> Result<Content, Problem<Slip>> {
        let text = &self.source[whole.clone()];
        let error = match ron::from_str(text) {
            Ok(content) => return Ok(content),
            Err(error) => error,
        };
        // Whether reading gets past `node` once that is written as `new`.
        let fits = |node: &Node, new: &str| {
            let before = &self.source[whole.start..node.span.start];
            let edited = [before, new, &self.source[node.span.end..whole.end]].concat();
            ron::from_str::<Content>(&edited).err().is_none_or(|later| {
                offset(&edited, later.span.end) > before.len() + new.len()
                    && !matches!(later.code, Error::DuplicateStructField { .. })
            })
        };
        let at = whole.start + offset(text, error.span.end);
        // `ron` reads unclosed text on to the next quote, and so fails below the slip.
        Err(match self.misquoted().filter(|text| text.span.start < at) {
            Some(text) => self.explain(text.span.start, Error::ExpectedString, &fits),
            None => self.explain(at, error.code, &fits),
        })
    }

    /// The first value that starts as text and is not valid text.
    fn misquoted(&self) -> Option<&Self> {
        if self.text().starts_with('"') && ron::from_str::<String>(self.text()).is_err() {
            return Some(self);
        }
        let mut nodes = (self.items.iter()).flat_map(|item| item.key.iter().chain([&item.value]));
        nodes.find_map(Node::misquoted)
    }

    /// The innermost brackets around an offset, and their item that it touches.
    fn around(&self, at: usize) -> (&Self, Option<&Item<'a>>) {
        let touched = |item: &&Item| item.span().start <= at && at <= item.span().end;
        let item = self.items.iter().find(touched);
        let is_inside = |node: &&Node| {
            let opener = node.span.start + node.type_name.len();
            node.shape != Shape::Atom && opener < at && at < node.span.end
        };
        match item.map(|item| &item.value).filter(is_inside) {
            Some(inner) => inner.around(at),
            None => (self, item),
        }
    }

    fn explain(
        &self,
        at: usize,
        error: Error,
        fits: &dyn Fn(&Node, &str) -> bool,
    ) -> Problem<Slip> {
        let (group, item) = self.around(at);
        let item = match (&error, item) {
            (Error::MissingStructField { field, .. }, _) => {
                return group.problem(Slip::MissingField((*field).into()));
            }
            (Error::DuplicateStructField { field, .. }, Some(item)) => {
                return item.head().problem(Slip::Repeated((*field).into()));
            }
            (Error::ExpectedDifferentStructName { .. }, _)
                if let named = item.map_or(group, |item| &item.value)
                    && !matches!((named.type_name, item), ("", _) | ("Some", Some(_))) =>
            {
                let name = named.span.start..named.span.start + named.type_name.len();
                let slip = Slip::Extra(clip(named.type_name));
                return slip.replacing(name, "").into_problem(self.source);
            }
            (Error::ExceededRecursionLimit, _) => return group.problem(Slip::TooDeep),
            (_, Some(item)) => item,
            (_, None) => return group.problem(unreadable()),
        };
        let (key, value) = (item.head(), &item.value);
        if group.shape == Shape::Group && item.key.is_some() && at <= key.span.end {
            return misnamed(group, item, &error, fits);
        }
        let culprit = if at < value.span.start { key } else { value };
        let fitting = |respelling: &Respelling| fits(culprit, &respelling.text);
        if let Some(Respelling { text, slip }) = respellings(culprit).into_iter().find(fitting) {
            return culprit.problem(slip).suggesting(Some(text));
        }
        let bad_value = |expected: &str| Slip::BadValue {
            subject: match item.name() {
                "" => "this".into(),
                name => format!("`{}`", clip(name)).into(),
            },
            expected: expected.into(),
            found: clip(culprit.text().lines().next().unwrap_or_default()).into(),
        };
        match error {
            Error::NoSuchEnumVariant {
                expected, found, ..
            } => {
                let name = nearest(&found, expected.iter().copied());
                let problem = culprit.problem(bad_value(&one_of(expected, name)));
                problem.suggesting(name.filter(|name| fits(culprit, name)).map(Into::into))
            }
            Error::Message(message) => culprit.problem(Slip::Refused(clip(&message))),
            // It has read the start of a number, and there is more of it.
            Error::ExpectedComma | Error::ExpectedOptionEnd if fits(culprit, "1") => {
                let is_whole = !fits(culprit, "0.5");
                culprit.problem(bad_value(if is_whole {
                    "a whole number"
                } else {
                    "a number"
                }))
            }
            other => culprit.problem(wanted(&other).map_or_else(unreadable, bad_value)),
        }
    }
}

/// A field's name is unknown, or is no name at all: `window.width`, `max speed`.
fn misnamed(
    group: &Node,
    item: &Item,
    error: &Error,
    fits: &dyn Fn(&Node, &str) -> bool,
) -> Problem<Slip> {
    let (key, found) = (item.head(), clip(item.name()));
    if let Some((outer, inner)) = found.split_once('.') {
        let entry = format!("{inner}: {}", clip(item.value.text()));
        let advice = match group.get(outer) {
            Some(_) => format!("move {entry} inside the brackets after `{outer}`"),
            None => format!("write {outer}: ({entry})"),
        };
        return key.problem(Slip::Refused(format!("a name has no dots; {advice}")));
    }
    let joined = found.replace([' ', '-'], "_");
    let name = match error {
        Error::NoSuchStructField { expected, .. } => {
            let is_free = |name: &&str| group.get(name).is_none();
            let known = || expected.iter().copied();
            nearest(&found, known().filter(is_free)).or_else(|| nearest(&found, known()))
        }
        _ => Some(joined.as_str()).filter(|&joined| joined != found),
    };
    let Some(name) = name else {
        return key.problem(Slip::Refused(format!("`{found}` is not a field's name")));
    };
    let nearest = name.to_owned();
    let suggestion = (group.get(name).is_none() && fits(key, name)).then(|| nearest.clone());
    (key.problem(Slip::UnknownField { found, nearest })).suggesting(suggestion)
}

fn one_of(names: &[&str], nearest: Option<&str>) -> String {
    const MAX_LISTED: usize = 8;
    match nearest {
        Some(name) if names.len() > MAX_LISTED => format!("a known name, such as {name}"),
        _ => format!("one of {}", names.join(", ")),
    }
}

/// What `ron` was trying to read when it failed.
fn wanted(error: &Error) -> Option<&'static str> {
    Some(match error {
        Error::ExpectedBoolean => "true or false",
        Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } => "a whole number",
        Error::IntegerOutOfBounds => "a whole number within its limits",
        Error::ExpectedFloat | Error::FloatUnderscore | Error::UnderscoreAtBeginning => "a number",
        Error::ExpectedString | Error::InvalidEscape(_) => "text in \"double quotes\"",
        Error::ExpectedArray => "a list in [square brackets]",
        Error::ExpectedMap => "{key: value, ...}",
        Error::ExpectedOption => "None or Some(..)",
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => "one of its known names",
        Error::ExpectedStructLike
        | Error::ExpectedNamedStructLike(_)
        | Error::ExpectedDifferentStructName { .. } => "in (round brackets)",
        _ => return None,
    })
}
