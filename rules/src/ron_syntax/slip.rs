//! The slips that people make in RON, each with what to type.

use std::ops::Range;

use crate::problem::Problem;

/// Deeper nesting could overflow the stack.
pub(super) const MAX_DEPTH: usize = 128;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Slip {
    #[error("the file is empty; it needs (name: value, ...)")]
    Empty,
    #[error("the whole file goes in round brackets; write ( at its start and ) at its end")]
    NoOuterBrackets,
    #[error("this is outside the file's brackets; move it before the last )")]
    OutsideBrackets,
    #[error("{bracket} is never closed; write {closer} here")]
    NeverClosed { bracket: String, closer: char },
    #[error("an opening bracket is missing; write {0} here")]
    NeverOpened(char),
    #[error("{bracket} does not match this one; write {closer}")]
    WrongCloser { bracket: String, closer: char },
    #[error("this is the wrong bracket; write {0}")]
    WrongBracket(char),
    #[error("this `{0}` is one too many; delete it")]
    Extra(String),
    #[error("brackets are nested more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("fields go in round brackets; write (name: value, ...)")]
    NotRoundBrackets,
    #[error("a comma is missing; write one here")]
    MissingComma,
    #[error("write a comma, not `{0}`")]
    NotAComma(String),
    #[error("a colon is missing; write a colon after `{0}`")]
    MissingColon(String),
    #[error("write a colon, not `{0}`")]
    NotAColon(String),
    #[error("`{0}` has no value; write {0}: value, or {0}: (name: value, ...) for a group")]
    MissingValue(String),
    #[error("this value has no name; write name: value")]
    MissingName,
    #[error("a field's name takes no quotes; write {0}")]
    QuotedName(String),
    #[error("comments start with //")]
    CommentMark,
    #[error("this comment is never closed; end it with */")]
    UnclosedComment,
    #[error("this is a special space (U+{:04X}); write an ordinary one", u32::from(*.0))]
    SpecialSpace(char),
    #[error("this is a control character (U+{:04X}); save the file as plain text", u32::from(*.0))]
    ControlCharacter(char),

    #[error("text goes in \"double quotes\"; write {0}")]
    NotDoubleQuoted(String),
    #[error("the quote is never closed; write {0}")]
    UnclosedQuote(String),
    #[error("inside text, a quote is \\\" and a backslash is \\\\; write {0}")]
    Unescaped(String),
    #[error("only text goes in quotes; write {0}")]
    NeedlessQuotes(String),
    #[error("decimals follow a point, not a comma; write {0}")]
    DecimalComma(String),
    #[error("a number's digits are not grouped like this; write {0}")]
    GroupedDigits(String),
    #[error("a number takes no unit; write {0}")]
    Unit(String),
    #[error("this is a share of 1, not a percentage; write {0}")]
    Percentage(String),
    #[error("a switch is true or false, in small letters; write {0}")]
    NotTrueOrFalse(String),
    #[error("this value takes no brackets or Some(..); write {0}")]
    Wrapped(String),
    #[error("an optional value is None or Some(..); write {0}")]
    NotWrapped(String),

    #[error("unknown field `{found}`; the nearest known name is `{nearest}`")]
    UnknownField { found: String, nearest: String },
    #[error("`{0}` is given twice; keep one of them")]
    Repeated(String),
    #[error("the field `{0}` is missing")]
    MissingField(String),
    #[error("{subject} must be {expected}, not {found}")]
    BadValue {
        subject: Box<str>,
        expected: Box<str>,
        found: Box<str>,
    },
    /// In the words of the type that refused the value.
    #[error("{0}")]
    Refused(String),
}

/// A slip, the bytes that hold it, and what to put in their place.
#[derive(Debug, Clone)]
pub(super) struct Repair {
    pub slip: Slip,
    pub span: Range<usize>,
    pub replacement: Option<String>,
}

impl Slip {
    pub(super) fn at(self, span: Range<usize>) -> Repair {
        Repair {
            slip: self,
            span,
            replacement: None,
        }
    }

    pub(super) fn replacing(self, span: Range<usize>, text: impl Into<String>) -> Repair {
        Repair {
            replacement: Some(text.into()),
            ..self.at(span)
        }
    }

    pub(super) fn inserting(self, offset: usize, text: impl Into<String>) -> Repair {
        self.replacing(offset..offset, text)
    }
}

impl Repair {
    pub fn applied_to(&self, source: &str) -> Option<String> {
        let (before, after) = (&source[..self.span.start], &source[self.span.end..]);
        Some([before, self.replacement.as_ref()?, after].concat())
    }

    pub fn into_problem(self, source: &str) -> Problem<Slip> {
        Problem::marking(source, self.span, self.slip).suggesting(self.replacement)
    }
}
