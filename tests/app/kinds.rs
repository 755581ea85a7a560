use std::fs;
use std::path::Path;

use rules::kind::Kind;
use walkdir::WalkDir;

fn assert_all_are(kind: Kind, folder: &str, skipped: &[&str]) {
    let files = WalkDir::new(crate::in_checkout(folder))
        .into_iter()
        .map(Result::unwrap);
    let mut checked = 0;
    for file in files.filter(|file| file.file_type().is_file()) {
        if !skipped
            .iter()
            .any(|part| file.path().to_string_lossy().contains(part))
        {
            assert_eq!(
                Kind::of_content(&fs::read(file.path()).unwrap()),
                Some(kind),
                "{:?}",
                file.path()
            );
            checked += 1;
        }
    }
    assert!(checked > 0, "{folder} is empty");
}

#[test]
fn every_shipped_file_is_known_by_its_content_alone() {
    for (kind, folder) in [
        (Kind::Meteor, "meteor"),
        (Kind::Meteor, "ranks.ron"),
        (Kind::Maze, "mazes"),
        (Kind::Nonogram, "nonograms"),
        (Kind::Tree, "trees"),
    ] {
        assert_all_are(kind, &format!("levels/{folder}"), &[]);
    }
}

#[test]
fn real_files_are_known_by_their_content_alone() {
    if !crate::in_checkout("../shared").is_dir() {
        return eprintln!("skipped: this reads third-party files in ../shared");
    }
    let notes = ["README", "manifest", "licences"];
    assert_all_are(Kind::Nonogram, "../shared/nonogram", &notes);
    // Pictures and a grid of only 0 and 1 could be other things.
    assert_all_are(
        Kind::Maze,
        "../shared/maze",
        &["README", "manifest", ".png", "zhang"],
    );
    assert_all_are(Kind::Tree, "../shared/tree/files", &notes);
    assert_all_are(Kind::Tree, "../shared/tree/saved", &notes);
}

#[test]
fn a_bare_grid_goes_by_the_hint_then_the_folder() {
    let kind = |path: &str, text: &str, hint| Kind::of(Path::new(path), text.as_bytes(), hint);
    let (bare, marked) = ("2 3\n010\n011\n", "2 3\n0S0\n01E\n");
    assert_eq!(kind("/a.txt", bare, None), Some(Kind::Nonogram));
    assert_eq!(kind("/a.txt", bare, Some(Kind::Maze)), Some(Kind::Maze));
    assert_eq!(kind("/mazes/b/a.txt", bare, None), Some(Kind::Maze));
    assert_eq!(
        kind("/mazes/a.txt", bare, Some(Kind::Nonogram)),
        Some(Kind::Nonogram)
    );
    assert_eq!(
        kind("/nonograms/a.non", marked, Some(Kind::Nonogram)),
        Some(Kind::Maze)
    );
    assert_eq!(
        kind(
            "/mazes/a.txt",
            "width 1\nheight 1\nrows\n1\ncolumns\n1\n",
            None
        ),
        Some(Kind::Nonogram)
    );
}

#[test]
fn the_smallest_mazes_are_mazes() {
    for text in [
        "2 2\nS1\n0E\n",
        "2 2 S1 0E",
        "2 3\nS11\n0?E\n",
        "2 2\nS0\n00\n",
    ] {
        assert_eq!(
            Kind::of_content(text.as_bytes()),
            Some(Kind::Maze),
            "{text}"
        );
    }
}
