//! XML within limits.

use encoding_rs::Encoding;
use roxmltree::{Document, ParsingOptions};

use crate::problem::Problem;
use crate::text::{self, clip};
use crate::tree::model::{MAX_DEPTH, MAX_NODES, Refusal};

/// Each level of a tree takes two elements: the node and its `<children>`.
pub(super) const MAX_NESTING: usize = 2 * MAX_DEPTH + 16;
const MAX_ATTRIBUTES: usize = 256;
/// The parser counts the white space between tags too.
const MAX_XML_NODES: u32 = 6 * MAX_NODES as u32;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("this is not well-formed XML: {0}")]
    Malformed(String),
    #[error("a DOCTYPE has no place in FXML")]
    Doctype,
    #[error("this is not FXML: <{0}> is not a JavaFX class")]
    NotFxml(String),
    #[error(
        "an element is limited to {MAX_ATTRIBUTES} attributes, and a file to as many namespaces"
    )]
    TooManyAttributes,
    #[error(transparent)]
    Rule(#[from] Refusal),
}

/// The text of an XML file that is not UTF-8, and says which older encoding it has.
pub fn decode_as_declared(bytes: &[u8]) -> Option<String> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&b| b == b'>').next()?;
    let (_, after) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    let encoding = Encoding::for_label(after.split(['"', '\'']).nth(1)?.as_bytes())?;
    let is_older = encoding.output_encoding() != encoding_rs::UTF_8;
    (is_older && str::from_utf8(bytes).is_err())
        .then(|| text::decode(encoding.decode(bytes).0.as_bytes()))
}

pub(super) fn parse(source: &str) -> Result<Document<'_>, Problem<ImportError>> {
    check_limits(source)?;
    let options = ParsingOptions {
        nodes_limit: MAX_XML_NODES,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(source, options).map_err(|error| explain(source, &error))
}

/// Refuses, at a glance, what would take the parser long: it compares every attribute of an
/// element with every other, and every namespace likewise.
fn check_limits(source: &str) -> Result<(), Problem<ImportError>> {
    if source.bytes().filter(|&byte| byte == b'<').count() > MAX_XML_NODES as usize {
        return Err(Problem::new(Refusal::TooManyNodes.into()));
    }
    let mut namespaces = 0;
    for ((start, _), tag) in source.match_indices('<').zip(source.split('<').skip(1)) {
        for (count, name) in (1..).zip(attribute_names(tag)) {
            namespaces += usize::from(name.contains("xmlns"));
            if count > MAX_ATTRIBUTES || namespaces > MAX_ATTRIBUTES {
                return Err(Problem::at_offset(
                    source,
                    start,
                    ImportError::TooManyAttributes,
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
        rest = value.split_once(quote).filter(|_| quote != ">")?.1;
        Some(name)
    })
}

fn explain(source: &str, error: &roxmltree::Error) -> Problem<ImportError> {
    use roxmltree::Error::{
        DtdDetected, NoRootNode, NodesLimitReached, UnclosedRootNode, UnexpectedEndOfStream,
    };
    let place = error.pos();
    let reason = error.to_string().replace(&format!(" at {place}"), "");
    let malformed = ImportError::Malformed(clip(&reason));
    match error {
        NodesLimitReached => Problem::new(Refusal::TooManyNodes.into()),
        DtdDetected => {
            let start = source.find("<!DOCTYPE").unwrap_or_default();
            Problem::at_offset(source, start, ImportError::Doctype)
        }
        NoRootNode | UnclosedRootNode | UnexpectedEndOfStream => {
            Problem::at_offset(source, source.trim_end().len(), malformed)
        }
        _ => Problem::at(place.row as usize, place.col as usize, malformed),
    }
}

/// Gives each cause the line and column of its byte offset, in one pass over `source`.
pub(super) fn locate<Cause>(source: &str, mut found: Vec<(usize, Cause)>) -> Vec<Problem<Cause>> {
    found.sort_by_key(|(offset, _)| *offset);
    let (mut reached, mut line, mut column) = (0, 1, 1);
    let place = |(offset, cause)| {
        let (lines, columns) = text::line_and_column(&source[reached..], offset - reached);
        column = if lines == 1 {
            column + columns - 1
        } else {
            columns
        };
        line += lines - 1;
        reached = offset;
        Problem::at(line, column, cause)
    };
    found.into_iter().map(place).collect()
}
