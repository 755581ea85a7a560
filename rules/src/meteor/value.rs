//! What a level field may hold.

use std::any::Any;
use std::fmt;

use super::error::LevelError;
use crate::problem::Problem;
use crate::ron_syntax::{Node, Respelling, Slip, respellings};
use crate::text;

pub const MAX_TEXT_CHARACTERS: usize = 200;

/// Numbers carry their least and greatest value, and an image the names of those that we ship.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Whole(u32, u32),
    Real(f32, f32),
    Flag,
    Text,
    Image(&'static [&'static str]),
}

/// Shown as it is written in RON.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Whole(u32),
    Real(f32),
    Flag(bool),
    Text(String),
}

impl Kind {
    /// Reads the value of the field at `path`.
    pub(super) fn read(self, path: &str, node: &Node) -> Result<Value, Problem<LevelError>> {
        if let Some(value) = self.parse(node.text()) {
            return Ok(value);
        } else if let Some(Respelling { text, slip }) = self.respell(node) {
            return Err(node.problem(slip.into()).suggesting(Some(text)));
        }
        let found = text::clip(node.text().lines().next().unwrap_or_default());
        let wants_number = matches!(self, Self::Whole(..) | Self::Real(..));
        let is_infinite = number(node.text()).is_some_and(|number| !number.is_finite());
        Err(node.problem(if wants_number && is_infinite {
            let field = path.to_owned();
            LevelError::NotFinite { field, found }
        } else {
            LevelError::Slip(Slip::BadValue {
                subject: format!("`{path}`").into(),
                expected: self.to_string().into(),
                found: found.into(),
            })
        }))
    }

    /// How to write a value of this kind that was typed as `node`, if that can be told.
    pub(super) fn spelling(self, node: &Node) -> Option<String> {
        match self.parse(node.text()) {
            Some(_) => Some(node.text().to_owned()),
            None => self.respell(node).map(|respelling| respelling.text),
        }
    }

    fn respell(self, node: &Node) -> Option<Respelling> {
        let is_share = self == Self::Real(0.0, 1.0);
        respellings(node).into_iter().find(|respelling| {
            let suits = match respelling.slip {
                Slip::Percentage(_) => is_share,
                Slip::Unit(_) => !is_share,
                _ => true,
            };
            suits && self.parse(&respelling.text).is_some()
        })
    }

    fn parse(self, written: &str) -> Option<Value> {
        match self {
            Self::Whole(least, greatest) => number(written)
                .filter(|number| number.fract() == 0.0)
                .filter(|number| (least.into()..=greatest.into()).contains(number))
                .map(|number| Value::Whole(number as u32)),
            Self::Real(least, greatest) => number(written)
                .map(|number| number as f32)
                .filter(|number| (least..=greatest).contains(number))
                .map(Value::Real),
            Self::Flag => ron::from_str(written).ok().map(Value::Flag),
            Self::Text | Self::Image(_) => ron::from_str::<String>(written)
                .ok()
                .filter(|text| text.chars().count() <= MAX_TEXT_CHARACTERS)
                .map(Value::Text),
        }
    }
}

fn number(written: &str) -> Option<f64> {
    let whole = ron::from_str::<i64>(written).map(|whole| whole as f64);
    whole.or_else(|_| ron::from_str(written)).ok()
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(least, u32::MAX) => write!(out, "a whole number from {least} up"),
            Self::Whole(least, greatest) => {
                write!(out, "a whole number from {least} to {greatest}")
            }
            Self::Real(least, greatest) => write!(out, "a number from {least} to {greatest}"),
            Self::Flag => out.write_str("true or false"),
            Self::Text => write!(
                out,
                "up to {MAX_TEXT_CHARACTERS} characters in double quotes"
            ),
            Self::Image(_) => out.write_str("an image's name in double quotes"),
        }
    }
}

impl Value {
    /// Stores the value if `place` is of its type.
    pub(super) fn store_in(self, place: &mut dyn Any) {
        fn store<Content: Any>(content: Content, place: &mut dyn Any) {
            if let Some(place) = place.downcast_mut() {
                *place = content;
            }
        }
        match self {
            Self::Whole(number) => store(number, place),
            Self::Real(number) => store(number, place),
            Self::Flag(flag) => store(flag, place),
            Self::Text(text) => store(text, place),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(number) => write!(out, "{number}"),
            Self::Real(number) => write!(out, "{number:?}"),
            Self::Flag(flag) => write!(out, "{flag}"),
            Self::Text(text) => out.write_str(&ron::to_string(text).map_err(|_| fmt::Error)?),
        }
    }
}

impl From<&u32> for Value {
    fn from(number: &u32) -> Self {
        Self::Whole(*number)
    }
}

impl From<&f32> for Value {
    fn from(number: &f32) -> Self {
        Self::Real(*number)
    }
}

impl From<&bool> for Value {
    fn from(flag: &bool) -> Self {
        Self::Flag(*flag)
    }
}

impl From<&String> for Value {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}
