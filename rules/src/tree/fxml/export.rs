//! Writing FXML, laid out as Scene Builder does.

use std::collections::BTreeSet;

use super::vocabulary::{ANCHORS, class_name, starts_specially, text_property};
use crate::tree::model::{Kind, Node, Tree};
use crate::xml;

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

/// The first character in `text` that XML forbids, even as an entity.
pub fn unwritable_character(text: &str) -> Option<char> {
    text.chars().find(|character| {
        matches!(character, '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}') && *character != '\t'
    })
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
    check(tree)?;
    let nodes = tree.nodes();
    let mut file = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\n");
    let kinds: BTreeSet<_> = nodes.iter().map(|node| node.kind).collect();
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
    if let Some(property) = text_property(node.kind).filter(|_| !node.text.is_empty()) {
        tag += &format!(r#" {property}="{}""#, escape(&node.text));
    }
    match node.depth {
        0 => tag += NAMESPACES,
        1 if node.kind.stretches() => tag.extend(ANCHORS.map(|side| format!(r#" {side}="0.0""#))),
        _ => {}
    }
    tag
}

fn escape(text: &str) -> String {
    let mark = if starts_specially(text) { "\\" } else { "" };
    // A bare tab in an attribute is read as a space.
    [mark, &xml::escape(text).replace('\t', "&#9;")].concat()
}
