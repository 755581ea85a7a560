//! XML within limits, for every format that is written in it.

use std::borrow::Cow;

use roxmltree::{Document, ParsingOptions};

use crate::problem::Problem;
use crate::text::{clip, thousands};

/// For one element. A file may declare as many namespaces.
pub(crate) const MAX_ATTRIBUTES: usize = 256;
/// The parser sets memory aside for each `=` in a file, in case it is an attribute's.
pub(crate) const MAX_EQUALS_SIGNS: usize = 2_000_000;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum XmlError {
    #[error("this is not well-formed XML: {0}")]
    Malformed(String),
    #[error("a DOCTYPE has no place in this format")]
    Doctype,
    #[error(
        "an element is limited to {MAX_ATTRIBUTES} attributes, and a file to as many namespaces"
    )]
    TooManyAttributes,
    #[error("the file is over the limit of {} {what}", thousands(*limit as u64))]
    TooLarge { limit: usize, what: &'static str },
}

/// What one format allows.
pub(crate) struct Limits {
    /// Elements and texts, of which the white space between two tags is one.
    pub nodes: usize,
    pub allows_doctype: bool,
}

pub(crate) fn parse(source: &str, limits: Limits) -> Result<Document<'_>, Problem<XmlError>> {
    check_limits(source, &limits)?;
    let options = ParsingOptions {
        allow_dtd: limits.allows_doctype,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(source, options).map_err(|error| explain(source, &error))
}

/// XML allows nothing before its declaration, but pasted files often start with a blank line.
/// Spaces take the declaration's place, so that lines and columns stay right.
pub(crate) fn without_late_declaration(source: &str) -> Cow<'_, str> {
    let trimmed = source.trim_start();
    let is_late = trimmed.len() < source.len() && trimmed.starts_with("<?xml");
    match is_late.then(|| trimmed.split_once("?>")).flatten() {
        Some((declaration, rest)) => {
            let before = &source[..source.len() - trimmed.len()];
            let spaces = declaration.replace(|character| character != '\n', " ");
            [before, &spaces, "  ", rest].concat().into()
        }
        None => source.into(),
    }
}

/// Text that is safe between tags and in an attribute's double quotes.
pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Refuses, before parsing, what would take the parser long or fill the memory.
fn check_limits(source: &str, limits: &Limits) -> Result<(), Problem<XmlError>> {
    let (mut nodes, mut equals_signs) = (0, 0);
    for (byte, next) in source.bytes().zip(source.bytes().skip(1)) {
        nodes += usize::from((byte == b'<') & (next != b'/') | (byte == b'>') & (next != b'<'));
        equals_signs += usize::from(byte == b'=');
        if nodes > limits.nodes || equals_signs > MAX_EQUALS_SIGNS {
            let (limit, what) = match nodes > limits.nodes {
                true => (limits.nodes, "XML elements and texts"),
                false => (MAX_EQUALS_SIGNS, "equals signs"),
            };
            return Err(Problem::new(XmlError::TooLarge { limit, what }));
        }
    }
    if equals_signs <= MAX_ATTRIBUTES {
        return Ok(());
    }
    // The parser compares every attribute of an element with every other, and namespaces likewise.
    let mut namespaces = 0;
    for tag in source.split('<').skip(1) {
        for (count, name) in (1..).zip(attribute_names(tag)) {
            namespaces += usize::from(name.contains("xmlns"));
            if count > MAX_ATTRIBUTES || namespaces > MAX_ATTRIBUTES {
                let start = crate::text::offset_of(source, tag) - 1;
                return Err(Problem::at_offset(
                    source,
                    start,
                    XmlError::TooManyAttributes,
                ));
            }
        }
    }
    Ok(())
}

/// What stands before each quoted value, up to the tag's closing `>`.
fn attribute_names(tag: &str) -> impl Iterator<Item = &str> {
    let mut rest = if tag.starts_with('!') { "" } else { tag };
    std::iter::from_fn(move || {
        let (name, value) = rest.split_at(rest.find(['"', '\'', '>'])?);
        let (quote, value) = value.split_at(1);
        rest = (quote != ">").then(|| value.split_once(quote))??.1;
        Some(name)
    })
}

fn explain(source: &str, error: &roxmltree::Error) -> Problem<XmlError> {
    use roxmltree::Error::{
        DtdDetected, InvalidChar, InvalidChar2, NoRootNode, UnclosedRootNode, UnexpectedEndOfStream,
    };
    let place = error.pos();
    let mut reason = error.to_string().replace(&format!(" at {place}"), "");
    // The parser quotes only the first byte of a curly quote or a no-break space.
    if let InvalidChar(_, byte, _) | InvalidChar2(_, byte, _) = *error
        && !byte.is_ascii()
        && let Some(line) = source.split('\n').nth(place.row as usize - 1)
        && let Some(found) = line.chars().nth(place.col as usize - 1)
    {
        let name = match found.is_whitespace() {
            true => format!("the special space U+{:04X}", u32::from(found)),
            false => format!("'{found}'"),
        };
        reason = reason.replace(&format!("'{}'", char::from(byte)), &name);
    }
    let malformed = XmlError::Malformed(clip(&reason));
    match error {
        DtdDetected => {
            let start = source.find("<!DOCTYPE").unwrap_or_default();
            Problem::at_offset(source, start, XmlError::Doctype)
        }
        NoRootNode | UnclosedRootNode | UnexpectedEndOfStream => {
            Problem::at_offset(source, source.trim_end().len(), malformed)
        }
        _ => Problem::at(place.row as usize, place.col as usize, malformed),
    }
}
