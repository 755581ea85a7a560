//! The text format: one node a line, as `0-0-1 Button Bark`.

use std::collections::BTreeMap;

use super::kind::Kind;
use super::limits::{MAX_DEPTH, MAX_NODES};
use super::loss::Loss;
use super::model::{Node, Tree};
use super::refusal::Refusal;
use crate::preamble::{self, Preamble};
use crate::problem::{MAX_PROBLEMS, Problem};
use crate::text::{clip, is_number, is_separator};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error("the file is empty: a tree starts with `0 AnchorPane`")]
    Empty,
    #[error("`{0}` is not a position: the root is 0, its child 0-0, and so on")]
    BadPosition(String),
    #[error("put a space, not `{0}`, between the position, the type and the text")]
    Separator(String),
    #[error("the position has no type after it")]
    NoType,
    #[error("unknown type `{0}`: the types are AnchorPane, HBox, VBox, Button, Label and TextArea")]
    UnknownType(String),
    #[error("missing parent: {0} must come before this line")]
    MissingParent(String),
    #[error("a hole before this node: there is no {0}")]
    Hole(String),
    #[error("repeated position: {position} is already on line {first_line}")]
    Repeated { position: String, first_line: usize },
    #[error(transparent)]
    Rule(#[from] Refusal),
}

/// The index taken at each level. Sorted, positions are in preorder.
type Position = Vec<u8>;

struct Line {
    number: usize,
    /// `None` on a faulty line, which keeps its place so that one mistake makes one error.
    node: Option<Node>,
}

/// Divides a file of either format where its first node or tag starts.
pub(super) fn split(source: &str) -> Preamble<'_> {
    preamble::split(source, |line| {
        let mut words = line.split(is_separator).filter(|word| !word.is_empty());
        let (first, second) = (words.next().unwrap_or_default(), words.next());
        // A position with a slip in it, or none at all, still starts a node.
        let is_faulty_node = match second.and_then(Kind::named) {
            Some(_) => first.len() == 1 || first.contains(|sign: char| sign.is_ascii_digit()),
            None => second.is_none() && Kind::named(first).is_some(),
        };
        let is_node = is_position(first) || is_faulty_node;
        first.starts_with('<') || is_node && preamble::comment(line).is_none()
    })
}

pub(super) fn is_position(word: &str) -> bool {
    word.split('-').next() == Some("0") && word.split('-').all(is_number)
}

/// The titles and comments among the first `lines` lines, none of which a tree keeps.
pub(super) fn remarks(source: &str, lines: usize) -> Vec<Problem<Loss>> {
    let first_node = split(source).first_line;
    let loss = |(number, line)| match preamble::comment(line) {
        Some(_) => Some(Problem::on_line(number, Loss::Comment)),
        None if number < first_node && !preamble::is_filler(line) => {
            Some(Problem::on_line(number, Loss::Title(clip(line.trim()))))
        }
        None => None,
    };
    let losses = (1..=lines).zip(source.lines()).filter_map(loss);
    losses.take(MAX_NODES).collect()
}

/// Reads a tree, or lists what is wrong with it in the order of its lines.
pub fn parse(source: &str) -> Result<Tree, Vec<Problem<ParseError>>> {
    let mut lines = BTreeMap::new();
    let mut problems = Vec::new();
    for (number, line) in split(source).lines() {
        if line.chars().all(is_separator) || preamble::comment(line).is_some() {
            continue;
        }
        if lines.len() == MAX_NODES {
            let cause = Refusal::TooManyNodes.into();
            return Err(vec![Problem::on_line(number, cause)]);
        }
        if let Err((rest, cause)) = read_line(line, number, &mut lines) {
            let column = line[..line.len() - rest.len()].chars().count() + 1;
            problems.push(Problem::at(number, column, cause));
            if problems.len() == MAX_PROBLEMS {
                return Err(problems);
            }
        }
    }
    // Siblings may come in any order, so a hole shows only at the end. A line whose position
    // cannot be read may be the very one that fills it.
    if !problems.iter().any(|problem| {
        matches!(
            problem.cause,
            ParseError::BadPosition(_) | ParseError::Separator(_)
        )
    }) {
        problems.extend(holes(&lines));
    }
    problems.sort_by_key(|problem| problem.line);
    problems.truncate(MAX_PROBLEMS);
    if !problems.is_empty() {
        return Err(problems);
    }
    if lines.is_empty() {
        return Err(vec![Problem::new(ParseError::Empty)]);
    }
    let nodes = lines.into_values().filter_map(|line| line.node);
    Tree::checked(nodes.collect()).map_err(|refusal| vec![Problem::new(refusal.into())])
}

