use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use rules::nonogram::{Format, Library, PuzzleError, Source, Technique, Verdict, search};
use rules::progress::Progress;

use crate::hints::solve_by_hints;
use crate::in_repository;

fn write(root: &Path, files: &[(&str, &str)]) {
    for (name, content) in files {
        rules::files::save_with_folders(&root.join(name), content).unwrap();
    }
}

fn scan(shipped: Vec<Source>, home: &Path, added: &[PathBuf]) -> Library {
    Library::scan(shipped, home, added, &Progress::default()).unwrap()
}

fn listing(library: &Library) -> Vec<String> {
    let shelves = library.shelves.iter();
    let entries = shelves.flat_map(|shelf| {
        shelf
            .entries
            .iter()
            .map(|entry| shelf.folder.join(&entry.label))
    });
    entries
        .map(|path| path.to_string_lossy().replace('\\', "/"))
        .collect()
}

#[test]
fn the_pool_reaches_any_depth_and_passes_over_strays() {
    let home = tempfile::tempdir().unwrap();
    write(
        home.path(),
        &[
            ("10x10/a/b/deep.TXT", "11111"),
            ("5x5/p10.txt", "10\n01"),
            ("5x5/p9.id", "1x1:1/1"),
            ("5x5/bad.txt", "12"),
            ("5x5/._p10.txt", "junk"),
            (".git/hidden.txt", "1"),
            ("folder.txt/README.md", "junk"),
        ],
    );
    let library = scan(Vec::new(), home.path(), &[]);
    assert_eq!(listing(&library), ["5x5/p9", "5x5/p10", "10x10/a/b/deep"]);
    let causes: Vec<_> = library
        .problems
        .iter()
        .map(|problem| &problem.cause)
        .collect();
    assert_eq!(causes, [&PuzzleError::InvalidCharacter('2')]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_loops_end() {
    use std::os::unix::fs::symlink;
    let (home, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    write(home.path(), &[("real/one.txt", "1")]);
    write(elsewhere.path(), &[("two.txt", "1")]);
    symlink(home.path(), home.path().join("real/loop")).unwrap();
    symlink("real", home.path().join("alias")).unwrap();
    symlink(elsewhere.path(), home.path().join("linked")).unwrap();
    symlink("nowhere", home.path().join("broken.txt")).unwrap();
    let library = scan(Vec::new(), home.path(), &[]);
    assert_eq!(listing(&library), ["linked/two", "real/one"]);
    assert_eq!(library.problems.len(), 1);
}

#[test]
fn a_home_replaces_shipped_puzzles_and_added_folders_join_them() {
    let root = tempfile::tempdir().unwrap();
    write(
        root.path(),
        &[
            ("home/pets/01.txt", "11"),
            ("home/pets/mine.txt", "1"),
            ("extra/more.txt", "1"),
        ],
    );
    let shipped = ["pets/01.txt", "pets/02.txt"].map(|name| Source::Shipped(name.into(), b"111"));
    let added = ["extra", "extra", "gone"].map(|name| root.path().join(name));
    let library = scan(shipped.into(), &root.path().join("home"), &added);
    assert_eq!(
        listing(&library),
        ["extra/more", "pets/mine", "pets/No. 1", "pets/No. 2"]
    );
    assert_eq!(
        library
            .entries()
            .map(|entry| entry.width)
            .collect::<Vec<_>>(),
        [1, 1, 2, 3]
    );
    assert_eq!(library.problems[0].file.as_ref(), added.last());
}

#[test]
fn every_shipped_puzzle_is_unique_and_needs_no_guess() {
    let library = scan(Vec::new(), &in_repository("levels/nonograms"), &[]);
    assert_eq!(library.problems, []);
    let titles: HashSet<_> = library.entries().map(|entry| &entry.title).collect();
    assert!(titles.len() >= 40 && titles.len() == library.entries().count());
    for entry in library.entries() {
        let puzzle = entry.source.load().unwrap();
        let (picture, name) = (puzzle.picture.clone().unwrap(), &entry.title);
        assert!(
            (5..=25).contains(&entry.height) && (5..=25).contains(&entry.width),
            "{name}"
        );
        assert!(!name.is_empty());
        // The clean form has the size line.
        assert_eq!(
            fs::read_to_string(entry.source.path()).ok(),
            Format::Txt.write(&puzzle)
        );
        assert!(solve_by_hints(&picture) < Technique::LookAhead, "{name}");
        assert_eq!(
            search::solve(&puzzle.clues, &Progress::default()),
            Ok(Verdict::Unique(picture))
        );
    }
}
