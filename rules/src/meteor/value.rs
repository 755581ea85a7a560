//! What a level field may hold.

use std::any::Any;
use std::fmt;

use super::error::LevelError;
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
    /// Reads one RON value for the field at `path`.
    pub(super) fn read(self, path: &str, written: &str) -> Result<Value, LevelError> {
        let number = || {
            let whole = ron::from_str::<i64>(written).map(|whole| whole as f64);
            whole.or_else(|_| ron::from_str::<f64>(written)).ok()
        };
        let value = match self {
            Self::Whole(least, greatest) => number()
                .filter(|number| number.fract() == 0.0)
                .filter(|number| (least.into()..=greatest.into()).contains(number))
                .map(|number| Value::Whole(number as u32)),
            Self::Real(least, greatest) => number()
                .map(|number| number as f32)
                .filter(|number| (least..=greatest).contains(number))
                .map(Value::Real),
            Self::Flag => ron::from_str(written).ok().map(Value::Flag),
            Self::Text | Self::Image(_) => ron::from_str::<String>(written)
                .ok()
                .filter(|text| text.chars().count() <= MAX_TEXT_CHARACTERS)
                .map(Value::Text),
        };
        value.ok_or_else(|| {
            let (field, found) = (path.to_owned(), text::clip(written));
            let wants_number = matches!(self, Self::Whole(..) | Self::Real(..));
            if written.starts_with("Some") {
                LevelError::NeedlessSome { field }
            } else if wants_number && number().is_some_and(|number| !number.is_finite()) {
                LevelError::NotFinite { field, found }
            } else {
                let expected = self.to_string().into();
                LevelError::BadValue {
                    field,
                    expected,
                    found,
                }
            }
        })
    }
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
