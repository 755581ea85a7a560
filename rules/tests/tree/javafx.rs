//! Our exports and our layout, against the real JavaFX.

use std::fs;
use std::process::Command;

use rules::tree::font::{FontFile, Fonts};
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

fn fonts() -> Fonts<'static> {
    let [regular, bold] = ["sans", "sans:bold"].map(|pattern| {
        let path = output_of(Command::new("fc-match").args(["--format=%{file}", pattern]));
        FontFile::new(fs::read(path).unwrap().leak()).unwrap()
    });
    Fonts {
        regular,
        bold,
        size: FONT_SIZE,
    }
}

fn assert_same_bounds(trees: &[Tree]) {
    let font = fonts();
    let windows = [None, Some([1400, 900]), Some([431, 257]), Some([20, 20])];
    let in_window = |window| trees.iter().map(move |tree| (tree.clone(), window));
    let cases: Vec<_> = windows.into_iter().flat_map(in_window).collect();

    for ((tree, window), real) in cases.iter().zip(dump(&["--bounds"], &cases)) {
        let layout = Layout::new(tree, &font);
        let bounds = layout.arrange(window.unwrap_or(layout.preferred_size()), 0, &font);
        let bounds = bounds.nodes.iter().map(|placed| placed.bounds);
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

/// With an id on each node, and without what needs a class or a file that is not here.
fn loadable(tree: &Tree) -> Tree {
    let mut editor = Editor::new(tree.clone());
    for (index, node) in tree.nodes().iter().enumerate().rev() {
        editor.select(index);
        if node.kind == Kind::Image || index > 0 && tree.role_of(index) == "stylesheets" {
            editor.remove(&[index]).unwrap();
            continue;
        }
        for attribute in &node.element.attributes {
            if attribute.name.starts_with("on")
                || ["fx:controller", "stylesheets"].contains(&&*attribute.name)
            {
                editor
                    .assign(&Assignment::Raw(attribute.name.to_string(), None))
                    .unwrap();
            }
        }
        if node.kind.package().is_some() {
            editor
                .assign(&Assignment::Typed("fx:id".into(), format!("n{index}")))
                .unwrap();
        }
    }
    editor.tree().clone()
}

/// Of the trees that JavaFX loads: how many, their nodes, and those of them within 2 pixels.
fn agreement(trees: &[Tree]) -> [usize; 3] {
    let fonts = fonts();
    let in_window = |window| trees.iter().map(move |tree| (loadable(tree), window));
    let cases = Vec::from_iter([None, Some([900, 700])].into_iter().flat_map(in_window));
    let mut counts = [0; 3];
    for (number, (case @ (tree, window), mut real)) in
        cases.iter().zip(dump(&["--ids"], &cases)).enumerate()
    {
        // A TextArea may come out taller in any window but a program's first.
        if tree.nodes().iter().any(|node| node.kind == Kind::TextArea) {
            real = dump(&["--ids"], std::slice::from_ref(case)).remove(0);
        }
        let Some(real) = real.strip_prefix("loaded\n") else {
            println!("{}: {real}", number % trees.len());
            continue;
        };
        counts[0] += usize::from(window.is_none());
        let layout = Layout::new(tree, &fonts);
        let ours = layout
            .arrange(window.unwrap_or(layout.preferred_size()), 0, &fonts)
            .nodes;
        let real = std::collections::HashMap::<_, _>::from_iter(
            real.lines().filter_map(|line| line.split_once('\t')),
        );
        for (node, placed) in tree.nodes().iter().zip(ours) {
            let Some(real) = node.id().and_then(|id| real.get(id)) else {
                continue;
            };
            let ours = [placed.bounds.origin, placed.bounds.size].concat();
            let is_near = real
                .split(',')
                .zip(&ours)
                .all(|(real, ours)| real.parse::<i64>().unwrap().abs_diff(*ours) <= 2);
            counts[1] += 1;
            counts[2] += usize::from(is_near);
            if !is_near {
                let attributes = Vec::from_iter(
                    node.element
                        .attributes
                        .iter()
                        .map(|it| format!("{}={}", it.name, it.value)),
                );
                println!(
                    "{} {window:?} {}: {ours:?}, not {real}: {}",
                    number % trees.len(),
                    node.name(),
                    attributes.join(" ")
                );
            }
        }
    }
    println!(
        "{} of {} files load; {} of {} nodes lie within 2 pixels",
        counts[0],
        trees.len(),
        counts[2],
        counts[1]
    );
    counts
}

fn read_whole(folders: &[&str]) -> Vec<Tree> {
    fxml_files(folders)
        .iter()
        .map(|path| whole(fs::read(path).unwrap()))
        .collect()
}

#[test]
#[ignore = "needs JavaFX"]
fn javafx_agrees_with_the_preview_of_random_documents_and_the_examples() {
    let random = Vec::from_iter((0..60).map(|seed| random_document(seed, 40)));
    for (trees, percent) in [(random, 95), (read_whole(&["levels/trees"]), 99)] {
        let [loaded, nodes, near] = agreement(&trees);
        assert_eq!(loaded, trees.len());
        assert!(near * 100 >= nodes * percent && nodes > 0);
    }
}

#[test]
#[ignore = "needs JavaFX, ../shared/tree and ../shared/fxml"]
fn shared_javafx_agrees_with_the_preview_of_real_files() {
    let mut trees = read_whole(&SHARED_FXML);
    let fonts = fonts();
    trees.retain(|tree| {
        let layout = Layout::new(tree, &fonts);
        let is_script = |node: &tree::Node| {
            node.name() == "fx:script"
                || node
                    .element
                    .attributes
                    .iter()
                    .any(|it| it.value.starts_with("${"))
        };
        !tree.nodes().iter().enumerate().any(|(index, node)| {
            layout.spec(index).skin == tree::Skin::Placeholder || is_script(node)
        })
    });
    let [loaded, nodes, near] = agreement(&trees);
    assert!(loaded >= 8 && near * 100 >= nodes * 95);
}

#[test]
#[ignore = "needs JavaFX"]
fn javafx_loads_each_file_with_the_controller_that_we_write() {
    let folder = tempfile::tempdir().unwrap();
    let mut trees = read_whole(&["levels/trees"]);
    trees.extend((0..6).map(|seed| random_document(seed, 60)));
    let mut javac = Command::new("javac");
    javac
        .args([
            "--module-path",
            "/usr/share/openjfx/lib",
            "--add-modules",
            "javafx.controls,javafx.fxml",
            "-d",
        ])
        .arg(folder.path());
    let mut loader = Command::new(in_checkout("tests/javafx/fxml-dump"));
    loader.env("CLASSPATH", folder.path()).arg("--ids");
    for (number, tree) in trees.iter().enumerate() {
        let mut editor = Editor::new(tree.clone());
        editor
            .assign(&Assignment::Typed(
                "fx:controller".into(),
                format!("app.Form{number}"),
            ))
            .unwrap();
        let [java, file] =
            ["java", "fxml"].map(|end| folder.path().join(format!("Form{number}.{end}")));
        fs::write(&java, tree::controller(editor.tree().fxml().unwrap(), "")).unwrap();
        fs::write(&file, editor.tree().bytes()).unwrap();
        javac.arg(java);
        loader.arg(file);
    }
    output_of(&mut javac);
    let loaded = output_of(&mut loader);
    assert_eq!(loaded.matches("loaded\n").count(), trees.len(), "{loaded}");
}
