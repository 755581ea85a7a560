//! Our exports and our layout, against the real JavaFX.

use std::fs;
use std::process::Command;

use rules::tree::font::FontFile;
use rules::tree::fxml;
use rules::tree::layout::{Bounds, Layout, Pair};

use crate::*;

const FONT_SIZE: f64 = 13.0;

/// Text that the default font draws without help from another.
const PLAIN: [&str; 10] = [
    "i", "W", "Save", " ", "_", "AVA", "fish", "\t", "Größe", "Пёс",
];

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// What JavaFX makes of each tree's export, from one run: it is slow to start.
/// A tree with no window size gets the size that it prefers, and must come first.
fn dump(options: &[&str], cases: &[(Tree, Option<Pair>)]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(in_checkout("tests/javafx/fxml-dump"));
    command.args(options);
    for (number, (tree, window)) in cases.iter().enumerate() {
        let path = folder.path().join(format!("{number}.fxml"));
        fs::write(&path, fxml::export(tree).unwrap()).unwrap();
        if let Some([width, height]) = window {
            command.args(["--size", &format!("{width}x{height}")]);
        }
        command.arg(path);
    }
    let output = output_of(&mut command) + "\n";
    let dumps: Vec<_> = output
        .split_terminator("\n\n")
        .map(|one| format!("{one}\n"))
        .collect();
    assert_eq!(dumps.len(), cases.len());
    dumps
}

fn examples() -> Vec<Tree> {
    let paths = files_in(&in_checkout("levels/trees"), "txt");
    paths.iter().map(|path| open(path).content).collect()
}

#[test]
#[ignore = "needs JavaFX"]
fn javafx_loads_every_export_with_its_texts_intact() {
    let awkward = open(&in_checkout("tests/javafx/awkward.txt")).content;
    let mut trees = examples();
    trees.extend([awkward, Tree::default(), deepest_tree()]);
    trees.extend((0..5).map(|seed| random_tree(seed, 1000, &AWKWARD)));
    assert_loads_intact(trees);
}

#[test]
#[ignore = "needs JavaFX and ../shared/tree"]
fn shared_javafx_sample_loads_and_lays_out_alike() {
    let sample = vec![open(&shared("sampletree.txt")).content];
    assert_loads_intact(sample.clone());
    assert_same_bounds(&sample);
}

fn assert_loads_intact(trees: Vec<Tree>) {
    let cases: Vec<_> = trees.into_iter().map(|tree| (tree, None)).collect();
    for ((tree, _), loaded) in cases.iter().zip(dump(&[], &cases)) {
        assert_eq!(loaded, written(tree));
    }
}

#[test]
#[ignore = "needs JavaFX"]
fn javafx_gives_the_bounds_that_our_layout_gives() {
    let mut trees = examples();
    trees.extend(["Button Go", "TextArea"].map(|only| parse(&format!("0 AnchorPane\n0-0 {only}"))));
    trees.extend((0..8).map(|seed| random_tree(seed, 50, &PLAIN)));
    assert_same_bounds(&trees);
}

fn assert_same_bounds(trees: &[Tree]) {
    let font_path = output_of(Command::new("fc-match").args(["--format=%{file}", "sans"]));
    let font_bytes = fs::read(font_path).unwrap();
    let font = FontFile::new(&font_bytes, FONT_SIZE).unwrap();

    let windows = [None, Some([1400, 900]), Some([431, 257]), Some([20, 20])];
    let in_window = |window| trees.iter().map(move |tree| (tree.clone(), window));
    let cases: Vec<_> = windows.into_iter().flat_map(in_window).collect();

    for ((tree, window), real) in cases.iter().zip(dump(&["--bounds"], &cases)) {
        let layout = Layout::new(tree, &font);
        let bounds = layout.arrange(window.unwrap_or(layout.preferred_size()));
        let line = |(
            node,
            Bounds {
                origin: [x, y],
                size: [width, height],
            },
        )| { format!("{node}\t{x},{y},{width},{height}\n") };
        let ours: String = written(tree).lines().zip(bounds).map(line).collect();
        assert!(
            ours == real,
            "in {window:?}, ours:\n{ours}\nJavaFX's:\n{real}"
        );
    }
}
