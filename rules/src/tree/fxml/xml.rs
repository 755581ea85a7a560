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
    #[error("an element is limited to {MAX_ATTRIBUTES} attributes")]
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
    // The parser compares every attribute of an element with every other.
    let mut tags = source.match_indices('<').zip(source.split('<').skip(1));
    if let Some(((start, _), _)) = tags.find(|(_, tag)| count_attributes(tag) > MAX_ATTRIBUTES) {
        let cause = ImportError::TooManyAttributes;
        return Err(Problem::at_offset(source, start, cause));
    }
    let options = ParsingOptions {
        nodes_limit: MAX_XML_NODES,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(source, options).map_err(|error| explain(source, &error))
}

/// The quoted values before a tag's closing `>`.
fn count_attributes(tag: &str) -> usize {
    let mut count = 0;
    let mut rest = if tag.starts_with('!') { "" } else { tag };
    while let Some(start) = rest.find(['"', '\'', '>']) {
        let (mark, after) = rest[start..].split_at(1);
        match after.split_once(mark) {
            Some((_, after_value)) if mark != ">" => rest = after_value,
            _ => break,
        }
        count += 1;
    }
    count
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
