//! Which scene a file belongs to.

use std::fs;
use std::path::Path;

use pentacade::app::Scene;
use pentacade::scenes::{self, maze, meteor, nonogram, tree};
use walkdir::WalkDir;

use crate::harness::in_checkout;

fn scene_of(path: &str, bytes: impl AsRef<[u8]>, showing: Option<Scene>) -> Option<Scene> {
    let kind = scenes::registry().kind_of(Path::new(path), bytes.as_ref(), showing);
    kind.ok().map(|(scene, _)| scene)
}

fn assert_all_are(scene: Scene, folder: &str, skipped: &[&str]) {
    let files = WalkDir::new(in_checkout(folder))
        .into_iter()
        .map(Result::unwrap);
    let mut checked = 0;
    for file in files.filter(|file| file.file_type().is_file()) {
        if !skipped
            .iter()
            .any(|part| file.path().to_string_lossy().contains(part))
        {
            assert_eq!(
                scene_of("/file", fs::read(file.path()).unwrap(), None),
                Some(scene),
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
    for (scene, folder) in [
        (meteor::SCENE, "meteor"),
        (meteor::SCENE, "ranks.ron"),
        (maze::SCENE, "mazes"),
        (nonogram::SCENE, "nonograms"),
        (tree::SCENE, "trees"),
    ] {
        // A pack's name and pictures are known by the folder that they are in.
        assert_all_are(
            scene,
            &format!("levels/{folder}"),
            &["pack.ron", "cover.jpg", "/art/"],
        );
    }
}

#[test]
#[ignore = "needs ../shared/{nonogram,maze,tree}"]
fn shared_real_files_are_known_by_their_content_alone() {
    let notes = ["README", "manifest", "licences"];
    assert_all_are(nonogram::SCENE, "../shared/nonogram", &notes);
    // Pictures and a grid of only 0 and 1 could be other things.
    assert_all_are(
        maze::SCENE,
        "../shared/maze",
        &["README", "manifest", ".png", "zhang"],
    );
    assert_all_are(tree::SCENE, "../shared/tree/files", &notes);
    assert_all_are(tree::SCENE, "../shared/tree/saved", &notes);
}

#[test]
fn a_bare_grid_goes_by_the_hint_then_the_folder() {
    let (bare, marked) = ("2 3\n010\n011\n", "2 3\n0S0\n01E\n");
    assert_eq!(scene_of("/a.txt", bare, None), Some(nonogram::SCENE));
    assert_eq!(
        scene_of("/a.txt", bare, Some(maze::SCENE)),
        Some(maze::SCENE)
    );
    assert_eq!(scene_of("/mazes/b/a.txt", bare, None), Some(maze::SCENE));
    assert_eq!(
        scene_of("/mazes/a.txt", bare, Some(nonogram::SCENE)),
        Some(nonogram::SCENE)
    );
    assert_eq!(
        scene_of("/nonograms/a.non", marked, Some(nonogram::SCENE)),
        Some(maze::SCENE)
    );
    assert_eq!(
        scene_of(
            "/mazes/a.txt",
            "width 1\nheight 1\nrows\n1\ncolumns\n1\n",
            None
        ),
        Some(nonogram::SCENE)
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
        assert_eq!(scene_of("/file", text, None), Some(maze::SCENE), "{text}");
    }
}

#[test]
fn a_shopping_list_is_no_file_of_ours() {
    let list = b"Shopping\n2 eggs\n1 litre of milk\n";
    let refused = scenes::registry().kind_of(Path::new("/list.txt"), list, None);
    let message = refused.err().unwrap().to_string();
    assert!(message.contains("not a file of ours"), "{message}");
}
