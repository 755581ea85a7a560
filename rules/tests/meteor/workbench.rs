//! Editing a campaign: saving, merging with outside edits, and undo.

use std::fs;
use std::path::{Path, PathBuf};

use rules::meteor::{Level, Mode, Sources, Workbench};
use tempfile::{TempDir, tempdir};

use crate::SAMPLE;

fn commented() -> String {
    format!("// Ours.\n{SAMPLE}")
}

fn open() -> (TempDir, PathBuf, Workbench) {
    let home = tempdir().unwrap();
    let folder = home.path().join("meteor");
    let (a, b) = (
        commented(),
        SAMPLE
            .replace("first: 1", "first: 4")
            .replace("last: 3", "last: 5"),
    );
    let files = [
        (Path::new("a.ron"), a.as_bytes()),
        (Path::new("b.ron"), b.as_bytes()),
    ];
    let bench = Workbench::new(folder.clone(), Sources::embedded(Mode::Classic, files));
    (home, folder, bench)
}

fn level(bench: &Workbench, name: &str) -> Level {
    bench.page(name).unwrap().level.clone().unwrap()
}

fn spans(bench: &Workbench) -> Vec<(u32, u32)> {
    bench
        .ranges()
        .iter()
        .map(|range| (range.first, range.last))
        .collect()
}

fn with_count(level: &Level, count: u32) -> Level {
    let mut level = level.clone();
    level.meteors.count = count;
    level
}

#[test]
fn the_first_edit_copies_the_whole_campaign_out() {
    let (_home, folder, mut bench) = open();
    bench.refresh().unwrap();
    assert!(!folder.exists() && bench.own_folder().is_none());
    let original = level(&bench, "a.ron");
    bench
        .edit("a.ron", &original, &with_count(&original, 9))
        .unwrap();
    assert_eq!(
        fs::read_to_string(folder.join("a.ron")).unwrap(),
        commented().replace("count: 4", "count: 9")
    );
    assert_eq!(
        Sources::in_folder(&folder).unwrap().unwrap().load().ok(),
        bench.campaign()
    );
    assert_eq!(spans(&bench), [(1, 3), (4, 5)]);
}

#[test]
fn an_edit_merges_with_one_made_outside_and_never_overwrites_a_broken_file() {
    let (_home, folder, mut bench) = open();
    let original = level(&bench, "a.ron");
    bench
        .edit("a.ron", &original, &with_count(&original, 4 + 1))
        .unwrap();
    let (original, path) = (level(&bench, "a.ron"), folder.join("a.ron"));

    let outside = commented().replace("2.0)", "5.0 /* mine */)");
    fs::write(&path, &outside).unwrap();
    bench
        .edit("a.ron", &original, &with_count(&original, 9))
        .unwrap();
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        outside.replace("count: 4", "count: 9")
    );

    fs::write(&path, "(version: 1, oops").unwrap();
    assert!(
        bench
            .edit("a.ron", &original, &with_count(&original, 7))
            .is_err()
    );
    assert_eq!(bench.undo(), Ok(None));
    assert_eq!(fs::read_to_string(&path).unwrap(), "(version: 1, oops");
    assert!(bench.campaign().is_none() && bench.page("a.ron").unwrap().level.is_none());
}

#[test]
fn new_ranges_fill_gaps_first_and_every_step_undoes() {
    let (_home, folder, mut bench) = open();
    let copy = bench.duplicate("a.ron").unwrap();
    assert!(
        fs::read_to_string(folder.join(&copy))
            .unwrap()
            .starts_with("// Ours.")
    );
    bench.delete("b.ron").unwrap();
    assert!(bench.campaign().is_none());
    bench.add().unwrap();
    bench.add().unwrap();

    let steps = [
        vec![(1, 3), (4, 5)],
        vec![(1, 3), (4, 5), (6, 8)],
        vec![(1, 3), (6, 8)],
        vec![(1, 3), (4, 5), (6, 8)],
        vec![(1, 3), (4, 5), (6, 8), (9, 9)],
    ];
    for step in steps[..4].iter().rev() {
        bench.undo().unwrap().unwrap();
        assert_eq!(&spans(&bench), step);
    }
    for step in &steps[1..] {
        bench.redo().unwrap().unwrap();
        assert_eq!(&spans(&bench), step);
    }
}

#[test]
fn the_last_file_stays() {
    let (_home, _, mut bench) = open();
    bench.delete("b.ron").unwrap();
    assert!(bench.delete("a.ron").is_err());
    assert_eq!(spans(&bench), [(1, 3)]);
}
