//! What FXML asks of the XML under it.

use roxmltree::Document;

use crate::problem::Problem;
use crate::text;
use crate::tree::limits::{MAX_DEPTH, MAX_NODES};
use crate::tree::refusal::Refusal;
use crate::xml::{self, Limits, XmlError};

/// Each level of a tree takes two elements: the node and its `<children>`.
pub(crate) const MAX_NESTING: usize = 2 * MAX_DEPTH + 16;
pub(crate) const LIMITS: Limits = Limits {
    // A box is two elements, and white space follows each of their four tags.
    nodes: 6 * MAX_NODES,
    allows_doctype: false,
};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Xml(#[from] XmlError),
    #[error("this is not FXML: <{0}> is not a JavaFX class")]
    NotFxml(String),
    #[error(transparent)]
    Rule(#[from] Refusal),
}

pub(crate) fn parse(source: &str) -> Result<Document<'_>, Problem<ImportError>> {
    xml::parse(source, LIMITS).map_err(|problem| problem.map(ImportError::Xml))
}

/// Gives each cause the line and column of its byte offset, in one pass over `source`.
pub(crate) fn locate<Cause>(source: &str, mut found: Vec<(usize, Cause)>) -> Vec<Problem<Cause>> {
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
