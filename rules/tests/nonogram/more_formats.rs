use std::path::Path;

use rules::job::Job;
use rules::nonogram::PuzzleError::*;
use rules::nonogram::print::{BookFile, MakeBook};
use rules::nonogram::{Clues, parse, read, read_all, recognises};
use rules::pdf::book::Wishes;
use rules::progress::Progress;

use crate::picture;

#[test]
fn each_reads_under_any_name_and_below_a_title() {
    let expected = Clues::of(&picture("#.## .... ##.."));
    for source in [
        "4 3\n1 2\n0\n2\n1 1\n1\n1\n1\n",
        "3 4\n1 2\n0\n2\n1 1\n1\n1\n1\n",
        "3 4\r\n1 2\r\n0\r\n2\r\n#\r\n1 1\r\n1\r\n1\r\n1\r\n",
        "P1 # made by hand\n4\n3 1011 00\n00\n1 1 0 0",
        "#.##\n....\n##..\n",
        "x . X x\n. . . .\n\nx x . .",
        r#"{"rows": [[1,2],[0],[2]], "cols": [[1,1],[1],[1],[1]], "grid": [[1]]}"#,
        r#"{"RowConstraints": [[1,2],[],[2]], "ColumnConstraints": [[1,1],[1],[1],[1]]}"#,
        r#"{"width": 4, "height": 3, "clues": {"x": [[1,2],[],[2]], "y": [[1,1],[1],[1],[1]]}}"#,
        "https://puzz.link/p?nonogram/4/3/111g1g1g21h2",
    ] {
        for source in [source.to_owned(), format!("A small kite\n\n{source}")] {
            assert_eq!(
                parse(&source).map(|it| it.clues).as_ref(),
                Ok(&expected),
                "{source}"
            );
            assert!(recognises(source.as_bytes()), "{source}");
        }
    }
    // Its picture starts with a byte that looks like a blank.
    let binary = read(Path::new("a.pbm"), b"P4\n#\n8 2\n\x20\x0a").unwrap();
    assert_eq!(binary.puzzle.picture, Some(picture("..#..... ....#.#.")));
}

#[test]
fn a_guess_at_the_sides_is_announced() {
    let notice = |name, source: &str| {
        read(Path::new(name), source.as_bytes())
            .unwrap()
            .notice
            .is_some()
    };
    assert!(!notice("a.nin", "2 1\n2\n1\n1\n"));
    assert!(notice("a.nin", "1 2\n2\n1\n1\n"));
    assert!(notice("a.txt", "2 1\n2\n1\n1\n"));
    assert!(notice("a.json", r#"{"clues": {"x": [[1]], "y": [[1]]}}"#));
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    for (name, source, cause) in [
        (
            "a.json",
            r#"{"rows": [null], "columns": [[1]]}"#,
            HiddenClue,
        ),
        ("a.txt", "https://puzz.link/p?nonogram/1/1/.1", HiddenClue),
        (
            "a.nin",
            "2 2\n2\n2\n2\n",
            LineCount {
                expected: 4,
                found: 3,
            },
        ),
        (
            "a.pbm",
            "P4 9 2\nabc",
            ByteCount {
                expected: 4,
                found: 3,
            },
        ),
        ("a.txt", "$1\n2\n2\n2\n", NotASquare(3)),
        ("a.txt", "#..#\n#.o#\n####", InvalidSign("o".into())),
        (
            "a.txt",
            "#..#\n#..\n####",
            TooFewColumns {
                expected: 4,
                found: 3,
            },
        ),
        ("a.json", r#"{"name": "web", "version": 12}"#, NotAPuzzle),
        (
            "a.xml",
            "<project><version>12</version></project>",
            NotAPuzzle,
        ),
        ("a.non", "Dear all, we meet at 12.", NotAPuzzle),
        ("a.txt", "+--+--+\n|     |\n+--+--+", NotAPuzzle),
    ] {
        assert_eq!(
            read(Path::new(name), source.as_bytes()).unwrap_err().cause,
            cause,
            "{source}"
        );
    }
}

const TOURNAMENT: &str = "$1\n2\n1\n1\n2\n\n$2\n1\n\n1\n\n$3\n1\t1\n0\t1\n$4\nx y\n1\n";

#[test]
fn a_set_gives_each_puzzle_or_its_fault() {
    let all = read_all(Path::new("a.txt"), TOURNAMENT.as_bytes())
        .unwrap()
        .puzzles;
    for (puzzle, drawn) in all.iter().zip(["#. ##", "#. ..", "## .#"]) {
        assert_eq!(puzzle.as_ref().unwrap().clues, Clues::of(&picture(drawn)));
    }
    assert_eq!(all[3].as_ref().unwrap_err().line, Some(16));
    let full = "$1\n".to_owned() + &"25\n".repeat(50);
    assert_eq!(
        read_all(Path::new("a.txt"), full.repeat(1000).as_bytes())
            .unwrap()
            .puzzles
            .len(),
        1000
    );
}

#[test]
fn a_book_has_a_cover_its_puzzles_and_their_solutions() {
    let file = BookFile {
        path: "a.txt".into(),
        bytes: TOURNAMENT.into(),
        members: Vec::new(),
    };
    let wishes = Wishes {
        title: None,
        per_page: Some(2),
    };
    let book = MakeBook(vec![file], wishes)
        .run(&Progress::default())
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&book.bytes)
            .matches("/MediaBox")
            .count(),
        1 + 2 + 1
    );
    assert!(matches!(&book.warnings[..], [left_out] if left_out.contains("a.txt:16")));
}
