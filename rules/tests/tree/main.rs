//! The tree editor's rules, formats and shell.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod editor;
mod fxml;
mod javafx;
mod lossless;
mod shell;
mod text_file;

use std::fs;
use std::path::{Path, PathBuf};

use rand::RngExt;
use rand::seq::IndexedRandom;
use rules::document::{Content, Fidelity, Opened};
use rules::random::{Random, seeded};
use rules::tree::{self, Assignment, Branch, Editor, Kind, MAX_DEPTH, Property, Slot, Tree, Value};

const KENNEL: &str = "\
0 AnchorPane
0-0 VBox
0-0-0 HBox
0-0-0-0 Button Bark
0-0-0-1 Button Roll over
0-0-1 TextArea Name?
0-0-2 Label Good dog
";

/// Pieces of text that some format or other treats specially.
const AWKWARD: [&str; 28] = [
    "$", "%", "@", "\\", "#", "{", "}", "#{", "${", "&", "<", ">", "\"", "'", " ", "\t", "_",
    "null", "&amp;", "]]>", "0-0", "é", "犬", "🐕", "\u{85}", "\u{2028}", "\u{feff}", "dog",
];

fn parse(source: &str) -> Tree {
    tree::text_file::parse(source).unwrap()
}

fn written(tree: &Tree) -> String {
    tree::text_file::write(tree)
}

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A path among the third-party samples, which are no part of a checkout.
fn shared(path: &str) -> PathBuf {
    in_checkout("../shared/tree").join(path)
}

fn open(path: &Path) -> Opened<Tree> {
    tree::read_plain(path, &fs::read(path).unwrap()).unwrap()
}

fn whole(bytes: impl AsRef<[u8]>) -> Tree {
    tree::read("a.fxml".as_ref(), bytes.as_ref())
        .unwrap()
        .content
}

fn fxml_files(folders: &[&str]) -> Vec<PathBuf> {
    let files = folders
        .iter()
        .flat_map(|folder| files_in(&in_checkout(folder), "fxml"));
    files.collect()
}

const SHARED_FXML: [&str; 3] = [
    "../shared/tree/files",
    "../shared/fxml",
    "../shared/fxml/encodings",
];

/// A value that the property takes.
fn random_value(property: &Property, random: &mut Random) -> String {
    let words = [
        "Save",
        "Good dog",
        "i",
        "A longer text, which may need more than one line",
        "$5 <b>",
    ];
    match property.value {
        Value::Text | Value::Tooltip => words.choose(random).unwrap().to_string(),
        Value::Choice(choices) => choices.choose(random).unwrap().to_string(),
        Value::Flag(_) => random.random::<bool>().to_string(),
        Value::Size if property.name.starts_with("pref") => {
            random.random_range(30..300).to_string()
        }
        Value::Size if property.name.starts_with("min") => {
            ["pref", "0", "50"].choose(random).unwrap().to_string()
        }
        Value::Size => ["pref", "max", "200"].choose(random).unwrap().to_string(),
        Value::Number | Value::Insets => random.random_range(1..30).to_string(),
        Value::Whole(least) => random.random_range(least..4).to_string(),
        Value::Numbers => "0.3, 0.7".into(),
        Value::Colour => "teal".into(),
        Value::Font => ["11", "18", "System Bold 15"]
            .choose(random)
            .unwrap()
            .to_string(),
        Value::Words if property.name == "style" => {
            let styles = [
                "-fx-padding: 4 8",
                "-fx-border-color: red",
                "-fx-font-weight: bold",
                "-fx-font-size: 16px",
            ];
            styles.choose(random).unwrap().to_string()
        }
        Value::Id | Value::Handler => format!("name{}", random.random::<u16>()),
        _ => String::new(),
    }
}

/// An FXML document of any kinds that we know, with properties set at random.
fn random_document(seed: u64, attempts: usize) -> Tree {
    let mut random = seeded(seed);
    let mut editor = Editor::new(whole("<?import javafx.scene.layout.*?>\n<VBox/>"));
    for _ in 0..attempts {
        let kind = *Kind::ALL.choose(&mut random).unwrap();
        let kind = [kind, kind, Kind::HBox, Kind::GridPane, Kind::Label][random.random_range(0..5)];
        let slot = random_slot(editor.tree(), &mut random);
        if kind.package().is_none()
            || kind == Kind::Image
            || editor.insert(slot, &Branch::usual(kind).unwrap()).is_err()
        {
            continue;
        }
        let properties = Vec::from_iter(editor.tree().properties(editor.cursor()));
        for property in properties.sample(&mut random, 3) {
            let value = random_value(property, &mut random);
            editor
                .assign(&Assignment::Typed(property.name.into(), value))
                .unwrap();
        }
    }
    editor.tree().clone()
}

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| rules::files::extension(path) == extension);
    paths.sort();
    paths
}

fn random_slot(tree: &Tree, random: &mut Random) -> Slot {
    let parent = random.random_range(0..tree.nodes().len());
    let index = random.random_range(0..=tree.children(parent).len());
    Slot { parent, index }
}

fn random_branch(pieces: &[&str], random: &mut Random) -> Branch {
    let kind = *Kind::ADDABLE.choose(random).unwrap();
    let count = if kind.is_control() {
        random.random_range(0..5)
    } else {
        0
    };
    let text: String = (0..count)
        .map(|_| *pieces.choose(random).unwrap())
        .collect();
    Branch::new(kind, &text).unwrap()
}

/// What is left after `attempts` random insertions, with texts made of `pieces`.
fn random_tree(seed: u64, attempts: usize, pieces: &[&str]) -> Tree {
    let mut random = seeded(seed);
    let mut editor = Editor::new(parse("0 AnchorPane\n0-0 VBox"));
    for _ in 0..attempts {
        let slot = random_slot(editor.tree(), &mut random);
        let _ = editor.insert(slot, &random_branch(pieces, &mut random));
    }
    editor.tree().clone()
}

/// A text file of boxes inside boxes.
fn chain(levels: usize) -> String {
    let boxes = (1..levels).map(|depth| format!("0{} VBox\n", "-0".repeat(depth)));
    "0 AnchorPane\n".to_owned() + &boxes.collect::<String>()
}

fn deepest_tree() -> Tree {
    parse(&chain(MAX_DEPTH))
}

/// `source` with a few bytes changed, cut or repeated.
fn damaged(source: &str, random: &mut Random) -> Vec<u8> {
    let mut bytes = source.as_bytes().to_vec();
    for _ in 0..random.random_range(1..4) {
        let start = random.random_range(0..bytes.len());
        let end = bytes.len().min(start + random.random_range(1..30));
        match random.random_range(0..4) {
            0 => bytes[start] = random.random(),
            1 => bytes[start] = *b"0129- \n<>/\"".choose(random).unwrap(),
            2 => drop(bytes.drain(start..end)),
            _ => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
        }
    }
    bytes
}
