//! Writing a plain tree as FXML, laid out as Scene Builder does.

use std::collections::BTreeSet;

use crate::tree::kind::Kind;
use crate::tree::literals::{escape, unwritable_character};
use crate::tree::markup::manner::Manner;
use crate::tree::model::{Node, Tree};

/// Set to 0 on the root's child, these make it follow the window's size.
pub(super) const ANCHORS: [&str; 4] = [
    "AnchorPane.bottomAnchor",
    "AnchorPane.leftAnchor",
    "AnchorPane.rightAnchor",
    "AnchorPane.topAnchor",
];

const NAMESPACES: &str = r#" xmlns="http://javafx.com/javafx" xmlns:fx="http://javafx.com/fxml/1""#;
const INDENT: &str = "   ";
/// Past this, indenting helps no reader and only swells the file.
const MAX_INDENT: usize = 40;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "the text of the {kind} at {position} holds U+{:04X}, which FXML cannot store",
    u32::from(*.character)
)]
pub struct Unwritable {
    pub node: usize,
    pub kind: Kind,
    pub position: String,
    pub character: char,
}

/// Finds the first node that stops an export.
pub fn check(tree: &Tree) -> Result<(), Unwritable> {
    for (index, node) in tree.nodes().iter().enumerate() {
        if let Some(character) = unwritable_character(&node.text) {
            return Err(Unwritable {
                node: index,
                kind: node.kind,
                position: tree.position(index),
                character,
            });
        }
    }
    Ok(())
}

pub fn export(tree: &Tree) -> Result<String, Unwritable> {
    if let Some(document) = tree.fxml() {
        return Ok(document.source());
    }
    check(tree)?;
    let nodes = tree.nodes();
    let mut file = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\n");
    let kinds: BTreeSet<_> = nodes.iter().map(|node| node.kind).collect();
    let class_name = |kind: Kind| format!("{}.{kind}", kind.package().unwrap_or_default());
    for class in kinds.into_iter().map(class_name).collect::<BTreeSet<_>>() {
        file += &format!("<?import {class}?>\n");
    }
    file.push('\n');

    let mut open: Vec<Kind> = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        let next_depth = nodes.get(index + 1).map_or(0, |next| next.depth);
        let tag = start_of_tag(node);
        if next_depth > node.depth {
            add_line(&mut file, 2 * node.depth, &format!("{tag}>"));
            add_line(&mut file, 2 * node.depth + 1, "<children>");
            open.push(node.kind);
        } else {
            add_line(&mut file, 2 * node.depth, &format!("{tag} />"));
        }
        for (depth, kind) in open.drain(next_depth..).enumerate().rev() {
            let level = 2 * (next_depth + depth);
            add_line(&mut file, level + 1, "</children>");
            add_line(&mut file, level, &format!("</{kind}>"));
        }
    }
    Ok(file)
}

fn add_line(file: &mut String, level: usize, line: &str) {
    file.extend(std::iter::repeat_n(INDENT, level.min(MAX_INDENT)));
    file.extend([line, "\n"]);
}

fn start_of_tag(node: &Node) -> String {
    let mut tag = format!("<{}", node.kind);
    if node.kind == Kind::Button {
        // Otherwise an underscore is hidden, and marks a shortcut key.
        tag += r#" mnemonicParsing="false""#;
    }
    if let Some(property) = node.kind.text_property().filter(|_| !node.text.is_empty()) {
        tag += &format!(
            " {}={}",
            property.name,
            Manner::UNWRITTEN.quoted(&escape(&node.text), '"')
        );
    }
    match node.depth {
        0 => tag += NAMESPACES,
        1 if node.kind.stretches() => tag.extend(ANCHORS.map(|side| format!(r#" {side}="0.0""#))),
        _ => {}
    }
    tag
}
