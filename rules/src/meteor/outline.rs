//! Where each field of a RON file is written, for exact errors and for edits in place.
//!
//! The `ron` crate does the parsing. It lends out slices of the source, and a slice's address gives
//! its place.

use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

use super::error::LevelError;
use crate::problem::Problem;
use crate::text;

/// Level files nest two deep. `ron` counts several steps for each.
const DEPTH_LIMIT: usize = 24;

/// One `name: value`. Both are slices of the source, the value without the comments around it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry<'a> {
    pub name: &'a str,
    pub value: &'a str,
}

/// The entries between one pair of round brackets.
#[derive(Debug, Default)]
pub(super) struct Group<'a> {
    pub entries: Vec<Entry<'a>>,
}

impl<'a> Group<'a> {
    pub fn of_file(source: &'a str) -> Result<Self, Problem<LevelError>> {
        options().from_str(source).map_err(|error| {
            let mut message = text::clip(&error.code.to_string());
            if let Some(initial) = message.get_mut(..1) {
                initial.make_ascii_lowercase();
            }
            // The span ends where the parser stopped, at the first text that it could not take.
            let place = error.span.end;
            Problem::at(place.line, place.col, LevelError::Syntax(message))
        })
    }

    /// `None` for a value that is not a group.
    pub fn of_value(value: &'a str) -> Option<Self> {
        // RON allows a type's name before the bracket.
        let bracketed = value.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        options().from_str(bracketed).ok()
    }

    pub fn get(&self, name: &str) -> Option<Entry<'a>> {
        self.entries
            .iter()
            .copied()
            .find(|entry| entry.name == name)
    }

    /// The entry at a path such as `first` or `meteors.count`.
    pub fn find(&self, path: &str) -> Option<Entry<'a>> {
        match path.split_once('.') {
            Some((section, name)) => Self::of_value(self.get(section)?.value)?.get(name),
            None => self.get(path),
        }
    }
}

pub(super) fn options() -> ron::Options {
    ron::Options::default().with_recursion_limit(DEPTH_LIMIT)
}

/// The bytes of `source` that its slice `part` covers.
pub(super) fn range_of(source: &str, part: &str) -> Range<usize> {
    let start = text::offset_of(source, part);
    start..start + part.len()
}

impl<'de> Deserialize<'de> for Group<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Level", &[], Self::default())
    }
}

impl<'de> Visitor<'de> for Group<'de> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("(name: value, ...)")
    }

    fn visit_map<Map: MapAccess<'de>>(mut self, mut map: Map) -> Result<Self, Map::Error> {
        while let Some((name, value)) = map.next_entry::<&str, &RawValue>()? {
            let value = value.trim().get_ron();
            self.entries.push(Entry { name, value });
        }
        Ok(self)
    }
}