/// Adds one line's node. An error comes with the rest of the line, from where the fault starts.
fn read_line<'line>(
    line: &'line str,
    number: usize,
    lines: &mut BTreeMap<Position, Line>,
) -> Result<(), (&'line str, ParseError)> {
    let line = line.trim_start();
    let (written, rest) = split_word(line);
    if let Some((start, separator)) = written.match_indices([',', ';', '|']).next()
        && is_position(written[..start].trim_matches('"'))
        && written[start..].contains(char::is_alphabetic)
    {
        return Err((&line[start..], ParseError::Separator(separator.into())));
    }
    let position = parse_position(written).map_err(|cause| (line, cause))?;
    let placed = check_place(&position, lines).map_err(|cause| (line, cause));
    let node = placed.and_then(|()| parse_node(rest.trim_start(), position.len() - 1));
    let fault = node.as_ref().err().cloned();
    let node = node.ok();
    lines.entry(position).or_insert(Line { number, node });
    fault.map_or(Ok(()), Err)
}

/// The first word, and everything after the one space that ends it.
fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

fn parse_position(written: &str) -> Result<Position, ParseError> {
    // Any index too large for a byte is as wrong as 255.
    let index = |step: &str| is_number(step).then(|| step.parse().unwrap_or(u8::MAX));
    let steps = written.split('-').take(MAX_DEPTH + 1);
    match steps.map(index).collect::<Option<Position>>() {
        Some(position) if position.len() > MAX_DEPTH => Err(Refusal::TooDeep.into()),
        Some(position) if position[0] == 0 => Ok(position),
        _ => Err(ParseError::BadPosition(clip(written))),
    }
}

fn check_place(position: &[u8], lines: &BTreeMap<Position, Line>) -> Result<(), ParseError> {
    if let [parent @ .., index] = position
        && !parent.is_empty()
    {
        let missing = || ParseError::MissingParent(show(parent));
        if let Some(parent) = &lines.get(parent).ok_or_else(missing)?.node {
            parent.kind.admits(usize::from(*index))?;
        }
    }
    match lines.get(position) {
        Some(first) => Err(ParseError::Repeated {
            position: show(position),
            first_line: first.number,
        }),
        None => Ok(()),
    }
}

fn parse_node(rest: &str, depth: usize) -> Result<Node, (&str, ParseError)> {
    let (name, text) = split_word(rest);
    let kind = match Kind::named(name) {
        None if name.is_empty() => Err(ParseError::NoType),
        None => Err(ParseError::UnknownType(clip(name))),
        Some(Kind::AnchorPane) if depth > 0 => Err(Refusal::NestedAnchorPane.into()),
        Some(kind) if depth == 0 && kind != Kind::AnchorPane => Err(Refusal::RootKind.into()),
        Some(kind) => Ok(kind),
    };
    let kind = kind.map_err(|cause| (rest, cause))?;
    let kept = if kind.is_control() { text } else { text.trim() };
    Node::new(depth, kind, kept).map_err(|refusal| (text, refusal.into()))
}

fn holes(lines: &BTreeMap<Position, Line>) -> impl Iterator<Item = Problem<ParseError>> {
    let sound_lines = lines.iter().filter(|(_, line)| line.node.is_some());
    sound_lines.filter_map(|(position, line)| {
        let (index, parent) = position.split_last()?;
        let before = [parent, &[index.checked_sub(1)?]].concat();
        let hole = || Problem::at(line.number, 1, ParseError::Hole(show(&before)));
        (!lines.contains_key(&before)).then(hole)
    })
}

fn show(position: &[u8]) -> String {
    let steps: Vec<_> = position.iter().map(u8::to_string).collect();
    clip(&steps.join("-"))
}

/// A plain tree in preorder, one node a line.
pub fn write(tree: &Tree) -> String {
    write_nodes(tree.nodes())
}

pub(super) fn write_nodes(nodes: &[Node]) -> String {
    let mut file = String::new();
    let mut position: Position = Vec::new();
    for node in nodes {
        position.truncate(node.depth + 1);
        match position.get_mut(node.depth) {
            Some(index) => *index += 1,
            None => position.push(0),
        }
        file.push('0');
        for index in &position[1..] {
            file.extend(['-', char::from(b'0' + index)]);
        }
        file.extend([" ", node.kind.name()]);
        if !node.text.is_empty() {
            file.extend([" ", &node.text]);
        }
        file.push('\n');
    }
    file
}
