use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use rules::job::Job;
use rules::nonogram::{
    Entry, Format, Library, Record, Scan, Solved, Source, Technique, Verdict, playable, search,
};
use rules::progress::Progress;
use walkdir::WalkDir;

use crate::hints::solve_by_hints;
use crate::in_repository;

fn scan(files: &[(&str, &str)]) -> Library {
    let entry = |&(path, text): &(&str, &str)| Entry {
        source: Source::File(path.into()),
        folder: Path::new(path).parent().unwrap().to_owned(),
        content: Ok(text.into()),
    };
    let scan = Scan {
        files: files.iter().map(entry).collect(),
        ..Scan::default()
    };
    scan.run(&Progress::default()).unwrap().library
}

fn labels<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Vec<String> {
    entries
        .into_iter()
        .map(|entry| entry.source.label())
        .collect()
}

#[test]
fn the_smallest_puzzles_come_first_and_the_rest_by_name() {
    let library = scan(&[
        ("10x10/a/deep.TXT", "11111"),
        ("9x9/nine.txt", "11111"),
        ("small/p10.txt", "10\n01"),
        ("small/p9.id", "1x1:1/1"),
        ("small/bad.txt", "12"),
        ("small/02.txt", "1"),
    ]);
    assert_eq!(
        labels(&library.entries),
        ["bad", "No. 2", "p9", "p10", "nine", "deep"]
    );
    let problems = Vec::from_iter(library.problems().map(ToString::to_string));
    assert_eq!(
        problems,
        ["small/bad.txt:1:2: invalid character '2': a cell is 0 or 1"]
    );
}

#[test]
fn each_puzzle_of_a_set_is_an_entry() {
    let library = scan(&[("cup.txt", "$1\n1\n1\n$2\n1\n$3\n2\n2\n2\n2\n")]);
    assert_eq!(labels(&library.entries), ["cup 1", "cup 2", "cup 3"]);
    assert_eq!(
        Vec::from_iter(library.puzzles().map(|it| it.2.width)),
        [1, 2]
    );
}

#[test]
fn play_comes_to_the_bad_files_before_the_next_unsolved_puzzle() {
    let library = scan(&[
        ("a.txt", "1"),
        ("b.txt", "2"),
        ("c.txt", "11"),
        ("d.txt", ""),
        ("e.txt", "111"),
    ]);
    let ids = Vec::from_iter(library.puzzles().map(|(_, _, summary)| &summary.id));
    let after_the_first = |solved: &[usize]| {
        let mut record = Record::default();
        record.solved.extend(
            solved
                .iter()
                .map(|&index| (ids[index].clone(), Solved::default())),
        );
        let (bad, good) = library.upcoming(1, Some(ids[0]), &record);
        labels(bad.into_iter().chain(good))
    };
    assert_eq!(after_the_first(&[]), ["b", "c"]);
    assert_eq!(after_the_first(&[1]), ["b", "d", "e"]);
    assert_eq!(after_the_first(&[0, 1, 2]), ["b", "c"]);

    let all_bad = scan(&[("a.txt", "2"), ("b.txt", "2")]);
    let (bad, good) = all_bad.upcoming(1, None, &Record::default());
    assert!(labels(bad) == ["b", "a"] && good.is_none());
}

#[test]
fn every_shipped_puzzle_is_unique_and_needs_no_guess() {
    let walk = WalkDir::new(in_repository("levels/nonograms")).into_iter();
    let paths: Vec<PathBuf> = walk
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file())
        .collect();
    let mut titles = HashSet::new();
    for path in paths {
        let text = fs::read_to_string(&path).unwrap();
        let puzzle = playable(&path, text.as_bytes()).remove(0).unwrap();
        let (picture, name) = (puzzle.picture.clone().unwrap(), &puzzle.credits.title);
        assert!(
            (5..=25).contains(&picture.height()) && (5..=25).contains(&picture.width()),
            "{name}"
        );
        assert!(!name.is_empty() && titles.insert(name.clone()));
        // The clean form has the size line.
        assert_eq!(Some(text), Format::Txt.write(&puzzle));
        assert!(solve_by_hints(&picture) < Technique::LookAhead, "{name}");
        assert_eq!(
            search::solve(&puzzle.clues, &Progress::default()),
            Ok(Verdict::Unique(picture))
        );
    }
    assert!(titles.len() >= 138);
}
